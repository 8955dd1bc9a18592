//! What can be told from a cartridge's files, and whether those that a game asks for are there.

use std::collections::HashSet;

use multicart_engine::{
    cartridge::{Bundle, MANIFEST},
    text::decode,
};
use multicart_media::{
    audio::{SoundError, check_sound},
    input::is_key_name,
    render::{ImageError, check_image, small_cover},
};
use multicart_sdk::{
    Json,
    console::{Effect, Picture, Shape, is_sound_file},
};

use super::{Failure, Finding, Rule};

pub fn check(bundle: &Bundle, report: &mut dyn FnMut(Finding)) {
    let mut unknown = Vec::new();
    let written = toml::from_str::<toml::Value>(&decode(bundle.file(MANIFEST).unwrap_or_default()));
    if let (Ok(written), Ok(understood)) = (written, serde_json::to_value(&**bundle.manifest())) {
        find_unknown_keys(&written, &understood, "", &mut unknown);
    }
    for key in unknown {
        report(Finding::Note(format!("{MANIFEST} has the key {key}, which this console ignores")));
    }
    for twins in bundle.names().twins() {
        let names = twins.iter().map(String::as_str).collect::<Vec<_>>().join(" and ");
        report(Finding::Note(format!(
            "{names} differ only in case or accents, so Windows and macOS keep only one of them"
        )));
    }
    if let Some(name) = &bundle.manifest().cover
        && let Some(Err(error @ ImageError::TooLarge { .. })) = bundle.file(name).map(small_cover)
    {
        report(Finding::Note(format!("the cover {name} {error}, so the shelf shows one of its own")));
    }
    for (rule, problems) in
        [(Rule::Manifest, manifest_problems(bundle)), (Rule::Assets, asset_problems(bundle))]
    {
        if problems.is_empty() {
            report(Finding::Passed(rule.to_string()));
        }
        problems
            .into_iter()
            .for_each(|reason| report(Finding::Failed(Failure { rule, reason, reproduction: None })));
    }
}

fn find_unknown_keys(written: &toml::Value, understood: &Json, prefix: &str, unknown: &mut Vec<String>) {
    for (key, value) in written.as_table().into_iter().flatten() {
        let Some(understood) = understood.get(key) else {
            unknown.push(format!("{prefix}{key}"));
            continue;
        };
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            find_unknown_keys(item, &understood[index], &format!("{key}."), unknown);
        }
    }
}

/// Faults in the manifest that do not stop the game from playing.
fn manifest_problems(bundle: &Bundle) -> Vec<String> {
    let manifest = bundle.manifest();
    let mut problems = Vec::new();
    for action in &manifest.actions {
        for key in action.keys.iter().chain(action.seat_keys.iter().flatten()).filter(|key| !is_key_name(key))
        {
            let names = "use SDL's names, such as \"A\", \"Space\", \"Return\" and \"Left Shift\"";
            problems
                .push(format!("action {} has the key {key:?}, which no keyboard has: {names}", action.id));
        }
    }
    problems.extend(manifest.cover.iter().filter_map(|cover| image_problem(bundle, cover)));
    problems
}

fn asset_problems(bundle: &Bundle) -> Vec<String> {
    let problem = |(name, _): (&str, _)| match name {
        _ if is_sound_file(name) => sound_problem(bundle, name),
        _ if [".png", ".jpg", ".jpeg"].iter().any(|end| name.to_lowercase().ends_with(end)) => {
            image_problem(bundle, name)
        }
        _ => None,
    };
    bundle.files().filter_map(problem).collect()
}

fn missing(name: &str) -> String {
    format!("{name} is not among the cartridge's files")
}

fn image_problem(bundle: &Bundle, name: &str) -> Option<String> {
    let Some(bytes) = bundle.file(name) else { return Some(missing(name)) };
    check_image(bytes).err().map(|reason| format!("{name} {reason}"))
}

fn sound_problem(bundle: &Bundle, name: &str) -> Option<String> {
    if !is_sound_file(name) {
        return check_sound(name, name.as_bytes()).err().map(|error| match error {
            SoundError::Unsupported(_) => format!("{name}: {error}"),
            _ => format!("the notes {name:?}: {error}"),
        });
    }
    let Some(bytes) = bundle.file(name) else { return Some(missing(name)) };
    check_sound(name, bytes).err().map(|error| format!("{name}: {error}"))
}

/// The sprites and sounds that a game has asked for. Each is looked at once.
#[derive(Default)]
pub struct Asked(HashSet<String>);

impl Asked {
    pub fn problem(
        &mut self,
        bundle: &Bundle,
        picture: &Picture,
        effects: &[Effect],
        music: Option<&str>,
    ) -> Option<String> {
        let sprites = picture.commands.iter().filter_map(|command| match &command.shape {
            Shape::Sprite(sprite) => Some(sprite.file.as_str()),
            _ => None,
        });
        let sounds = effects.iter().filter_map(|effect| match effect {
            Effect::Sound(sound) => Some(sound.name.as_str()),
            _ => None,
        });
        let prefix = bundle.qualify("");
        let mut if_new = |name: &str, problem: fn(&Bundle, &str) -> Option<String>| {
            let is_new = !self.0.contains(name) && self.0.insert(name.to_owned());
            is_new.then(|| problem(bundle, name.strip_prefix(&prefix).unwrap_or(name))).flatten()
        };
        let bad_sprite = { sprites }.find_map(|name| if_new(name, image_problem));
        bad_sprite.or_else(|| sounds.chain(music).find_map(|name| if_new(name, sound_problem)))
    }
}
