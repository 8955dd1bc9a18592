//! The screen of `multicart dev`: a game that reloads on each save, with pause, single step and a meter.

mod meter;
mod problem;

use std::{
    io::{self, Write},
    path::Path,
    sync::{Arc, mpsc},
    time::Duration,
};

use meter::Meter;
use multicart_sdk::{Color, HEIGHT, WIDTH, Weight, console};

use super::{
    Context, Go, Input, Music, Screen, TickClock, Ui,
    game::Stage,
    theme::{AMBER, BACK, BODY, GOOD, MUTED, PANEL, SMALL, TEXT, area},
    widgets::Hint,
};
use crate::{
    author::{Change, Watch, Workbench},
    catalog::Bundle,
    platform::{Button, Event},
    play::{Choices, Machine, TICK},
};

/// How long the news of a reload stays up.
const NEWS: Duration = Duration::from_millis(1200);
const FIRST_BUILD: &str = "The first build compiles the SDK too. The terminal shows how far it has come.";

pub struct Dev {
    bench: Workbench,
    _watch: Watch,
    changes: mpsc::Receiver<Change>,
    stage: Option<Stage>,
    /// `None` while no ticks run.
    clock: Option<TickClock>,
    paused: bool,
    building: bool,
    /// Until when to say that a save was loaded.
    news: Option<Duration>,
    /// When the game ended, since its picture goes on moving after that.
    ended: Option<Duration>,
    meter: Meter,
    shows_meter: bool,
    /// The problem that the terminal has heard of.
    told: Option<String>,
}

impl Dev {
    pub const KEYS: &str = "P pauses, F10 plays one tick, F5 starts a new game, and F3 shows tick times.";

    pub fn new(path: &Path, choices: Choices, cx: &Context) -> Result<Self, String> {
        let ((sender, changes), alarm) = (mpsc::channel(), cx.alarm.clone());
        let watch = Watch::start(path, move |change| {
            if sender.send(change).is_ok() {
                alarm.ring();
            }
        })?;
        Ok(Self {
            bench: Workbench::new(choices),
            _watch: watch,
            changes,
            stage: None,
            clock: None,
            paused: false,
            building: false,
            news: None,
            ended: None,
            meter: Meter::default(),
            shows_meter: false,
            told: None,
        })
    }

    fn load(&mut self, build: Result<Arc<Bundle>, String>, cx: &mut Context) {
        self.told = None;
        if let Err(problem) = &build {
            // The rest is cargo's, which has said it already.
            say(problem.lines().next().unwrap_or_default());
            self.told = Some(problem.clone());
        }
        self.bench.load(build);
        self.building = false;
        let is_reload = self.stage.is_some();
        if let Some(machine) = self.set_stage(cx) {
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
    fn set_stage(&mut self, cx: &mut Context) -> Option<&Machine> {
        let machine = self.bench.running()?;
        self.stage = Some(Stage::new(machine.bundle(), machine.plan(), cx));
        Some(machine)
    }

    fn is_playable(&self) -> bool {
        self.bench.running().is_some_and(|machine| !machine.is_over())
    }

    fn tick(&mut self, cx: &mut Context) {
        let Some(stage) = &mut self.stage else { return };
        self.bench.queue(stage.router.settle(cx.now()));
        stage.perform(self.bench.tick(), cx);
        self.meter.record(self.bench.time());
        cx.redraw();
    }

    fn tell_problem(&mut self) {
        if let Some(problem) = self.bench.problem().filter(|problem| self.told.as_deref() != Some(problem)) {
            say(problem);
            self.told = Some(problem.to_owned());
        }
    }

    /// What to say at the top of the screen.
    fn state(&self) -> Option<(String, Color)> {
        match self.bench.running() {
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
        match event {
            Event::Key { key: "P" | "Escape", pressed: true }
            | Event::PadButton { button: Button::Start, pressed: true, .. } => self.paused ^= true,
            Event::Key { key: "F10", pressed: true } => {
                self.paused = true;
                self.tick(cx);
            }
            Event::Key { key: "F5", pressed: true } => {
                self.bench.restart();
                self.paused = false;
                self.set_stage(cx);
            }
            Event::Key { key: "F3", pressed: true } => self.shows_meter ^= true,
            _ => {
                let is_playable = self.is_playable();
                let router = &mut self.stage.as_mut().filter(|_| is_playable)?.router;
                router.set_pads(cx.pads());
                self.bench.queue(router.route(event, cx.now()));
                return Some(Go::Stay);
            }
        }
        cx.redraw();
        Some(Go::Stay)
    }

    fn input(&mut self, _: Input, _: &mut Context) -> Go {
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(change) = self.changes.try_iter().last() {
            match change {
                Change::Building => self.building = true,
                Change::Built(build) => self.load(build, cx),
            }
            cx.redraw();
        }
        let runs = self.is_playable() && !self.paused;
        let mut clock = runs.then(|| self.clock.unwrap_or_else(|| TickClock::start(cx.now())));
        if let Some(clock) = &mut clock {
            (0..clock.take(cx.now())).for_each(|_| self.tick(cx));
            cx.wake_at(clock.plan(1));
        }
        self.clock = clock;
        self.ended = self.bench.running().filter(|it| it.is_over()).map(|_| self.ended.unwrap_or(cx.now()));
        match self.news {
            Some(until) if until > cx.now() => cx.wake_at(until),
            Some(_) => {
                self.news = None;
                cx.redraw();
            }
            None => {}
        }
        let name = self.bench.running().and_then(|machine| machine.status().music.as_deref());
        cx.music = Music { name: name.map(str::to_owned), paused: !runs };
        Go::Stay
    }

    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        let tick = self.bench.running().map_or(0, Machine::tick);
        ui.clear(BACK);
        if let Some(stage) = &mut self.stage {
            let between = self.clock.map_or(0.0, |clock| clock.fraction(cx.now()));
            let after = self.ended.map_or(0.0, |ended| (cx.now() - ended).div_duration_f64(TICK));
            let clock = f64::from(tick) + between + after;
            let mut picture = self.bench.draw(stage.view(clock, self.paused, cx)).clone();
            // A pause or a problem stops the clock.
            picture.moving &= self.clock.is_some() || self.ended.is_some();
            console::append(ui, picture);
        } else if self.building && self.bench.problem().is_none() {
            ui.text(FIRST_BUILD, WIDTH / 2.0, HEIGHT / 2.0, BODY, MUTED).center();
        }

        self.tell_problem();
        if let Some(problem) = self.bench.problem() {
            problem::draw(ui, problem);
        } else if self.shows_meter {
            self.meter.draw(ui, tick, self.bench.snapshot_bytes());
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
            (false, _) => Vec::from_iter(self.stage.is_some().then_some(restart)),
        }
    }
}

/// Tells the terminal, if it is still there.
fn say(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}
