//! A game that uses what a 1.0 console lacks must say so, since that console would play it wrongly and say nothing.

use multicart_engine::cartridge::Manifest;
use multicart_media::audio::is_new_sound;
use multicart_sdk::{
    Status,
    console::{Command, Effect, Picture},
};

pub fn manifest_problem(manifest: &Manifest) -> Option<String> {
    let has_range = manifest.modes.iter().any(|mode| mode.players.least != mode.players.most);
    let uses = [
        (manifest.resolution.is_some(), "a resolution"),
        (!manifest.axes.is_empty(), "an axis"),
        (has_range, "a range of players"),
        (manifest.modes.iter().any(|mode| mode.players.most > 2), "more than two players"),
        (manifest.module.is_some() && manifest.library.is_none(), "a module with no library"),
    ];
    problem(manifest, &uses)
}

/// For what a game has just given the console.
pub fn play_problem(
    manifest: &Manifest,
    status: &Status,
    picture: &Picture,
    effects: &[Effect],
) -> Option<String> {
    let uses = [
        (status.new_call.is_some(), status.new_call.as_deref().unwrap_or_default()),
        (status.progress_changes > 0, "progress"),
        (status.has_new_sound(), "a looping sound, or music with a speed or an intro"),
        (effects.iter().any(Effect::is_new), "a sound channel or a new style of tone"),
        (picture.commands.iter().any(Command::is_new), "a new kind of drawing"),
        (status.typing, "typing"),
        (status.turn.is_some(), "turns"),
        (!status.places.is_empty(), "places"),
    ];
    problem(manifest, &uses)
}

/// Takes what `check_sound` takes.
pub fn sound_problem(manifest: &Manifest, name: &str, bytes: &[u8]) -> Option<String> {
    problem(manifest, &[(is_new_sound(name, bytes), "a tune with a `loop`")])
}

fn problem(manifest: &Manifest, uses: &[(bool, &str)]) -> Option<String> {
    let (_, what) = uses.iter().find(|(is_used, _)| *is_used).filter(|_| !manifest.needs_console([1, 1]))?;
    Some(format!("it uses {what}, which a 1.0 console does not have: add console = \"1.1\" to the manifest"))
}
