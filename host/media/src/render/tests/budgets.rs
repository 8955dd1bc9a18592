//! A game's drawing has limits, which are named, and it cannot spend the console's.

use multicart_sdk::console;

use super::*;
use crate::limits::{FRAME_PRIMITIVES, TEXT_BYTES};

fn problems(picture: &Picture, load: Load<'_>) -> Vec<String> {
    let mut scene = Scene::default();
    scene.compose(picture, Viewport::new(1280, 720), load);
    scene.problems.take().iter().map(ToString::to_string).collect()
}

#[test]
fn a_greedy_game_takes_nothing_from_the_screen_around_it() {
    let greedy: [fn(&mut Canvas); 2] = [
        |canvas| (0..1000).for_each(|_| _ = canvas.clear(PINK.alpha(0.1))),
        |canvas| (0..2000).for_each(|step| _ = canvas.text("W", 0.0, 0.0, 400.0 + step as f32 / 2.0, PINK)),
    ];
    let header = |canvas: &mut Canvas| _ = canvas.text("Multicart", 20.0, 20.0, 60.0, CYAN);
    for greedy in greedy {
        let screen = picture(|canvas| {
            header(canvas);
            console::append(canvas, &picture(greedy)).clip(0.0, 360.0, 1280.0, 360.0);
        });
        let (mut scene, viewport) = (Scene::default(), Viewport::new(640, 360));
        let mut in_header = |picture: &Picture| {
            scene.compose(picture, viewport, &load).iter().filter(|it| it.bounds.bottom < 180).count()
        };
        assert_eq!([in_header(&screen), in_header(&picture(header))], ["Multicart".len(); 2]);
        assert!(matches!(scene.problems.take()[..], [DrawProblem::Overdrawn(_)]));
    }
}

#[test]
fn each_limit_is_named_when_it_is_met() {
    type Draw = fn(&mut Canvas);
    let cases: [(&str, Draw); 5] = [
        ("filling the window 128 times", |canvas| (0..129).for_each(|_| _ = canvas.clear(PINK))),
        ("limit of 32 KiB", |canvas| _ = canvas.text("a".repeat(TEXT_BYTES + 1), 0.0, 0.0, 9.0, PINK)),
        ("limit of 2560 pixels high", |canvas| _ = canvas.text("a", 0.0, 0.0, 2600.0, PINK)),
        ("16 MiB of different letters", |canvas| {
            for step in 0..200 {
                canvas
                    .group(|canvas| _ = canvas.text("W", 0.0, 0.0, 400.0 + step as f32, PINK))
                    .clip(0.0, 0.0, 9.0, 9.0);
            }
        }),
        ("200000 shapes and letters", |canvas| {
            (0..=FRAME_PRIMITIVES).for_each(|_| _ = canvas.rect(0.0, 0.0, 1.0, 1.0, PINK));
        }),
    ];
    for (limit, draw) in cases {
        let problems = problems(&picture(draw), &load);
        assert!(matches!(&problems[..], [only] if only.contains(limit)), "{problems:?}");
    }
}

#[test]
fn a_message_names_a_file_as_its_cartridge_does() {
    let picture = picture(|canvas| _ = canvas.sprite("0123456789ab:art/ship.png", 0.0, 0.0, 9.0, 9.0));
    assert_eq!(problems(&picture, &|_| None), ["art/ship.png is missing"]);
}
