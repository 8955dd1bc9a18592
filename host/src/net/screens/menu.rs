//! The rows of a match's menu and of its result.

use multicart_shell::screens::{
    game_screen::Ended,
    stopped::sentence,
    widgets::{MenuRow, Value},
};

use crate::net::{Match, NetError, RematchWishes};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MatchItem {
    Resume,
    Rematch,
    Replay,
    Leave,
}

/// Whether there will be another round.
#[derive(Debug, Clone, PartialEq)]
pub enum Prospect {
    Open(RematchWishes),
    /// It says why not.
    Closed(String),
}

impl Prospect {
    pub fn of(game: &Match) -> Self {
        match game.gone() {
            None => Self::Open(game.rematch_wishes()),
            Some(left @ NetError::Left(_)) => Self::Closed(sentence(&left.to_string())),
            Some(_) => Self::Closed("The connection was lost".into()),
        }
    }
}

pub fn during_play(game: &Match, is_host: bool) -> Vec<MenuRow<MatchItem>> {
    let leave =
        if is_host && game.terms().consoles > 2 { "End the match for everyone" } else { "Leave the match" };
    vec![
        MenuRow::new(MatchItem::Resume, "Back to the match", Value::Play(String::new())),
        MenuRow::new(MatchItem::Leave, leave, Value::Danger),
    ]
}

pub fn after_play(prospect: &Prospect, ended: &Ended) -> Vec<MenuRow<MatchItem>> {
    let label = match ended.series {
        Some(series) if series.champion().is_some() => "New match",
        Some(series) if series.first_to.is_some() => "Next game",
        _ => "Rematch",
    };
    let rematch = |value| MenuRow::new(MatchItem::Rematch, label, value);
    let rematch = match *prospect {
        Prospect::Closed(ref why) => MenuRow::new(MatchItem::Rematch, why, Value::Heading),
        Prospect::Open(RematchWishes { own, ready, others }) => rematch(match (own, ready, others) {
            (true, _, 1) => Value::Button("Waiting for the other player".into()),
            (true, ..) => Value::Button(format!("Waiting: {} of {} are ready", ready + 1, others + 1)),
            (false, 0, _) => Value::Play(String::new()),
            (false, _, 1) => Value::Play("The other player is ready".into()),
            (false, ..) => Value::Play(format!("{ready} of {} ready", others + 1)),
        }),
    };
    // A rematch may begin at any moment once it is asked for.
    let may_watch = ended.finished.replay.is_some()
        && !matches!(prospect, Prospect::Open(RematchWishes { own: true, .. }));
    let replay = may_watch.then(|| MenuRow::button(MatchItem::Replay, "Watch the replay"));
    [Some(rematch), replay, Some(MenuRow::button(MatchItem::Leave, "Leave"))].into_iter().flatten().collect()
}
