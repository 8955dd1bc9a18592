//! What is kept from one sprite for the next must change no pixel.

use multicart_sdk::{Canvas, Color, console::Command};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{super::stamps::Stamps, *};

fn load_with_cut_out(file: &str) -> Option<Vec<u8>> {
    let dot = |x: u32, y: u32| Color::hex(x * 0x2300 + y * 0x19).alpha(((x ^ y) % 3) as f32);
    if file == "cut-out.png" { Some(png(7, 9, dot)) } else { load(file) }
}

/// Each choice is one of a few, so that many sprites differ from an earlier one in a single way.
fn any_sprite(canvas: &mut Canvas, random: &mut StdRng) {
    let file = ["ring.png", "quarters.png", "cut-out.png"].choose(random).unwrap();
    let [width, height] = [(); 2].map(|()| *[56.0, 72.0, -250.0].choose(random).unwrap());
    let (x, y) = (random.random_range(-200.0..1300.0), random.random_range(-200.0..740.0));
    let mark = canvas.mark();
    let sprite = canvas
        .sprite(file, x, y, width, height)
        .turn(*[0.0, 0.0, 90.0, 180.0].choose(random).unwrap())
        .tint(*[Color::WHITE, Color::WHITE, PINK, CYAN.alpha(0.5)].choose(random).unwrap());
    let sprite = if random.random() { sprite.crisp() } else { sprite };
    if random.random_ratio(1, 4) {
        sprite.part(1.0, 0.0, 5.0, 6.0);
    }
    if random.random_ratio(1, 5) {
        canvas.since(mark).clip(x + 20.0, y - 100.0, 300.0, 130.0);
    }
}

#[test]
fn a_sprite_has_the_same_bitmap_whichever_sprite_is_next_to_it() {
    let (mut random, viewport) = (StdRng::seed_from_u64(12), Viewport::new(160, 90));
    let mut scene = Scene::default();
    let mut bitmaps = |commands: &[Command]| {
        let picture = Picture { commands: commands.to_vec(), moving: false };
        let primitives = scene.compose(&picture, viewport, &load_with_cut_out);
        Vec::from_iter(primitives.iter().filter_map(|primitive| match &primitive.ink {
            Ink::Sprite(sprite) => Some(sprite.bitmap.id),
            _ => None,
        }))
    };
    let crowd = picture(|canvas| (0..2000).for_each(|_| any_sprite(canvas, &mut random))).commands;
    let together = bitmaps(&crowd);
    assert!(together.len() > 1000);
    assert_eq!(together, Vec::from_iter(crowd.chunks(1).flat_map(bitmaps)));
}

#[test]
fn stamps_change_no_pixel() {
    let mut random = StdRng::seed_from_u64(11);
    for viewport in [Viewport::new(160, 90), Viewport::new(211, 140)] {
        let (mut scene, runs) = (Scene::default(), Damage::default().update(&[], viewport.window));
        let mut painters = [Painter::default(), Painter::with_stamps(Stamps::none())];
        for frame in 0..40 {
            let picture = picture(|canvas| {
                canvas.clear(NIGHT).gradient_right(AMBER);
                (0..100).for_each(|_| any_sprite(canvas, &mut random));
            });
            let primitives = scene.compose(&picture, viewport, &load_with_cut_out);
            let [stamped, sampled] = painters.each_mut().map(|painter| {
                let mut all = Vec::new();
                painter.paint(primitives, &runs, |_, pixels| all.extend_from_slice(pixels));
                all
            });
            assert_eq!(stamped.len(), viewport.window.pixels());
            assert!(stamped == sampled, "in frame {frame} of {viewport:?}");
        }
    }
}
