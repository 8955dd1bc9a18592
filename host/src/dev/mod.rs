//! The screen of `multicart dev`: a game that reloads on each save, with pause, single step and a meter.

mod meter;
mod problem;

use std::{
    convert::Infallible,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use meter::Meter;
use multicart_engine::play::{Choices, Machine};
use multicart_media::input::Event;
use multicart_sdk::{Color, HEIGHT, Player, Status, WIDTH, Weight, console::Signal};
use multicart_shell::{
    screens::{
        Context, Go, HardwareRequest, MenuInput, Music, Screen, Ui,
        game_screen::{FrameView, GameScreen, Interruption, Played, TickSource},
        theme::{AMBER, BACK, BODY, GOOD, MUTED, PANEL, SMALL, TEXT, area},
        widgets::Hint,
    },
    tasks::Mailbox,
};

use crate::author::{Rebuild, Watch, WatchError, Workbench};

/// How long the news of a reload stays up.
const NEWS: Duration = Duration::from_millis(1200);
const FIRST_BUILD: &str = "The first build compiles the SDK too. The terminal shows how far it has come.";

/// The game, and how long its latest ticks took.
struct TimedGame {
    bench: Workbench,
    meter: Meter,
}

impl TickSource for TimedGame {
    /// A fault is the workbench's problem, which shows over the last good picture.
    type Error = Infallible;

    fn push(&mut self, player: Player, signal: Signal) {
        self.bench.push(player, signal);
    }

    fn status(&self) -> Option<&Status> {
        self.bench.running().map(Machine::status)
    }

    fn frame(&mut self, ticks: u32, view: FrameView) -> Result<Played, Infallible> {
        let mut effects = Vec::new();
        for _ in 0..ticks {
            effects.extend(self.bench.tick());
            self.meter.record(self.bench.time());
        }
        let view = view.at(self.bench.running().map_or(0, Machine::tick));
        Ok(Played { stalled: false, effects, picture: Some(self.bench.draw(view).clone()) })
    }
}

pub struct Dev {
    game: TimedGame,
    _watch: Watch,
    changes: Mailbox<Rebuild>,
    /// `None` until a build has run.
    screen: Option<GameScreen>,
    paused: bool,
    building: bool,
    /// Until when to say that a save was loaded.
    news: Option<Duration>,
    shows_meter: bool,
    /// The problem that was last printed on the terminal.
    told: Option<String>,
}

impl Dev {
    pub const KEYS: &str = "P pauses, F10 plays one tick, F5 starts a new game, and F3 shows tick times.";

    pub fn new(path: &Path, choices: Choices, cx: &Context) -> Result<Self, WatchError> {
        let (changes, post) = Mailbox::new(&cx.tasks.alarm);
        Ok(Self {
            game: TimedGame { bench: Workbench::new(choices), meter: Meter::default() },
            _watch: Watch::start(path, post)?,
            changes,
            screen: None,
            paused: false,
            building: false,
            news: None,
            shows_meter: false,
            told: None,
        })
    }

    fn follow(&mut self, change: Rebuild, cx: &mut Context) {
        self.building = matches!(change, Rebuild::Building);
        let Rebuild::Built(build) = change else { return };
        self.told = build.as_ref().err().map(ToString::to_string);
        // Cargo has printed the other lines of a build's error already.
        self.told.iter().for_each(|problem| say(problem.lines().next().unwrap_or_default()));
        self.game.bench.load(build.map_err(Into::into));
        let is_reload = self.screen.is_some();
        if let Some(machine) = self.renew_screen(cx) {
            let (id, tick) = (&machine.bundle().manifest().id, machine.tick());
            say(&if is_reload {
                format!("Reloaded {id} at tick {tick}")
            } else {
                format!("Playing {id}. {}", Self::KEYS)
            });
            self.news = is_reload.then(|| cx.now() + NEWS);
        }
    }

    /// An edit may have changed the actions, the players and the files.
    fn renew_screen(&mut self, cx: &mut Context) -> Option<&Machine> {
        cx.request(HardwareRequest::StopChannels);
        let machine = self.game.bench.running()?;
        let screen = self.screen.insert(GameScreen::new(machine.bundle(), machine.plan(), cx));
        screen.set_paused(self.paused, cx);
        // A reload centres the sticks, and one that is held still sends no event.
        screen.press_held(&mut self.game);
        self.game.bench.running()
    }

    fn is_playable(&self) -> bool {
        self.game.bench.running().is_some_and(|machine| !machine.is_over())
    }

    /// Pauses or goes on, and then plays this many ticks.
    fn set_paused(&mut self, paused: bool, ticks: u32, cx: &mut Context) {
        self.paused = paused;
        if let Some(screen) = &mut self.screen {
            screen.set_paused(paused, cx);
            let Ok(()) = screen.step(&mut self.game, ticks, cx);
        }
    }

    fn play(&mut self, cx: &mut Context) {
        let (Some(screen), Some(machine)) = (&mut self.screen, self.game.bench.running()) else { return };
        let tick = machine.tick();
        if machine.is_over() {
            let Ok(_) = screen.last_look(&mut self.game, cx);
        } else if !self.paused {
            let Ok(()) = screen.play(&mut self.game, cx);
        } else if !screen.has_drawn() {
            let Ok(()) = screen.step(&mut self.game, 0, cx);
        }
        // The meter, a problem or the end may need drawing though the picture is the same.
        if self.game.bench.running().map(Machine::tick) != Some(tick) {
            cx.redraw();
        }
    }

    fn tell_problem(&mut self) {
        if let Some(problem) =
            self.game.bench.problem().filter(|problem| self.told.as_deref() != Some(problem))
        {
            say(problem);
            self.told = Some(problem.to_owned());
        }
    }

    /// What to say at the top of the screen.
    fn state(&self) -> Option<(String, Color)> {
        match self.game.bench.running() {
            _ if self.building => Some(("Building…".into(), AMBER)),
            Some(_) if self.news.is_some() => Some(("Reloaded".into(), GOOD)),
            Some(machine) if machine.is_over() => {
                Some((format!("Game over at tick {}", machine.tick()), TEXT))
            }
            Some(machine) if self.paused => Some((format!("Paused at tick {}", machine.tick()), TEXT)),
            _ => None,
        }
    }
}

impl Screen for Dev {
    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        let interruption = self.screen.as_mut().and_then(|screen| screen.interruption(event, cx));
        match event {
            _ if interruption == Some(Interruption::Pause) => self.set_paused(!self.paused, 0, cx),
            Event::Key { key: "F10", pressed: true } => self.set_paused(true, 1, cx),
            Event::Key { key: "F5", pressed: true } => {
                self.game.bench.restart();
                self.paused = false;
                self.renew_screen(cx);
            }
            Event::Key { key: "F3", pressed: true } => self.shows_meter ^= true,
            _ if !self.is_playable() => return None,
            _ => {
                let Ok(_) = self.screen.as_mut()?.feed(&mut self.game, event, cx);
                return Some(Go::Stay);
            }
        }
        cx.redraw();
        Some(Go::Stay)
    }

    fn input(&mut self, _: MenuInput, _: &mut Context) -> Go {
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(change) = self.changes.take() {
            self.follow(change, cx);
            cx.redraw();
        }
        self.play(cx);
        self.tell_problem();
        match self.news {
            Some(until) if until > cx.now() => cx.wake_at(until),
            Some(_) => {
                self.news = None;
                cx.redraw();
            }
            None => {}
        }
        let music = self.game.bench.running().map(|machine| Music::of(machine.status(), !self.is_in_play()));
        cx.music = music.unwrap_or_default();
        Go::Stay
    }

    fn is_in_play(&self) -> bool {
        self.is_playable() && !self.paused
    }

    fn takes_text(&self) -> bool {
        self.is_in_play() && self.screen.as_ref().is_some_and(GameScreen::is_typing)
    }

    fn takes_left_stick(&self) -> bool {
        self.is_in_play() && self.screen.as_ref().is_some_and(GameScreen::takes_left_stick)
    }

    fn make_way(&mut self, cx: &mut Context) -> bool {
        self.screen.iter_mut().for_each(|screen| screen.release_all(&mut self.game));
        self.set_paused(true, 0, cx);
        cx.music.paused = true;
        true
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.end_sound();
    }

    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        let TimedGame { bench, meter } = &self.game;
        ui.clear(BACK);
        if let Some(screen) = &self.screen {
            screen.draw(ui);
        } else if self.building && bench.problem().is_none() {
            ui.text(FIRST_BUILD, WIDTH / 2.0, HEIGHT / 2.0, BODY, MUTED).center();
        }
        if let Some(problem) = bench.problem() {
            problem::draw(ui, problem);
        } else if self.shows_meter {
            meter.draw(ui, bench.running().map_or(0, Machine::tick), bench.snapshot_bytes());
        }
        if let Some((state, color)) = self.state() {
            let width = ui.width_of(&state, SMALL, Weight::Medium) + 40.0;
            ui.fill(area((WIDTH - width) / 2.0, 16.0, width, 40.0), PANEL).radius(20.0);
            ui.fill(area((WIDTH - width) / 2.0, 16.0, width, 40.0), color.alpha(0.4))
                .radius(20.0)
                .outline(1.0);
            ui.text(state, WIDTH / 2.0, 36.0, SMALL, color).medium().center();
        }
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        let (restart, meter) = (Hint::named("F5", "New game"), Hint::named("F3", "Tick times"));
        match (self.is_playable(), self.paused) {
            (true, false) => Vec::new(),
            (true, true) => vec![Hint::named("P", "Go on"), Hint::named("F10", "One tick"), restart, meter],
            (false, _) => Vec::from_iter(self.screen.is_some().then_some(restart)),
        }
    }
}

/// Prints a line, and unlike `eprintln!` does not panic if the terminal is closed.
fn say(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}
