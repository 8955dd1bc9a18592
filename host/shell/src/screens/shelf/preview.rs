//! The chosen cartridge plays itself for a moment, in silence. Nothing of it is saved.

use std::{convert::Infallible, time::Duration};

use multicart_engine::{
    play::{Choices, Machine, Occupant, Plan, Step},
    system::{Log, System},
};
use multicart_sdk::{
    Player, TICKS_PER_SECOND, View,
    console::{Area, Picture, Signal},
};

use crate::{
    catalog::Entry,
    screens::{
        Context, Ui,
        game_screen::{FrameView, GameScreen, Played, TickSource},
    },
    tasks::Task,
};

/// How long a cartridge stays chosen before it starts, so that passing over it starts no process.
const DELAY: Duration = Duration::from_millis(500);
const LENGTH: Duration = Duration::from_secs(8);
/// The ticks that are skipped, since a game's opening is seldom its best part.
const OPENING: u32 = 4 * TICKS_PER_SECOND;
/// A small picture needs only every other frame.
const TICKS_A_FRAME: u32 = 2;

#[derive(Default)]
pub struct Preview {
    entry: Option<Entry>,
    starts: Option<Duration>,
    starting: Option<Task<Option<Machine>>>,
    /// Its last picture stays once the game has stopped.
    screen: Option<GameScreen>,
    /// With the time at which it stops.
    game: Option<(BotGame, Duration)>,
}

impl Preview {
    pub fn update(&mut self, chosen: Option<&Entry>, cx: &mut Context) {
        let has_bot = |entry: &&Entry| entry.playable().is_some_and(|manifest| !manifest.bots.is_empty());
        let wanted = chosen.filter(has_bot).filter(|_| !cx.settings.get().display.reduced_motion);
        if wanted != self.entry.as_ref() {
            *self =
                Self { entry: wanted.cloned(), starts: wanted.map(|_| cx.now() + DELAY), ..Self::default() };
            cx.redraw();
        }
        if self.starts.take_if(|start| *start <= cx.now()).is_some() {
            self.starting = self.entry.clone().map(|entry| {
                let system = cx.system.clone();
                cx.spawn(move || start(&system, &entry))
            });
        }
        self.starts.inspect(|start| cx.wake_at(*start));
        if let Some(machine) = self.starting.as_ref().and_then(Task::take).flatten() {
            self.screen = Some(GameScreen::new(machine.bundle(), machine.plan(), cx));
            let game = BotGame { machine: Some(machine), owed: OPENING, ..BotGame::default() };
            self.game = Some((game, cx.now() + LENGTH));
        }
        self.game.take_if(|(game, end)| *end <= cx.now() || game.has_stopped());
        if let (Some(screen), Some((game, _))) = (&mut self.screen, &mut self.game) {
            if game.collect() {
                let Ok(()) = screen.step(game, 0, cx);
            }
            let Ok(()) = screen.play(game, cx);
            game.work(cx);
        }
    }

    /// Says whether it had anything to draw.
    pub fn draw(&self, ui: &mut Ui, place: Area) -> bool {
        let screen = self.screen.as_ref().filter(|screen| screen.has_drawn());
        screen.inspect(|screen| ui.thumbnail(screen.picture(), place)).is_some()
    }
}

/// A cartridge that fails in its preview just shows no more. Whoever plays it will be told why.
fn start(system: &System, entry: &Entry) -> Option<Machine> {
    let bundle = entry.open().ok()?;
    let mut plan = Plan::new(bundle.manifest(), &Choices::default(), system.fresh_seed()).ok()?;
    plan.seats.fill(Occupant::Bot(bundle.manifest().bots.last()?.clone()));
    let mut machine = Machine::start(&*system.launcher, bundle, plan, &Log::Nowhere).ok()?;
    machine.seat_bots().ok()?;
    Some(machine)
}

/// A game of bots in which each frame is a background job, so that a slow cartridge cannot hold up the shelf.
#[derive(Default)]
struct BotGame {
    /// `None` while a job has it, and after a fault.
    machine: Option<Machine>,
    job: Option<Task<Option<(Machine, Picture)>>>,
    /// The ticks that the next job plays, and what it draws with.
    owed: u32,
    view: View,
    /// The last job's picture, until the screen takes it.
    picture: Option<Picture>,
}

impl BotGame {
    /// Takes the machine back from a job that is done, and says whether there is a new picture.
    fn collect(&mut self) -> bool {
        if let Some(done) = self.job.as_ref().and_then(Task::take) {
            (self.job, (self.machine, self.picture)) = (None, done.unzip());
        }
        self.picture.is_some()
    }

    /// Starts the next job, if the last is done and enough ticks are owed.
    fn work(&mut self, cx: &Context) {
        let Some(mut machine) =
            self.machine.take_if(|machine| self.owed >= TICKS_A_FRAME && !machine.is_over())
        else {
            return;
        };
        let (ticks, mut view) = (std::mem::take(&mut self.owed), self.view.clone());
        self.job = Some(cx.spawn(move || {
            machine.step(Step { ticks, bots: true, ..Step::default() }).ok()?;
            view.clock = machine.tick().into();
            let picture = Picture { moving: false, ..machine.draw(&view).ok()? };
            Some((machine, picture))
        }));
    }

    fn has_stopped(&self) -> bool {
        self.job.is_none() && self.machine.as_ref().is_none_or(Machine::is_over)
    }
}

impl TickSource for BotGame {
    type Error = Infallible;

    fn push(&mut self, _: Player, _: Signal) {}

    fn frame(&mut self, ticks: u32, view: FrameView) -> Result<Played, Infallible> {
        self.owed += ticks;
        self.view = view.at(0).clone();
        self.view.names.fill("CPU".into());
        self.view.best = None;
        Ok(Played { picture: self.picture.take(), ..Played::default() })
    }

    fn stride(&self) -> u32 {
        TICKS_A_FRAME
    }
}
