//! Seeded random play.

use multicart::catalog;
use multicart_engine::play::{Choices, Plan, Session};
use multicart_sdk::{Player, Rng, console::Signal};

use super::Console;

/// The id and mode of everything bundled.
pub fn every_mode(console: &Console) -> Vec<(String, String)> {
    let catalog = catalog::bundled(&console.home());
    let manifests = catalog.entries().iter().map(|entry| entry.playable().unwrap());
    manifests.flat_map(|it| it.modes.iter().map(|mode| (it.id.clone(), mode.id.clone()))).collect()
}

/// Script lines that mash a mode's actions for exactly this many ticks.
pub fn random_script(console: &Console, game: &str, mode: &str, rng: &mut Rng, ticks: i64) -> String {
    let manifest = console.bundle(game).manifest().clone();
    let (actions, players): (Vec<_>, _) =
        (manifest.actions_in(mode).collect(), manifest.mode(Some(mode)).unwrap().players.least);
    let (mut script, mut left) = (String::new(), ticks);
    while left > 0 {
        let verb = rng.pick(&["press", "release", "release"]).unwrap();
        script += &format!("{verb} {} {};", rng.pick(&actions).unwrap().id, 1 + rng.below(players));
        if manifest.pointer && rng.chance(1, 8) {
            script += &format!("point {} {};", rng.below(1280), rng.below(720));
        }
        let wait = rng.range(1..=6).min(left);
        script += &format!("wait {wait};");
        left -= wait;
    }
    script
}

/// A saved, ranked game in the mode given, or the default one.
pub fn start(console: &Console, game: &str, mode: Option<&str>, seed: u64) -> Session {
    let bundle = console.bundle(game);
    let plan = Plan::new(bundle.manifest(), &Choices { mode: mode.map(Into::into), ..Choices::default() }, 0)
        .unwrap();
    let mut session = Session::start(&console.system(), bundle, Plan { seed, ..plan }).unwrap();
    session.save();
    session
}

/// Presses and releases an action of player 1, then runs some ticks.
pub fn tap(session: &mut Session, action: &str, ticks: u32) {
    let action = session.plan().action(action).unwrap();
    session.push(Player::ONE, Signal::Press(action));
    session.push(Player::ONE, Signal::Release(action));
    session.tick(ticks).unwrap();
}
