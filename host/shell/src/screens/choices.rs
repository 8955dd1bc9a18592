//! What the player last chose for a game, as far as its manifest still allows it, and the words for it.

use multicart_engine::{
    cartridge::{Control, GameOption, Manifest, Mode, Rank, title_from},
    play::{Choices, Occupant, Plan},
};
use multicart_sdk::{OptionValue, Player};

use super::{
    Context,
    widgets::{RowChange, Value},
};
use crate::{archive::table_of, scores::Table, settings::GameSettings};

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
    let seats = opponent(manifest, settings).map(|level| (Player::TWO, Occupant::Bot(level.clone())));
    Choices { seats: seats.into_iter().collect(), ..choices_in(manifest, mode(manifest, settings), settings) }
}

/// The table that such a game would rank in.
pub fn chosen_table(manifest: &Manifest, cx: &Context) -> Option<Table> {
    let choices = chosen(manifest, cx.settings.get().game(&manifest.id));
    table_of(&Plan::new(manifest, &choices, 0).ok()?, manifest, Player::ONE)
}

/// An option's value in words.
pub fn describe(option: &GameOption, value: &OptionValue) -> String {
    match value {
        OptionValue::Switch(on) => if *on { "On" } else { "Off" }.into(),
        OptionValue::Choice(choice) => title_from(choice),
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

/// The game, its mode, and whether it is practice.
pub fn subtitle(manifest: &Manifest, plan: &Plan) -> String {
    let mode = manifest.mode(Some(&plan.mode)).ok();
    let practice = mode.filter(|mode| mode.rank != Rank::None && !plan.ranked).map(|_| "Practice");
    let mode = mode.filter(|_| manifest.modes.len() > 1).map(|mode| mode.title.as_str());
    [Some(manifest.title.as_str()), mode, practice].into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Stores what the player did to an [`option_control`].
pub fn change_option(option: &GameOption, player: Player, change: RowChange, settings: &mut GameSettings) {
    let value = match (change, option.control()) {
        (RowChange::Switched(on), _) => on.into(),
        (RowChange::Slid(number), _) => number.into(),
        (RowChange::Chose(index), Control::Choice(choices)) => choices[index].as_str().into(),
        _ => return,
    };
    settings.set_option(player, &option.id, value);
}

/// The switch, slider or choice that stands for an option.
pub fn option_control(option: &GameOption, player: Player, settings: &GameSettings) -> Value {
    let value = &value(option, player, settings);
    match (option.control(), value) {
        (Control::Range { low, high, step }, &OptionValue::Number(number)) => {
            Value::Slider { value: number, low, high, step, text: describe(option, value) }
        }
        (Control::Choice(names), OptionValue::Choice(choice)) => Value::Choice {
            index: names.iter().position(|name| name == choice).unwrap_or(0),
            names: names.iter().map(|name| title_from(name)).collect(),
        },
        _ => Value::Switch(*value == true.into()),
    }
}
