//! What the bundled games' manifests make of the console's screens.

use multicart::catalog;
use multicart_engine::{cartridge::Manifest, play};
use multicart_media::input::{Button, Event, PadKind};
use multicart_sdk::OptionValue;

use super::sofa::{PAD, Sofa};

#[test]
fn the_wheel_turns_an_x_tetris_piece_either_way() {
    let mut sofa = Sofa::with(&[]);
    sofa.choose("x-tetris");
    sofa.tap("P");
    sofa.wait_until("game", |sofa| !play::waiting(&sofa.home, "x-tetris").is_empty());
    let mut after = |notches: &[i32]| {
        for notches in notches {
            sofa.send(Event::Wheel(*notches));
            sofa.run(100);
        }
        sofa.run(1000);
        format!("{:?}", sofa.picture.commands)
    };
    after(&[1, -1]);
    let (flat, upright) = (after(&[]), after(&[1]));
    assert!(flat != upright, "the piece did not turn");
    assert!(after(&[-3]) == flat, "the piece did not turn back");
}

#[test]
fn versus_starts_fairly_in_the_window_though_not_by_default() {
    let mut sofa = Sofa::with(&[("settings.toml", "[games.tetris]\nmode = 'versus'\nopponent = 'easy'")]);
    sofa.choose("tetris");
    sofa.tap("P");
    sofa.wait_until("game", |sofa| !play::waiting(&sofa.home, "tetris").is_empty());
    let plan = play::waiting(&sofa.home, "tetris").remove(0).plan.unwrap();
    assert_eq!(plan.options[0]["fair-start"], OptionValue::Switch(true));
    let tetris = catalog::installed(&sofa.home, "tetris").unwrap();
    let option = tetris.manifest().options.iter().find(|option| option.id == "fair-start").unwrap();
    assert_eq!(option.default_value(), OptionValue::Switch(false));
}

#[test]
fn a_lamp_that_a_pad_lights_in_wick_stays_lit() {
    let mut sofa = Sofa::with(&[]);
    sofa.plug_in(PadKind::Xbox);
    sofa.choose("wick");
    sofa.push(Button::Start);
    sofa.wait_until("game", |sofa| !play::waiting(&sofa.home, "wick").is_empty() && !sofa.shows("Wick"));
    sofa.run(508);
    sofa.push(Button::North);
    sofa.run(500);
    sofa.push(Button::South);
    // The level begins 17 ticks later. From there on the pad follows the bot's route.
    sofa.run(283);
    let routes = include_str!("../../../cartridges/wick/routes.lua");
    let route = routes.split("quay = [[").nth(1).unwrap().split("]]").next().unwrap();
    let mut held = "";
    for word in route.split_whitespace() {
        let (letters, ticks) = word.split_at(word.find(char::is_numeric).unwrap());
        for (letter, button) in [('L', Button::DpadLeft), ('R', Button::DpadRight), ('J', Button::South)] {
            if letters.contains(letter) != held.contains(letter) {
                sofa.send(Event::PadButton { pad: PAD, button, pressed: letters.contains(letter) });
            }
        }
        held = letters;
        sofa.run(ticks.parse::<u64>().unwrap() * 1000 / 60);
    }
    sofa.run(500);
    sofa.restart();
    let kept = std::fs::read(sofa.home.data().join("progress/wick/player1.json")).unwrap();
    let quay = &serde_json::from_slice::<serde_json::Value>(&kept).unwrap()["progress"]["levels"]["quay"];
    assert!(quay["best"].is_i64() && quay["fireflies"] == serde_json::json!([true, true, true]), "{quay}");
}

#[test]
fn a_label_or_a_menu_default_must_be_a_value_of_its_option() {
    let parse = |line: &str| {
        let text =
            format!("id = 'a'\ntitle = 'A'\nscript = 'a.lua'\n[[option]]\nid = 'n'\nrange = [1, 9]\n{line}");
        Manifest::parse(text.as_bytes()).map_err(|error| error.to_string())
    };
    assert!(parse("labels = { 9 = 'Most' }\nmenu_default = 9").is_ok());
    for line in ["labels = { 10 = 'Most' }", "labels = { 09 = 'Most' }", "menu_default = true"] {
        assert!(parse(line).unwrap_err().contains("option n has a"), "{line}");
    }
}
