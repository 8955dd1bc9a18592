//! Games with a `resolution`.

use multicart_sdk::console::append;

use super::*;

fn low(resolution: [u32; 2], draw: impl FnOnce(&mut Canvas)) -> Picture {
    let mut picture = picture(draw);
    picture.inset(resolution);
    picture
}

fn lit(image: &Image) -> Bounds {
    let lit = pixels(image).filter(|pixel| pixel.2 != Color::BLACK);
    Bounds::around(&Vec::from_iter(lit.map(|(x, y, _)| (x as f32 + 0.5, y as f32 + 0.5).into())), 0.0)
}

#[test]
fn its_pixels_are_enlarged_by_the_largest_whole_number_that_fits() {
    let picture = low([100, 40], |canvas| {
        canvas.clear(CYAN).gradient_right(PINK);
        (0..40).fold(StdRng::seed_from_u64(3), |mut random, _| {
            any_shape(canvas, &mut random, |random| random.random_range(0.0..90.0));
            random
        });
    });
    let small = Offscreen::new(100, 57).draw(&picture, &load).clone();
    for (width, height, place) in
        [(333, 777, Bounds::at(16, 328, 300, 120)), (640, 360, Bounds::at(20, 60, 600, 240))]
    {
        let (image, factor) =
            (Offscreen::new(width, height).draw(&picture, &load).clone(), place.width() as i32 / 100);
        for (x, y, color) in pixels(&image) {
            let (x, y) =
                ((x as i32 - place.left).div_euclid(factor), (y as i32 - place.top).div_euclid(factor));
            let inside = (0..100).contains(&x) && (0..40).contains(&y);
            assert_eq!(color, if inside { small.pixel(x as u32, y as u32 + 8) } else { Color::BLACK });
        }
    }
}

#[test]
fn no_edge_is_soft_and_a_thin_line_has_one_pixel_in_each_column() {
    let draw = |draw: &dyn Fn(&mut Canvas)| Offscreen::new(64, 36).draw(&low([64, 36], draw), &load).clone();
    let shapes = draw(&|canvas| {
        canvas.circle(10.3, 10.6, 7.0, Color::WHITE).outline(1.0);
        canvas.polygon(&[(20.0, 3.0), (40.0, 9.5), (28.0, 12.0), (23.0, 30.0)], Color::WHITE);
        canvas.group(|canvas| _ = canvas.rect(44.0, 4.0, 12.0, 6.0, Color::WHITE)).turn(25.0, 50.0, 7.0);
        canvas.sprite("checks.png", 44.0, 18.0, 11.0, 11.0).turn(40.0);
    });
    assert!(
        ink(&shapes) > 200.0 && pixels(&shapes).all(|pixel| [Color::BLACK, Color::WHITE].contains(&pixel.2))
    );
    for rise in 0..=30 {
        let line = draw(&|canvas| canvas.line((2.0, 2.0), (32.0, 2.0 + rise as f32), 1.0, Color::WHITE));
        assert_eq!((ink(&line), lit(&line)), (31.0, Bounds::at(2, 2, 31, rise + 1)), "rising {rise}");
    }
}

#[test]
fn one_changed_pixel_damages_only_the_tile_that_it_is_in() {
    let (mut scene, mut damage, viewport) = (Scene::default(), Damage::default(), Viewport::new(1280, 720));
    let mut damaged = |changed: u8| {
        let mut places = [0; 160 * 160];
        places[81 * 160 + 81] = changed;
        let picture = low([160, 160], |canvas| {
            _ = canvas.indexed_pixels(&places, &[CYAN, PINK], 160, 0.0, 0.0, 160.0, 160.0)
        });
        damage.update(scene.compose(&picture, viewport, &load), viewport.window)
    };
    damaged(0);
    assert_eq!(damaged(0), []);
    assert_eq!(damaged(1), [Bounds::at(640, 352, 32, 32)]);
}

#[test]
fn a_preview_of_it_is_moved_and_faded_as_one_and_fills_its_frame() {
    let image = render(1280, 720, |canvas| {
        let game = low([320, 180], |canvas| _ = canvas.rect(0.0, 0.0, 320.0, 180.0, Color::WHITE));
        append(canvas, &game).scale(0.375, 0.0, 0.0).offset(100.0, 50.0).alpha(0.5);
    });
    assert_eq!((lit(&image), image.pixel(300, 200)), (Bounds::at(100, 50, 480, 270), Color::hex(0x808080)));
}
