//! Choosing which top ten the Options tab shows.

use std::sync::Arc;

use multicart_engine::{
    cartridge::{GameOption, Manifest, Mode, Rank},
    play::Plan,
};
use multicart_sdk::Player;

use super::sections::SectionItem;
use crate::{
    archive::table_of,
    scores::Table,
    screens::{
        Context,
        choices::{change_option, choices_in, option_control},
        widgets::{MenuRow, RowChange, Value},
    },
    settings::{GameSettings, ProfileId},
};

/// A row that narrows down the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    Game,
    Mode,
    /// By its place among the mode's ranked options.
    Option(usize),
}

/// Browsing changes a copy of the game's choices, so that the next game starts as the player left it.
#[derive(Default)]
pub struct Picker {
    picked: Option<(String, GameSettings)>,
}

/// The picker's choice, looked up in the current catalog.
struct Standing<'a> {
    games: Vec<&'a Arc<Manifest>>,
    game: usize,
    modes: Vec<&'a Mode>,
    mode: usize,
    options: Vec<&'a GameOption>,
    choices: &'a GameSettings,
}

fn ranked_modes(manifest: &Manifest) -> impl Iterator<Item = &Mode> {
    manifest.modes.iter().filter(|mode| mode.rank != Rank::None)
}

impl Picker {
    fn standing<'a>(&'a self, cx: &'a Context) -> Option<Standing<'a>> {
        let playable = cx.catalog().entries().iter().filter_map(|entry| entry.playable());
        let games: Vec<_> = playable.filter(|game| ranked_modes(game).next().is_some()).collect();
        let picked = self
            .picked
            .as_ref()
            .and_then(|(id, choices)| Some((games.iter().position(|game| game.id == *id)?, choices)));
        let (game, choices) = picked.or_else(|| Some((0, cx.settings.get().game(&games.first()?.id))))?;
        let modes: Vec<_> = ranked_modes(games[game]).collect();
        let mode = modes.iter().position(|mode| Some(&mode.id) == choices.mode.as_ref()).unwrap_or(0);
        let options = games[game].options_in(&modes[mode].id).filter(|option| option.ranked).collect();
        Some(Standing { games, game, modes, mode, options, choices })
    }

    /// `None` if no game keeps scores.
    pub fn table(&self, cx: &Context) -> Option<(Arc<Manifest>, Table)> {
        let Standing { games, game, modes, mode, choices, .. } = self.standing(cx)?;
        let plan = Plan::new(
            games[game],
            &choices_in(games[game], modes[mode], choices, &[Some(ProfileId::FIRST)]),
            0,
        )
        .ok()?;
        Some((games[game].clone(), table_of(&plan, games[game], Player::ONE)?))
    }

    pub fn rows(&self, cx: &Context) -> Vec<MenuRow<SectionItem>> {
        let Some(Standing { games, game, modes, mode, options, choices }) = self.standing(cx) else {
            return Vec::new();
        };
        let names = games.iter().map(|game| game.title.clone()).collect();
        let mut rows =
            vec![MenuRow::new(SectionItem::Table(Pick::Game), "Game", Value::Choice { index: game, names })];
        if modes.len() > 1 {
            let names = modes.iter().map(|mode| mode.title.clone()).collect();
            rows.push(MenuRow::new(
                SectionItem::Table(Pick::Mode),
                "Mode",
                Value::Choice { index: mode, names },
            ));
        }
        rows.extend(options.into_iter().enumerate().map(|(index, option)| {
            MenuRow::new(
                SectionItem::Table(Pick::Option(index)),
                &option.title,
                option_control(option, ProfileId::FIRST, choices),
            )
        }));
        rows
    }

    pub fn change(&mut self, pick: Pick, change: RowChange, cx: &Context) {
        let Some(Standing { games, game, modes, options, choices, .. }) = self.standing(cx) else { return };
        let (mut id, mut choices) = (games[game].id.clone(), choices.clone());
        match (pick, change) {
            (Pick::Game, RowChange::Chose(game)) => {
                id.clone_from(&games[game].id);
                choices = cx.settings.get().game(&id).clone();
            }
            (Pick::Mode, RowChange::Chose(mode)) => choices.mode = Some(modes[mode].id.clone()),
            (Pick::Option(index), _) => change_option(options[index], ProfileId::FIRST, change, &mut choices),
            _ => {}
        }
        self.picked = Some((id, choices));
    }
}
