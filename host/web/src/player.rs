//! The main loop, which joins a console to the canvas, the speaker and the page's events.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fmt::Display,
    path::{Path, PathBuf},
    time::Duration,
};

use multicart_engine::{
    play::{journal::format, script},
    system::{Memory, Storage},
};
use multicart_media::{
    input::{Event, PointerButton, key_name},
    render::Viewport,
};
use multicart_sdk::console::{Picture, Shape};
use multicart_shell::screens::{Console, Context, HardwareRequest, Screen, ShownGame};

use crate::{
    boundary::{send, send_with},
    controls::Controls,
    display,
    messages::{Inbound, Look, Outbound},
    pads::Pads,
    speaker::Speaker,
    system::{self, BetweenFrames, VISITING, elapsed},
};

thread_local!(static KEY_LABELS: RefCell<BTreeMap<String, String>> = RefCell::default());

pub struct Player {
    console: Console,
    files: Memory,
    jobs: BetweenFrames,
    display: display::Display,
    speaker: Speaker,
    pads: Pads,
    /// Kept to repaint a canvas that was resized.
    picture: Option<Picture>,
    is_shown: bool,
    /// Whether the on-screen controls show.
    is_touched: bool,
    /// As the page was last told.
    look: Option<Look>,
}

/// Answers a question from the page with JSON.
pub fn answer(json: Result<String, impl Display>) {
    match json {
        Ok(json) => send(&Outbound::Answer { json: &json }),
        Err(cause) => send(&Outbound::Refusal { cause: &cause.to_string() }),
    }
}

/// Gives a path at which the console can open a replay from outside.
pub fn visit(files: &Memory, name: &str, bytes: Vec<u8>) -> PathBuf {
    let _ = files.remove_folder(Path::new(VISITING));
    let stem = Path::new(name).file_stem().unwrap_or_default().display();
    let path = Path::new(VISITING).join(format!("{stem}.replay"));
    files.load(path.clone(), bytes, system::date());
    path
}

impl Player {
    pub fn new(mut cx: Context, first: Option<Box<dyn Screen>>, files: Memory, jobs: BetweenFrames) -> Self {
        cx.key_label =
            |key| KEY_LABELS.with_borrow(|labels| labels.get(key).map_or(key, String::as_str).into());
        Self {
            console: Console::new(cx, first),
            files,
            jobs,
            display: display::Display::default(),
            speaker: Speaker::new(),
            pads: Pads::default(),
            picture: None,
            is_shown: false,
            is_touched: false,
            look: None,
        }
    }

    pub fn receive(&mut self, message: Inbound, bytes: Vec<u8>) {
        let cx = &mut self.console.cx;
        match message {
            Inbound::Step {} => return self.step(),
            Inbound::State {} => {
                let line = self.console.game().map(|mut game| script::state_line(game.machine()));
                return answer(line.unwrap_or_else(|| Ok("null".into())));
            }
            Inbound::DownloadReplay {} => self.download_replay(),
            Inbound::Size { width, height } => {
                (cx.viewport, self.is_shown) = (Viewport::new(width, height), false);
                self.display.forget();
            }
            Inbound::FullScreen { on } if on != cx.settings.get().display.full_screen => {
                cx.settings.change(|settings| settings.display.full_screen = on);
                cx.redraw();
            }
            Inbound::KeyLabels(labels) => {
                KEY_LABELS.set(labels);
                cx.redraw();
            }
            Inbound::Touched { is } => self.is_touched = is,
            message => {
                let took_text = self.console.takes_text();
                let events = self.events(message, bytes);
                self.handle(events);
                // A screen learns in a step that text comes, and the next key may be waiting already.
                if self.console.takes_text() != took_text {
                    self.step();
                }
            }
        }
        send(&Outbound::Wake { after: 0.0 });
    }

    fn events(&mut self, message: Inbound, bytes: Vec<u8>) -> Vec<Event> {
        vec![match message {
            Inbound::Replay { name } => Event::FileDropped(visit(&self.files, &name, bytes)),
            Inbound::Focus { has: true } => Event::FocusGained,
            Inbound::Focus { has: false } => {
                return [self.pads.release_all(), vec![Event::FocusLost]].concat();
            }
            Inbound::Visible { is: true } => Event::Restored,
            Inbound::Visible { is: false } => Event::Minimized,
            Inbound::Key { key, pressed, text } => {
                let typed = text.filter(|_| self.console.takes_text()).map(Event::Text);
                return key_name(&key)
                    .map(|key| Event::Key { key, pressed })
                    .into_iter()
                    .chain(typed)
                    .collect();
            }
            Inbound::Text { text } if self.console.takes_text() => Event::Text(text),
            Inbound::Pointer { x, y, button } => {
                let (x, y) = self.console.cx.viewport.to_canvas(x, y);
                let buttons = [PointerButton::Left, PointerButton::Middle, PointerButton::Right];
                match button.and_then(|(number, pressed)| Some((*buttons.get(usize::from(number))?, pressed)))
                {
                    Some((button, pressed)) => Event::PointerButton { button, pressed, x, y },
                    None => Event::PointerMoved { x, y },
                }
            }
            Inbound::Wheel { notches } => Event::Wheel(notches),
            Inbound::Pad { index, name, buttons, axes } => {
                return self.pads.update(index, &name, &buttons, &axes);
            }
            Inbound::PadGone { index } => return self.pads.remove(index),
            Inbound::Touch { action, pressed } => Event::Touch { action, pressed },
            Inbound::TouchStick { axis, x, y } => Event::TouchStick { axis, x, y },
            _ => return Vec::new(),
        }]
    }

    fn handle(&mut self, events: Vec<Event>) {
        events.iter().for_each(|event| self.console.handle(event, elapsed()));
        system::hand_over_changes(&self.files, &self.console.cx.system.home);
    }

    fn step(&mut self) {
        if let Some(picture) = self.console.advance(elapsed()) {
            (self.picture, self.is_shown) = (Some(picture), false);
        }
        self.present();
        for request in self.console.play_sounds(&mut self.speaker.audio) {
            if let HardwareRequest::Rumble { pad, strength, millis } = request
                && let Some(index) = self.pads.index_of(pad)
            {
                send(&Outbound::Rumble { index, strength, millis });
            }
        }
        let sound_due = self.speaker.mix(elapsed());
        self.pads.dead_zone = f32::from(self.console.cx.settings.get().pad.dead_zone) / 100.0;
        let releases = self.pads.set_steering(!self.console.takes_left_stick());
        self.handle(releases);
        self.tell_look();
        let has_news = self.jobs.work() || self.console.cx.toasts.has_news();
        let due =
            [self.console.due(), sound_due, has_news.then_some(Duration::ZERO)].into_iter().flatten().min();
        if let Some(due) = due {
            send(&Outbound::Wake { after: due.saturating_sub(elapsed()).as_secs_f64() * 1000.0 });
        }
    }

    fn present(&mut self) {
        let cx = &mut self.console.cx;
        if let Some(picture) = self.picture.as_ref().filter(|_| !self.is_shown) {
            let problems = self.display.show(picture, cx.viewport, &|name| cx.assets.load(name));
            problems.into_iter().for_each(|problem| cx.warn(problem.to_string()));
            self.is_shown = true;
        }
    }

    fn tell_look(&mut self) {
        let Some(picture) = &self.picture else { return };
        let (console, mut look) = (&mut self.console, Look::default());
        (look.is_in_play, look.takes_text) = (console.is_in_play(), console.takes_text());
        look.full_screen = console.cx.settings.get().display.full_screen;
        match console.game() {
            Some(ShownGame::Live(session)) => {
                let is_played = look.is_in_play && session.plan().people().next().is_some();
                look.controls = is_played.then(|| Controls::of(session.bundle().manifest(), session.plan()));
                (look.may_rewind, look.has_replay) = (true, !look.is_in_play);
            }
            Some(ShownGame::Watched(_)) => look.has_replay = true,
            None => {}
        }
        let touched = look.controls.as_ref().filter(|_| self.is_touched);
        console.cx.touch_labels = touched.map(Controls::labels).unwrap_or_default();
        if !look.is_in_play {
            look.words = words_of(picture);
        }
        if self.look.as_ref() != Some(&look) {
            send(&Outbound::Look(self.look.insert(look)));
        }
    }

    fn download_replay(&mut self) {
        let time = self.console.cx.system.now().strftime("%Y%m%d-%H%M%S").to_string();
        if let Some(game) = self.console.game() {
            let name = format!("{}-{time}.replay", game.journal().header.game);
            send_with(&Outbound::Download { name: &name }, &format::seal(game.journal()));
        }
    }
}

/// The console's own words, without those of a game that it shows.
fn words_of(picture: &Picture) -> String {
    let texts = picture.commands.iter().filter_map(|command| match &command.shape {
        Shape::Text(text) if !command.embedded => Some(text.text.as_str()),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}
