//! Polygons, turning, additive blending and a game's own pixels.

use super::*;

#[test]
fn a_concave_polygon_covers_its_area_once() {
    let corners =
        [(100.0, 100.0), (500.0, 140.0), (260.0, 300.0), (540.0, 560.0), (60.0, 500.0), (180.0, 290.0)];
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let area: f32 = sides.map(|(from, to)| (from.0 * to.1 - to.0 * from.1) / 2.0).sum();
    let image = render(320, 180, |canvas| _ = canvas.polygon(&corners, Color::WHITE.alpha(0.5)));
    assert!((ink(&image) * 32.0 / area - 1.0).abs() < 0.015, "{} is not {area}", ink(&image) * 32.0);
    assert!(pixels(&image).all(|pixel| pixel.2.r <= 128));
    let outline = render(320, 180, |canvas| _ = canvas.polygon(&corners, Color::WHITE).outline(8.0));
    assert_eq!([(75, 30), (55, 50)].map(|(x, y)| outline.pixel(x, y).r > 200), [true, false]);
}

#[test]
fn every_shape_turns_with_its_group() {
    let draws: [fn(&mut Canvas); 7] = [
        |canvas| _ = canvas.rect(660.0, 380.0, 240.0, 120.0, CYAN).gradient_right(PINK),
        |canvas| _ = canvas.rect(660.0, 380.0, 240.0, 120.0, CYAN).radius(40.0).outline(24.0).gradient(PINK),
        |canvas| canvas.line((680.0, 380.0), (880.0, 480.0), 40.0, AMBER),
        |canvas| _ = canvas.polygon(&[(660.0, 380.0), (900.0, 400.0), (700.0, 560.0)], AMBER),
        |canvas| _ = canvas.sprite("quarters.png", 660.0, 380.0, 240.0, 120.0).crisp().turn(10.0),
        |canvas| _ = canvas.pixels(&[CYAN, PINK], 2, 660.0, 380.0, 240.0, 120.0),
        |canvas| _ = canvas.text("FL", 660.0, 340.0, 200.0, Color::WHITE).bold(),
    ];
    for (index, draw) in draws.into_iter().enumerate() {
        let upright = render(320, 180, draw);
        for degrees in [90.0_f32, 200.0] {
            let turned = render(320, 180, |canvas| _ = canvas.group(draw).turn(degrees, 640.0, 360.0));
            assert!((ink(&turned) / ink(&upright) - 1.0).abs() < 0.03, "shape {index} at {degrees}");
            let (sin, cos) = degrees.to_radians().sin_cos();
            let lit: Vec<_> = pixels(&upright).filter(|pixel| pixel.2 != Color::BLACK).collect();
            let alike = lit.iter().filter(|&&(x, y, color)| {
                let (x, y) = (x as f32 - 159.5, y as f32 - 89.5);
                let there =
                    turned.pixel((160.0 + x * cos - y * sin) as u32, (90.0 + x * sin + y * cos) as u32);
                there.r.abs_diff(color.r).max(there.g.abs_diff(color.g)) < 24
            });
            assert!(alike.count() * 4 > lit.len() * 3, "shape {index} at {degrees}");
        }
    }
}

#[test]
fn additive_shapes_add_their_light_up_to_white() {
    let light = Color::hex(0x8040f0).alpha(0.5);
    let draws: [&dyn Fn(&mut Canvas); 4] = [
        &|canvas| _ = canvas.clear(light).additive(),
        &|canvas| _ = canvas.circle(0.0, 0.0, 900.0, light).additive(),
        &|canvas| _ = canvas.polygon(&[(0.0, 0.0), (900.0, 0.0), (0.0, 900.0)], light).additive(),
        &|canvas| _ = canvas.pixels(&[light], 1, 0.0, 0.0, 900.0, 900.0).additive(),
    ];
    for draw in draws {
        let image = render(128, 72, |canvas| {
            canvas.clear(Color::hex(0x102030));
            (0..2).for_each(|_| draw(canvas));
        });
        assert_eq!(image.pixel(10, 10), Color::hex(0x9060ff));
    }
}

#[test]
fn a_games_own_pixels_show_as_they_are_now() {
    let mut screen = Offscreen::new(128, 72);
    for first in [CYAN, AMBER] {
        let picture = picture(|canvas| {
            canvas.clear(NIGHT);
            canvas.indexed_pixels(&[0, 1, 9, 0], &[first, PINK], 2, 0.0, 0.0, 200.0, 200.0);
            canvas.pixels(&[PINK, first], 2, 200.0, 0.0, 200.0, 200.0).flip_x();
        });
        let image = screen.draw(&picture, &load);
        let seen = [(9, 9), (10, 9), (9, 10), (10, 10), (29, 0), (30, 0)].map(|(x, y)| image.pixel(x, y));
        assert_eq!(seen, [first, PINK, NIGHT, first, first, PINK]);
    }
}
