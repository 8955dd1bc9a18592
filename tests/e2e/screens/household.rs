//! The screens for several players, with real games. These tests also leave a picture of each in `target/tmp/screens`.

use multicart_media::input::{Button, Event, PadId, PadKind};

use super::{looks::look, sofa::Sofa};

const NAMES: (&str, &str) = (
    "settings.toml",
    "[names]\nplayer1 = 'Astrid'\nplayer2 = 'Blåbærsyltetøy_kl-18'\nplayer3 = 'Kim'\n[seen]\nrewind_warning = true",
);
const PARTY: (&str, &str) = ("cartridges/party.lua", include_str!("../../formats/2/party.lua"));
const TYPING: (&str, &str) = ("cartridges/typing.lua", include_str!("../../../docs/examples/typing.lua"));

fn push(sofa: &mut Sofa, pad: u32, buttons: &[Button]) {
    for (&button, pressed) in buttons.iter().flat_map(|button| [(button, true), (button, false)]) {
        sofa.send(Event::PadButton { pad: PadId(pad), button, pressed });
    }
}

fn plug_in(sofa: &mut Sofa, pads: u32) {
    (1..=pads).for_each(|pad| {
        sofa.send(Event::PadAdded { pad: PadId(pad), kind: PadKind::Xbox, name: "A pad".into() })
    });
}

fn glance(sofa: &mut Sofa, name: &str) {
    sofa.run(200);
    sofa.photograph(name);
}

fn wait_for_game(sofa: &mut Sofa) {
    sofa.wait_until("game", |sofa| sofa.console.is_in_play());
}

#[test]
fn the_seats_and_the_placings_of_four_are_legible() {
    let party = PARTY.1.replace("console.set_typing(true)", "");
    let mut sofa = Sofa::with(&[NAMES, (PARTY.0, &party)]);
    plug_in(&mut sofa, 3);
    sofa.choose("party");
    sofa.tap("Return");
    look(&mut sofa, "page-household");
    sofa.click_further_down("Controls");
    look(&mut sofa, "controls-axis");
    sofa.taps(&["Escape", "PageUp", "PageUp"]);
    sofa.click("Seats");
    push(&mut sofa, 2, &[Button::South]);
    push(&mut sofa, 1, &[Button::South]);
    sofa.taps(&["Up"]);
    look(&mut sofa, "seats");
    sofa.tap("P");
    wait_for_game(&mut sofa);
    sofa.key("L", true);
    sofa.run(500);
    sofa.taps(&["Z", "Backspace"]);
    look(&mut sofa, "consent");
    sofa.run(500);
    sofa.taps(&["Escape", "Escape"]);
    sofa.run(1600);
    sofa.tap("X");
    sofa.run(1500);
    sofa.expect("Walker CPU wins");
    look(&mut sofa, "results-four");
    sofa.tap("Tab");
    look(&mut sofa, "results-naming");
}

#[test]
fn tetris_versus_names_its_players_and_counts_their_wins() {
    let settings = format!("{}\n[games.tetris]\nmode = 'versus'\nfirst_to = 3", NAMES.1);
    let mut sofa = Sofa::with(&[(NAMES.0, &settings)]);
    sofa.choose("tetris");
    sofa.taps(&["Return", "Return"]);
    look(&mut sofa, "seats-two");
    sofa.tap("Return");
    wait_for_game(&mut sofa);
    sofa.run(3500);
    sofa.tap("Escape");
    sofa.click("Volume and handling");
    sofa.taps(&["Down", "Down"]);
    glance(&mut sofa, "pause-handling");
    sofa.tap("P");
    sofa.run(1600);
    for _ in 0..20 {
        sofa.tap("Space");
        sofa.run(150);
    }
    sofa.run(3000);
    glance(&mut sofa, "results-versus");
    sofa.expect("Blåbærsyltetøy_kl-18 wins");
    sofa.expect("1 win");
    assert!(!sofa.shows("Player 1") && !sofa.shows("points"), "{:?}", sofa.words());
}

#[test]
fn relaxed_2048_undoes_its_last_move() {
    let settings = "[games.2048]\nmode = 'relaxed'\noptions.size = 3";
    let mut sofa = Sofa::with(&[("settings.toml", settings)]);
    sofa.choose("2048");
    sofa.tap("P");
    wait_for_game(&mut sofa);
    let scores = |sofa: &Sofa| multicart_engine::store::saves::replays_of(&sofa.home, "2048").len();
    for key in ["Left", "Up", "Right", "Down"].into_iter().cycle().take(2000) {
        if scores(&sofa) == 0 {
            sofa.tap(key);
            sofa.run(17);
        }
    }
    sofa.run(3000);
    glance(&mut sofa, "results-undo");
    sofa.click("Undo, as practice");
    sofa.run(3000);
    assert!(sofa.console.is_in_play() && !sofa.shows("Play again"));
}

#[test]
fn what_is_drawn_over_a_game_is_legible() {
    let mut sofa = Sofa::with(&[TYPING]);
    plug_in(&mut sofa, 1);
    sofa.choose("typing");
    push(&mut sofa, 1, &[Button::Start]);
    sofa.wait_for("Erase");
    push(&mut sofa, 1, &[Button::South, Button::DpadDown, Button::DpadRight, Button::South]);
    glance(&mut sofa, "keyboard");
    sofa.expect("ap_");

    sofa.restart();
    sofa.choose("x-tetris");
    sofa.tap("Return");
    ["Watch the CPU play", "Expert"].into_iter().for_each(|words| sofa.click(words));
    sofa.wait_for("Watching the CPU");
    glance(&mut sofa, "watching");
    sofa.click("Pause");
    sofa.expect("Paused");

    sofa.restart();
    ["Options", "Controls", "Start again, on a pad"].into_iter().for_each(|words| sofa.click(words));
    look(&mut sofa, "again-capture");
}
