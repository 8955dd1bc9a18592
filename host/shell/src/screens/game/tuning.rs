//! The part of the pause menu that changes settings: the volumes, and each person's handling.

use multicart_engine::cartridge::Manifest;

use super::Launch;
use crate::{
    screens::{
        Context,
        choices::{self, change_option, option_control},
        input::Sitter,
        widgets::{MenuRow, RowChange, Value},
    },
    settings::VOLUMES,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tuning {
    Music,
    Effects,
    /// One of the manifest's options.
    Handling(usize, Sitter),
}

/// The options that each player has for themselves in a mode, with their places in the manifest.
pub fn handling(manifest: &Manifest, mode: &str) -> Vec<usize> {
    let own = manifest.options_in(mode).filter(|option| option.per_player);
    own.filter_map(|option| manifest.options.iter().position(|other| other.id == option.id)).collect()
}

pub fn rows(manifest: &Manifest, mode: &str, sitters: &[Sitter], cx: &Context) -> Vec<MenuRow<Tuning>> {
    let (settings, handling) = (cx.settings.get(), handling(manifest, mode));
    let volume = |key, label, is_on: bool, volume: u8| {
        let (low, high) = ((*VOLUMES.start()).into(), (*VOLUMES.end()).into());
        let (value, text) = if is_on { (volume.into(), format!("{volume}%")) } else { (0, "Off".into()) };
        MenuRow::new(key, label, Value::Slider { value, low, high, step: 5, text })
            .note("It changes at once.")
    };
    let mut rows = vec![
        volume(Tuning::Music, "Music", settings.sound.music, settings.sound.music_volume),
        volume(Tuning::Effects, "Game sounds", settings.sound.effects, settings.sound.effects_volume),
    ];
    let note = format!(
        "This game keeps what it began with. A change counts from the next, which {} starts.",
        cx.again_label()
    );
    for sitter in sitters.iter().filter(|_| !handling.is_empty()) {
        rows.push(MenuRow::new(
            Tuning::Music,
            choices::own_heading(sitter.profile, sitters.len(), cx),
            Value::Heading,
        ));
        rows.extend(handling.iter().map(|&index| {
            let option = &manifest.options[index];
            let value = option_control(option, sitter.profile, settings.game(&manifest.id));
            MenuRow::new(Tuning::Handling(index, *sitter), &option.title, value).note(&note)
        }));
    }
    rows
}

/// It is not saved yet, since a slider may still be moving.
pub fn apply(tuning: Tuning, change: RowChange, manifest: &Manifest, again: &mut Launch, cx: &mut Context) {
    cx.settings.preview(|settings| match (tuning, change) {
        (Tuning::Music, RowChange::Slid(to)) => {
            (settings.sound.music, settings.sound.music_volume) = (true, to as u8)
        }
        (Tuning::Effects, RowChange::Slid(to)) => {
            (settings.sound.effects, settings.sound.effects_volume) = (true, to as u8)
        }
        (Tuning::Handling(index, sitter), _) => {
            let (option, game) = (&manifest.options[index], settings.game_mut(&manifest.id));
            change_option(option, sitter.profile, change, game);
            again.set_option(sitter.player, &option.id, &choices::value(option, sitter.profile, game));
        }
        _ => {}
    });
}
