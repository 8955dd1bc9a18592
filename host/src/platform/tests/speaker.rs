//! The sound device, which SDL's disk driver stands in for.

use std::{
    fs::{self, File},
    io::Read,
    thread,
    time::{Duration, Instant},
};

use multicart_media::audio::Cue;

use super::desk::{alone, open, run};
use crate::platform::{RendererChoice, Speaker};

/// The device is this file, in the test's own working directory.
const DISK: &[(&str, &str)] = &[("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "card/sound")];

#[track_caller]
fn until(mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn is_held() -> bool {
    let mut open =
        fs::read_dir("/proc/self/fd").unwrap().flatten().flat_map(|file| fs::read_link(file.path()));
    open.any(|path| path.ends_with("card/sound"))
}

fn has_sound() -> bool {
    fs::read("card/sound").is_ok_and(|samples| samples.iter().any(|&byte| byte != 0))
}

/// Makes a sound, and says whether any has reached the device.
fn is_heard(speaker: &mut Speaker) -> bool {
    speaker.audio().cue(Cue::Move);
    speaker.update();
    has_sound()
}

#[test]
fn the_sound_device_is_held_only_while_there_is_something_to_hear() {
    alone(DISK, || {
        run("mkdir card");
        let mut speaker = Speaker::new(&sdl2::init().unwrap());
        speaker.audio().set_volumes(0.5, 0.5);
        assert_eq!((speaker.update(), is_held(), speaker.take_notice()), (false, false, None));
        for _ in 0..2 {
            until(|| is_heard(&mut speaker));
            assert!(speaker.update() && is_held());
            until(|| !speaker.update());
            assert!(!is_held());
            run("rm card/sound");
        }
    });
}

#[test]
fn with_no_sound_device_there_is_a_notice_and_silence() {
    alone(&[("SDL_AUDIODRIVER", "none")], || {
        let mut speaker = Speaker::new(&sdl2::init().unwrap());
        assert!(speaker.take_notice().unwrap().contains("in silence"));
        speaker.audio().cue(Cue::Move);
        assert!(!speaker.update());
    });
}

#[test]
fn sound_starts_when_a_device_comes() {
    alone(DISK, || {
        let mut speaker = Speaker::new(&sdl2::init().unwrap());
        assert!(!is_heard(&mut speaker) && speaker.take_notice().is_some());
        run("mkdir card");
        until(|| is_heard(&mut speaker));
        assert_eq!(speaker.take_notice(), None);
    });
}

#[test]
fn sound_moves_to_another_device_when_its_own_goes() {
    alone(DISK, || {
        // A pipe whose reader has left fails as a device does when it is unplugged.
        run("mkdir card && mkfifo card/sound");
        let listener = thread::spawn(|| {
            let mut pipe = File::open("card/sound").unwrap();
            pipe.read_exact(&mut [0; 64]).unwrap();
            fs::remove_file("card/sound").unwrap();
        });
        let mut platform = open(RendererChoice::Software);
        until(|| {
            platform.audio().cue(Cue::Move);
            platform.wait(Some(Duration::ZERO));
            listener.is_finished() && has_sound()
        });
    });
}
