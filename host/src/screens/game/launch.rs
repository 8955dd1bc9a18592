//! Starting a game, or coming back to one, off the window's thread.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::LocalGame;
use crate::{
    catalog::{Bundle, Manifest},
    play::{Choices, Plan, PlayError, Progress, Seat, Session},
    screens::{Context, Go, Loading, Screen, StartError, choices::chosen, stopped::Stopped},
    store::Home,
};

/// A cartridge and the choices to start it with. "Play again" starts the same again.
#[derive(Clone)]
pub struct Launch {
    pub bundle: Arc<Bundle>,
    pub choices: Choices,
}

/// A game that has started, and any notice for the player about how it did.
struct Started {
    session: Session,
    launch: Launch,
    resumed: bool,
    notice: Option<String>,
}

impl Launch {
    /// The screen that starts it. The worker is starting by the time this returns.
    pub fn start(self, cx: &Context) -> impl Screen + use<> {
        let manifest = self.bundle.manifest().clone();
        load(&manifest, cx, move |home, _| self.begin(home))
    }

    /// The screen that continues a saved game. If that can never load, it is set aside and this starts instead.
    pub fn resume(self, save: &Path, cx: &Context) -> impl Screen + use<> {
        let (manifest, save) = (self.bundle.manifest().clone(), save.to_owned());
        load(&manifest, cx, move |home, progress| self.take_over(home, &save, progress))
    }

    /// The same mode, options and bots as a plan's, with a new seed. What the cartridge no longer has is left out.
    pub fn like(bundle: Arc<Bundle>, plan: &Plan) -> Self {
        let manifest = bundle.manifest();
        let mut choices = Choices::default();
        if let Ok(mode) = manifest.mode(Some(&plan.mode)) {
            choices.mode = Some(mode.id.clone());
            for (player, values) in plan.players().zip(&plan.options).take(mode.players) {
                choices.options.extend(manifest.options_in(&mode.id).filter_map(|option| {
                    let value = values.get(&option.id).filter(|value| option.allows(value))?;
                    Some((option.per_player.then_some(player), option.id.clone(), value.to_string()))
                }));
            }
            let bots = plan.bots().filter(|(player, level)| {
                player.index() < mode.players && manifest.bots.iter().any(|bot| bot == level)
            });
            choices.seats = bots.map(|(player, level)| (player, Seat::Bot(level.into()))).collect();
        }
        Self { bundle, choices }
    }

    fn begin(self, home: &Home) -> Result<Started, StartError> {
        let plan = Plan::new(self.bundle.manifest(), &self.choices)
            .map_err(|cause| StartError::Choices(cause.into()))?;
        let session = Session::start(home, self.bundle.clone(), plan)?;
        Ok(Started { session, launch: self, resumed: false, notice: None })
    }

    fn take_over(self, home: &Home, save: &Path, progress: Progress) -> Result<Started, StartError> {
        match Session::resume(home, Some(self.bundle.clone()), save, progress) {
            Ok(session) => Ok(Started {
                launch: Self::like(self.bundle, session.plan()),
                session,
                resumed: true,
                notice: None,
            }),
            Err(error @ PlayError::SetAside { .. }) => Ok(Started {
                notice: Some(format!("This is a new game, as the saved one would not load: {error}")),
                ..self.begin(home)?
            }),
            Err(error) => Err(StartError::Save(error)),
        }
    }
}

/// Starts an installed game. Its files are read off the window's thread too.
pub fn start(manifest: &Manifest, choices: Choices, cx: &Context) -> impl Screen + use<> {
    let open = cx.assets.opener(&manifest.id);
    load(manifest, cx, move |home, _| Launch { bundle: open()?, choices }.begin(home))
}

/// Continues a saved game of an installed cartridge.
pub fn resume(manifest: &Manifest, save: PathBuf, cx: &Context) -> impl Screen + use<> {
    let (open, choices) =
        (cx.assets.opener(&manifest.id), chosen(manifest, cx.settings.get().game(&manifest.id)));
    load(manifest, cx, move |home, progress| {
        Launch { bundle: open()?, choices }.take_over(home, &save, progress)
    })
}

fn load<W>(manifest: &Manifest, cx: &Context, work: W) -> Loading<Result<Started, StartError>>
where
    W: FnOnce(&Home, Progress) -> Result<Started, StartError> + Send + 'static,
{
    let (home, title) = (cx.home.clone(), manifest.title.clone());
    let then = move |started: Result<Started, StartError>, cx: &mut Context| match started {
        Ok(Started { session, launch, resumed, notice }) => {
            notice.into_iter().for_each(|notice| cx.warn(notice));
            let game = LocalGame::new(session, launch, cx);
            Go::push(if resumed { game.paused() } else { game })
        }
        Err(cause) => Go::push(Stopped::new(format!("{title} could not start"), &cause.to_string())),
    };
    Loading::new(&manifest.title, cx, move |progress| work(&home, progress), then)
}
