//! What the player last chose for a game, as far as its manifest still allows it.

use multicart_sdk::{OptionValue, Player};

use crate::{
    catalog::{GameOption, Manifest, Mode},
    play::{Choices, Plan, Seat},
    screens::Context,
    store::{scores::Table, settings::GameSettings},
};

pub fn mode<'a>(manifest: &'a Manifest, settings: &GameSettings) -> &'a Mode {
    manifest.mode(settings.mode.as_deref()).unwrap_or(&manifest.modes[0])
}

/// The level of the bot in the second seat, if there is such a seat and no person in it.
pub fn opponent<'a>(manifest: &Manifest, settings: &'a GameSettings) -> Option<&'a String> {
    settings
        .opponent
        .as_ref()
        .filter(|level| mode(manifest, settings).players == 2 && manifest.bots.contains(level))
}

pub fn value(option: &GameOption, player: Player, settings: &GameSettings) -> OptionValue {
    let chosen = settings.option(if option.per_player { player } else { Player::ONE }, &option.id);
    chosen.filter(|value| option.allows(value)).cloned().unwrap_or_else(|| option.default_value())
}

/// The player's options for a mode, with people in every seat.
pub fn choices_in(manifest: &Manifest, mode: &Mode, settings: &GameSettings) -> Choices {
    let options = manifest.options_in(&mode.id).flat_map(|option| {
        let players = Player::BOTH.into_iter().take(if option.per_player { mode.players } else { 1 });
        players.map(|player| {
            (
                Some(player).filter(|_| option.per_player),
                option.id.clone(),
                value(option, player, settings).to_string(),
            )
        })
    });
    Choices { mode: Some(mode.id.clone()), options: options.collect(), ..Choices::default() }
}

/// All that the game's page shows as chosen.
pub fn chosen(manifest: &Manifest, settings: &GameSettings) -> Choices {
    let seats = opponent(manifest, settings).map(|level| (Player::TWO, Seat::Bot(level.clone())));
    Choices { seats: seats.into_iter().collect(), ..choices_in(manifest, mode(manifest, settings), settings) }
}

/// The table that such a game would rank in.
pub fn chosen_table(manifest: &Manifest, cx: &Context) -> Option<Table> {
    Plan::new(manifest, &chosen(manifest, cx.settings.get().game(&manifest.id)))
        .ok()?
        .table(manifest, Player::ONE)
}

/// An option's value in words.
pub fn describe(option: &GameOption, value: &OptionValue) -> String {
    match value {
        OptionValue::Switch(on) => if *on { "On" } else { "Off" }.into(),
        OptionValue::Choice(choice) => crate::catalog::title_from(choice),
        number if option.unit.starts_with(char::is_alphabetic) => format!("{number} {}", option.unit),
        number => format!("{number}{}", option.unit),
    }
}

/// A table's mode and ranked options in words. A game with one table has no need of any.
pub fn describe_table(manifest: &Manifest, table: &Table) -> String {
    let mode = manifest
        .mode(Some(&table.mode))
        .ok()
        .filter(|_| manifest.modes.len() > 1)
        .map(|mode| mode.title.clone());
    let options = manifest.options_in(&table.mode).filter_map(|option| {
        Some(format!("{} {}", option.title, describe(option, table.options.get(&option.id)?)))
    });
    mode.into_iter().chain(options).collect::<Vec<_>>().join(" · ")
}
