//! What can be told from a cartridge's files, and whether those that a game asks for are there.

use std::collections::HashSet;

use multicart_engine::{
    cartridge::{Bundle, MANIFEST},
    text::decode,
};
use multicart_media::{
    audio::{SoundError, check_sound},
    font::check_font,
    input::is_key_name,
    render::{ImageError, check_image, small_cover},
};
use multicart_sdk::{
    Json, Status,
    console::{Effect, FontFile, Picture, Shape, is_sound_file},
};

use super::{FailedCheck, Finding, Rule, novelty};

pub fn check(bundle: &Bundle, report: &mut dyn FnMut(Finding)) {
    let mut unknown = Vec::new();
    let written = toml::from_str::<toml::Value>(&decode(bundle.file(MANIFEST).unwrap_or_default()));
    if let (Ok(written), Ok(understood)) = (written, serde_json::to_value(&**bundle.manifest())) {
        find_unknown_keys(&written, &understood, "", &mut unknown);
    }
    for key in unknown {
        report(Finding::Note(format!("{MANIFEST} has the key {key}, which this console ignores")));
    }
    if let Some(reason) = &bundle.manifest().ignored {
        report(Finding::Note(format!("{reason}, so the keys that a 1.0 console lacks are ignored")));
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
            .for_each(|reason| report(Finding::Failed(FailedCheck { rule, reason, reproduction: None })));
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
    let actions = manifest.actions.iter().map(|it| ("action", &it.id, &it.keys, &it.seat_keys));
    let axes = manifest.axes.iter().map(|it| ("axis", &it.id, &it.keys, &it.seat_keys));
    for (kind, id, keys, seat_keys) in actions.chain(axes) {
        for key in keys.iter().chain(seat_keys.iter().flatten()).filter(|key| !is_key_name(key)) {
            let names = "use SDL's names, such as \"A\", \"Space\", \"Return\" and \"Left Shift\"";
            problems.push(format!("{kind} {id} has the key {key:?}, which no keyboard has: {names}"));
        }
    }
    problems.extend(novelty::manifest_problem(manifest));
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

fn font_problem(bundle: &Bundle, name: &str, font: &FontFile) -> Option<String> {
    let Some(bytes) = bundle.file(name) else { return Some(missing(name)) };
    check_font(font, bytes).err().map(|reason| format!("{name} {reason}"))
}

fn sound_problem(bundle: &Bundle, name: &str) -> Option<String> {
    if !is_sound_file(name) {
        let mistake = check_sound(name, name.as_bytes()).err().map(|error| match error {
            SoundError::Unsupported(_) => format!("{name}: {error}"),
            _ => format!("the notes {name:?}: {error}"),
        });
        return mistake.or_else(|| novelty::sound_problem(bundle.manifest(), name, name.as_bytes()));
    }
    let Some(bytes) = bundle.file(name) else { return Some(missing(name)) };
    let damage = check_sound(name, bytes).err().map(|error| format!("{name}: {error}"));
    damage.or_else(|| novelty::sound_problem(bundle.manifest(), name, bytes))
}

/// The images, fonts and sounds that a game has asked for. Each is looked at once.
#[derive(Default)]
pub struct Asked {
    files: HashSet<String>,
    fonts: HashSet<FontFile>,
}

impl Asked {
    pub fn problem(
        &mut self,
        bundle: &Bundle,
        picture: &Picture,
        effects: &[Effect],
        status: &Status,
    ) -> Option<String> {
        let images = picture.commands.iter().flat_map(|command| match &command.shape {
            Shape::Sprite(sprite) => std::slice::from_ref(sprite),
            Shape::Tiles(tiles) => &tiles.looks[..],
            _ => &[],
        });
        let sprites = images.map(|sprite| sprite.file.as_str());
        let sounds = effects.iter().filter_map(Effect::sound).map(|sound| sound.name.as_str());
        let prefix = bundle.qualify("");
        let bad_font = picture.commands.iter().find_map(|command| match &command.shape {
            Shape::Lettering(lettering) if self.fonts.insert(lettering.font.clone()) => {
                let file = lettering.font.file.as_str();
                font_problem(bundle, file.strip_prefix(&prefix).unwrap_or(file), &lettering.font)
            }
            _ => None,
        });
        let mut if_new = |name: &str, problem: fn(&Bundle, &str) -> Option<String>| {
            let is_new = !self.files.contains(name) && self.files.insert(name.to_owned());
            is_new.then(|| problem(bundle, name.strip_prefix(&prefix).unwrap_or(name))).flatten()
        };
        let bad_sprite = { sprites }.find_map(|name| if_new(name, image_problem));
        bad_font
            .or(bad_sprite)
            .or_else(|| sounds.chain(status.sounds()).find_map(|name| if_new(name, sound_problem)))
    }
}
