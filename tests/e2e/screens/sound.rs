//! What goes on sounding follows the game through a pause, a resume, a rewind and a seek.

use multicart_shell::screens::{HardwareRequest, Music};

use super::{
    game::{FINISH, SCORE},
    sofa::{PROBE, Sofa},
};

/// The probe, in which a point starts a siren and speeds the music up.
fn with_the_siren_on_after_a_second() -> Sofa {
    let siren = "local probe = update
        function init() console.set_music('sine: c4') end
        function update(input)
          probe(input)
          if input.pressed('a') then console.set_loop('siren', 'sine: a5') console.set_music_speed(2) end
        end";
    let script = PROBE.replace("]=]", "pace = 'turns'\n[[mode]]\nid = 'play'\nrank = 'none'\n]=]") + siren;
    let mut sofa = Sofa::with(&[("cartridges/probe.lua", &script)]);
    sofa.choose("probe");
    sofa.tap("P");
    sofa.wait_for("ticks 0");
    sofa.run(1001);
    assert_eq!(sound(&sofa), CALM);
    sofa.tap(SCORE);
    sofa.run(200);
    assert_eq!(sound(&sofa), ALARM);
    sofa
}

const CALM: (Option<f32>, usize) = (None, 0);
const ALARM: (Option<f32>, usize) = (Some(2.0), 1);

/// The speed of the music, and how many sounds loop.
fn sound(sofa: &Sofa) -> (Option<f32>, usize) {
    (sofa.console.cx.music.speed, sofa.console.cx.music.loops.len())
}

fn has_stopped_channels(sofa: &mut Sofa) -> bool {
    std::mem::take(&mut sofa.requests).contains(&HardwareRequest::StopChannels)
}

#[test]
fn a_pause_holds_it_and_a_resumed_game_has_it_again() {
    let mut sofa = with_the_siren_on_after_a_second();
    sofa.tap("Escape");
    assert!(sofa.console.cx.music.paused && !has_stopped_channels(&mut sofa));
    sofa.restart();
    assert_eq!(sofa.console.cx.music, Music::default());
    sofa.choose("probe");
    sofa.tap("P");
    sofa.wait_until("the siren", |sofa| sound(sofa) == ALARM);
}

#[test]
fn a_rewind_takes_it_back() {
    let mut sofa = with_the_siren_on_after_a_second();
    sofa.key("Backspace", true);
    sofa.run(500);
    assert!(sofa.console.cx.music.paused && has_stopped_channels(&mut sofa));
    sofa.key("Backspace", false);
    sofa.run(50);
    assert_eq!((sound(&sofa), sofa.console.cx.music.paused), (CALM, false));
}

#[test]
fn loops_end_with_the_game_and_follow_a_seek_in_its_replay() {
    let mut sofa = with_the_siren_on_after_a_second();
    sofa.run(7000);
    sofa.tap(FINISH);
    sofa.run(50);
    assert!(sofa.console.cx.music.loops.is_empty());
    sofa.run(3000);
    assert!(has_stopped_channels(&mut sofa));
    sofa.click("Watch the replay");
    sofa.wait_for("Play on from here");
    sofa.run(100);
    assert!(!has_stopped_channels(&mut sofa));
    for (key, expected) in [("Right", ALARM), ("Left", CALM)] {
        sofa.tap(key);
        assert_eq!((sound(&sofa), has_stopped_channels(&mut sofa)), (expected, true));
    }
}
