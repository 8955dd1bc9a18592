//! The Options tab, name entry and the Controls screen.

use std::fs;

use multicart_media::input::{Button, Event, PadKind, PointerButton};
use multicart_sdk::Player;
use multicart_shell::{
    screens::HardwareRequest,
    settings::{KeySet, ProfileId, Settings, SettingsFile},
};

use super::{
    looks::look,
    sofa::{PAD, Sofa},
};

const SCORES: &str = "name;score;mode;options;date\nAstrid;184200;classic;size=4;2026-11-02\n\
                      Blåbærsyltetøy_kl-18;96550;classic;size=4;2026-12-01\nKim;4100;classic;size=5;\n";

fn in_section(section: &str, files: &[(&str, &str)]) -> Sofa {
    let mut sofa = Sofa::with(files);
    sofa.click("Options");
    sofa.click(section);
    sofa
}

fn in_tetris_controls() -> Sofa {
    let mut sofa = in_section("Controls", &[]);
    sofa.click("Tetris");
    sofa
}

/// The settings as the next console would find them.
fn saved(sofa: &Sofa) -> Settings {
    SettingsFile::open(&sofa.home).get().clone()
}

fn pushes(sofa: &mut Sofa, buttons: &[Button]) {
    buttons.iter().for_each(|button| sofa.push(*button));
}

fn type_in(sofa: &mut Sofa, text: &str) {
    text.chars().for_each(|character| sofa.send(Event::Text(character.into())));
}

#[test]
fn a_pad_alone_reaches_and_saves_every_setting() {
    use Button::{DpadDown as Down, DpadLeft as Left, DpadRight as Right, East, LeftShoulder, South};
    let mut sofa = Sofa::with(&[]);
    sofa.plug_in(PadKind::Xbox);
    pushes(&mut sofa, &[LeftShoulder, South, Down, Left]);
    look(&mut sofa, "options-sound");
    pushes(&mut sofa, &[Down, South, Down, Right, Down, Down, Down, Down, Right]);
    look(&mut sofa, "options-players");
    pushes(&mut sofa, &[Down, South, Down, South, Down, South]);
    look(&mut sofa, "options-display");
    pushes(&mut sofa, &[Down, Right, Down, South, Down, South]);
    look(&mut sofa, "options-gamepad");

    let mut expected = Settings::default();
    let Settings { sound, network, display, pad, .. } = &mut expected;
    (sound.music, sound.music_volume, sound.effects, sound.effects_volume) = (false, 55, false, 85);
    (display.full_screen, display.color_blind, display.reduced_motion) = (true, true, true);
    (network.input_delay, pad.dead_zone, pad.rumble, pad.swap_confirm) = (3, 45, false, true);
    assert_eq!(saved(&sofa), expected);

    pushes(&mut sofa, &[Button::DpadUp, East]);
    assert!(saved(&sofa).pad.rumble, "east confirms from the moment of the swap");
    assert!(sofa.requests.iter().any(|request| matches!(request, HardwareRequest::Rumble { pad: PAD, .. })));
}

#[test]
fn a_dragged_volume_applies_at_once_and_is_saved_when_let_go() {
    let mut sofa = in_section("Sound", &[]);
    let y = sofa.texts().find(|text| text.text == "Music volume").unwrap().at.y;
    let button = |pressed, x| Event::PointerButton { button: PointerButton::Left, pressed, x, y };
    sofa.send(button(true, 1000.0));
    sofa.send(Event::PointerMoved { x: 0.0, y });
    assert_eq!(sofa.console.cx.settings.get().sound.music_volume, 0);
    sofa.send(button(false, 0.0));
    assert_eq!(saved(&sofa).sound.music_volume, 0);
}

#[test]
fn a_typo_in_the_settings_is_shown_with_its_line_and_survives_a_change_of_volume() {
    let typo = "# mine\n[sound]\nmusic = maybe\n";
    let mut sofa = in_section("Sound", &[("settings.toml", typo)]);
    sofa.taps(&["Down", "Right"]);
    sofa.expect("settings.toml, line 3");
    sofa.expect("65%");
    assert_eq!(fs::read_to_string(sofa.home.settings()).unwrap(), typo);
}

#[test]
fn a_name_is_typed_and_the_field_says_what_is_not_allowed() {
    let mut sofa = in_section("Players", &[]);
    assert!(!sofa.console.takes_text());
    sofa.tap("Return");
    assert!(sofa.console.takes_text());
    sofa.taps(&["W", "Space", "P"]);
    type_in(&mut sofa, "A\u{30a}se?");
    sofa.expect("cannot hold “?”");
    look(&mut sofa, "name-refused");
    sofa.tap("Backspace");
    assert!(!sofa.shows("cannot"));
    sofa.tap("Return");
    assert_eq!(saved(&sofa).names.of(ProfileId::FIRST), "Åse");
    assert!(!sofa.console.takes_text());
}

#[test]
fn a_name_stops_at_twenty_a_bad_one_is_unnamed_and_cancelling_changes_nothing() {
    let mut sofa = in_section("Players", &[]);
    sofa.tap("Down");
    for (text, last_key, name) in [
        (&*"W".repeat(25), "Return", &*"W".repeat(20)),
        ("!a", "Return", "Unnamed player"),
        ("Ada", "Escape", "Unnamed player"),
    ] {
        sofa.tap("Return");
        type_in(&mut sofa, text);
        sofa.tap(last_key);
        assert_eq!(saved(&sofa).names.of(ProfileId::SECOND), name);
    }
}

#[test]
fn a_name_is_entered_with_a_pad_or_the_mouse() {
    use Button::{DpadDown as Down, DpadLeft as Left, South, West};
    let mut sofa = in_section("Players", &[]);
    sofa.plug_in(PadKind::PlayStation);
    sofa.push(South);
    look(&mut sofa, "name-pad");
    pushes(&mut sofa, &[South, Down, South, South, West, Left, South]);
    sofa.click("7");
    sofa.push(Button::Start);
    assert_eq!(saved(&sofa).names.of(ProfileId::FIRST), "Aoø7");
}

#[test]
fn each_game_mode_and_ranked_option_has_its_top_ten_and_browsing_changes_no_setting() {
    let sprint = "name;score;mode\nQuick;62350;sprint\n";
    let mut sofa = in_section("Scores", &[("scores/2048.csv", SCORES), ("scores/tetris.csv", sprint)]);
    let turn_to = |sofa: &mut Sofa, title: &str| {
        let found = (0..20).any(|_| {
            sofa.tap("Right");
            sofa.words().contains(&title)
        });
        assert!(found, "no {title}");
    };
    turn_to(&mut sofa, "2048");
    assert!(sofa.shows("Astrid") && !sofa.shows("Kim"));
    look(&mut sofa, "options-scores");
    sofa.taps(&["Down", "Right"]);
    assert!(sofa.shows("Kim") && !sofa.shows("Astrid"));
    sofa.tap("Up");
    turn_to(&mut sofa, "Tetris");
    sofa.expect("No scores yet");
    look(&mut sofa, "options-no-scores");
    sofa.taps(&["Down", "Right"]);
    sofa.expect("1:02.35");
    assert_eq!(saved(&sofa), Settings::default());
}

#[test]
fn scores_are_deleted_only_after_a_confirmation() {
    let files = [("scores/2048.csv", SCORES), ("scores/x-tetris.csv", "Mattia;33\n")];
    let mut sofa = in_section("Scores", &files);
    let left = |sofa: &Sofa| files.iter().filter(|(name, _)| sofa.home.data().join(name).exists()).count();
    sofa.click("Delete all scores");
    look(&mut sofa, "options-delete");
    sofa.tap("Return");
    assert_eq!(left(&sofa), 2);
    sofa.taps(&["Return", "Down", "Return"]);
    assert_eq!(left(&sofa), 0);
    sofa.expect("No scores yet");
}

#[test]
fn a_key_is_rebound_a_reserved_one_refused_and_a_clash_shown() {
    let mut sofa = in_tetris_controls();
    look(&mut sofa, "controls");
    sofa.taps(&["Return", "P"]);
    sofa.expect("keeps P for pausing");
    look(&mut sofa, "controls-refused");
    sofa.tap("Space");
    sofa.expect("Space is both “Move left” and “Hard drop”");
    look(&mut sofa, "controls-clash");
    assert_eq!(saved(&sofa).game("tetris").keys.of(KeySet::Own(ProfileId::FIRST))["left"], ["Space", "A"]);

    sofa.taps(&["Return", "Escape", "Delete"]);
    assert!(!sofa.shows("is both"));
    assert_eq!(saved(&sofa).game("tetris").keys.of(KeySet::Own(ProfileId::FIRST))["left"], ["A"]);
}

#[test]
fn two_players_clash_on_keys_but_not_on_buttons_and_reset_is_for_one_seat() {
    let mut sofa = in_tetris_controls();
    sofa.taps(&["Return", "J"]);
    sofa.click("Shared keys 2");
    assert!(!sofa.shows("is both"));
    sofa.taps(&["Down", "Return", "D"]);
    sofa.expect("D is both “Move left” and player 1’s “Move right”");
    sofa.click("Reset");
    sofa.taps(&["Down", "Return"]);
    let keys = saved(&sofa).game("tetris").keys.clone();
    assert!(keys.of(KeySet::Shared(Player::TWO)).is_empty());
    assert_eq!(keys.of(KeySet::Own(ProfileId::FIRST))["left"], ["J", "A"]);
}

#[test]
fn a_pad_rebinds_itself_even_to_its_back_button_and_start_cancels() {
    use Button::{East, Select, South, Start};
    let mut sofa = in_section("Controls", &[]);
    sofa.plug_in(PadKind::Nintendo);
    look(&mut sofa, "options-controls");
    pushes(&mut sofa, &[Button::DpadDown, Button::DpadDown, South, South, Select]);
    sofa.expect("for rewinding");
    sofa.push(Start);
    assert_eq!(saved(&sofa), Settings::default());
    pushes(&mut sofa, &[South, East]);
    look(&mut sofa, "controls-pad");
    let bound: Vec<_> = saved(&sofa)
        .games
        .values()
        .flat_map(|game| game.buttons.of(KeySet::Own(ProfileId::FIRST)).clone())
        .collect();
    assert_eq!(bound, [("left".into(), vec!["east".into()])]);
}

#[test]
fn a_key_bound_from_the_pause_menu_works_on_resuming() {
    let mut sofa = Sofa::in_probe("");
    sofa.tap("Escape");
    sofa.click("Controls");
    sofa.taps(&["Down", "Down", "Return", "J", "Escape", "Escape"]);
    sofa.run(4000);

    sofa.key("J", true);
    sofa.run(50);
    sofa.expect("lefts 1 held");
}

#[test]
fn the_mouse_alone_removes_a_key() {
    let mut sofa = in_tetris_controls();
    sofa.click("Space");
    look(&mut sofa, "controls-remove");
    sofa.click("Remove Space");
    assert!(saved(&sofa).game("tetris").keys.of(KeySet::Own(ProfileId::FIRST))["hard-drop"].is_empty());
}

#[test]
fn a_double_click_deletes_no_scores() {
    let mut sofa = in_section("Scores", &[("scores/2048.csv", SCORES)]);
    sofa.click("Delete all scores");
    sofa.run(100);
    sofa.click_at_once("Delete all scores");
    assert!(sofa.home.scores().join("2048.csv").exists());
}

#[test]
fn controls_leave_out_an_action_that_is_retired() {
    let mut sofa = in_section("Controls", &[]);
    sofa.click_further_down("Snake");
    assert!(sofa.shows("Go left") && !sofa.words().contains(&"B"), "{:?}", sofa.words());
}
