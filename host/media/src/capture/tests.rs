use std::time::Duration;

use multicart_sdk::{
    Canvas, Color, View,
    console::{self, Picture},
};
use rand::{Rng, SeedableRng, rngs::StdRng};

use super::{Recent, change::Change, gif::Gif, palette, recent::MOST_BYTES, time_of};
use crate::{font, render::Offscreen};

const SIZE: (u32, u32) = (128, 72);

fn picture(draw: impl FnOnce(&mut Canvas)) -> Picture {
    let mut canvas = console::canvas(View::default(), font::measure);
    draw(&mut canvas);
    console::finish(canvas)
}

/// A square of 4 by 4 pixels that has gone this many pixels to the right, on a flat background.
fn square(step: u64) -> Picture {
    picture(|canvas| {
        canvas.clear(Color::hex(0x123456));
        canvas.rect((step % 120 * 10) as f32, 100.0, 40.0, 40.0, Color::hex(0xffb703));
    })
}

fn rendered(picture: &Picture) -> Vec<u8> {
    Offscreen::new(SIZE.0, SIZE.1).draw(picture, &|_| None).rgb().to_vec()
}

/// One frame as a viewer shows it.
struct Shown {
    rgb: Vec<u8>,
    hundredths: u32,
    /// How many pixels the file holds for it.
    stored: usize,
}

fn watch(file: &[u8]) -> Vec<Shown> {
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let (mut rgb, mut shown) = (vec![0; (SIZE.0 * SIZE.1 * 3) as usize], Vec::new());
    for frame in options.read_info(file).unwrap().into_iter().map(Result::unwrap) {
        let width = usize::from(frame.width);
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = (usize::from(frame.left) + index % width, usize::from(frame.top) + index / width);
            rgb[(y * SIZE.0 as usize + x) * 3..][..3].copy_from_slice(&pixel[..3]);
        }
        shown.push(Shown {
            rgb: rgb.clone(),
            hundredths: frame.delay.into(),
            stored: frame.buffer.len() / 4,
        });
    }
    shown
}

fn filmed(pictures: &[Picture], end: Duration) -> Vec<Shown> {
    let mut file = Vec::new();
    let mut gif = Gif::new(&mut file, SIZE).unwrap();
    (0..).zip(pictures).for_each(|(frame, picture)| gif.add(picture, &|_| None, time_of(frame)).unwrap());
    gif.finish(end).unwrap();
    watch(&file)
}

fn captured(recent: &Recent, now: Duration) -> Vec<Shown> {
    let mut file = Vec::new();
    recent.clone().write_gif(&mut file, SIZE, &|_| None, now).unwrap();
    watch(&file)
}

fn length(shown: &[Shown]) -> u32 {
    shown.iter().map(|frame| frame.hundredths).sum()
}

#[test]
fn flat_colours_are_exact_and_a_frame_holds_only_what_changed() {
    let pictures: Vec<_> = (0..90).map(square).collect();
    let shown = filmed(&pictures, time_of(90));
    assert_eq!((shown.len(), length(&shown)), (90, 300));
    assert!(shown.iter().zip(&pictures).all(|(shown, picture)| shown.rgb == rendered(picture)));
    assert!(shown[1..].iter().all(|frame| frame.stored == 5 * 4 && (3..=4).contains(&frame.hundredths)));
}

#[test]
fn a_still_picture_is_one_frame_unless_it_outlasts_the_longest_delay() {
    let still = vec![square(0); 30];
    assert_eq!(filmed(&still, Duration::from_secs(1)).len(), 1);
    assert_eq!(length(&filmed(&still, Duration::from_secs(3600))), 360_000);
}

#[test]
fn thousands_of_colours_come_out_close_and_a_passing_shape_leaves_no_trail() {
    let scene = |x: f32| {
        picture(|canvas| {
            canvas.clear(Color::hex(0x101020)).gradient(Color::hex(0x303060));
            for row in 0..24 {
                let (y, red) = (row as f32 * 10.0, Color { r: row * 10, g: 0, b: 0, a: 255 });
                canvas.rect(0.0, y, 1280.0, 10.0, red).gradient_right(Color { g: 255, b: 128, ..red });
            }
            canvas.rect(x, 300.0, 200.0, 400.0, Color::WHITE);
        })
    };
    let shown = filmed(&[scene(-500.0), scene(100.0), scene(-500.0)], time_of(3));
    let truth = rendered(&scene(-500.0));
    assert!(truth.chunks(3).collect::<std::collections::HashSet<_>>().len() > 2000);
    let worst = shown[0].rgb.iter().zip(&truth).map(|(shown, truth)| shown.abs_diff(*truth)).max();
    assert!(worst <= Some(24), "{worst:?}");
    assert!(shown[0].rgb == shown[2].rgb);
}

#[test]
fn a_palette_loses_no_colour_and_keeps_the_commonest_exact() {
    let mut tallies: Vec<_> = (0..=255).flat_map(|red| [([red, 0, 0], 1), ([red, 90, 9], 2)]).collect();
    tallies.push(([7, 7, 7], 1000));
    let groups = palette::group(tallies, 16);
    assert_eq!((groups.len(), groups.concat().len()), (16, 513));
    assert!(groups.iter().any(|group| group[0].0 == [7, 7, 7]));
}

#[test]
fn a_capture_is_the_last_ten_seconds_and_ends_on_what_is_on_screen() {
    let (mut recent, at) = (Recent::default(), |tick: u64| Duration::from_micros(tick * 16_667));
    (0..=900).for_each(|tick| recent.add(&square(tick), at(tick)));
    let shown = captured(&recent, at(900));
    assert_eq!((shown.len(), length(&shown)), (300, 1000));
    assert!(shown[0].rgb == rendered(&square(303)) && shown[299].rgb == rendered(&square(900)));

    let later = captured(&recent, Duration::from_secs(100));
    assert_eq!((later.len(), length(&later)), (1, 1000));
    assert!(later[0].rgb == rendered(&square(900)));
}

#[test]
fn shapes_that_come_go_and_change_places_are_captured_as_they_were() {
    let (mut rng, mut recent) = (StdRng::seed_from_u64(6), Recent::default());
    let (mut shapes, mut pictures) = (Vec::<u8>::new(), Vec::new());
    for frame in 0..60 {
        let from = rng.random_range(0..=shapes.len());
        let to = rng.random_range(from..=shapes.len().min(from + 24));
        shapes.splice(from..to, (0..rng.random_range(0..24)).map(|_| rng.random_range(0..100)));
        pictures.push(picture(|canvas| {
            console::append(canvas, &square(frame));
            for &shape in &shapes {
                canvas.rect(f32::from(shape) * 10.0, 300.0, 50.0, 50.0, Color { r: shape, ..Color::WHITE });
            }
        }));
        recent.add(&pictures[frame as usize], time_of(frame) + Duration::from_millis(1));
    }
    let shown = captured(&recent, time_of(60));
    assert_eq!(shown.len(), 60);
    assert!(shown.iter().zip(&pictures).all(|(shown, picture)| shown.rgb == rendered(picture)));
}

#[test]
fn a_change_rebuilds_any_list_of_sprites_whatever_list_it_is_written_over() {
    let mut rng = StdRng::seed_from_u64(7);
    let mut any_list = || {
        let draw = |canvas: &mut Canvas| {
            for _ in 0..rng.random_range(0..30) {
                let (mark, x) = (canvas.mark(), rng.random_range(0..3) as f32);
                let sprite = canvas.sprite(if rng.random_ratio(1, 8) { "a" } else { "b" }, x, 0.0, 8.0, 8.0);
                match rng.random_range(0..20) {
                    0 => _ = sprite.part(0.0, 0.0, 4.0, 4.0),
                    1 => _ = sprite.turn(9.0),
                    2 => _ = sprite.flip_x(),
                    3 => _ = sprite.flip_y(),
                    4 => _ = sprite.crisp(),
                    5 => _ = sprite.tint(Color::BLACK),
                    6 => _ = canvas.since(mark).clip(0.0, 0.0, 5.0, 5.0),
                    7 => _ = canvas.circle(x, 0.0, 4.0, Color::WHITE),
                    _ => {}
                }
            }
        };
        let mut list = picture(draw).commands;
        list.iter_mut().for_each(|command| {
            [command.embedded, command.inset, command.additive] = [(); 3].map(|()| rng.random_ratio(1, 20))
        });
        list
    };
    for _ in 0..300 {
        let (old, new, mut rebuilt) = (any_list(), any_list(), any_list());
        Change::between(&old, &new).apply(&old, &mut rebuilt);
        assert_eq!(rebuilt, new);
    }
}

#[test]
fn a_sprite_that_only_moves_is_kept_in_a_few_bytes() {
    let crowd = |y: f32| {
        picture(|canvas| (0..1000).for_each(|x| _ = canvas.sprite("a.png", x as f32, y, 8.0, 8.0))).commands
    };
    assert!(Change::between(&crowd(0.0), &crowd(1.0)).bytes() < 1000 * 20);
}

#[test]
fn little_is_kept_of_a_calm_game_and_no_more_than_the_limit_of_a_wild_one() {
    let kept = |moving: usize| {
        let mut recent = Recent::default();
        for frame in 0..150 {
            let place = |shape| if shape < moving { frame as f32 } else { 0.0 };
            let dots = |canvas: &mut Canvas| {
                (0..2000).for_each(|shape| _ = canvas.circle(shape as f32, place(shape), 1.0, Color::WHITE));
            };
            recent.add(&picture(dots), time_of(frame) + Duration::from_millis(1));
        }
        recent.bytes()
    };
    assert!(kept(4) < MOST_BYTES / 50);
    assert!((MOST_BYTES * 9 / 10..=MOST_BYTES).contains(&kept(2000)));
}
