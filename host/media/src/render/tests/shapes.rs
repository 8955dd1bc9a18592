//! Shapes as games really give them: meshes, negative sizes and text from any keyboard.

use std::f32::consts::TAU;

use super::*;

/// The triangles of a grid whose inner corners are moved at random. Together they fill the canvas.
fn mesh(seed: u64) -> Vec<[(f32, f32); 3]> {
    let mut random = StdRng::seed_from_u64(seed);
    let corners: [[_; 9]; 9] = std::array::from_fn(|row| {
        std::array::from_fn(|column| {
            let mut place = |step: usize, size: f32| {
                let moved = !step.is_multiple_of(8) && random.random();
                (step as f32 + if moved { random.random_range(-0.2..0.2) } else { 0.0 }) * size
            };
            (place(column, 160.0), place(row, 90.0))
        })
    });
    let cells = (0..64)
        .map(|cell| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(y, x)| corners[cell / 8 + y][cell % 8 + x]));
    cells.flat_map(|[a, b, c, d]| [[a, b, c], [a, d, c]]).collect()
}

#[test]
fn a_translucent_mesh_covers_each_pixel_exactly_once() {
    for (seed, (width, height)) in (0..).zip([(320, 180), (160, 90), (336, 189), (16, 9)]) {
        let veil = Color::WHITE.alpha(0.5);
        let image =
            render(width, height, |canvas| mesh(seed).into_iter().for_each(|it| canvas.triangle(it, veil)));
        assert_eq!(pixels(&image).find(|pixel| pixel.2.g != 128), None, "at {width}x{height}");
    }
}

#[test]
fn a_mesh_of_many_colours_hides_the_background_and_keeps_its_edges_smooth() {
    let image = render(320, 180, |canvas| {
        for (index, corners) in mesh(9).into_iter().enumerate() {
            canvas.triangle(corners, Color { r: [0, 255][index % 2], ..Color::WHITE });
        }
    });
    assert!(pixels(&image).all(|(_, _, color)| color.g == 255));
    assert!(pixels(&image).filter(|(_, _, color)| (40..215).contains(&color.r)).count() > 1000);
}

#[test]
fn a_fan_whose_ends_differ_by_rounding_has_no_seam_and_a_soft_rim() {
    let rim = |step: u32| (0.3 + step as f32 * TAU / 7.0).sin_cos();
    let corner = |step| (640.0 + rim(step).0 * 300.0, 360.0 + rim(step).1 * 300.0);
    let image = render(320, 180, |canvas| {
        (0..7)
            .for_each(|step| canvas.triangle([(640.0, 360.0), corner(step), corner(step + 1)], Color::WHITE));
    });
    let is_inside = |x: u32, y: u32| (x as f32 - 160.0).hypot(y as f32 - 90.0) < 64.0;
    assert!(pixels(&image).all(|(x, y, color)| !is_inside(x, y) || color == Color::WHITE));
    assert!(pixels(&image).filter(|(_, _, color)| (40..215).contains(&color.r)).count() > 200);
}

#[test]
fn a_negative_size_reaches_back_from_the_corner_and_mirrors() {
    let backwards = render(128, 72, |canvas| {
        canvas.rect(200.0, 200.0, -200.0, -100.0, CYAN).radius(30.0).gradient_right(PINK);
        canvas.sprite("quarters.png", 700.0, 100.0, -300.0, 300.0);
        canvas.circle(900.0, 500.0, -80.0, AMBER);
    });
    let forwards = render(128, 72, |canvas| {
        canvas.rect(0.0, 100.0, 200.0, 100.0, PINK).radius(30.0).gradient_right(CYAN);
        canvas.sprite("quarters.png", 400.0, 100.0, 300.0, 300.0).flip_x();
    });
    assert!(backwards == forwards && ink(&forwards) > 500.0);
}

#[test]
fn decomposed_accents_are_drawn_and_measured_as_composed_ones() {
    let drawn =
        |text: &str| render(320, 180, |canvas| _ = canvas.text(text, 640.0, 300.0, 200.0, CYAN).center());
    assert!(drawn("O\u{308}l a\u{30a} и\u{306} e\u{302}\u{323}") == drawn("Öl å й ệ"));
    assert!(drawn("O\u{308}") != drawn("O"));
}
