use std::{
    thread,
    time::{Duration, Instant},
};

use super::desk::alone;
use crate::{audio::Cue, platform::Speaker};

#[test]
fn the_sound_device_runs_only_while_there_is_something_to_hear() {
    alone(&[], || {
        let (mut speaker, notice) = Speaker::open(&sdl2::init().unwrap());
        assert_eq!((speaker.update(), notice), (false, None));
        speaker.audio.cue(Cue::Move);
        assert!(speaker.update());
        let start = Instant::now();
        while speaker.update() {
            assert!(start.elapsed() < Duration::from_secs(60), "it never pauses");
            thread::sleep(Duration::from_millis(10));
        }
    });
}

#[test]
fn with_no_sound_device_there_is_a_notice_and_silence() {
    alone(&[("SDL_AUDIODRIVER", "none")], || {
        let (mut speaker, notice) = Speaker::open(&sdl2::init().unwrap());
        assert!(notice.unwrap().contains("in silence"));
        speaker.audio.cue(Cue::Move);
        assert!(!speaker.update());
    });
}
