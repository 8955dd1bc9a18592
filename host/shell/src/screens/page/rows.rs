//! The rows of a game's page, from its manifest and the player's choices.

use multicart_engine::{
    cartridge::{Manifest, Rank, title_from},
    play::{Occupant, Waiting},
};
use multicart_sdk::Player;

use crate::screens::{
    Context,
    choices::{self, option_control},
    widgets::{MenuRow, Value},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// One of the waiting games.
    Continue(usize),
    Play,
    Mode,
    Opponent,
    Host,
    Join,
    /// One of the manifest's options.
    Option(usize, Player),
    Scores,
    Help,
    Controls,
    Watch,
    Restore,
}

/// `replaces_original` is whether the game has taken the place of a bundled one.
pub fn rows(
    manifest: &Manifest,
    waiting: &[Waiting],
    replaces_original: bool,
    cx: &Context,
) -> Vec<MenuRow<Item>> {
    let settings = cx.settings.get().game(&manifest.id);
    let (mode, opponent) = (choices::mode(manifest, settings), choices::opponent(manifest, settings));
    let resume = |(index, waiting)| {
        MenuRow::new(Item::Continue(index), "Continue", Value::Play(summary(manifest, waiting, cx)))
            .note(particulars(manifest, waiting))
    };
    let mut rows: Vec<_> = waiting.iter().enumerate().map(resume).collect();
    let play = if waiting.is_empty() { "Play" } else { "New game" };
    rows.push(MenuRow::new(Item::Play, play, Value::Play(String::new())).note(&mode.description));
    if manifest.modes.len() > 1 {
        let index = manifest.modes.iter().position(|other| other == mode).unwrap_or(0);
        let names = manifest.modes.iter().map(|mode| mode.title.clone()).collect();
        rows.push(MenuRow::new(Item::Mode, "Mode", Value::Choice { index, names }).note(&mode.description));
    }
    if mode.players == 2 && !manifest.bots.is_empty() {
        let index =
            manifest.bots.iter().position(|level| Some(level) == opponent).map_or(0, |level| level + 1);
        let levels = manifest.bots.iter().map(|level| format!("{} CPU", title_from(level)));
        let names = ["A person".to_owned()].into_iter().chain(levels).collect();
        let note =
            if opponent.is_some() { "You are player 1." } else { "Share the keyboard, or take a pad each." };
        rows.push(MenuRow::new(Item::Opponent, "Opponent", Value::Choice { index, names }).note(note));
    }
    if mode.players == 2 && cx.has_network {
        rows.push(
            MenuRow::link(Item::Host, "Host").note("Play someone on another machine. You give them a code."),
        );
        rows.push(MenuRow::link(Item::Join, "Join").note("Play someone who is hosting on another machine."));
    }
    let two_people = mode.players == 2 && opponent.is_none();
    let option_rows = |player: Player, each: bool| {
        let options = manifest.options.iter().enumerate().filter(move |(_, option)| {
            manifest.options_in(&mode.id).any(|applies| applies.id == option.id)
                && each == (two_people && option.per_player)
        });
        options.map(move |(index, option)| {
            let value = option_control(option, player, settings);
            MenuRow::new(Item::Option(index, player), &option.title, value).note(&option.description)
        })
    };
    rows.extend(option_rows(Player::ONE, false));
    if mode.rank != Rank::None {
        rows.push(MenuRow::link(Item::Scores, "Top ten").note("Choose a score to watch its replay."));
    }
    rows.push(MenuRow::link(Item::Help, "How to play"));
    rows.push(MenuRow::link(Item::Controls, "Controls"));
    if !manifest.bots.is_empty() {
        rows.push(MenuRow::button(Item::Watch, "Watch the CPU play"));
    }
    if replaces_original {
        let note = "This cartridge has taken the place of a game that came with the console.";
        rows.push(MenuRow::button(Item::Restore, "Bring back the original").note(note));
    }
    for player in Player::BOTH.into_iter().filter(|player| option_rows(*player, true).next().is_some()) {
        rows.push(MenuRow::new(Item::Help, cx.settings.get().names.of(player), Value::Heading));
        rows.extend(option_rows(player, true));
    }
    rows
}

/// A waiting game in a few words, such as "Marathon, today 14:05".
pub fn summary(manifest: &Manifest, waiting: &Waiting, cx: &Context) -> String {
    let mode = waiting.plan.as_ref().and_then(|plan| {
        let mode = manifest.mode(Some(&plan.mode)).ok()?;
        let name = if manifest.modes.len() > 1 { &mode.title } else { &manifest.title };
        Some(if plan.ranked || mode.rank == Rank::None { name.clone() } else { format!("{name} practice") })
    });
    let played = waiting.played.map(|played| {
        let now = cx.system.now();
        let played = played.to_zoned(now.time_zone().clone());
        played.strftime(if played.date() == now.date() { "today %H:%M" } else { "%-d %b" }).to_string()
    });
    mode.into_iter().chain(played).collect::<Vec<_>>().join(", ")
}

/// What tells one waiting game of a mode from another: its ranked options and its bots.
fn particulars(manifest: &Manifest, waiting: &Waiting) -> String {
    let facts = waiting.plan.iter().flat_map(|plan| {
        let options = manifest.options_in(&plan.mode).filter(|option| option.ranked).filter_map(|option| {
            let value = plan.options.first()?.get(&option.id)?;
            Some(format!("{} {}. ", option.title, choices::describe(option, value)))
        });
        options.chain(plan.seats.iter().filter_map(|seat| match seat {
            Occupant::Bot(level) => Some(format!("{} CPU plays. ", title_from(level))),
            _ => None,
        }))
    });
    facts.collect::<String>() + "It stands just where you left it."
}
