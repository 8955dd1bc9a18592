//! Carrying out what the screens want to be heard.

use multicart_media::audio::Audio;

use super::{Console, HardwareRequest};

impl Console {
    /// Takes the requests, and plays the music and the sounds. It gives back the rest that the settings allow.
    pub fn play_sounds(&mut self, audio: &mut Audio) -> Vec<HardwareRequest> {
        let (requests, cx) = (self.take_requests(), &mut self.cx);
        let (sound, may_rumble) = (cx.settings.get().sound, cx.settings.get().pad.rumble);
        let load = |name: &str| cx.assets.load(name);
        audio.set_volumes(sound.music_level(), sound.effects_level());
        audio.set_paused(cx.music.paused);
        audio.set_music_speed(cx.music.speed.unwrap_or(1.0));
        let mut problems = audio.set_loops(&cx.music.loops, &load);
        problems.extend(audio.set_music(cx.music.name.as_deref(), cx.music.intro, &load));
        let mut rest = Vec::new();
        for request in requests {
            match request {
                HardwareRequest::Cue(cue) => audio.cue(cue),
                HardwareRequest::Sound(effect) => problems.extend(audio.play(&effect, &load)),
                HardwareRequest::StopChannels => audio.stop_channels(),
                HardwareRequest::Rumble { .. } if !may_rumble => {}
                other => rest.push(other),
            }
        }
        problems.into_iter().for_each(|problem| cx.warn(problem));
        rest
    }
}
