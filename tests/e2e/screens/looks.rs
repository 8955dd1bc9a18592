//! Every screen can be read from a sofa. These tests also leave a picture of each in `target/tmp/screens`.

use multicart::catalog;
use multicart_media::{
    font,
    input::{Button, PadKind},
};
use multicart_sdk::{Align, WIDTH};

use super::sofa::{PROBE, Sofa};

const SCORES: &str = "name;score;date\nAstrid;184200;2026-11-02\nBlåbærsyltetøy_kl-18;96550;2026-12-01\nKim;4100;\nSam;12;2025-01-31\n";

/// For a screen with no game in it, since a game's text is its own business.
#[track_caller]
pub fn look(sofa: &mut Sofa, name: &str) {
    sofa.run(200);
    sofa.photograph(name);
    for text in sofa.texts() {
        let width = font::measure(text.text.as_rstr(), text.size, text.weight, text.wrap).x;
        let before = match text.align {
            Align::Left => 0.0,
            Align::Center => width / 2.0,
            Align::Right => width,
        };
        assert!(text.size >= 18.0, "{name}: {:?} is too small", text.text);
        let left = text.at.x - before;
        assert!(left >= 32.0 && left + width <= WIDTH - 32.0, "{name}: {:?} runs off", text.text);
    }
}

fn glance(sofa: &mut Sofa, name: &str) {
    sofa.run(200);
    sofa.photograph(name);
}

#[test]
fn the_menus_are_legible() {
    let long = format!(
        "id = 'long'\nscript = 'a.lua'\ntitle = '{0}'\ndescription = '{0}'\nhelp = '{0}{0}{0}'",
        "Very long words ".repeat(20)
    );
    let mut sofa = Sofa::with(&[
        ("scores/tetris.csv", SCORES),
        ("cartridges/probe.lua", PROBE),
        ("cartridges/long/cartridge.toml", &long),
        ("cartridges/long/a.lua", ""),
        ("cartridges/bad/cartridge.toml", "id = 'bad'\ntitle = Bad"),
    ]);
    for id in ["bad", "long", "tetris"] {
        sofa.choose(id);
        look(&mut sofa, &format!("shelf-{id}"));
    }
    sofa.tap("Return");
    look(&mut sofa, "page-scores");
    sofa.taps(&["Down", "Left", "Down"]);
    look(&mut sofa, "page-versus");
    sofa.taps(&["Up", "Left", "Left"]);
    sofa.click_further_down("Top ten");
    look(&mut sofa, "page-no-scores");
    sofa.plug_in(PadKind::PlayStation);
    sofa.click_further_down("Watch the CPU play");
    sofa.push(Button::DpadDown);
    look(&mut sofa, "dialog");
    sofa.taps(&["Escape", "Escape"]);
    sofa.choose("long");
    sofa.tap("Return");
    look(&mut sofa, "page-long");
}

#[test]
fn an_empty_shelf_says_how_to_fill_it() {
    let mut sofa = Sofa::with(&[]);
    for entry in catalog::bundled(&sofa.home).entries() {
        catalog::remove(&sofa.home, &entry.id).unwrap();
    }
    sofa.restart();
    sofa.taps(&["Right", "Return", "P", "Escape"]);
    look(&mut sofa, "empty");
    sofa.expect("Drop a cartridge");
}

#[test]
fn the_screens_around_a_game_are_legible() {
    let mut sofa =
        Sofa::with(&[("scores/tetris.csv", SCORES), ("settings.toml", "[seen]\nrewind_warning = true")]);
    sofa.choose("tetris");
    sofa.run(500);
    sofa.wait_until("preview", |sofa| sofa.texts().any(|text| text.size < 18.0));
    glance(&mut sofa, "shelf-preview");
    sofa.tap("P");
    sofa.wait_for("Hard drop");
    sofa.run(3000);
    sofa.tap("Escape");
    look(&mut sofa, "pause-hidden");
    sofa.click("Back to the shelf");
    look(&mut sofa, "shelf-continue");
    sofa.tap("Return");
    look(&mut sofa, "page-continue");
    sofa.tap("Return");
    sofa.wait_for("Paused");
    sofa.tap("Return");
    glance(&mut sofa, "countdown");
    sofa.run(1500);
    for _ in 0..20 {
        sofa.tap("Space");
        sofa.run(150);
    }
    sofa.run(3000);
    sofa.wait_for("Proven by its replay");
    glance(&mut sofa, "results");
    sofa.expect("Number 4 in the top ten");
    sofa.tap("Return");
    sofa.wait_for("Hard drop");
    sofa.run(3000);
    sofa.key("Backspace", true);
    sofa.run(300);
    glance(&mut sofa, "rewind");
    sofa.key("Backspace", false);
    sofa.tap("Escape");
    glance(&mut sofa, "pause-seen");
    sofa.expect("Practice");
}

#[test]
fn waiting_and_failing_have_screens_of_their_own() {
    let mut sofa = Sofa::with(&[("cartridges/slow.lua", "while true do end")]);
    sofa.choose("slow");
    sofa.tap("P");
    sofa.run(400);
    sofa.photograph("loading");
    sofa.wait_for("Slow could not start");
    sofa.run(400);
    look(&mut sofa, "stopped");
}
