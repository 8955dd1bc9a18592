//! Pictures for the renderers' tests.

use multicart_sdk::{
    Canvas, Color, Font, View,
    console::{self, Picture},
};

pub const NIGHT: Color = Color::hex(0x10142a);
pub const CYAN: Color = Color::hex(0x4cc9f0);
pub const PINK: Color = Color::hex(0xf72585);
pub const AMBER: Color = Color::hex(0xffb703);
pub const SHEET: Font = Font::sheet("letters.png", 4, 6, "AB?");

pub fn picture(draw: impl FnOnce(&mut Canvas)) -> Picture {
    let mut canvas = console::canvas(View::default(), multicart_media::font::measure);
    draw(&mut canvas);
    console::finish(canvas)
}

pub fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Vec<u8> {
    let colors = (0..width * height).map(|index| color(index % width, index / width));
    let samples: Vec<u8> = colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

pub fn load(file: &str) -> Option<Vec<u8>> {
    Some(match file {
        "quarters.png" => png(2, 2, |x, y| [CYAN, PINK, AMBER, Color::WHITE][(y * 2 + x) as usize]),
        "checks.png" => png(128, 128, |x, y| [Color::BLACK, Color::WHITE][(x + y) as usize % 2]),
        "ring.png" => png(96, 96, |x, y| {
            let from_ring = ((x as f32 - 47.5).hypot(y as f32 - 47.5) - 34.0).abs();
            CYAN.mix(AMBER, y as f32 / 96.0).alpha(10.0 - from_ring)
        }),
        "letters.png" => png(12, 6, |x, _| Color::WHITE.alpha((1..=x / 4 + 1).contains(&(x % 4)).into())),
        "heavy.otf" => include_bytes!("../../../../assets/fonts/Inter-ExtraBold.otf").into(),
        "wide.png" => png(multicart_media::limits::IMAGE_SIDE + 1, 1, |_, _| CYAN),
        "cut.png" => load("ring.png")?[..200].to_vec(),
        _ => return None,
    })
}

/// Every kind of shape, in every style.
pub fn everything() -> Picture {
    picture(|canvas| {
        canvas.clear(NIGHT).gradient(Color::hex(0x2a1440));
        canvas.text("Multicart 0123456789", 40.0, 24.0, 64.0, Color::WHITE).bold();
        canvas.text("Blåbærsyltetøy, Ωμέγα, Тетрис ← ↑ → ↓ × ✓ ● ▶", 40.0, 110.0, 28.0, AMBER).medium();
        let words = "To wrap a sentence, the layout breaks it between words. AVATAR, Type, fjord.";
        canvas.text(words, 1040.0, 100.0, 18.0, Color::WHITE.alpha(0.8)).wrap(300.0).center();
        for step in 0..8 {
            let (step, x) = (step as f32, 40.3 + step as f32 * 150.0);
            canvas.rect(x, 180.0, 130.0, 60.0, CYAN).radius(step * 5.0).gradient(PINK);
            canvas
                .rect(x, 255.0, 130.0, 60.0, AMBER)
                .radius(step * 5.0)
                .outline(1.0 + step)
                .gradient_right(CYAN.alpha(0.3));
            canvas.circle(x + 30.0, 365.0, 1.0 + step * 4.3, PINK);
            canvas.circle(x + 90.0, 365.0, 30.0, Color::WHITE.alpha(0.6)).outline(0.5 + step * 2.0);
            canvas.line((x, 420.0), (x + 120.0 - step * 17.0, 420.0 + step * 9.0), 0.6 + step * 1.5, CYAN);
            canvas.triangle(
                [(x + 70.0, 500.0), (x + 130.0, 500.0 - step * 4.0), (x + 90.0 + step * 4.0, 440.0)],
                AMBER,
            );
            canvas
                .sprite("ring.png", x, 520.0, 20.0 + step * 9.0, 20.0 + step * 9.0)
                .tint(Color::WHITE.mix(PINK, step / 12.0));
            canvas.sprite("quarters.png", x + 90.0, 530.0, 40.0, 30.0).crisp().turn(step * 30.0);
        }
        canvas.sprite("quarters.png", 40.0, 620.0, 80.0, 80.0).flip_x();
        canvas.sprite("checks.png", 140.0, 620.0, 37.0, 37.0);
        canvas.sprite("ring.png", 200.0, 620.0, 80.0, 80.0).part(0.0, 0.0, 48.0, 48.0).flip_y().turn(20.0);
        let rim = |step: u32| (step as f32 * std::f32::consts::TAU / 9.0).sin_cos();
        for (x, colors) in [(1090.0, [Color::WHITE.alpha(0.7); 3]), (1200.0, [CYAN, PINK, AMBER])] {
            for step in 0..9 {
                let [one, next] =
                    [step, step + 1].map(|step| (x + rim(step).0 * 48.0, 52.0 + rim(step).1 * 48.0));
                canvas.triangle([(x, 52.0), one, next], colors[step as usize % 3]);
            }
        }
        canvas.sprite("missing.png", 320.0, 620.0, 80.0, 80.0);
        let clipped = canvas.group(|canvas| {
            canvas.circle(520.0, 660.0, 70.0, CYAN);
            canvas.text("Clipped", 520.0, 660.0, 48.0, NIGHT).bold().center();
        });
        clipped.clip(440.0, 630.0, 140.0, 70.0).alpha(0.8);
        canvas.rect(620.0, 620.0, 620.0, 80.0, PINK.alpha(0.0)).gradient_right(PINK);
    })
}

/// Turned and additive shapes, polygons, a game's own pixels and its own fonts.
pub fn effects() -> Picture {
    picture(|canvas| {
        canvas.clear(NIGHT);
        for step in 0..6 {
            let (step, x) = (step as f32, 60.0 + step as f32 * 200.0);
            let turned = canvas.group(|canvas| {
                canvas.rect(x, 60.0, 130.0, 60.0, CYAN).radius(step * 5.0).gradient_right(PINK);
                canvas.rect(x, 130.0, 130.0, 60.0, AMBER).radius(step * 5.0).outline(2.0 + step);
                canvas.text("Turn", x, 195.0, 44.0, Color::WHITE).font(Font::file("heavy.otf"));
            });
            turned.turn(step * 18.0, x + 65.0, 150.0);
            canvas.polygon(
                &[
                    (x, 320.0),
                    (x + 150.0, 300.0),
                    (x + step * 20.0 + 30.0, 350.0),
                    (x + 120.0, 420.0),
                    (x + 9.0, 400.0),
                ],
                AMBER.alpha(0.7),
            );
            canvas.pixels(&[CYAN, PINK, AMBER, PINK.alpha(0.4)], 2, x, 440.0, 64.0, 64.0);
            canvas.text("AB?", x + 80.0, 440.0, 36.0, CYAN).font(SHEET.proportional());
            let light = canvas.group(|canvas| {
                canvas.circle(x + 40.0, 600.0, 60.0, PINK.alpha(0.8));
                canvas.sprite("ring.png", x + 30.0, 540.0, 96.0, 96.0);
                canvas.text("Glow", x, 590.0, 56.0, CYAN).bold();
            });
            if step < 5.0 {
                light.additive();
            }
        }
    })
}
