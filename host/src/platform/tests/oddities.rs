//! Events, pads and displays that a plain test machine does not have.

use std::time::Duration;

use multicart_media::input::{Event, PadId, RawChange};
use sdl2::sys::SDL_EventType::*;

use super::{
    after_pads, after_xdotool,
    desk::{alone, is_sdl2_compat, open, pads, run, until},
};
use crate::platform::{RendererChoice::Software, queue};

#[test]
fn buttons_and_axes_that_are_newer_than_the_console_are_skipped() {
    alone(&[], || {
        let mut platform = open(Software);
        pads("attach");
        let pad = loop {
            let mut events = platform.wait(Some(Duration::from_secs(1))).into_iter();
            if let Some(Event::PadAdded { pad, .. }) =
                events.find(|event| matches!(event, Event::PadAdded { .. }))
            {
                break pad;
            }
        };
        // 21 is a Steam Deck's left trackpad, and 1 is East.
        for button in [21, 25, 255, 1] {
            assert!(queue::push_made_up(
                SDL_CONTROLLERBUTTONDOWN,
                &[&pad.0.to_ne_bytes()[..], &[button, 1]].concat()
            ));
        }
        assert!(queue::push_made_up(
            SDL_CONTROLLERAXISMOTION,
            &[&pad.0.to_ne_bytes()[..], &[6, 0, 0, 0, 99, 99]].concat()
        ));
        assert_eq!(after_pads(&mut platform, ""), format!("+east{}", pad.0));
    });
}

#[test]
fn text_that_is_being_composed_is_skipped_even_if_it_is_cut_inside_a_character() {
    alone(&[], || {
        let mut platform = open(Software);
        platform.set_text_input(true);
        // sdl2-compat crashes on text that a program has queued. The decoder's own test has these bytes too.
        let composed = [&[0; 4], &"あいうえおかきくけこさ".as_bytes()[..31]].concat();
        assert!(is_sdl2_compat() || queue::push_made_up(SDL_TEXTEDITING, &composed));
        assert!(after_xdotool(&mut platform, "key b").starts_with("+B 'b'"));
    });
}

#[test]
fn alt_and_enter_are_the_key_for_full_screen_and_not_enter() {
    alone(&[], || {
        let heard = after_xdotool(
            &mut open(Software),
            "keydown alt keydown Return keyup alt keyup Return key Return",
        );
        assert_eq!(heard, "+Left Alt +F11 -F11 -Left Alt +Return -Return");
    });
}

#[test]
fn an_unknown_pad_is_named_and_works_once_it_has_a_mapping() {
    alone(&[], || {
        let mut platform = open(Software);
        assert_eq!(after_pads(&mut platform, "attach unknown; raw button 7 1; raw button 7 0"), "");
        let notices = platform.take_notices();

        platform.set_raw_pads(true);
        pads("raw button 7 1\nraw button 7 0\nraw hat 0 4\nraw hat 0 0\ndrop end");
        let events = until(&mut platform, |event| matches!(event, Event::FileDropped(_)));
        let changes: Vec<(PadId, RawChange)> = events
            .into_iter()
            .filter_map(
                |event| if let Event::RawPad { pad, change } = event { Some((pad, change)) } else { None },
            )
            .collect();
        let (PadId(pad), RawChange::Found { name, guid, axes }) = &changes[0] else { panic!("{changes:?}") };
        assert!(
            notices.len() == 1 && notices[0].starts_with(name) && notices[0].contains("Options"),
            "{notices:?}"
        );
        assert_eq!((axes.len(), &changes[1].1), (6, &RawChange::Button { index: 7, pressed: true }));
        assert_eq!(changes[3].1, RawChange::Hat { index: 0, directions: 4 });

        platform.set_raw_pads(false);
        platform.add_mappings(vec![format!("{guid},Mine,a:b7,dpdown:h0.4,")]);
        let heard = after_pads(&mut platform, "raw button 7 1; raw button 7 0; raw hat 0 4");
        assert_eq!(heard, format!("added{pad} +south{pad} -south{pad} +dpad-down{pad}"));
        platform.add_mappings(vec![format!("{guid},Mine,b:b7,")]);
        assert_eq!(after_pads(&mut platform, "raw button 7 1"), format!("-dpad-down{pad} +east{pad}"));
    });
}

#[test]
fn the_time_between_frames_is_the_displays() {
    alone(&[], || {
        run(
            "xrandr --newmode fast 161.28 1400 1400 1400 1400 800 800 800 800 && xrandr --addmode screen fast",
        );
        run("xrandr --output screen --mode fast");
        assert_eq!(open(Software).refresh_interval(), Duration::from_secs(1) / 144);
    });
}
