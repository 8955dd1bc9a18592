//! The rows of a game's page, from its manifest and the player's choices.

use multicart_engine::{
    cartridge::{Manifest, Mode, Rank, title_from},
    play::{Occupant, Waiting, daily},
};

use crate::screens::{
    Context,
    choices::{self, option_control},
    input::Sitter,
    widgets::{MenuRow, Value},
};
use crate::settings::{ProfileId, Seated, recorded_people};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PageItem {
    /// One of the waiting games.
    Continue(usize),
    Play,
    Mode,
    Player,
    Opponent,
    Seats,
    FirstTo,
    Host,
    Join,
    /// One of the manifest's options.
    Option(usize, ProfileId),
    Scores,
    Daily,
    History,
    Help,
    Controls,
    Watch,
    ResetProgress,
    Restore,
}

/// The wins that a match can go to.
pub const FIRST_TO: [Option<u8>; 7] = [None, Some(2), Some(3), Some(4), Some(5), Some(7), Some(10)];

/// What the page knows beyond the settings.
pub struct Facts<'a> {
    pub waiting: &'a [Waiting],
    /// For each of those, whether the player's progress has moved on without it.
    pub overtaken: &'a [bool],
    pub sitters: &'a [Sitter],
    pub own_best: Option<&'a str>,
    pub has_progress: bool,
    /// Whether the game has taken the place of a bundled one.
    pub replaces_original: bool,
}

pub fn rows(manifest: &Manifest, facts: &Facts, cx: &Context) -> Vec<MenuRow<PageItem>> {
    let (settings, waiting) = (cx.settings.get().game(&manifest.id), facts.waiting);
    let mode = choices::mode(manifest, settings);
    let resume = |(index, waiting)| {
        MenuRow::new(PageItem::Continue(index), "Continue", Value::Play(summary(manifest, waiting, cx)))
            .note(particulars(manifest, waiting, facts.overtaken[index]))
    };
    let mut rows: Vec<_> = waiting.iter().enumerate().map(resume).collect();
    let play = if waiting.is_empty() { "Play" } else { "New game" };
    rows.push(MenuRow::new(PageItem::Play, play, Value::Play(String::new())).note(&mode.description));
    if manifest.modes.len() > 1 {
        let index = manifest.modes.iter().position(|other| other == mode).unwrap_or(0);
        let names = manifest.modes.iter().map(|mode| mode.title.clone()).collect();
        rows.push(
            MenuRow::new(PageItem::Mode, "Mode", Value::Choice { index, names }).note(&mode.description),
        );
    }
    rows.extend(player_row(facts, cx));
    if mode.players.most > 1 {
        rows.extend(match_rows(manifest, mode, cx));
    }
    let option_rows = |whose: ProfileId, is_own: bool| {
        let options = manifest.options.iter().enumerate().filter(move |(_, option)| {
            manifest.options_in(&mode.id).any(|applies| applies.id == option.id)
                && option.per_player == is_own
        });
        options.map(move |(index, option)| {
            let value = option_control(option, whose, settings);
            MenuRow::new(PageItem::Option(index, whose), &option.title, value).note(&option.description)
        })
    };
    rows.extend(option_rows(ProfileId::FIRST, false));
    if mode.rank != Rank::None {
        rows.push(MenuRow::link(PageItem::Scores, "Top ten").note("Choose a score to watch its replay."));
    }
    if manifest.modes.iter().any(daily::is_offered_in) {
        rows.push(
            MenuRow::link(PageItem::Daily, "Daily challenge")
                .note("The same luck for everyone today, and a table of its own."),
        );
    }
    rows.push(
        MenuRow::link(PageItem::History, "History").note("Every finished game, with its replay and a graph."),
    );
    rows.push(MenuRow::link(PageItem::Help, "How to play"));
    rows.push(MenuRow::link(PageItem::Controls, "Controls"));
    if !manifest.bots.is_empty() {
        rows.push(MenuRow::button(PageItem::Watch, "Watch the CPU play"));
    }
    if facts.has_progress {
        let note = "Forgets all that the game has kept from one game to the next. It asks first.";
        rows.push(MenuRow::new(PageItem::ResetProgress, "Reset progress", Value::Danger).note(note));
    }
    if facts.replaces_original {
        let note = "This cartridge has taken the place of a game that came with the console.";
        rows.push(MenuRow::button(PageItem::Restore, "Bring back the original").note(note));
    }
    for sitter in facts.sitters.iter().filter(|sitter| option_rows(sitter.profile, true).next().is_some()) {
        rows.push(MenuRow::new(
            PageItem::Help,
            choices::own_heading(sitter.profile, facts.sitters.len(), cx),
            Value::Heading,
        ));
        rows.extend(option_rows(sitter.profile, true));
    }
    rows
}

/// Who plays, if that is one person of several that it could be.
fn player_row(facts: &Facts, cx: &Context) -> Option<MenuRow<PageItem>> {
    let ([alone], true) = (facts.sitters, cx.is_household()) else { return None };
    let (names, ids) = (&cx.settings.get().names, cx.settings.get().names.ids());
    let index = ids.iter().position(|id| *id == alone.profile)?;
    let best = facts
        .own_best
        .map(|best| format!("{}’s best is {best}. ", names.of(alone.profile)))
        .unwrap_or_default();
    let value = Value::Choice { index, names: ids.iter().map(|id| names.of(*id)).collect() };
    Some(MenuRow::new(PageItem::Player, "Player", value).note(best + "Add and name players in Options."))
}

/// The rows of a mode that several can play.
fn match_rows(manifest: &Manifest, mode: &Mode, cx: &Context) -> Vec<MenuRow<PageItem>> {
    let settings = cx.settings.get().game(&manifest.id);
    let (seated, mut rows) = (choices::seated(manifest, mode, settings), Vec::new());
    if !choices::is_duel(mode.players) {
        let people = seated.iter().filter(|seat| **seat == Seated::Person).count();
        let count =
            |count, one: &str, many| if count == 1 { one.to_owned() } else { format!("{count} {many}") };
        let cpus =
            Some(seated.len() - people).filter(|cpus| *cpus > 0).map(|cpus| count(cpus, "1 CPU", "CPUs"));
        let words: Vec<_> = [count(people, "1 person", "people")].into_iter().chain(cpus).collect();
        let note = format!("For {}. Each pad or keyboard takes a seat.", mode.players);
        rows.push(MenuRow::new(PageItem::Seats, "Seats", Value::Link(words.join(", "))).note(note));
    } else if !manifest.bots.is_empty() {
        let level = manifest.bots.iter().position(|level| seated[1] == Seated::Cpu(level.clone()));
        let levels = manifest.bots.iter().map(|level| format!("{} CPU", title_from(level)));
        let names = ["A person".to_owned()].into_iter().chain(levels).collect();
        let note =
            if level.is_some() { "You are player 1." } else { "Share the keyboard, or take a pad each." };
        let index = level.map_or(0, |level| level + 1);
        rows.push(MenuRow::new(PageItem::Opponent, "Opponent", Value::Choice { index, names }).note(note));
    }
    if seated.len() > 1 || cx.has_network {
        let index = FIRST_TO.iter().position(|wins| *wins == settings.first_to).unwrap_or(0);
        let names =
            FIRST_TO.map(|wins| wins.map_or("No end".into(), |wins| format!("First to {wins}"))).into();
        let note = "Wins are counted for as long as you play again.";
        rows.push(MenuRow::new(PageItem::FirstTo, "Match", Value::Choice { index, names }).note(note));
    }
    if cx.has_network {
        rows.push(
            MenuRow::new(PageItem::Host, "Host", Value::Link("A network game".into()))
                .note("Play someone on another machine. You give them a code."),
        );
        rows.push(
            MenuRow::new(PageItem::Join, "Join", Value::Link("A network game".into()))
                .note("Play someone who is hosting on another machine."),
        );
    }
    rows
}

/// A waiting game in a few words, such as "Marathon, today 14:05".
pub fn summary(manifest: &Manifest, waiting: &Waiting, cx: &Context) -> String {
    let mode = waiting.plan.as_ref().and_then(|plan| {
        let mode = manifest.mode(Some(&plan.mode)).ok()?;
        let name = if manifest.modes.len() > 1 { &mode.title } else { &manifest.title };
        let name = if plan.daily.is_some() { format!("Daily {name}") } else { name.clone() };
        Some(if plan.ranked || mode.rank == Rank::None { name } else { format!("{name} practice") })
    });
    let played = waiting.played.map(|played| {
        let now = cx.system.now();
        let played = played.to_zoned(now.time_zone().clone());
        played.strftime(if played.date() == now.date() { "today %H:%M" } else { "%-d %b" }).to_string()
    });
    let people = waiting.plan.as_ref().and_then(recorded_people).filter(|_| cx.is_household());
    let owner = people.filter(|people| people.len() == 1).map(|people| cx.settings.get().names.of(people[0]));
    owner.into_iter().chain(mode).chain(played).collect::<Vec<_>>().join(", ")
}

/// What tells one waiting game of a mode from another: its ranked options and its bots.
fn particulars(manifest: &Manifest, waiting: &Waiting, is_overtaken: bool) -> String {
    if is_overtaken {
        return "Your progress has changed since this game began, so it can add nothing to that.".into();
    }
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
