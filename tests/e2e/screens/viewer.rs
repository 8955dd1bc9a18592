//! The replay viewer, and the capture keys' notices.

use std::fs;

use multicart_engine::{
    play::{self, journal::Journal},
    store::saves,
};
use multicart_media::input::{Button, Event, PadKind, PointerButton};
use multicart_shell::screens::{Console, theme::BACK, viewer};

use super::{
    game::{FINISH, SCORE},
    sofa::{DOUBLE_CLICK, Sofa},
};

/// On the results of a game of about 20 seconds, in which Left was held through the second.
fn after_a_game() -> Sofa {
    let mut sofa = Sofa::in_probe("");
    for (pressed, millis) in [(false, 1000), (true, 1000), (false, 18_000)] {
        sofa.key("Left", pressed);
        sofa.run(millis);
    }
    sofa.taps(&[SCORE, FINISH]);
    sofa.run(3000);
    sofa
}

fn watching() -> Sofa {
    let mut sofa = after_a_game();
    sofa.click("Watch the replay");
    sofa.wait_for("Play on from here");
    sofa
}

/// The ticks that go by in a second.
fn pace(sofa: &mut Sofa) -> u32 {
    let before = sofa.count("ticks");
    sofa.run(1001);
    sofa.count("ticks") - before
}

#[test]
fn keys_pause_step_skip_and_change_the_speed() {
    let mut sofa = watching();
    assert_eq!(pace(&mut sofa), 60);
    sofa.taps(&["Down"; 3]);
    assert_eq!(pace(&mut sofa), 15);
    sofa.taps(&["Right", "Space", "Right", "Right", "Left"]);
    assert_eq!(sofa.count("ticks"), 75 + 300 + 1);
    sofa.run(1000);
    assert_eq!((sofa.count("ticks"), sofa.console.due()), (376, None));
    sofa.taps(&["Up"; 9]);
    sofa.taps(&["Home", "Space"]);
    assert_eq!(pace(&mut sofa), 960);
    sofa.run(4000);
    sofa.expect("The game is over");
    assert_eq!(sofa.console.due(), None);
    sofa.tap("Escape");
    sofa.expect("A new best!");
}

#[test]
fn a_pad_opens_a_replay_from_the_table_and_the_pressed_buttons_light_up() {
    let mut sofa = after_a_game();
    sofa.plug_in(PadKind::Xbox);
    [Button::DpadRight, Button::South].into_iter().for_each(|button| sofa.push(button));
    sofa.wait_for("X Play on from here");
    let is_lit = |sofa: &Sofa| sofa.texts().any(|text| text.text == "Left" && text.color == BACK);
    let lit = [500, 1000, 1000].map(|millis| {
        sofa.run(millis);
        is_lit(&sofa)
    });
    assert_eq!(lit, [false, true, false]);
}

#[test]
fn the_knob_follows_the_mouse_and_play_goes_on_when_it_is_let_go() {
    let mut sofa = watching();
    sofa.run(DOUBLE_CLICK);
    let button = |pressed, x| Event::PointerButton { button: PointerButton::Left, pressed, x, y: 588.0 };
    sofa.send(button(true, 1247.0));
    let end = sofa.count("ticks");
    sofa.send(Event::PointerMoved { x: 640.0, y: 100.0 });
    assert!(end >= 1200 && sofa.count("ticks").abs_diff(end / 2) <= 1);
    assert_eq!(pace(&mut sofa), 0);
    sofa.send(button(false, 640.0));
    sofa.click("+");
    assert_eq!(pace(&mut sofa), 120);
}

#[test]
fn playing_on_starts_a_practice_game_there_and_leaves_the_replay_whole() {
    let mut sofa = watching();
    let replay = saves::replays_of(&sofa.home, "probe").remove(0);
    let before = fs::read(&replay).unwrap();
    sofa.taps(&["End", "C"]);
    assert_eq!(play::waiting(&sofa.home, "probe"), []);
    sofa.taps(&["Home", "Right", "Tab", "C"]);
    sofa.expect("Practice");
    let journal = Journal::read(&sofa.home, &play::waiting(&sofa.home, "probe")[0].path).unwrap().journal;
    assert_eq!((sofa.count("ticks"), journal.ticks(), journal.header.plan.ranked), (301, 301, false));
    assert_eq!(fs::read(replay).unwrap(), before);
    sofa.tap("Return");
    sofa.run(1600);
    sofa.tap(FINISH);
    sofa.run(3000);
    sofa.click("Menu");
    sofa.expect("Play now");
}

#[test]
fn a_replay_that_is_cut_short_or_spoiled_says_so() {
    let mut sofa = after_a_game();
    let replay = saves::replays_of(&sofa.home, "probe").remove(0);
    let bytes = fs::read(&replay).unwrap();
    for (spoiled, words) in [(&bytes[..bytes.len() - 1], "cut short"), (b"junk", "This replay does not play")]
    {
        fs::write(&replay, spoiled).unwrap();
        sofa.click("Watch the replay");
        sofa.wait_for(words);
        sofa.run(200);
        sofa.photograph("viewer-refusal");
        sofa.tap("Escape");
        sofa.run(10_000);
        sofa.expect("A new best!");
    }
}

#[test]
fn a_notice_leaves_the_controls_in_view() {
    let mut sofa = watching();
    sofa.run(2000);
    sofa.plug_in(PadKind::Xbox);
    sofa.run(200);
    sofa.photograph("viewer-notice");
    assert!(sofa.texts().any(|text| text.text == "A pad is ready." && text.at.y < 100.0));
}

#[test]
fn every_action_of_two_players_has_its_light() {
    let recorder = crate::support::Console::new();
    recorder.play("tetris --mode versus --bot 1=hard --bot 2=normal --record game.replay", "wait 1500");
    let mut sofa = Sofa::with(&[]);
    let cx = multicart::system::context(&sofa.home);
    let first = Box::new(viewer::open(&recorder.path("game.replay"), &cx));
    sofa.console = Console::new(cx, Some(first));
    sofa.wait_for("Play on from here");
    sofa.taps(&["Right"; 4]);
    sofa.run(500);
    sofa.photograph("viewer");
    let lights = |words: &str| sofa.texts().filter(|text| text.text == words && text.at.x > 1000.0).count();
    assert_eq!(["Move left", "Hold", "Hard CPU", "Normal CPU"].map(lights), [2, 2, 1, 1]);
}

#[test]
fn captures_in_the_same_second_are_all_kept_and_a_failure_is_told() {
    let mut sofa = Sofa::in_probe("");
    sofa.taps(&["F12"; 3]);
    let captures = sofa.home.captures();
    sofa.wait_for("Saved as");
    sofa.restart();
    assert_eq!(fs::read_dir(&captures).unwrap().count(), 3);
    fs::remove_dir_all(&captures).unwrap();
    sofa.write("captures", "");
    sofa.tap("F12");
    sofa.wait_until("a failure", |sofa| sofa.console.cx.outbox.unsaved().count() == 1);
    sofa.tap("Escape");
    sofa.run(1000);
    sofa.expect("Not saved yet: screenshot");
}
