//! All that joins a running game to this machine's players: their controls, what they see and what they hear.

use std::sync::Arc;

use multicart_sdk::{
    Player, View,
    console::{Effect, Picture},
};

use crate::{
    catalog::{Bundle, Manifest, Rank, title_from},
    play::{Plan, Seat},
    screens::{Context, Request, input::Router},
    store::names::Name,
};

/// It knows nothing of where ticks come from, so it serves a game on one machine or two.
pub struct Stage {
    pub router: Router,
    /// The last frame, once there is one.
    pub picture: Option<Picture>,
    view: View,
}

impl Stage {
    /// Make it anew after anything that may have changed the settings.
    pub fn new(bundle: &Arc<Bundle>, plan: &Plan, cx: &mut Context) -> Self {
        cx.assets.add(bundle);
        let manifest = bundle.manifest();
        let mut router = Router::new(manifest, plan, cx.settings.get().game(&manifest.id), cx.device());
        router.set_pads(cx.pads());
        let mut view = cx.view();
        view.names = names(plan, &view.names, router.people());
        view.best =
            plan.table(manifest, Player::ONE).and_then(|table| cx.scores.get(&**manifest).best(&table));
        Self { router, picture: None, view }
    }

    /// What to call each player.
    pub fn names(&self) -> &[String] {
        &self.view.names
    }

    /// What to draw the game with. `clock` is in ticks.
    pub fn view(&mut self, clock: f64, paused: bool, cx: &Context) -> &View {
        (self.view.clock, self.view.paused) = (clock, paused);
        self.view.labels = self.router.labels(|key| cx.key_label(key));
        &self.view
    }

    /// Takes a new frame, and says whether it differs from the last.
    pub fn show(&mut self, picture: Picture, cx: &mut Context) -> bool {
        let changed = self.picture.as_ref().is_none_or(|last| last.commands != picture.commands);
        self.picture = Some(picture);
        if changed {
            cx.redraw();
        }
        changed
    }

    /// The last frame, to draw on a screen that asks for the next one itself.
    pub fn still(&self) -> Picture {
        Picture { moving: false, ..self.picture.clone().unwrap_or_default() }
    }

    pub fn is_moving(&self) -> bool {
        self.picture.as_ref().is_some_and(|picture| picture.moving)
    }

    /// Plays sounds, and rumbles the pad that each player is using.
    pub fn perform(&self, effects: Vec<Effect>, cx: &mut Context) {
        for effect in effects {
            let Effect::Rumble(rumble) = effect else {
                cx.request(Request::Sound(effect));
                continue;
            };
            if let Some(pad) =
                Player::from_number(rumble.player.into()).and_then(|player| self.router.pad_of(player))
            {
                cx.request(Request::Rumble { pad, strength: rumble.strength, millis: rumble.millis });
            }
        }
    }
}

/// Someone alone at this machine goes by the first name in the settings, whatever their seat.
fn names(plan: &Plan, own: &[String], people: usize) -> Vec<String> {
    let name = |(index, seat): (usize, &Seat)| match seat {
        Seat::Bot(level) => format!("{} CPU", title_from(level)),
        // A guest who has chosen no name must not be called "Player 1" in player 2's seat.
        Seat::Person if own[0] == Name::of_seat(Player::ONE).as_str() && people == 1 => {
            Name::of_seat(Player::BOTH[index]).as_str().into()
        }
        Seat::Person => own[if people == 1 { 0 } else { index }].clone(),
        Seat::Remote | Seat::Script => "Opponent".into(),
    };
    plan.seats.iter().enumerate().map(name).collect()
}

/// The game, its mode, and whether it is practice.
pub fn subtitle(manifest: &Manifest, plan: &Plan) -> String {
    let mode = manifest.mode(Some(&plan.mode)).ok();
    let practice = mode.filter(|mode| mode.rank != Rank::None && !plan.ranked).map(|_| "Practice");
    let mode = mode.filter(|_| manifest.modes.len() > 1).map(|mode| mode.title.as_str());
    [Some(manifest.title.as_str()), mode, practice].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
