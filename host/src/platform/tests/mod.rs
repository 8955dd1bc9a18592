//! The real window and devices, under Xvfb.

pub(super) mod desk;
mod oddities;
#[path = "../../../media/src/render/sample.rs"]
mod sample;
mod speaker;
mod xvfb;

use std::{fs, thread};

use desk::{alone, open, pads, run, shows, to_window, until};

use super::{RendererChoice::*, *};

const FULL: (u32, u32) = (1280, 720);

/// The keys, text and buttons among some events, in short.
fn words(events: &[Event]) -> String {
    let sign = |pressed: &bool| if *pressed { '+' } else { '-' };
    let words = events.iter().filter_map(|event| match event {
        Event::Key { key, pressed } => Some(format!("{}{key}", sign(pressed))),
        Event::Text(text) => Some(format!("'{text}'")),
        Event::PointerButton { button, pressed, x, y } => {
            Some(format!("{}{button:?}@{x},{y}", sign(pressed)))
        }
        Event::Wheel(notches) => Some(format!("wheel{notches}")),
        Event::PadAdded { pad, .. } => Some(format!("added{}", pad.0)),
        Event::PadRemoved(pad) => Some(format!("removed{}", pad.0)),
        Event::PadButton { pad, button, pressed } => Some(format!("{}{button}{}", sign(pressed), pad.0)),
        _ => None,
    });
    words.collect::<Vec<_>>().join(" ")
}

fn after_xdotool(platform: &mut Platform, actions: &str) -> String {
    run(&format!("xdotool {actions} key End"));
    let events = until(platform, |event| *event == Event::Key { key: "End", pressed: false });
    words(&events).trim_end_matches("+End").trim().to_owned()
}

fn after_pads(platform: &mut Platform, lines: &str) -> String {
    pads(&format!("{}\ndrop /the end", lines.replace("; ", "\n")));
    words(&until(platform, |event| *event == Event::FileDropped("/the end".into())))
}

fn resize(platform: &mut Platform, (width, height): (u32, u32)) {
    to_window(&format!("windowsize %1 {width} {height}"));
    until(platform, |event| *event == Event::Redraw);
}

#[test]
fn the_window_shows_the_picture_at_any_size_without_loading_opengl() {
    alone(&[], || {
        let (mut platform, mut picture) = (open(Software), sample::everything());
        shows(&mut platform, &picture, FULL, 0.0);
        picture.commands.drain(20..30);
        shows(&mut platform, &picture, FULL, 0.0);
        for size in [(333, 777), (1, 1), (900, 300)] {
            resize(&mut platform, size);
            shows(&mut platform, &picture, size, 0.0);
        }
        assert!(!fs::read_to_string("/proc/self/maps").unwrap().contains("libGL"));
    });
}

#[test]
fn the_gpu_gives_the_same_picture_as_the_processor() {
    alone(&[], || {
        let mut platform = open(Gpu);
        shows(&mut platform, &sample::everything(), FULL, 0.005);
        let more_glyphs_than_the_atlas_holds = sample::picture(|canvas| {
            for step in (0..24).map(|step| step as f32) {
                canvas.text(
                    "WAVE 8",
                    step * 9.0,
                    step * 18.0,
                    190.0 + step * 6.0,
                    sample::CYAN.mix(sample::PINK, step / 24.0),
                );
            }
        });
        shows(&mut platform, &more_glyphs_than_the_atlas_holds, FULL, 0.0001);
        resize(&mut platform, (700, 777));
        shows(&mut platform, &sample::everything(), (700, 777), 0.005);
        assert!(platform.uses_gpu(), "{:?}", platform.take_notices());
    });
}

#[test]
fn the_gpu_turns_adds_and_enlarges_as_the_processor_does() {
    alone(&[], || {
        let (mut platform, mut picture) = (open(Gpu), sample::effects());
        shows(&mut platform, &picture, FULL, 0.005);
        picture.inset([400, 230]);
        shows(&mut platform, &picture, FULL, 0.0);
        assert!(platform.uses_gpu(), "{:?}", platform.take_notices());
    });
}

#[test]
fn a_gpu_that_fails_leaves_a_notice_and_the_processor_draws() {
    alone(
        &[
            ("SDL_OPENGL_LIBRARY", "no-such-library"),
            ("SDL_VIDEO_GL_DRIVER", "no-such-library"),
            ("SDL_VIDEO_EGL_DRIVER", "no-such-library"),
        ],
        || {
            let mut platform = open(Gpu);
            assert!(!platform.uses_gpu() && platform.take_notices()[0].contains("graphics card"));
            shows(&mut platform, &sample::everything(), FULL, 0.0);
        },
    );
}

#[test]
fn a_gpu_that_fails_in_play_hands_over_to_the_processor() {
    // SDL's own software renderer starts, but cannot blend a sprite as we ask. SDL 3's can.
    if desk::is_sdl2_compat() {
        return;
    }
    alone(&[("SDL_RENDER_DRIVER", "software")], || {
        let mut platform = open(Gpu);
        assert!(platform.uses_gpu());
        assert!(platform.present(&sample::everything(), &sample::load).unwrap());
        assert!(!platform.uses_gpu() && platform.take_notices()[0].contains("graphics card"));
        to_window("windowmove %1 0 0");
        shows(&mut platform, &sample::everything(), FULL, 0.0);
    });
}

#[test]
fn a_picture_is_drawn_again_only_once_the_window_has_been_covered() {
    alone(&[], || {
        let (mut platform, picture) =
            (open(Software), sample::picture(|canvas| _ = canvas.clear(sample::PINK)));
        shows(&mut platform, &picture, FULL, 0.0);
        assert!(!platform.present(&picture, &sample::load).unwrap());
        to_window("windowmove %1 -600 0 windowmove %1 0 0");
        until(&mut platform, |event| *event == Event::Redraw);
        assert!(platform.present(&picture, &sample::load).unwrap());
        shows(&mut platform, &picture, FULL, 0.0);
    });
}

#[test]
fn a_minimised_window_draws_nothing_until_it_is_restored() {
    alone(&[], || {
        let (mut platform, picture) = (open(Software), sample::everything());
        to_window("windowunmap %1");
        until(&mut platform, |event| *event == Event::Minimized);
        assert!(!platform.present(&picture, &sample::load).unwrap());
        to_window("windowmap %1");
        until(&mut platform, |event| *event == Event::Restored);
        shows(&mut platform, &picture, FULL, 0.0);
    });
}

#[test]
fn no_display_is_an_error_that_says_so() {
    alone(&[("DISPLAY", "")], || {
        assert!(matches!(Platform::open(Auto, false, None), Err(PlatformError::NoDisplay)))
    });
}

#[test]
fn the_dummy_driver_is_allowed_when_asked_for() {
    alone(&[("SDL_VIDEODRIVER", "dummy")], || {
        let mut platform = Platform::open(Software, false, None).unwrap();
        assert!(platform.present(&sample::everything(), &sample::load).unwrap());
        assert_eq!(after_pads(&mut platform, "attach; press south"), "added0 +south0");
    });
}

#[test]
fn a_held_letter_is_one_press_and_types_only_while_text_input_is_on() {
    alone(&[], || {
        let mut platform = open(Software);
        assert_eq!(after_xdotool(&mut platform, "keydown a sleep 0.9 keyup a"), "+A -A");
        platform.set_text_input(true);
        assert!(after_xdotool(&mut platform, "key b").starts_with("+B 'b'"));
        platform.set_text_input(false);
        assert_eq!(after_xdotool(&mut platform, "key c"), "+C -C");
    });
}

#[test]
fn keys_go_by_position_and_show_the_layouts_own_names() {
    alone(&[], || {
        // X's own codes for the keys, which no layout changes.
        for (layout, code, key, label) in
            [("fr", 25, "W", "Z"), ("de", 29, "Y", "Z"), ("ru", 38, "A", "Ф"), ("no", 47, ";", "Ø")]
        {
            run(&format!("setxkbmap {layout}"));
            let mut platform = open(Software);
            assert_eq!(after_xdotool(&mut platform, &format!("key {code}")), format!("+{key} -{key}"));
            assert_eq!([key, "Left Shift"].map(super::key_label), [label, "Left Shift"]);
        }
    });
}

#[test]
fn the_pointer_is_given_in_canvas_units() {
    alone(&[], || {
        let mut platform = open(Software);
        resize(&mut platform, (640, 560));
        shows(&mut platform, &sample::everything(), (640, 560), 0.0);
        let clicks = after_xdotool(&mut platform, "mousemove 50 130 click 1 click 5");
        assert_eq!(clicks, "+Left@100,60 -Left@100,60 wheel-1");
    });
}

#[test]
fn losing_the_focus_releases_everything_first() {
    alone(&[], || {
        let mut platform = open(Software);
        assert_eq!(after_pads(&mut platform, "attach; press dpad-left"), "added0 +dpad-left0");
        assert_eq!(after_xdotool(&mut platform, "mousemove 5 5 mousedown 1 keydown Left"), "+Left@5,5 +Left");
        run("xdotool windowfocus $(xdotool search --maxdepth 0 --name '')");
        assert_eq!(
            words(&until(&mut platform, |event| *event == Event::FocusLost)),
            "-Left -Left@5,5 -dpad-left0"
        );
    });
}

#[test]
fn every_button_of_a_pad_arrives_however_short_the_press() {
    alone(&[], || {
        let mut platform = open(Software);
        assert_eq!(after_pads(&mut platform, "attach; attach"), "added0 added1");
        for button in Button::ALL {
            let heard = after_pads(&mut platform, &format!("press {button} 2; release {button} 2"));
            assert_eq!(heard, format!("+{button}1 -{button}1"));
        }
        assert_eq!(after_pads(&mut platform, "press nothing; press south 3; axis left-x far"), "");
    });
}

#[test]
fn a_pad_unplugged_with_left_down_lets_go_and_works_when_plugged_in_again() {
    alone(&[], || {
        let heard = after_pads(&mut open(Software), "attach; axis left-x -1; detach; attach; press south");
        assert_eq!(heard, "added0 +dpad-left0 -dpad-left0 removed0 added1 +south1");
    });
}

#[test]
fn a_stick_heeds_the_dead_zone() {
    alone(&[], || {
        let mut platform = open(Software);
        assert_eq!(after_pads(&mut platform, "attach; axis left-y 0.2"), "added0");
        let wobble = "axis left-y 0.42; axis left-y 0.37; axis left-y 0.45; axis left-y 0.2";
        assert_eq!(after_pads(&mut platform, wobble), "+dpad-down0 -dpad-down0");
        platform.set_dead_zone(0.6);
        assert_eq!(after_pads(&mut platform, wobble), "");
    });
}

#[test]
fn a_wait_sleeps_even_with_a_pad_plugged_in() {
    alone(&[], || {
        let naps = || {
            let status = fs::read_to_string("/proc/thread-self/status").unwrap();
            let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
            count.unwrap().trim().parse::<u32>().unwrap()
        };
        let mut platform = open(Software);
        after_pads(&mut platform, "attach");
        let (before, end) = (naps(), Instant::now() + Duration::from_secs(1));
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            platform.wait(Some(left));
        }
        assert!((1..100).contains(&(naps() - before)), "it woke {} times", naps() - before);
    });
}

#[test]
fn another_thread_can_end_a_wait_and_outlive_the_window() {
    alone(&[], || {
        let mut platform = open(Software);
        let waker = platform.waker();
        let thread = thread::spawn(move || {
            thread::sleep(Duration::from_millis(100));
            waker.wake();
            waker
        });
        let start = Instant::now();
        while !platform.wait(Some(Duration::from_secs(60))).is_empty() {}
        assert!(start.elapsed() < Duration::from_secs(60));
        drop(platform);
        thread.join().unwrap().wake();
    });
}

#[test]
fn pumping_hears_a_request_to_quit_and_keeps_the_events_for_the_next_wait() {
    alone(&[], || {
        let mut platform = open(Software);
        let (pump, start) = (platform.pump(), Instant::now());
        assert!(!pump.pump());
        run("xdotool key space && kill $PPID");
        while !pump.pump() {
            assert!(start.elapsed() < Duration::from_secs(60));
        }
        let events = platform.wait(Some(Duration::ZERO));
        assert!(words(&events) == "+Space -Space" && events.contains(&Event::Quit), "{events:?}");
    });
}
