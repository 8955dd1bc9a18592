//! Frames keep to the display's rate, and the screensaver is held off only in play.

use std::time::Duration;

use multicart_media::input::Event;
use multicart_sdk::Rng;

use super::sofa::Sofa;

const GLIDER: &str = r##"
local ticks = 0
function update() ticks = ticks + 1 end
function draw(canvas)
  canvas.text("ticks " .. ticks, 100, 100, 20, "#ffffff")
  canvas.rect(canvas.view().clock, 200, 10, 10, "#ffffff")
  canvas.keep_moving()
end
"##;

#[test]
fn a_moving_game_gets_one_frame_for_each_refresh_though_every_wake_is_late() {
    for hertz in [60, 75, 144, 240] {
        let (mut sofa, mut rng) = (Sofa::with(&[("cartridges/glider.lua", GLIDER)]), Rng::new(1));
        sofa.console.cx.frame_time = Duration::from_secs(1) / hertz;
        sofa.choose("glider");
        sofa.tap("P");
        sofa.wait_for("ticks 0");
        let (frames, end) = (sofa.frames, sofa.now + Duration::from_secs(5));
        while sofa.now < end {
            // The window sleeps in whole milliseconds, and the system takes a little longer.
            sofa.now =
                sofa.now.max(sofa.console.due().unwrap()) + Duration::from_micros(rng.below(1500) as u64);
            sofa.advance();
        }
        let (frames, ticks) = (sofa.frames - frames, sofa.count("ticks"));
        assert!(
            frames.abs_diff(5 * hertz) <= 2 && ticks.abs_diff(300) <= 1,
            "{hertz} Hz: {frames} frames, {ticks} ticks"
        );
    }
}

#[test]
fn the_shelf_a_pause_and_a_minimised_window_are_not_play() {
    assert!(!Sofa::with(&[]).console.is_in_play());
    for interruption in [Event::Key { key: "P", pressed: true }, Event::Minimized] {
        let mut sofa = Sofa::in_probe("");
        assert!(sofa.console.is_in_play());
        sofa.send(interruption);
        assert!(!sofa.console.is_in_play());
    }
}
