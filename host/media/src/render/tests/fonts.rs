//! A cartridge's own fonts.

use multicart_sdk::{
    Font, TextStyle,
    console::{Point, Shape},
};

use super::*;
use crate::{font::measure_lettering, mutation::mutants};

fn lettered(text: &str, font: Font, size: f32) -> Picture {
    picture(|canvas| _ = canvas.text(text, 0.0, 0.0, size, Color::WHITE).font(font))
}

fn measured(text: &str, font: Font, size: f32, bytes: Vec<u8>) -> Point {
    let Shape::Lettering(lettering) = &lettered(text, font, size).commands[0].shape else {
        panic!("no lettering")
    };
    measure_lettering(lettering, (&*bytes.leak()).into())
}

#[test]
fn a_sheet_is_drawn_where_it_measures() {
    // The letters of `letters.png` are bars 1, 2 and 3 pixels wide, in cells of 4x6.
    let row = |text, font| {
        let image = Offscreen::new(128, 72).draw(&lettered(text, font, 60.0), &load).clone();
        let Point { x, y } = measured(text, font, 6.0, load("letters.png").unwrap());
        assert_eq!(y, 6.0 * text.lines().count() as f32);
        String::from_iter((0..x as u32).map(|x| if image.pixel(x, 5) == Color::WHITE { '#' } else { '.' }))
    };
    assert_eq!(row("AB A", SHEET), ".#...##......#..");
    assert_eq!(row("AB A\nB", SHEET.proportional()), "#.##...#.");
    assert_eq!(row("bÅz", SHEET.proportional()), "##.#.###.");
}

#[test]
fn a_font_file_draws_and_measures_as_the_same_font_does_when_it_is_built_in() {
    let draw = |style: fn(TextStyle) -> TextStyle| {
        render(320, 180, |canvas| _ = style(canvas.text("To Ωμέγα", 640.0, 360.0, 160.0, CYAN).center()))
    };
    assert!(draw(|text| text.font(Font::file("heavy.otf"))) == draw(|text| text.bold()));
    let built_in = crate::font::measure("To Ω".into(), 20.0, multicart_sdk::Weight::Bold, 0.0);
    assert_eq!(measured("To Ω", Font::file("heavy.otf"), 20.0, load("heavy.otf").unwrap()), built_in);
}

#[test]
fn a_font_that_cannot_be_used_is_reported_once_and_the_consoles_stands_in() {
    let plain = render(128, 72, |canvas| _ = canvas.text("Hi", 0.0, 0.0, 300.0, Color::WHITE));
    for (font, words) in [
        (Font::file("gone.ttf"), "gone.ttf is missing"),
        (Font::file("ring.png"), "ring.png is not a whole TTF or OTF font"),
        (Font::sheet("letters.png", 4, 6, "ABCD"), "has 3 cells of 4x6 pixels, but its font lists 4 letters"),
        (Font::sheet("letters.png", 0, 6, "A"), "has 0 cells"),
        (Font::sheet("cut.png", 4, 6, "A"), "cut.png is not a whole PNG"),
    ] {
        let (mut screen, picture) = (Offscreen::new(128, 72), lettered("Hi", font, 300.0));
        assert!(*screen.draw(&picture, &load) == plain);
        screen.draw(&picture, &|_| panic!("the file was asked for again"));
        let problems = screen.take_problems();
        assert!(problems.len() == 1 && problems[0].to_string().contains(words), "{problems:?}");
    }
}

#[test]
fn any_font_file_is_refused_or_can_be_drawn() {
    let samples = [
        &include_bytes!("../../../../../tests/fixtures/fonts/few.otf")[..],
        include_bytes!("../../../../../tests/fixtures/fonts/few.ttf"),
    ];
    let (picture, mut verdicts) = (lettered("HTo åé?", Font::file("font"), 240.0), [0; 2]);
    for bytes in mutants(&samples, 600) {
        let mut screen = Offscreen::new(128, 72);
        screen.draw(&picture, &|_| Some(bytes.clone()));
        verdicts[usize::from(screen.take_problems().is_empty())] += 1;
    }
    assert!(verdicts[0] > 0 && verdicts[1] > 0, "{verdicts:?}");
}
