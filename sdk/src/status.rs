//! How a game stands.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use crate::Player;

/// Whether the game is over, and how.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The player reached the goal. Only this outcome ranks in a mode ranked by time.
    Completed,
    /// The player lost.
    Failed,
    /// One of two players won.
    Winner(Player),
    /// Neither of two players won.
    Draw,
}

impl Outcome {
    /// Whether this is anything but [`Playing`](Self::Playing).
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

/// Scores, outcome, music and statistics. Scores and outcome are part of the state hash; the rest is for show.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Status {
    /// One for each player. In a mode ranked by time, the time in milliseconds.
    pub scores: Vec<i64>,
    /// Whether the game is over, and how.
    pub outcome: Outcome,
    /// What should be looping now, named as for [`Effects::sound`](crate::Effects::sound).
    pub music: Option<Cow<'static, str>>,
    /// Figures for the results screen.
    pub stats: Vec<Stat>,
}

impl Status {
    /// A one-player game that goes on, with this score.
    pub fn new(score: i64) -> Self {
        Self::with_scores([score])
    }

    /// A game that goes on, with a score for each player.
    pub fn with_scores(scores: impl IntoIterator<Item = i64>) -> Self {
        Self { scores: scores.into_iter().collect(), ..Self::default() }
    }

    /// With this outcome.
    #[must_use]
    pub fn outcome(self, outcome: Outcome) -> Self {
        Self { outcome, ..self }
    }

    /// [`Outcome::Completed`] if `done`.
    #[must_use]
    pub fn completed_if(self, done: bool) -> Self {
        if done { self.outcome(Outcome::Completed) } else { self }
    }

    /// [`Outcome::Failed`] if `lost`.
    #[must_use]
    pub fn failed_if(self, lost: bool) -> Self {
        if lost { self.outcome(Outcome::Failed) } else { self }
    }

    /// With this music.
    #[must_use]
    pub fn music(self, music: impl Into<Cow<'static, str>>) -> Self {
        Self { music: Some(music.into()), ..self }
    }

    /// With one more figure for the results screen.
    #[must_use]
    pub fn stat(mut self, label: impl Into<Cow<'static, str>>, value: i64, unit: Unit) -> Self {
        self.stats.push(Stat { label: label.into(), value, unit });
        self
    }
}

/// A labelled figure. It displays as its value, in its unit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stat {
    /// What it measures, such as "Rows".
    pub label: Cow<'static, str>,
    /// The figure.
    pub value: i64,
    /// How to show the figure.
    pub unit: Unit,
}

/// How a [`Stat`] shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Unit {
    /// Milliseconds, as 1:02.35.
    Millis,
    /// Hundredths, as 2.41.
    Hundredths,
    /// A whole number. An older console shows any unit that it does not know in this way.
    #[serde(other)]
    Count,
}

impl fmt::Display for Stat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit {
            Unit::Millis => formatter.write_str(&format_time(self.value)),
            Unit::Hundredths => write!(formatter, "{:.2}", self.value as f64 / 100.0),
            Unit::Count => self.value.fmt(formatter),
        }
    }
}

/// Writes milliseconds as the console does: `1:02.35`, or `1:01:02.35` from an hour up.
pub fn format_time(millis: i64) -> String {
    let (seconds, hundredths) = (millis.max(0) / 1000, millis.max(0) % 1000 / 10);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}.{hundredths:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}.{hundredths:02}"),
    }
}
