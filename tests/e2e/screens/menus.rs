//! The shelf and a game's page.

use multicart_engine::play::{self, Occupant};
use multicart_media::input::{Button, Event, PadKind, PointerButton};

use super::sofa::{DOUBLE_CLICK, PROBE, Sofa};

const CALM: (&str, &str) = ("settings.toml", "[display]\nreduced_motion = true\n");

fn has_begun(sofa: &Sofa, id: &str) -> bool {
    !play::waiting(&sofa.home, id).is_empty() && !sofa.shows("How to play")
}

#[test]
fn two_presses_lead_from_launch_to_playing() {
    let mut sofa = Sofa::with(&[]);
    let first = sofa.console.cx.catalog().entries()[0].id.clone();
    sofa.taps(&["Return", "Return"]);
    sofa.wait_until("game", |sofa| has_begun(sofa, &first));
}

#[test]
fn a_pad_alone_gets_into_a_game_and_out_of_the_console_under_its_own_names() {
    let mut sofa = Sofa::with(&[("cartridges/probe.lua", PROBE)]);
    sofa.choose("probe");
    sofa.plug_in(PadKind::Nintendo);
    sofa.push(Button::South);
    sofa.expect("B Play A Shelf");
    sofa.push(Button::South);
    sofa.wait_for("ticks 0");
    [Button::Start, Button::RightTrigger, Button::South, Button::East]
        .into_iter()
        .for_each(|button| sofa.push(button));
    assert!(!sofa.console.is_closed());
    sofa.push(Button::South);
    assert!(sofa.console.is_closed());
}

#[test]
fn the_mouse_alone_chooses_a_mode_and_an_opponent_and_they_are_remembered() {
    let mut sofa = Sofa::with(&[]);
    sofa.choose("tetris");
    sofa.run(DOUBLE_CLICK);
    let at = sofa.texts().find(|text| text.text == "Tetris").unwrap().at;
    sofa.send(Event::PointerButton { button: PointerButton::Left, pressed: true, x: at.x, y: at.y });
    (0..5).for_each(|_| sofa.click("Mode"));
    sofa.click("Opponent");
    sofa.restart();
    sofa.choose("tetris");
    sofa.click("Play now");
    sofa.wait_until("game", |sofa| has_begun(sofa, "tetris"));
    let plan = play::waiting(&sofa.home, "tetris").remove(0).plan.unwrap();
    assert_eq!(
        (plan.mode.as_str(), plan.seats),
        ("versus", vec![Occupant::Person, Occupant::Bot("easy".into())])
    );
}

#[test]
fn the_second_half_of_a_double_click_lands_on_nothing() {
    let mut sofa = Sofa::with(&[CALM]);
    sofa.choose("tetris");
    sofa.run(DOUBLE_CLICK);
    let at = sofa.texts().find(|text| text.text == "Tetris").unwrap().at;
    let click = |sofa: &mut Sofa, x, y| {
        for pressed in [true, false] {
            sofa.send(Event::PointerButton { button: PointerButton::Left, pressed, x, y });
        }
    };
    click(&mut sofa, at.x, at.y);
    let page = sofa.words().join("\n");
    assert!(page.contains("Starting level"));
    sofa.run(150);
    for y in (130..650).step_by(20) {
        [200.0, 400.0, 560.0].into_iter().for_each(|x| click(&mut sofa, x, y as f32));
    }
    assert_eq!(sofa.words().join("\n"), page);
    sofa.click("Mode");
    sofa.expect("Sprint");
}

#[test]
fn choices_that_the_manifest_does_not_allow_fall_back_to_its_defaults() {
    let stale = "[games.2048]\nmode = 'gone'\nopponent = 'nobody'\n[games.2048.options]\nsize = 99\n";
    let mut sofa = Sofa::with(&[("settings.toml", stale)]);
    sofa.choose("2048");
    sofa.tap("P");
    sofa.wait_until("game", |sofa| has_begun(sofa, "2048"));
    let plan = play::waiting(&sofa.home, "2048").remove(0).plan.unwrap();
    assert_eq!((plan.mode.as_str(), &plan.options[0]["size"]), ("classic", &4.into()));
}

#[test]
fn nothing_gives_up_a_waiting_game_without_asking() {
    let mut sofa = Sofa::in_probe("");
    let waiting = |sofa: &Sofa| play::waiting(&sofa.home, "probe").len();
    sofa.taps(&["Escape", "PageDown", "Return", "Return", "Delete"]);
    sofa.expect("Abandon this game?");
    sofa.taps(&["Return", "Down", "Return"]);
    sofa.expect("Start a new game?");
    sofa.tap("Return");
    sofa.wait_for("ticks 0");
    assert_eq!(waiting(&sofa), 2);
    sofa.taps(&["Escape", "PageDown", "Return", "Return", "Delete", "Down", "Return"]);
    assert_eq!(waiting(&sofa), 1);
}

#[test]
fn a_cartridge_appears_when_it_is_put_in_the_folder_or_dropped_on_the_window() {
    let mut sofa = Sofa::with(&[("elsewhere/dropped.lua", PROBE), ("elsewhere/notes.txt", "")]);
    sofa.write("cartridges/put.lua", PROBE);
    sofa.choose("put");
    sofa.write("cartridges/before.lua", PROBE);
    sofa.wait_until("cartridge", |sofa| sofa.console.cx.catalog().find("before").is_some());
    assert_eq!(sofa.chosen(), "Put", "the choice moved");
    sofa.send(Event::FileDropped(sofa.home.data().join("elsewhere/dropped.lua")));
    sofa.wait_for("Dropped is on the shelf.");
    sofa.wait_until("cartridge", |sofa| sofa.console.cx.catalog().find("dropped").is_some());
    assert_eq!(sofa.chosen(), "Dropped");
    sofa.send(Event::FileDropped(sofa.home.data().join("elsewhere/notes.txt")));
    sofa.run(5000);
    sofa.wait_for("notes.txt was not installed: it is no cartridge");
}

#[test]
fn a_broken_cartridge_shows_its_reason_and_does_not_open() {
    let mut sofa =
        Sofa::with(&[("cartridges/bad/cartridge.toml", "id = 'bad'\ntitle = 'Bad'\nlibrary = 'gone'")]);
    sofa.choose("bad");
    sofa.taps(&["Return", "P"]);
    sofa.expect("is missing");
}

#[test]
fn a_thousand_cartridges_take_no_more_drawing_than_fifty() {
    let shapes = |count: usize| {
        let names: Vec<_> = (0..count).map(|index| format!("cartridges/game-{index:04}.lua")).collect();
        let mut sofa = Sofa::with(&names.iter().map(|name| (name.as_str(), "")).collect::<Vec<_>>());
        sofa.choose("game-0005");
        sofa.picture.commands.len()
    };
    assert_eq!(shapes(1000), shapes(50));
}

#[test]
fn a_still_menu_asks_for_no_time_and_no_text() {
    let mut sofa = Sofa::with(&[CALM]);
    for key in ["Right", "Return", "Down"] {
        sofa.tap(key);
        assert_eq!(sofa.console.due(), None, "after {key}");
        assert!(!sofa.console.takes_text());
    }
}

#[test]
fn the_chosen_game_plays_itself_unsaved_and_unheard() {
    let mut sofa = Sofa::with(&[("cartridges/probe.lua", PROBE)]);
    sofa.choose("probe");
    sofa.requests.clear();
    sofa.run(1000);
    sofa.wait_until("preview", |sofa| sofa.shows("ticks") && sofa.count("ticks") > 10);
    assert!(sofa.requests.is_empty() && !sofa.home.saves().exists());
}

#[test]
fn a_preview_moves_with_the_consoles_clock_and_stops_after_eight_seconds() {
    let mut sofa = Sofa::with(&[("cartridges/probe.lua", PROBE)]);
    sofa.choose("probe");
    sofa.run(300);
    sofa.wait_for("ticks 240");
    for ticks in [242, 244, 246] {
        sofa.run(34);
        sofa.wait_for(&format!("ticks {ticks}"));
    }
    sofa.run(8000);
    assert!(sofa.shows("ticks") && sofa.console.due().is_none());
}

#[test]
fn a_typo_in_the_settings_is_told_with_its_line() {
    let sofa = Sofa::with(&[("settings.toml", "[sound]\nmusic_volume = 'loud'\n")]);
    sofa.expect("settings.toml, line 2");
}

#[test]
fn f11_switches_full_screen() {
    let mut sofa = Sofa::with(&[]);
    sofa.tap("F11");
    sofa.restart();
    assert!(sofa.console.cx.settings.get().display.full_screen);
}
