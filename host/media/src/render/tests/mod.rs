//! What a picture must look like, and what no picture may do.

mod budgets;
mod effects;
mod fonts;
mod images;
mod low_resolution;
mod shapes;
mod stamps;

use multicart_sdk::{Canvas, Color, console::Picture};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{sample::*, *};

fn render(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    Offscreen::new(width, height).draw(&picture(draw), &load).clone()
}

fn pixels(image: &Image) -> impl Iterator<Item = (u32, u32, Color)> {
    (0..image.height()).flat_map(move |y| (0..image.width()).map(move |x| (x, y, image.pixel(x, y))))
}

/// How many pixels' worth of white there is on black.
fn ink(image: &Image) -> f32 {
    image.rgb().iter().map(|&level| u64::from(level)).sum::<u64>() as f32 / 765.0
}

/// Draws one shape of any kind, with whatever numbers it is given.
fn any_shape(canvas: &mut Canvas, random: &mut StdRng, number: fn(&mut StdRng) -> f32) {
    let [a, b, c, d, e, f, g] = [(); 7].map(|()| number(random));
    let color = Color::hex(random.random()).alpha(random.random_range(0.2..2.0));
    let (mark, file) = (canvas.mark(), ["ring.png", "quarters.png"].choose(random).unwrap());
    match random.random_range(0..14) {
        0 => _ = canvas.rect(a, b, c, d, color).gradient(CYAN),
        1 => _ = canvas.rect(a, b, c, d, color).radius(e / 9.0),
        2 => _ = canvas.rect(a, b, c, d, color).radius(e / 9.0).outline(f / 40.0).gradient_right(PINK),
        3 => _ = canvas.circle(a, b, c / 4.0, color).outline(d / 20.0 - 20.0),
        4 => canvas.line((a, b), (c, d), e / 30.0, color),
        5 => canvas.line((a, b), (a, d), e / 30.0, color),
        6 => canvas.triangle([(a, b), (c, d), (e, f)], color),
        7 => _ = canvas.sprite(file, a, b, c / 2.0, d / 2.0).turn(e).tint(color),
        8 => _ = canvas.sprite(file, a, b, c, d).part(e / 20.0, f / 20.0, g, g).crisp().flip_x(),
        9 => _ = canvas.sprite(file, a, b, c / 4.0, d / 4.0),
        10 => _ = canvas.polygon(&[(a, b), (c, d), (e, f), (g, a), (d, e)], color),
        11 => _ = canvas.pixels(&[color, PINK, CYAN, color], 2, a, b, c, d),
        12 => _ = canvas.text("AB A", a, b, c / 4.0, color).font(SHEET).wrap(d),
        _ => _ = canvas.text("Ready, go!", a, b, c / 4.0, color).wrap(d).center(),
    }
    if random.random_ratio(1, 5) {
        canvas.since(mark).clip(number(random), number(random), f, g);
    }
    if random.random_ratio(1, 5) {
        canvas.since(mark).turn(number(random), a, b);
    }
    if random.random_ratio(1, 5) {
        canvas.since(mark).additive();
    }
}

#[test]
fn a_grid_has_no_seams_at_any_size() {
    for (width, height) in [(333, 777), (480, 270), (701, 394)] {
        let image = render(width, height, |canvas| {
            for (column, row) in (0..40).flat_map(|column| (0..23).map(move |row| (column, row))) {
                canvas.rect(column as f32 * 32.1, row as f32 * 32.1, 32.1, 32.1, Color::WHITE.alpha(0.5));
            }
        });
        let canvas = Viewport::new(width, height).canvas;
        for (x, y, color) in pixels(&image) {
            let inside = canvas.contains(Bounds::at(x as i32, y as i32, 1, 1));
            assert_eq!(color.g, if inside { 128 } else { 0 }, "at {x},{y} of {width}x{height}");
        }
    }
}

#[test]
fn soft_edged_shapes_cover_their_true_area() {
    use std::f32::consts::PI;
    let check = |area: f32, draw: fn(&mut Canvas)| {
        let covered = ink(&render(320, 180, draw)) * 16.0;
        assert!((covered / area - 1.0).abs() < 0.015, "{covered} is not {area}");
    };
    check(PI * 1e4, |canvas| _ = canvas.circle(301.3, 300.7, 100.0, Color::WHITE));
    check(PI * 1900.0, |canvas| _ = canvas.circle(301.3, 300.7, 100.0, Color::WHITE).outline(10.0));
    check(8e4 - (4.0 - PI) * 1600.0, |canvas| {
        _ = canvas.rect(8.0, 8.0, 400.0, 200.0, Color::WHITE).radius(40.0)
    });
    check(8e4 - 384.0 * 184.0, |canvas| _ = canvas.rect(8.0, 8.0, 400.0, 200.0, Color::WHITE).outline(8.0));
    check(1e4 + PI * 100.0, |canvas| canvas.line((50.0, 50.0), (450.0, 350.0), 20.0, Color::WHITE));
    check(500.0, |canvas| canvas.line((50.0, 50.0), (450.0, 350.0), 1.0, Color::WHITE));
    check(55e3, |canvas| canvas.triangle([(10.0, 10.0), (110.0, 310.0), (410.0, 110.0)], Color::WHITE));
    check(400.0, |canvas| _ = canvas.rect(40.0, 40.0, 1.0, 400.0, Color::WHITE));
}

#[test]
fn a_gradient_runs_evenly_from_one_colour_to_the_other() {
    let image = render(256, 144, |canvas| _ = canvas.clear(Color::BLACK).gradient_right(Color::WHITE));
    assert!(pixels(&image).all(|(x, _, color)| u32::from(color.r) == x));
}

#[test]
fn the_bars_take_the_colour_of_the_background_and_of_a_veil_but_of_nothing_else() {
    let image = render(333, 777, |canvas| {
        canvas.clear(CYAN).gradient(PINK);
        canvas.circle(640.0, 0.0, 2000.0, AMBER);
    });
    assert_eq!(
        [0, 294, 295, 481, 482, 776].map(|y| image.pixel(9, y)),
        [CYAN, CYAN, AMBER, AMBER, PINK, PINK]
    );
    let veiled = render(300, 90, |canvas| {
        canvas.group(|canvas| _ = canvas.clear(Color::WHITE)).offset(9.0, 9.0);
        canvas.clear(Color::BLACK.alpha(0.6));
    });
    assert!(pixels(&veiled).all(|(_, _, color)| color == Color::hex(0x666666)));
}

#[test]
fn text_is_drawn_where_it_measures_with_its_capitals_centred() {
    for scale in [1, 2] {
        let mut width = 0.0;
        let image = render(320 * scale, 180 * scale, |canvas| {
            canvas.text("HEH", 640.0, 360.0, 200.0, Color::WHITE).center();
            width = canvas.measure("HEH", 200.0, multicart_sdk::Weight::Regular, None).0;
        });
        let unit = 4.0 / scale as f32;
        let inked = pixels(&image).filter(|pixel| pixel.2.r > 127);
        let points: Vec<_> =
            inked.map(|(x, y, _)| ((x as f32 + 0.5) * unit, (y as f32 + 0.5) * unit).into()).collect();
        let bounds = Bounds::around(&points, 0.0);
        assert!(
            (bounds.center().x - 640.0).abs() <= unit && (bounds.center().y - 360.0).abs() <= unit,
            "{bounds:?}"
        );
        assert!((0.85 * width..width).contains(&(bounds.width() as f32)), "{bounds:?} for {width}");
    }
}

#[test]
fn a_sprite_is_cut_flipped_turned_and_tinted() {
    let corners = |style: fn(multicart_sdk::SpriteStyle<'_>) -> multicart_sdk::SpriteStyle<'_>| {
        let image =
            render(128, 72, |canvas| _ = style(canvas.sprite("quarters.png", 0.0, 0.0, 400.0, 400.0)));
        [(0, 0), (39, 0), (0, 39), (39, 39)].map(|(x, y)| image.pixel(x, y))
    };
    let white = Color::WHITE;
    assert_eq!(corners(|sprite| sprite), [CYAN, PINK, AMBER, white]);
    assert_eq!(corners(|sprite| sprite.flip_x().crisp()), [PINK, CYAN, white, AMBER]);
    assert_eq!(corners(|sprite| sprite.turn(90.0)), [AMBER, CYAN, white, PINK]);
    assert_eq!(corners(|sprite| sprite.flip_y().turn(-270.0)), [CYAN, AMBER, PINK, white]);
    assert_eq!(corners(|sprite| sprite.part(1.0, 1.0, 1.0, 1.0).tint(PINK)), [PINK; 4]);
}

#[test]
fn an_enlarged_sprite_blends_evenly_between_its_pixels_however_it_is_turned() {
    let ramp = |_: &str| Some(png(2, 2, |x, _| [Color::BLACK, Color::WHITE][x as usize]));
    for turn in [0.0, 90.0, 0.01] {
        let picture = picture(|canvas| _ = canvas.sprite("ramp.png", 0.0, 0.0, 640.0, 640.0).turn(turn));
        let image = Offscreen::new(128, 72).draw(&picture, &ramp).clone();
        for step in 1..63 {
            let level = if turn == 90.0 { image.pixel(30, step).r } else { image.pixel(step, 30).r };
            let expected = ((step as f32 - 15.5) / 32.0 * 255.0) as u8;
            assert!(level.abs_diff(expected) <= 2, "{level} at {step} when turned by {turn}");
        }
    }
}

#[test]
fn fine_detail_shrinks_to_its_mean_without_moire() {
    for side in [30.0, 170.0, 370.0] {
        let image = render(128, 72, |canvas| _ = canvas.sprite("checks.png", 0.0, 0.0, side, side));
        let shown = pixels(&image).filter(|&(x, y, _)| x.max(y) < side as u32 / 10);
        assert!(shown.map(|(_, _, color)| color.r.abs_diff(128)).max() < Some(12), "at {side}");
    }
}

#[test]
fn a_sprite_that_cannot_be_drawn_shows_a_placeholder_and_is_reported_once() {
    for (file, why) in
        [("gone.png", "is missing"), ("cut.png", "not a whole PNG"), ("wide.png", "limit of 8192")]
    {
        let mut offscreen = Offscreen::new(64, 36);
        let picture = picture(|canvas| _ = canvas.sprite(file, 0.0, 0.0, 640.0, 640.0));
        assert_eq!(offscreen.draw(&picture, &load).pixel(1, 1), PINK);
        let problems = offscreen.take_problems();
        let [DrawProblem::Image { file: named, why: error }] = &problems[..] else { panic!("{problems:?}") };
        assert!(named == file && error.to_string().contains(why), "{named} {error}");
        offscreen.draw(&picture, &|_| panic!("the file was asked for again"));
        assert_eq!(offscreen.take_problems(), []);
        assert!(load(file).is_none_or(|bytes| check_image(&bytes) == Err(error.clone())));
    }
    assert_eq!(check_image(&png(crate::limits::IMAGE_SIDE, 1, |_, _| CYAN)), Ok(()));
}

#[test]
fn a_screenshot_reads_back_as_it_was_drawn() {
    for sample in [everything(), effects()] {
        let image = Offscreen::new(160, 90).draw(&sample, &load).clone();
        let picture = picture(|canvas| _ = canvas.sprite("shot.png", 0.0, 0.0, 1280.0, 720.0));
        assert!(*Offscreen::new(160, 90).draw(&picture, &|_| Some(image.to_png())) == image);
    }
}

#[test]
fn a_shape_put_into_the_middle_of_the_list_damages_only_what_is_under_it() {
    let (mut scene, mut damage, viewport) = (Scene::default(), Damage::default(), Viewport::new(1280, 720));
    let mut damaged =
        |picture: &Picture| damage.update(scene.compose(picture, viewport, &load), viewport.window);
    let mut changed = everything();
    assert_eq!(damaged(&changed).iter().map(|run| run.pixels()).sum::<usize>(), 1280 * 720);
    assert_eq!(damaged(&changed), []);
    changed.commands.splice(1..1, picture(|canvas| _ = canvas.circle(96.0, 48.0, 9.0, PINK)).commands);
    assert_eq!(damaged(&changed), [Bounds::at(64, 32, 64, 32)]);
}

#[test]
fn repainting_the_damage_gives_the_same_image_as_painting_everything() {
    let (mut random, mut offscreen, mut frame) =
        (StdRng::seed_from_u64(1), Offscreen::new(200, 130), Picture::default());
    let files = ["ring.png", "quarters.png", "letters.png"].map(|name| (name, load(name)));
    let load = |file: &str| files.iter().find(|(name, _)| *name == file)?.1.clone();
    for step in 0..150 {
        let new =
            picture(|canvas| any_shape(canvas, &mut random, |random| random.random_range(-50.0..900.0)));
        let [one, other] = [(); 2].map(|()| random.random_range(0..frame.commands.len().max(1)));
        match random.random_range(0..3) {
            0 if frame.commands.len() > 8 => frame.commands.swap(one, other),
            1 if frame.commands.len() > 8 => _ = frame.commands.remove(one),
            _ => _ = frame.commands.splice(one..one, new.commands),
        }
        assert!(
            offscreen.draw(&frame, &load) == Offscreen::new(200, 130).draw(&frame, &load),
            "at step {step}"
        );
    }
}

#[test]
fn no_number_breaks_drawing_in_any_window() {
    const WILD: [f32; 12] =
        [f32::NAN, f32::INFINITY, f32::MAX, 1e10, 1e6, 1e5, 3e3, 300.0, 77.7, 0.3, 1e-30, 0.0];
    let wild = |random: &mut StdRng| WILD.choose(random).unwrap() * [1.0, 1.0, -1.0].choose(random).unwrap();
    let mut random = StdRng::seed_from_u64(2);
    for (width, height) in [(1, 1), (2, 777), (96, 54)] {
        let mut offscreen = Offscreen::new(width, height);
        for _ in 0..100 {
            let picture = picture(|canvas| {
                (0..50).for_each(|_| any_shape(canvas, &mut random, wild));
                canvas.clear(CYAN.alpha(0.99));
            });
            assert!(offscreen.draw(&picture, &load).pixel(0, 0).b.abs_diff(CYAN.b) <= 4);
            let mut low = picture;
            low.inset([40, 30]);
            offscreen.draw(&low, &load);
        }
    }
}

#[test]
fn shapes_that_reach_very_far_are_still_drawn_where_they_cross_the_canvas() {
    let image = render(128, 72, |canvas| {
        canvas.rect(-1e10, 0.0, 2e10, 100.0, CYAN);
        canvas.line((0.0, 0.0), (1e10, 1e10), 40.0, PINK);
        canvas.text("big", 0.0, 0.0, 1e6, AMBER);
    });
    assert_eq!([(99, 5), (50, 50), (99, 50)].map(|(x, y)| image.pixel(x, y)), [CYAN, PINK, Color::BLACK]);
}

#[test]
fn a_frame_with_too_much_to_draw_keeps_what_is_in_front_and_says_so() {
    let greedy: [fn(&mut Canvas); 4] = [
        |canvas| (0..100_000).for_each(|_| _ = canvas.clear(PINK.alpha(0.1))),
        |canvas| (0..100_000).for_each(|_| canvas.line((0.0, 0.0), (1280.0, 720.0), 1.0, PINK)),
        |canvas| (0..40).for_each(|_| _ = canvas.text("word ".repeat(100_000), 0.0, 0.0, 9.0, PINK)),
        |canvas| {
            (0..100_000).for_each(|step| _ = canvas.text("W", 0.0, 0.0, 200.0 + step as f32 / 200.0, PINK))
        },
    ];
    for greedy in greedy {
        let (mut scene, viewport) = (Scene::default(), Viewport::new(640, 360));
        let picture = picture(|canvas| {
            greedy(canvas);
            canvas.rect(2.0, 4.0, 6.0, 8.0, CYAN);
        });
        let primitives = scene.compose(&picture, viewport, &load);
        assert!(primitives.len() < 5000, "{} primitives", primitives.len());
        assert_eq!(primitives.last().unwrap().bounds, Bounds::at(1, 2, 3, 4));
        let problem = scene.problems.take().pop().unwrap().to_string();
        assert!(problem.contains("too much to draw") && problem.contains("the limit is"), "{problem}");
    }
}

#[test]
fn the_most_shapes_that_a_game_may_draw_all_show_if_they_are_small() {
    let picture = picture(|canvas| {
        for index in 0..multicart_engine::limits::DRAW_COMMANDS {
            canvas.circle((index % 1280) as f32, (index % 719) as f32, 8.0, PINK);
        }
    });
    let primitives = Scene::default().compose(&picture, Viewport::new(1280, 720), &load).len();
    assert_eq!(primitives, 1 + multicart_engine::limits::DRAW_COMMANDS);
}
