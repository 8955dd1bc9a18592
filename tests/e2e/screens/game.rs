//! Input, time, pause, rewind, results and faults.

use std::{fs, time::Duration};

use multicart_engine::play;
use multicart_media::input::{Button, Event, PadKind, PointerButton};
use multicart_shell::screens::HardwareRequest;

use super::sofa::{DOUBLE_CLICK, PAD, PROBE, Sofa};

/// The probe's own keys.
pub const SCORE: &str = "Z";
pub const FINISH: &str = "X";
const TURNS: &str = "pace = 'turns'";
/// A little longer than the countdown.
const COUNTDOWN: u64 = 1550;

fn scores(sofa: &Sofa) -> String {
    fs::read_to_string(sofa.home.scores().join("probe.csv")).unwrap_or_default()
}

#[test]
fn a_press_shows_by_the_next_tick_however_short_it_is() {
    let mut sofa = Sofa::in_probe("");
    sofa.tap("Left");
    sofa.run(17);
    assert_eq!((sofa.count("ticks"), sofa.count("lefts")), (1, 1));
}

#[test]
fn keys_pressed_while_the_game_starts_reach_it() {
    let mut sofa = Sofa::with(&[("cartridges/probe.lua", PROBE)]);
    sofa.choose("probe");
    for (key, pressed) in [("P", true), ("P", false), ("Left", true)] {
        sofa.console.handle(&Event::Key { key, pressed }, sofa.now);
    }
    sofa.wait_for("ticks 0");
    sofa.run(17);
    sofa.expect("lefts 1 held");
}

#[test]
fn a_second_has_sixty_ticks_and_a_stall_is_not_caught_up() {
    let mut sofa = Sofa::in_probe("");
    sofa.run(1001);
    assert_eq!(sofa.count("ticks"), 60);
    sofa.now += Duration::from_secs(60);
    sofa.advance();
    assert_eq!(sofa.count("ticks"), 65);
}

#[test]
fn losing_the_focus_or_the_window_releases_all_and_pauses() {
    for event in [Event::FocusLost, Event::Minimized] {
        let mut sofa = Sofa::in_probe(TURNS);
        sofa.key("Left", true);
        sofa.run(50);
        sofa.expect("held");
        sofa.send(event);
        sofa.send(Event::Restored);
        sofa.expect("Paused");
        sofa.tap("P");
        sofa.run(17);
        sofa.expect("lefts 1 free");
    }
}

#[test]
fn an_unplugged_pad_pauses_and_works_when_it_is_back() {
    let mut sofa = Sofa::in_probe(TURNS);
    sofa.plug_in(PadKind::Xbox);
    sofa.send(Event::PadButton { pad: PAD, button: Button::DpadLeft, pressed: true });
    sofa.run(50);
    sofa.send(Event::PadRemoved(PAD));
    sofa.expect("Paused");
    sofa.plug_in(PadKind::Xbox);
    sofa.push(Button::Start);
    sofa.run(17);
    sofa.expect("lefts 1 free");
    sofa.push(Button::DpadLeft);
    sofa.run(17);
    assert_eq!(sofa.count("lefts"), 2);
}

#[test]
fn a_notice_keeps_to_the_top_edge_of_a_game_in_play() {
    let mut sofa = Sofa::in_probe("");
    let height = |sofa: &Sofa| sofa.texts().find(|text| text.text == "A pad is ready.").unwrap().at.y;
    sofa.run(1100);
    sofa.plug_in(PadKind::Xbox);
    sofa.run(300);
    assert!(height(&sofa) < 60.0);
    sofa.tap("Escape");
    assert!(height(&sofa) > 560.0);
}

#[test]
fn a_ranked_realtime_game_is_hidden_and_idle_while_paused_and_counts_down() {
    let mut sofa = Sofa::in_probe("");
    sofa.run(101);
    sofa.tap("Escape");
    assert!(sofa.shows("Paused") && !sofa.shows("ticks"));
    sofa.run(1000);
    assert_eq!(sofa.console.due(), None);
    sofa.tap("Return");
    for count in ["3", "2", "1"] {
        assert!(sofa.words().contains(&count) && sofa.count("ticks") == 6, "{:?}", sofa.words());
        sofa.run(500);
    }
    sofa.run(101);
    assert_eq!(sofa.count("ticks"), 12);
}

#[test]
fn a_key_held_through_the_countdown_acts_at_once_and_a_tap_does_not() {
    let mut sofa = Sofa::in_probe("");
    sofa.taps(&["Escape", "Return", "Left"]);
    sofa.run(600);
    sofa.key("Left", true);
    sofa.run(COUNTDOWN - 600);
    sofa.expect("lefts 1 held");
    sofa.key("Left", false);
    sofa.run(17);
    sofa.expect("lefts 1 free");
}

#[test]
fn a_still_board_wakes_twice_a_second_and_loses_no_tick() {
    let mut sofa = Sofa::with(&[]);
    sofa.choose("2048");
    sofa.tap("P");
    sofa.wait_until("game", |sofa| !sofa.shows("Multicart"));
    sofa.run(2000);
    let (wakes, frames) = (sofa.wakes, sofa.frames);
    sofa.run(10_205);
    assert!(sofa.wakes - wakes <= 21 && sofa.frames == frames, "{} wakes", sofa.wakes - wakes);
    sofa.taps(&["Left", "Up", "Right"]);
    sofa.run(17);
    assert!(sofa.frames > frames);
    sofa.restart();
    let saved = play::journal::Journal::read(&sofa.home, &play::waiting(&sofa.home, "2048")[0].path).unwrap();
    assert_eq!(saved.journal.strokes[0].tick, 12_205 * 60 / 1000);
}

/// The milliseconds between the sounds of a game of turns that shows a still picture and beeps every so many ticks.
fn gaps_between_beeps(ticks: u32) -> Vec<u128> {
    let script = format!(
        "--[=[cartridge\n{TURNS}\n]=]
        local ticks = 0
        function update(input, effects)
          ticks = ticks + 1
          if ticks % {ticks} == 0 then effects.tone(440, 50) end
        end
        function draw(canvas) canvas.text('still', 64, 64, 32, '#ffffff') end"
    );
    let mut sofa = Sofa::with(&[("cartridges/beep.lua", &script)]);
    sofa.choose("beep");
    sofa.tap("P");
    sofa.wait_for("still");
    let mut heard = Vec::new();
    for millis in 0..8000 {
        sofa.run(1);
        heard.extend(
            sofa.requests.drain(..).filter(|it| matches!(it, HardwareRequest::Sound(_))).map(|_| millis),
        );
    }
    heard.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn a_still_game_of_turns_sounds_on_time() {
    let gaps = gaps_between_beeps(20);
    assert!(gaps.len() >= 22 && gaps.iter().all(|gap| (333..=334).contains(gap)), "{gaps:?}");
    // This one is dozing by its first beep, which is the only one to come late.
    let gaps = gaps_between_beeps(45);
    assert!(gaps.len() >= 9 && gaps[1..].iter().all(|gap| (749..=751).contains(gap)), "{gaps:?}");
}

#[test]
fn a_double_click_on_play_or_resume_does_not_reach_the_game() {
    let script = format!(
        "--[=[cartridge\n{TURNS}\npointer = true\n]=]
        local clicks = 0
        function update(input) if input.pressed('pointer') then clicks = clicks + 1 end end
        function draw(canvas) canvas.text('clicks ' .. clicks, 64, 64, 32, '#ffffff') end"
    );
    let mut sofa = Sofa::with(&[("cartridges/mouse.lua", &script)]);
    let clicks_after = |sofa: &mut Sofa, millis| {
        sofa.run(millis);
        for pressed in [true, false] {
            sofa.send(Event::PointerButton { button: PointerButton::Left, pressed, x: 200.0, y: 150.0 });
        }
        sofa.run(50);
        sofa.count("clicks")
    };
    sofa.choose("mouse");
    sofa.click("Play now");
    sofa.wait_for("clicks 0");
    assert_eq!([150, DOUBLE_CLICK].map(|millis| clicks_after(&mut sofa, millis)), [0, 1]);
    sofa.tap("Escape");
    sofa.click("Resume");
    assert_eq!([150, DOUBLE_CLICK].map(|millis| clicks_after(&mut sofa, millis)), [1, 2]);
}

#[test]
fn the_console_is_in_play_only_while_a_game_runs_in_view() {
    let mut sofa = Sofa::in_probe("");
    assert!(sofa.console.is_in_play());
    sofa.tap("Escape");
    assert!(!sofa.console.is_in_play());
    sofa.tap("Return");
    assert!(sofa.console.is_in_play());
    sofa.run(COUNTDOWN);
    sofa.tap(FINISH);
    sofa.run(3000);
    assert!(sofa.shows("Play again") && !sofa.console.is_in_play());
}

#[test]
fn a_game_left_alone_pauses_by_itself() {
    let mut sofa = Sofa::in_probe("");
    sofa.now += Duration::from_secs(5 * 60);
    sofa.advance();
    sofa.expect("Paused");
}

#[test]
fn mashing_through_the_end_leaves_the_result_up_and_the_score_on_disk() {
    let mut sofa = Sofa::in_probe("");
    sofa.taps(&[SCORE, FINISH]);
    sofa.run(17);
    assert_eq!(
        scores(&sofa).lines().filter(|line| line.contains("Player 1;1;")).count(),
        1,
        "{}",
        scores(&sofa)
    );
    for key in ["Return", "Space", "Escape", "P"].into_iter().cycle().take(40) {
        sofa.tap(key);
        sofa.run(120);
    }
    // A slow frame is no pause in the mashing.
    sofa.now += Duration::from_secs(1);
    sofa.tap("Return");
    sofa.expect("A new best!");
    sofa.wait_for("Proven by its replay");
    sofa.run(500);
    sofa.tap("Return");
    sofa.wait_for("ticks 0");
}

#[test]
fn a_game_that_was_left_continues_paused_where_it_stood() {
    let mut sofa = Sofa::in_probe("");
    sofa.tap("Left");
    sofa.run(501);
    sofa.restart();
    sofa.choose("probe");
    sofa.expect("Continue");
    sofa.taps(&["Return", "Return"]);
    sofa.wait_for("Paused");
    sofa.tap("Return");
    assert_eq!((sofa.count("ticks"), sofa.count("lefts")), (30, 1));
}

#[test]
fn starting_again_asks_first() {
    let mut sofa = Sofa::in_probe(TURNS);
    sofa.run(501);
    sofa.taps(&["Escape", "Down", "Return", "Return"]);
    assert!(sofa.shows("Paused") && sofa.count("ticks") == 30);
    sofa.taps(&["Return", "Down", "Return"]);
    sofa.wait_for("ticks 0");
    assert_eq!(play::waiting(&sofa.home, "probe").len(), 1);
}

#[test]
fn the_first_rewind_of_a_ranked_game_only_warns_and_the_next_makes_it_practice() {
    let mut sofa = Sofa::in_probe("");
    sofa.run(1001);
    sofa.tap("Left");
    sofa.run(100);
    sofa.tap("Backspace");
    sofa.expect("Rewinding makes it practice");
    sofa.taps(&["Return", "Return"]);
    sofa.run(COUNTDOWN);
    assert_eq!((sofa.count("ticks"), sofa.count("lefts")), (69, 1));
    sofa.key("Backspace", true);
    sofa.run(250);
    assert_eq!((sofa.count("ticks"), sofa.count("lefts")), (83, 1), "it plays on until the hold is firm");
    sofa.run(501);
    assert_eq!((sofa.count("ticks"), sofa.count("lefts")), (53, 0));
    sofa.key("Backspace", false);
    sofa.taps(&[SCORE, FINISH]);
    sofa.run(1000);
    sofa.expect("Practice goes in no table");
    assert_eq!(scores(&sofa), "");
}

#[test]
fn a_brush_of_the_rewind_key_leaves_a_game_ranked() {
    let mut sofa = Sofa::in_probe(TURNS);
    sofa.run(1001);
    sofa.taps(&["Backspace", "Return"]);
    for _paused_then_playing in 0..2 {
        sofa.key("Backspace", true);
        sofa.run(150);
        sofa.key("Backspace", false);
        sofa.run(500);
        sofa.tap("Return");
    }
    sofa.taps(&[SCORE, FINISH]);
    sofa.run(1000);
    sofa.expect("A new best!");
}

#[test]
fn a_watched_game_is_neither_ranked_nor_kept() {
    let mut sofa = Sofa::with(&[("cartridges/probe.lua", PROBE)]);
    sofa.choose("probe");
    sofa.tap("Return");
    sofa.click("Watch the CPU play");
    sofa.wait_for("ticks 0");
    sofa.tap("Left");
    sofa.run(100);
    assert_eq!(sofa.count("lefts"), 0);
    sofa.tap("Escape");
    sofa.expect("Practice");
    sofa.click("Back to the shelf");
    assert_eq!(play::waiting(&sofa.home, "probe"), []);
}

#[test]
fn a_fault_names_the_game_and_the_cause_and_the_game_can_go_on() {
    for (key, cause) in [("Down", "the probe was told to fail"), ("Up", "probe.lua:")] {
        let mut sofa = Sofa::in_probe(TURNS);
        sofa.tap("Left");
        sofa.run(50);
        sofa.tap(key);
        sofa.run(17);
        sofa.tap("Return");
        sofa.expect("Probe stopped");
        sofa.expect(cause);
        sofa.run(500);
        sofa.taps(&["Return", "P"]);
        sofa.wait_for("Paused");
        assert_eq!(sofa.count("lefts"), 1);
    }
}

#[test]
fn a_game_that_cannot_start_says_why() {
    let mut sofa = Sofa::with(&[("cartridges/typo.lua", "\nfunction update(")]);
    sofa.choose("typo");
    sofa.tap("P");
    sofa.wait_for("Typo could not start");
    sofa.expect("typo.lua:2");
}

#[test]
fn a_fault_in_drawing_the_end_does_not_cost_the_score() {
    let probe = format!(
        "{PROBE}\nlocal plain = draw\nfunction draw(canvas) assert(console.score() == 0) plain(canvas) end"
    );
    let mut sofa = Sofa::with(&[("cartridges/probe.lua", &probe)]);
    sofa.choose("probe");
    sofa.tap("P");
    sofa.wait_for("ticks 0");
    sofa.taps(&[SCORE, FINISH]);
    sofa.run(17);
    sofa.expect("its result is saved");
    assert!(scores(&sofa).contains("Player 1;1;"), "{}", scores(&sofa));
}
