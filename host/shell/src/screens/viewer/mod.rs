//! Watching a replay.

mod layout;
mod transport;

use std::{path::Path, sync::Arc};

use multicart_engine::{
    cartridge::Bundle,
    play::{Fault, OnProgress, PlayError, Replay, journal::Journal},
    system::System,
};
use multicart_media::input::{Button, Event};
use multicart_sdk::{
    Color, TICKS_PER_SECOND,
    console::{self, Effect, Picture},
};

use self::transport::{Transport, ViewerControl};
use super::{
    Context, Device, Go, HardwareRequest, Loading, MenuInput, Music, Nav, Route, Screen, ShownGame, Ui,
    clock::TickClock, dialog::Dialog, theme::accent_of, widgets::Hint,
};
use crate::catalog::Library;

const SKIP: i32 = 5 * TICKS_PER_SECOND as i32;
/// Faster than this, sounds are only noise.
const FASTEST_HEARD: f64 = 2.0;

/// A key and a pad button that do the same.
struct Hotkey(&'static str, Button);

const PLAY_ON: Hotkey = Hotkey("C", Button::West);
const WHOLE_SCREEN: Hotkey = Hotkey("F", Button::North);

impl Hotkey {
    fn is_pressed_in(&self, event: &Event) -> bool {
        match *event {
            Event::Key { key, pressed } => pressed && key == self.0,
            Event::PadButton { button, pressed, .. } => pressed && button == self.1,
            _ => false,
        }
    }

    fn hint(&self, text: &str, cx: &Context) -> Hint {
        match cx.device() {
            Device::Keyboard => Hint::named(cx.key_label(self.0), text),
            Device::Pad(pad) => Hint::named(pad.kind.label(self.1), text),
        }
    }
}

/// The screen that loads a replay or a saved game, and then shows it or says why it cannot.
pub fn open(path: &Path, cx: &Context) -> impl Screen + use<> {
    let (system, library, file) = (cx.system.clone(), cx.library.clone(), path.to_owned());
    let name = path.file_name().unwrap_or_default().display().to_string();
    let then = move |loaded: Result<OpenedReplay, PlayError>, cx: &mut Context| match loaded {
        Ok(loaded) => Go::push(Viewer::new(loaded, cx)),
        Err(error) => Go::push(failure("This replay does not play", format!("{name}: {error}."), cx)),
    };
    Loading::new("Opening the replay", cx, move |progress| load(&system, &*library, &file, progress), then)
}

struct OpenedReplay {
    replay: Replay,
    installed: Option<Arc<Bundle>>,
    cut_short: bool,
}

fn load(
    system: &System,
    library: &dyn Library,
    path: &Path,
    progress: OnProgress,
) -> Result<OpenedReplay, PlayError> {
    let decoded = Journal::read(&system.home, path)?;
    let installed = library.installed(&decoded.journal.header.game);
    let replay = Replay::open(system, installed.clone(), decoded.journal, progress)?;
    Ok(OpenedReplay { replay, installed, cut_short: decoded.torn > 0 })
}

struct Viewer {
    /// It is handed over when the player plays on.
    replay: Option<Replay>,
    /// What a new game would be played on, which need not be the build that the replay needs.
    current: Arc<Bundle>,
    transport: Transport,
    /// It runs only while the transport moves.
    clock: Option<TickClock>,
    picture: Picture,
    /// What the transport's clock read when the picture was drawn.
    drawn_at: Option<f64>,
    /// While the knob is held, only the mouse moves it.
    dragging: bool,
    whole_screen: bool,
}

impl Viewer {
    fn new(OpenedReplay { replay, installed, cut_short }: OpenedReplay, cx: &mut Context) -> Self {
        if cut_short {
            cx.warn("This game is cut short or damaged. It plays as far as it can.");
        }
        Self {
            current: installed.unwrap_or_else(|| replay.bundle().clone()),
            transport: Transport::new(replay.length()),
            replay: Some(replay),
            clock: None,
            picture: Picture::default(),
            drawn_at: None,
            dragging: false,
            whole_screen: false,
        }
    }

    /// Brings the game to where the controls have put the transport, and then lets time pass.
    fn follow(&mut self, cx: &mut Context) -> Result<(), PlayError> {
        let (Some(replay), transport) = (&mut self.replay, &mut self.transport) else { return Ok(()) };
        if replay.ticks() != transport.tick() || transport.speed() > FASTEST_HEARD {
            cx.request(HardwareRequest::StopChannels);
        }
        replay.seek(transport.tick())?;
        if transport.is_at_rest() || self.dragging {
            self.clock = None;
        } else {
            let clock = self.clock.get_or_insert(TickClock::start(cx.now()));
            transport.pass(clock.take(cx.now()));
            cx.wake_at(clock.plan(1));
            let effects = replay.advance(transport.tick() - replay.ticks())?;
            let heard = |it: &Effect| transport.speed() <= FASTEST_HEARD && !matches!(it, Effect::Rumble(_));
            effects.into_iter().filter(heard).for_each(|effect| cx.request(HardwareRequest::Sound(effect)));
        }
        cx.music = Music::of(replay.status(), !transport.is_playing());
        if self.drawn_at.replace(transport.clock()) != Some(transport.clock()) {
            let mut view = cx.view();
            (view.names, view.clock) = (replay.names(), transport.clock());
            self.picture = Picture { moving: false, ..replay.draw(&view)? };
            cx.redraw();
        }
        Ok(())
    }

    fn can_play_on(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| !replay.status().outcome.is_over())
    }

    fn play_on(&mut self, cx: &mut Context) -> Result<Go, PlayError> {
        self.transport.pause();
        self.follow(cx)?;
        let possible = self.can_play_on();
        let Some(replay) = self.replay.take_if(|_| possible) else { return Ok(Go::Stay) };
        let mut session = replay.play_on(&cx.system)?;
        session.suspend()?;
        cx.tell("It is your game from here, as practice. The replay stays as it is.");
        Ok(Go::OverShelf(Route::PlayOn(Box::new(session), self.current.clone())))
    }

    fn control_for(&self, nav: Nav) -> Option<ViewerControl> {
        let along = |way| {
            if self.transport.is_playing() {
                ViewerControl::Skip(way * SKIP)
            } else {
                ViewerControl::Step(way)
            }
        };
        let tenth = (self.transport.length() as i32 / 10).max(1);
        Some(match nav {
            Nav::Confirm | Nav::Start => ViewerControl::PlayOrPause,
            Nav::Left => along(-1),
            Nav::Right => along(1),
            Nav::Up => ViewerControl::Faster,
            Nav::Down => ViewerControl::Slower,
            Nav::PreviousTab => ViewerControl::Skip(-SKIP),
            Nav::NextTab => ViewerControl::Skip(SKIP),
            Nav::PageUp => ViewerControl::Skip(-tenth),
            Nav::PageDown => ViewerControl::Skip(tenth),
            Nav::Back | Nav::Extra | Nav::Search => return None,
        })
    }
}

fn stopped(error: PlayError, cx: &mut Context) -> Go {
    if error == PlayError::Fault(Fault::Interrupted) {
        return Go::Quit;
    }
    Go::replace(failure("The replay stopped", format!("It cannot go on: {error}."), cx))
}

fn failure(title: &str, cause: String, cx: &mut Context) -> Dialog {
    cx.failure = Some(format!("{title}. {cause}"));
    Dialog::new(title, cause).cancel("Back")
}

impl Screen for Viewer {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        match &self.replay {
            Some(replay) if !self.whole_screen => layout::draw(ui, replay, &self.transport, &self.picture),
            _ => _ = console::append(ui, &self.picture),
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        match event {
            _ if PLAY_ON.is_pressed_in(event) => {
                return Some(self.play_on(cx).unwrap_or_else(|error| stopped(error, cx)));
            }
            _ if WHOLE_SCREEN.is_pressed_in(event) => self.whole_screen ^= true,
            Event::Key { key: "Home", pressed: true } => self.transport.apply(ViewerControl::Seek(0.0)),
            Event::Key { key: "End", pressed: true } => self.transport.apply(ViewerControl::Seek(1.0)),
            Event::Minimized => self.transport.pause(),
            _ => return None,
        }
        cx.redraw();
        Some(Go::Stay)
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let control = match input {
            MenuInput::Nav(Nav::Back) if self.whole_screen => {
                self.whole_screen = false;
                None
            }
            MenuInput::Nav(Nav::Back) => return Go::back(cx),
            MenuInput::Nav(nav) => self.control_for(nav),
            MenuInput::Click(spot) if spot.name == layout::PLAY_ON_ZONE => {
                return self.play_on(cx).unwrap_or_else(|error| stopped(error, cx));
            }
            MenuInput::Click(spot) => layout::control_at(spot),
            MenuInput::Drag(spot) => layout::seek_at(spot),
            MenuInput::Wheel(notches) => Some(ViewerControl::Step(notches.saturating_neg())),
            MenuInput::Hover(_) | MenuInput::Drop => None,
        };
        self.dragging = matches!(control, Some(ViewerControl::Seek(_)));
        control.into_iter().for_each(|control| self.transport.apply(control));
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.follow(cx).map_or_else(|error| stopped(error, cx), |()| Go::Stay)
    }

    fn enter(&mut self, cx: &mut Context) {
        self.replay.iter().for_each(|replay| cx.assets.add(replay.bundle()));
    }

    fn has_low_controls(&self) -> bool {
        true
    }

    fn is_in_play(&self) -> bool {
        self.transport.is_playing()
    }

    fn game(&mut self) -> Option<ShownGame<'_>> {
        self.replay.as_mut().map(ShownGame::Watched)
    }

    fn make_way(&mut self, cx: &mut Context) -> bool {
        self.transport.pause();
        cx.music.paused = true;
        true
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.end_sound();
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        if self.whole_screen {
            return Vec::new();
        }
        let (confirm, along) = match (self.transport.is_playing(), self.transport.is_at_end()) {
            (true, _) => ("Pause", "Skip"),
            (false, false) => ("Play", "Step"),
            (false, true) => ("Again", "Step"),
        };
        let mut hints = vec![
            Hint::new(Nav::Confirm, confirm),
            Hint::pair(Nav::Left, Nav::Right, along),
            Hint::pair(Nav::Down, Nav::Up, "Speed"),
            WHOLE_SCREEN.hint("Game only", cx),
            Hint::new(Nav::Back, "Back"),
        ];
        hints.extend(self.can_play_on().then(|| PLAY_ON.hint("Play on from here", cx)));
        hints
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(self.current.manifest()))
    }
}
