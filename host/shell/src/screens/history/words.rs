//! How a finished game is put in words. Its cartridge may no longer be installed.

use std::sync::Arc;

use multicart_engine::cartridge::{Manifest, title_from};
use multicart_sdk::Outcome;

use crate::{
    history::PastGame,
    scores::{Order, Table},
    screens::{Context, choices::describe_table, widgets::format_score},
};

pub fn manifest_of<'a>(id: &str, cx: &'a Context) -> Option<&'a Arc<Manifest>> {
    cx.catalog().find(id)?.playable()
}

pub fn title(id: &str, cx: &Context) -> String {
    manifest_of(id, cx).map_or_else(|| title_from(id), |manifest| manifest.title.clone())
}

/// Such as "Tetris · Sprint · Daily".
pub fn what(game: &PastGame, cx: &Context) -> String {
    let mode = match manifest_of(&game.id, cx).map(|it| (it.modes.len(), it.mode(Some(&game.facts.mode)))) {
        Some((1, Ok(_))) => String::new(),
        Some((_, Ok(mode))) => mode.title.clone(),
        _ => title_from(&game.facts.mode),
    };
    joined([title(&game.id, cx), mode, game.facts.daily.map(|_| "Daily".into()).unwrap_or_default()])
}

/// Such as "Today 14:05 · Kim and Sam".
pub fn when_and_who(game: &PastGame, cx: &Context) -> String {
    let time = game.facts.time.map(|time| time.strftime(" %H:%M").to_string()).unwrap_or_default();
    let between = if game.facts.players.len() == 2 { " and " } else { ", " };
    joined([day(game, cx) + &time, game.facts.players.join(between)])
}

pub fn day(game: &PastGame, cx: &Context) -> String {
    let today = cx.system.now().date();
    match game.facts.date {
        None => "No date".into(),
        Some(date) if date == today => "Today".into(),
        Some(date) if date.year() == today.year() => date.strftime("%-d %b").to_string(),
        Some(date) => date.strftime("%-d %b %Y").to_string(),
    }
}

/// Its score, or who won.
pub fn result(game: &PastGame) -> String {
    let facts = &game.facts;
    match (facts.outcome, facts.scores.as_slice()) {
        (Some(Outcome::Winner(player)), [_, _, ..]) => {
            format!("{} won", facts.players.get(player.index()).map_or("", String::as_str))
        }
        (Some(Outcome::Draw), _) => "A draw".into(),
        (Some(Outcome::Failed | Outcome::Playing), _) if game.order() == Order::Time => "Not finished".into(),
        (_, scores) => {
            Vec::from_iter(scores.iter().map(|score| format_score(*score, game.order()))).join(" – ")
        }
    }
}

/// Options that have their defaults are left out, so that what tells two tables apart has room.
pub fn table(id: &str, table: &Table, cx: &Context) -> String {
    let briefly = |manifest: &Arc<Manifest>| {
        let mut table = table.clone();
        table.options.retain(|id, value| {
            !manifest.options.iter().any(|it| it.id == *id && it.default_value() == *value)
        });
        describe_table(manifest, &table)
    };
    let described = manifest_of(id, cx).map(briefly).unwrap_or_else(|| {
        let options =
            table.options.iter().map(|(id, value)| format!("{} {value}", id.trim_start_matches('@')));
        joined([title_from(&table.mode)].into_iter().chain(options))
    });
    if described.is_empty() { "Scores".into() } else { described }
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
}
