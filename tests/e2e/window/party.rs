//! Four pads, sticks and typing, through SDL.

use multicart_engine::{play::journal::Journal, store::saves};
use multicart_sdk::{Player, console::Signal};

use super::desktop::Desktop;
use crate::support::eventually;

const PARTY: &str = include_str!("../../formats/2/party.lua");

/// What a player has sent in the latest saved game, once that has begun.
fn sent(desktop: &Desktop, player: Player) -> Option<Vec<Signal>> {
    let home = desktop.console.home();
    let journal = Journal::read(&home, saves::saves_of(&home, "party").first()?).ok()?.journal;
    Some(
        journal.strokes.iter().filter(|stroke| stroke.player == player).map(|stroke| stroke.signal).collect(),
    )
}

#[test]
fn each_of_four_pads_moves_its_own_players_axis_and_presses_no_direction() {
    let desktop = Desktop::new();
    desktop.console.write("home/cartridges/party.lua", PARTY.replace("console.set_typing(true)", ""));
    let window = desktop.start("play party --players 4");
    window.device("attach\nattach\nattach");
    // A press that has arrived shows that the window has drawn the game, and so knows what it wants of the sticks.
    eventually("the fourth pad", || {
        window.device("press south 4\nrelease south 4");
        sent(&desktop, Player::FOUR).filter(|sent| !sent.is_empty())
    });
    window.device(
        "axis left-x 1 1\naxis left-x 0.2 2\naxis right-x 1 2\naxis left-y -0.605 2\naxis left-y 1 3",
    );
    for (player, place) in [(Player::ONE, (64, 0)), (Player::TWO, (11, -33)), (Player::THREE, (0, 64))] {
        let wanted = [Signal::Axis(0, place.0, place.1)];
        eventually(&format!("{wanted:?}"), || sent(&desktop, player).filter(|sent| *sent == wanted));
    }
}

#[test]
fn typing_apple_gives_apple() {
    let desktop = Desktop::new();
    desktop.console.write("home/cartridges/party.lua", PARTY);
    let window = desktop.open("play party");
    let typed =
        || Some(String::from_iter(sent(&desktop, Player::ONE)?.into_iter().filter_map(Signal::character)));
    eventually("typing", || {
        window.keys("1");
        typed().filter(|typed| !typed.is_empty())
    });
    window.keys("a p p l e s BackSpace Return");
    eventually("the word", || typed().filter(|typed| typed.trim_start_matches('1') == "apples\u{8}\n"));
}
