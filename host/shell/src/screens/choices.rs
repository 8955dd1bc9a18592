//! What the player last chose for a game, as far as its manifest still allows it, and the words for it.

use multicart_engine::{
    cartridge::{Control, GameOption, Manifest, Mode, PlayerCount, Rank, title_from},
    play::{ChoiceError, Choices, Occupant, Plan},
};
use multicart_sdk::{OptionValue, Player};

use super::{
    Context,
    input::Sitter,
    widgets::{RowChange, Value},
};
use crate::{
    archive::table_of,
    scores::Table,
    settings::{GameSettings, ProfileId, Seated},
};

pub fn mode<'a>(manifest: &'a Manifest, settings: &GameSettings) -> &'a Mode {
    manifest.mode(settings.mode.as_deref()).unwrap_or(&manifest.modes[0])
}

/// Whether it is a mode for exactly two, whose second seat is the opponent's.
pub fn is_duel(count: PlayerCount) -> bool {
    count == PlayerCount::exactly(2)
}

/// The level of a CPU that fills a seat unasked.
pub fn usual_level(manifest: &Manifest) -> Option<&String> {
    manifest.bots.get(manifest.bots.len().saturating_sub(1) / 2)
}

/// Who sits in each seat of a mode. The first is a person.
pub fn seated(manifest: &Manifest, mode: &Mode, settings: &GameSettings) -> Vec<Seated> {
    let cpu_or_person = |level: Option<&String>| level.cloned().map_or(Seated::Person, Seated::Cpu);
    if is_duel(mode.players) {
        return vec![
            Seated::Person,
            cpu_or_person(settings.opponent.as_ref().filter(|it| manifest.bots.contains(it))),
        ];
    }
    let is_known = |seat: &&Seated| !matches!(seat, Seated::Cpu(level) if !manifest.bots.contains(level));
    let others = settings.seats.iter().skip(1).filter(is_known).cloned();
    let mut seats: Vec<_> = [Seated::Person].into_iter().chain(others).take(mode.players.most).collect();
    seats.resize(seats.len().max(mode.players.least), cpu_or_person(usual_level(manifest)));
    seats
}

/// The named player in each of these seats that is a person's.
pub fn profiles(seated: &[Seated], cx: &Context) -> Vec<Option<ProfileId>> {
    let mut people = cx.people(seated.iter().filter(|seat| **seat == Seated::Person).count()).into_iter();
    seated.iter().map(|seat| if *seat == Seated::Person { people.next() } else { None }).collect()
}

/// Whose settings hold an option's value for a player.
fn keeper(option: &GameOption, whose: ProfileId) -> ProfileId {
    if option.per_player { whose } else { ProfileId::FIRST }
}

pub fn value(option: &GameOption, whose: ProfileId, settings: &GameSettings) -> OptionValue {
    let chosen = settings.option(keeper(option, whose), &option.id);
    let chosen = chosen.filter(|value| option.allows(value)).or(option.menu_default.as_ref());
    chosen.cloned().unwrap_or_else(|| option.default_value())
}

/// A mode with the options that were chosen for it, for these people in its seats.
pub fn choices_in(
    manifest: &Manifest,
    mode: &Mode,
    settings: &GameSettings,
    seats: &[Option<ProfileId>],
) -> Choices {
    let own =
        Player::ALL.into_iter().zip(seats).filter_map(|(player, whose)| Some((Some(player), (*whose)?)));
    let options = manifest.options_in(&mode.id).flat_map(|option| {
        let owners: Vec<_> =
            if option.per_player { own.clone().collect() } else { vec![(None, ProfileId::FIRST)] };
        owners
            .into_iter()
            .map(|(player, whose)| (player, option.id.clone(), value(option, whose, settings).to_string()))
    });
    Choices { mode: Some(mode.id.clone()), options: options.collect(), ..Choices::default() }
}

/// All that the game's page shows as chosen.
pub fn chosen(manifest: &Manifest, cx: &Context) -> Choices {
    let settings = cx.settings.get().game(&manifest.id);
    let mode = mode(manifest, settings);
    let seated = seated(manifest, mode, settings);
    let bots = Player::ALL.into_iter().zip(&seated).filter_map(|(player, seat)| match seat {
        Seated::Cpu(level) => Some((player, Occupant::Bot(level.clone()))),
        Seated::Person => None,
    });
    let choices = choices_in(manifest, mode, settings, &profiles(&seated, cx));
    Choices { players: Some(seated.len()), seats: bots.collect(), ..choices }
}

/// What was asked for, with the players' own handling and other options wherever that is silent.
pub fn filled_in(manifest: &Manifest, asked: Choices, cx: &Context) -> Result<Choices, ChoiceError> {
    let plan = Plan::new(manifest, &asked, 0)?;
    let mut seats = vec![None; plan.seats.len()];
    for Sitter { player, profile, .. } in cx.sitters(&plan, false) {
        seats[player.index()] = Some(profile);
    }
    let own =
        choices_in(manifest, manifest.mode(Some(&plan.mode))?, cx.settings.get().game(&manifest.id), &seats);
    Ok(Choices { options: [own.options, asked.options].concat(), ..asked })
}

/// The table that such a game would rank in.
pub fn chosen_table(manifest: &Manifest, cx: &Context) -> Option<Table> {
    table_of(&Plan::new(manifest, &chosen(manifest, cx), 0).ok()?, manifest, Player::ONE)
}

/// The heading over the options that one of so many people has for themselves.
pub fn own_heading(whose: ProfileId, people: usize, cx: &Context) -> String {
    if people > 1 || cx.is_household() {
        format!("Just for {}", cx.settings.get().names.of(whose))
    } else {
        "Just for you".into()
    }
}

/// An option's value in words.
pub fn describe(option: &GameOption, value: &OptionValue) -> String {
    if let Some(label) = option.labels.get(&value.to_string()) {
        return label.clone();
    }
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
    let daily = table.daily().map(|date| date.strftime("Daily %-d %b %Y").to_string());
    daily.into_iter().chain(mode).chain(options).collect::<Vec<_>>().join(" · ")
}

/// The game, its mode, and whether it is practice.
pub fn subtitle(manifest: &Manifest, plan: &Plan) -> String {
    let mode = manifest.mode(Some(&plan.mode)).ok();
    let practice = mode.filter(|mode| mode.rank != Rank::None && !plan.ranked).map(|_| "Practice");
    let mode = mode.filter(|_| manifest.modes.len() > 1).map(|mode| mode.title.as_str());
    let daily = plan.daily.map(|_| "Daily challenge");
    [Some(manifest.title.as_str()), mode, daily, practice]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ")
}

/// Stores what the player did to an [`option_control`].
pub fn change_option(option: &GameOption, whose: ProfileId, change: RowChange, settings: &mut GameSettings) {
    let value = match (change, option.control()) {
        (RowChange::Switched(on), _) => on.into(),
        (RowChange::Slid(number), _) => number.into(),
        (RowChange::Chose(index), Control::Choice(choices)) => choices[index].as_str().into(),
        _ => return,
    };
    settings.set_option(keeper(option, whose), &option.id, value);
}

/// The switch, slider or choice that stands for an option.
pub fn option_control(option: &GameOption, whose: ProfileId, settings: &GameSettings) -> Value {
    let value = &value(option, whose, settings);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instant_soft_drop_is_shown_in_words() {
        let tetris = Manifest::parse(include_bytes!("../../../../cartridges/tetris/cartridge.toml")).unwrap();
        let option = tetris.options.iter().find(|option| option.id == "soft-drop").unwrap();
        assert_eq!([20, 1200].map(|speed| describe(option, &OptionValue::Number(speed))), ["20×", "Instant"]);
    }
}
