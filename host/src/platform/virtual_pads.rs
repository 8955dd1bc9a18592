//! Pads with no hardware, for tests that drive the real console.
//!
//! If `MULTICART_VIRTUAL_PADS` names a FIFO or a file that exists, its lines are carried out as they are written,
//! from the first frame on. They pass through SDL's own virtual joysticks, so the console cannot tell the difference.
//!
//! | Line | Does |
//! |---|---|
//! | `attach` | Plugs a pad in. It gets the lowest free number, from 1 |
//! | `detach [PAD]` | Unplugs it |
//! | `press BUTTON [PAD]`, `release BUTTON [PAD]` | With the button's name in manifests, or `start` or `select` |
//! | `axis AXIS VALUE [PAD]` | Sets `left-x` or `left-y` to between -1 and 1, with y down |
//! | `drop PATH` | Drags a file onto the window |
//!
//! PAD is 1 unless given. A bad line is named on standard error and skipped.

use std::{
    collections::BTreeMap,
    env,
    fs::File,
    io::{self, BufRead, BufReader},
    mem,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use sdl2::{GameControllerSubsystem, controller::Axis};

use super::{
    Waker,
    pads::Source,
    raw::{self, VirtualPad},
};

const VARIABLE: &str = "MULTICART_VIRTUAL_PADS";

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
    pub fn step(&mut self) -> bool {
        let Ok(line) = self.lines.try_recv() else { return false };
        if let Err(why) = self.carry_out(line.trim()) {
            eprintln!("{VARIABLE}: {:?}: {why}", line.trim());
        }
        // SDL takes the first reading of a new pad's axes for their resting place, so that must come now.
        self.subsystem.update();
        true
    }

    fn carry_out(&mut self, line: &str) -> Result<(), String> {
        match *line.split_whitespace().collect::<Vec<_>>() {
            [] => Ok(()),
            ["attach"] => {
                let free = (1..).find(|number| !self.pads.contains_key(number)).unwrap_or_default();
                self.pads.insert(free, VirtualPad::attach(&self.subsystem)?);
                Ok(())
            }
            ["detach", ref pad @ ..] => self.number(pad).map(|number| _ = self.pads.remove(&number)),
            [verb @ ("press" | "release"), button, ref pad @ ..] => {
                let (pad, pressed) = (&self.pads[&self.number(pad)?], verb == "press");
                match Source::of(button.parse()?) {
                    Source::Switch(switch) => pad.set_button(switch, pressed),
                    Source::Trigger(axis) => pad.set_axis(axis, if pressed { i16::MAX } else { i16::MIN }),
                }
            }
            ["axis", axis @ ("left-x" | "left-y"), value, ref pad @ ..] => {
                let value: f32 = value.parse().map_err(|_| format!("{value:?} is not a number"))?;
                let axis = if axis == "left-x" { Axis::LeftX } else { Axis::LeftY };
                self.pads[&self.number(pad)?].set_axis(axis, (value * f32::from(i16::MAX)) as i16)
            }
            ["drop", _, ..] => raw::push_dropped_file(line["drop".len()..].trim_start()),
            _ => Err("use attach, detach, press, release, axis left-x, axis left-y or drop".to_owned()),
        }
    }

    /// The attached pad that the last words of a line name.
    fn number(&self, words: &[&str]) -> Result<u32, String> {
        let number = if words.is_empty() { Some(1) } else { words.join(" ").parse().ok() };
        number
            .filter(|number| self.pads.contains_key(number))
            .ok_or_else(|| "no such pad is attached".to_owned())
    }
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
