//! Starting a game, or coming back to one, off the window's thread.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::{
    cartridge::{Bundle, Manifest},
    play::{Choices, Occupant, OnProgress, Plan, PlayError, Session},
    store::{progress::Precedence, saves},
    system::System,
};

use multicart_sdk::{OptionValue, Player};

use super::LocalGame;
use crate::screens::{
    Context, Go, Loading, Screen, StartError,
    choices::{self, chosen},
    dialog::Dialog,
    game_screen::Series,
    input::Sitter,
    stopped::{Stopped, sentence},
};
use crate::settings::{ProfileId, recorded_people};

/// A cartridge and the choices to start it with. "Play again" starts the same again.
#[derive(Clone)]
pub struct Launch {
    bundle: Arc<Bundle>,
    choices: Choices,
    /// Nothing of the game is saved or ranked.
    is_trial: bool,
    /// Who sits in the seats that are played here. Until it starts, that may be left open.
    people: Vec<ProfileId>,
    /// The wins of the games before it.
    pub(super) series: Series,
}

/// What came of starting or continuing a game.
enum Loaded {
    New(Session, Launch),
    Resumed(Session, Launch),
    /// The saved game at this path does not load, and never will.
    Unloadable(PathBuf, PlayError, Launch),
}

impl Launch {
    pub fn new(bundle: Arc<Bundle>, choices: Choices) -> Self {
        Self { bundle, choices, is_trial: false, people: Vec::new(), series: Series::default() }
    }

    /// For a cartridge that has another game's id, whose scores and saved games it must not touch.
    pub fn trial(bundle: Arc<Bundle>, choices: Choices) -> Self {
        Self { is_trial: true, ..Self::new(bundle, choices) }
    }

    /// The screen that continues the game's latest saved game, or starts one if none waits.
    pub fn resume_or_start(self, cx: &Context) -> Box<dyn Screen> {
        match cx.waiting(&self.bundle.manifest().id).first() {
            Some(waiting) => Box::new(self.resume(&waiting.path, cx)),
            None => Box::new(self.start(cx)),
        }
    }

    /// The screen that starts it. The worker is starting by the time this returns.
    pub fn start(mut self, cx: &Context) -> impl Screen + use<> {
        let manifest = self.bundle.manifest().clone();
        let people = people_for(&manifest, &self.choices, cx);
        if self.people.len() != people.len() {
            self.people = people;
        }
        load(&manifest, cx, move |system, _| self.begin(system))
    }

    /// The screen that continues a saved game. If that can never load, the player may set it aside and start this.
    pub fn resume(self, save: &Path, cx: &Context) -> impl Screen + use<> {
        let (manifest, save) = (self.bundle.manifest().clone(), save.to_owned());
        load(&manifest, cx, move |system, progress| self.take_over(system, save, progress))
    }

    /// The same mode, options and players as a plan's, with a new seed. What the cartridge no longer has is left out.
    pub fn like(bundle: Arc<Bundle>, plan: &Plan) -> Self {
        let manifest = bundle.manifest();
        let mut choices = Choices::default();
        if let Ok(mode) = manifest.mode(Some(&plan.mode)) {
            choices.mode = Some(mode.id.clone());
            choices.daily = plan.daily;
            let count = plan.seats.len().clamp(mode.players.least, mode.players.most);
            choices.players = Some(count);
            for (player, values) in plan.players().zip(&plan.options).take(count) {
                choices.options.extend(manifest.options_in(&mode.id).filter_map(|option| {
                    let value = values.get(&option.id).filter(|value| option.allows(value))?;
                    Some((option.per_player.then_some(player), option.id.clone(), value.to_string()))
                }));
            }
            let bots = plan.bots().filter(|(player, level)| {
                player.index() < count && manifest.bots.iter().any(|bot| bot == level)
            });
            choices.seats = bots.map(|(player, level)| (player, Occupant::Bot(level.into()))).collect();
        }
        Self { people: recorded_people(plan).unwrap_or_default(), ..Self::new(bundle, choices) }
    }

    pub(super) fn set_option(&mut self, player: Player, id: &str, value: &OptionValue) {
        let manifest = self.bundle.manifest();
        let mode = manifest.mode(self.choices.mode.as_deref());
        // The installed cartridge may differ from the one that a continued game runs on.
        if mode.is_ok_and(|mode| {
            manifest.options_in(&mode.id).any(|it| it.id == id && it.per_player && it.allows(value))
        }) {
            self.choices.options.retain(|(whose, other, _)| (*whose, other.as_str()) != (Some(player), id));
            self.choices.options.push((Some(player), id.into(), value.to_string()));
        }
    }

    /// Makes it a game for these people, each with their own handling.
    pub(super) fn reseat(&mut self, sitters: &[Sitter], cx: &Context) {
        self.people = sitters.iter().map(|sitter| sitter.profile).collect();
        let manifest = self.bundle.manifest().clone();
        for option in &manifest.options {
            for sitter in sitters {
                let value = choices::value(option, sitter.profile, cx.settings.get().game(&manifest.id));
                self.set_option(sitter.player, &option.id, &value);
            }
        }
    }

    fn begin(mut self, system: &System) -> Result<Loaded, StartError> {
        // After midnight, playing again is the new day's challenge.
        self.choices.daily = self.choices.daily.map(|_| system.now().date());
        let plan = Plan::new(self.bundle.manifest(), &self.choices, system.fresh_seed())?;
        let mut plan = Plan { profiles: self.people.iter().map(ProfileId::to_string).collect(), ..plan };
        if let Some(owner) = self.people.first().filter(|_| !self.is_trial && plan.progress.is_none()) {
            plan = plan.with_progress_of(system, &self.bundle.manifest().id, &owner.to_string())?;
        }
        let session = if self.is_trial {
            Session::unrecorded(system.start(self.bundle.clone(), Plan { ranked: false, ..plan })?)?
        } else {
            Session::start(system, self.bundle.clone(), plan)?
        };
        Ok(Loaded::New(session, self))
    }

    fn take_over(self, system: &System, save: PathBuf, progress: OnProgress) -> Result<Loaded, StartError> {
        match Session::resume(system, Some(self.bundle.clone()), &save, progress) {
            Ok(session) => {
                let again = Self::like(self.bundle, session.plan());
                Ok(Loaded::Resumed(session, again))
            }
            Err(error) if error.is_for_good() => Ok(Loaded::Unloadable(save, error, self)),
            Err(error) => Err(StartError::Save(error)),
        }
    }

    /// Nothing happens to a saved game that does not load until the player has said so.
    fn ask_to_set_aside(self, save: PathBuf, error: &PlayError) -> Dialog {
        let text = format!(
            "{}.\n\nSetting it aside keeps its file, and takes it off the shelf.",
            sentence(&error.to_string())
        );
        let (again, same_save) = (self.clone(), save.clone());
        Dialog::new("The saved game does not load", text)
            .answer("Try again", move |cx| Go::push(again.resume(&same_save, cx)))
            .cancel("Leave it for now")
            .danger("Set it aside, and start anew", move |cx| {
                match saves::set_aside(&cx.system.home, &save) {
                    Ok(aside) => {
                        cx.tell(format!("The saved game was set aside as {}", aside.display()));
                        Go::push(self.start(cx))
                    }
                    Err(error) => {
                        cx.warn(format!("The saved game could not be set aside: {error}"));
                        Go::Stay
                    }
                }
            })
    }
}

/// Starts an installed game. Its files are read off the window's thread too.
pub fn start(manifest: &Manifest, choices: Choices, cx: &Context) -> impl Screen + use<> {
    let (open, people) = (cx.assets.opener(&manifest.id), people_for(manifest, &choices, cx));
    load(manifest, cx, move |system, _| Launch { people, ..Launch::new(open()?, choices) }.begin(system))
}

/// Who would play such a game now.
fn people_for(manifest: &Manifest, choices: &Choices, cx: &Context) -> Vec<ProfileId> {
    cx.people(Plan::new(manifest, choices, 0).map_or(0, |plan| plan.people().count()))
}

fn go_on(session: Session, again: Launch, cx: &mut Context) -> LocalGame {
    let (game, claim) = (&session.bundle().manifest().id, session.plan().progress_owner.as_ref());
    if claim.is_some_and(|claim| matches!(claim.precedence(&cx.system.home, game), Ok(Precedence::Overtaken)))
    {
        cx.warn("Your progress has changed since this game began. You can play on, but this game adds nothing to it.");
    }
    LocalGame::new(session, again, cx).paused()
}

/// Continues a saved game of an installed cartridge.
pub fn resume(manifest: &Manifest, save: PathBuf, cx: &mut Context) -> Box<dyn Screen> {
    // The file is behind the game for as long as its last writes fail.
    cx.outbox.retry();
    if let Some(unsaved) = cx.outbox.holds(&save) {
        return Box::new(could_not_start(&manifest.title, &StartError::Unsaved(unsaved.clone())));
    }
    let (open, choices) = (cx.assets.opener(&manifest.id), chosen(manifest, cx));
    Box::new(load(manifest, cx, move |system, progress| {
        Launch::new(open()?, choices).take_over(system, save, progress)
    }))
}

fn load<W>(manifest: &Manifest, cx: &Context, work: W) -> Loading<Result<Loaded, StartError>>
where
    W: FnOnce(&System, OnProgress) -> Result<Loaded, StartError> + Send + 'static,
{
    let (system, title) = (cx.system.clone(), manifest.title.clone());
    let then = move |loaded, cx: &mut Context| match loaded {
        Ok(Loaded::New(session, again)) => Go::push(LocalGame::new(session, again, cx)),
        Ok(Loaded::Resumed(session, again)) => Go::push(go_on(session, again, cx)),
        Ok(Loaded::Unloadable(save, error, launch)) => Go::push(launch.ask_to_set_aside(save, &error)),
        Err(cause) => Go::push(could_not_start(&title, &cause)),
    };
    Loading::new(&manifest.title, cx, move |progress| work(&system, progress), then)
}

fn could_not_start(title: &str, cause: &StartError) -> Stopped {
    Stopped::new(format!("{title} could not start"), &cause.to_string())
}
