//! Pads with no hardware, for tests that drive the real console.
//!
//! If `MULTICART_VIRTUAL_PADS` names a FIFO or a file that exists, its lines are carried out as they are written,
//! from the first frame on. They pass through SDL's own virtual joysticks, so the console cannot tell the difference.
//!
//! | Line | Does |
//! |---|---|
//! | `attach` | Plugs a pad in. It gets the lowest free number, from 1 |
//! | `attach unknown` | Plugs in one that has no mapping |
//! | `detach [PAD]` | Unplugs it |
//! | `press BUTTON [PAD]`, `release BUTTON [PAD]` | With the button's name in manifests, or `start` or `select` |
//! | `axis AXIS VALUE [PAD]` | Sets `left-x`, `left-y`, `right-x` or `right-y` to between -1 and 1, with y down |
//! | `raw button N VALUE [PAD]`, `raw axis N VALUE [PAD]`, `raw hat 0 VALUE [PAD]` | Sets a control by the pad's own numbers |
//! | `drop PATH` | Drags a file onto the window |
//!
//! PAD is 1 unless given. A bad line is named on standard error and skipped.

use std::{
    collections::BTreeMap,
    env,
    fs::File,
    io::{self, BufRead, BufReader},
    mem,
    str::FromStr,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use sdl2::{GameControllerSubsystem, controller::Axis};

use super::{Event, SdlError, Waker, pads::ButtonSource, raw::VirtualPad};

const VARIABLE: &str = "MULTICART_VIRTUAL_PADS";

#[derive(Debug, thiserror::Error)]
enum PadLineError {
    #[error("use attach, detach, press, release, axis, raw or drop")]
    Unknown,
    #[error("no such pad is attached")]
    NoPad,
    #[error("{0:?} does not fit there")]
    BadWord(String),
    #[error(transparent)]
    Sdl(#[from] SdlError),
}

pub struct VirtualPads {
    lines: Receiver<String>,
    pads: BTreeMap<u32, VirtualPad>,
    subsystem: GameControllerSubsystem,
}

impl VirtualPads {
    /// Starts to read the lines, if the variable is set.
    pub fn from_environment(subsystem: &GameControllerSubsystem, waker: Waker) -> Option<Self> {
        let path = env::var_os(VARIABLE)?;
        // With no window manager the window may never get the focus, and SDL would ignore the pads.
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            // A FIFO that we hold open for writing too never ends, so that reading it sleeps between writers.
            let file = File::options().read(true).write(true).open(&path);
            if let Err(error) = file.and_then(|file| follow(file, &sender, &waker)) {
                eprintln!("{VARIABLE}: cannot read {}: {error}", path.display());
            }
        });
        Some(Self { lines, pads: BTreeMap::new(), subsystem: subsystem.clone() })
    }

    /// Carries out one line, if one is waiting. SDL must be pumped before the next, or it would miss a short press.
    pub fn step(&mut self, events: &mut Vec<Event>) -> bool {
        let Ok(line) = self.lines.try_recv() else { return false };
        if let Err(why) = self.carry_out(line.trim(), events) {
            eprintln!("{VARIABLE}: {:?}: {why}", line.trim());
        }
        // SDL takes the first reading of a new pad's axes for their resting place, so that must come now.
        self.subsystem.update();
        true
    }

    fn carry_out(&mut self, line: &str, events: &mut Vec<Event>) -> Result<(), PadLineError> {
        match *line.split_whitespace().collect::<Vec<_>>() {
            [] => {}
            ["attach"] => self.attach(true)?,
            ["attach", "unknown"] => self.attach(false)?,
            ["detach", ref pad @ ..] => drop(self.pads.remove(&self.number(pad)?)),
            [verb @ ("press" | "release"), button, ref pad @ ..] => {
                let (pad, pressed) = (self.pad(pad)?, verb == "press");
                match ButtonSource::of(parse(button)?) {
                    ButtonSource::Switch(switch) => pad.set_button(switch as u8, pressed)?,
                    ButtonSource::Trigger(axis) => {
                        pad.set_axis(axis as u8, if pressed { i16::MAX } else { i16::MIN })?
                    }
                }
            }
            ["axis", axis, value, ref pad @ ..] => {
                let axis = match axis {
                    "left-x" => Axis::LeftX,
                    "left-y" => Axis::LeftY,
                    "right-x" => Axis::RightX,
                    "right-y" => Axis::RightY,
                    _ => return Err(PadLineError::BadWord(axis.into())),
                };
                self.pad(pad)?.set_axis(axis as u8, (parse::<f32>(value)? * f32::from(i16::MAX)) as i16)?;
            }
            ["raw", "button", index, value, ref pad @ ..] => {
                self.pad(pad)?.set_button(parse(index)?, value != "0")?
            }
            ["raw", "axis", index, value, ref pad @ ..] => {
                self.pad(pad)?.set_axis(parse(index)?, parse(value)?)?
            }
            ["raw", "hat", "0", value, ref pad @ ..] => self.pad(pad)?.set_hat(parse(value)?)?,
            // This one goes around SDL's queue, since sdl2-compat crashes on a drop that a program has queued.
            ["drop", _, ..] => events.push(Event::FileDropped(line["drop".len()..].trim_start().into())),
            _ => return Err(PadLineError::Unknown),
        }
        Ok(())
    }

    fn attach(&mut self, known: bool) -> Result<(), SdlError> {
        let free = (1..).find(|number| !self.pads.contains_key(number)).unwrap_or_default();
        self.pads.insert(free, VirtualPad::attach(&self.subsystem, known)?);
        Ok(())
    }

    /// The number of the attached pad that the last words of a line name.
    fn number(&self, words: &[&str]) -> Result<u32, PadLineError> {
        let number = if words.is_empty() { Some(1) } else { words.join(" ").parse().ok() };
        number.filter(|number| self.pads.contains_key(number)).ok_or(PadLineError::NoPad)
    }

    fn pad(&self, words: &[&str]) -> Result<&VirtualPad, PadLineError> {
        Ok(&self.pads[&self.number(words)?])
    }
}

fn parse<T: FromStr>(word: &str) -> Result<T, PadLineError> {
    word.parse().map_err(|_| PadLineError::BadWord(word.into()))
}

/// Sends on each whole line, and waits at the end of the file for more.
fn follow(file: File, lines: &Sender<String>, waker: &Waker) -> io::Result<()> {
    let (mut reader, mut line) = (BufReader::new(file), String::new());
    loop {
        reader.read_line(&mut line)?;
        if !line.ends_with('\n') {
            thread::sleep(Duration::from_millis(10));
        } else if lines.send(mem::take(&mut line)).is_ok() {
            waker.wake();
        } else {
            return Ok(());
        }
    }
}
