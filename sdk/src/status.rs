//! How a game stands.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{Loop, Player};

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
    /// One of several players won.
    Winner(Player),
    /// None of several players won.
    Draw,
}

impl Outcome {
    /// Whether this is anything but [`Playing`](Self::Playing).
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

/// Scores, outcome, music and statistics. Scores and outcome are part of the state hash; the rest is for show.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Status {
    /// One for each player. In a mode ranked by time, the time in milliseconds.
    pub scores: Vec<i64>,
    /// Whether the game is over, and how.
    pub outcome: Outcome,
    /// What should be looping now, named as for [`Effects::sound`](crate::Effects::sound).
    pub music: Option<Cow<'static, str>>,
    /// See [`music_speed`](Self::music_speed()).
    pub music_speed: Option<f32>,
    /// See [`music_intro`](Self::music_intro()).
    pub music_intro: Option<f64>,
    /// The sounds that repeat, by the names that [`looping`](Self::looping) gave them.
    pub loops: BTreeMap<String, Loop>,
    /// Figures for the results screen.
    pub stats: Vec<Stat>,
    /// The players are typing. See [`typing`](Self::typing()).
    pub typing: bool,
    /// Whose move it is. See [`turn`](Self::turn()).
    pub turn: Option<Player>,
    /// Empty, or each player's place. See [`places`](Self::places()).
    pub places: Vec<u8>,
    /// How often the game has changed its progress. The SDK fills it in.
    #[doc(hidden)]
    pub progress_changes: u32,
    /// Names a call that a script has made, and that a 1.0 console does not have.
    #[doc(hidden)]
    pub new_call: Option<Cow<'static, str>>,
}

/// The methods that set its floats leave out a NaN.
impl Eq for Status {}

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

    /// Plays the music this many times as fast, from 0.25 to 4. It goes on from where it is. A tune keeps its pitch,
    /// and a recording does not.
    #[must_use]
    pub fn music_speed(self, factor: f32) -> Self {
        Self { music_speed: Some(factor).filter(|factor| !factor.is_nan()), ..self }
    }

    /// Plays this many milliseconds at the start of the music only once, and loops the rest. A file that marks its
    /// own loop needs none of this.
    #[must_use]
    pub fn music_intro(self, millis: f64) -> Self {
        Self { music_intro: Some(millis).filter(|millis| !millis.is_nan()), ..self }
    }

    /// With a sound that repeats for as long as each status has it under this name, which is any text or number.
    /// A game may have 16.
    #[must_use]
    pub fn looping(mut self, name: impl fmt::Display, sound: Loop) -> Self {
        self.loops.insert(name.to_string(), sound);
        self
    }

    /// The files or notes of the music and the loops.
    #[doc(hidden)]
    pub fn sounds(&self) -> impl Iterator<Item = &str> {
        self.music.as_deref().into_iter().chain(self.loops.values().map(|it| it.sound.as_str()))
    }

    /// Whether it asks for any sound that a 1.0 console would ignore.
    #[doc(hidden)]
    pub fn has_new_sound(&self) -> bool {
        self.music_speed.is_some() || self.music_intro.is_some() || !self.loops.is_empty()
    }

    /// While this is on, keys type in place of their actions, and a pad gets the console's own keyboard.
    /// [`Input::text`](crate::Input::text) has what was typed.
    #[must_use]
    pub fn typing(self, typing: bool) -> Self {
        Self { typing, ..self }
    }

    /// Says whose move it is in a game of turns, so that one pad can be passed around.
    #[must_use]
    pub fn turn(self, player: Player) -> Self {
        Self { turn: Some(player), ..self }
    }

    /// With each player's place in the results, from 1. Players may share a place. Without this, a winner comes first
    /// and the others follow by score.
    #[must_use]
    pub fn places(self, places: impl IntoIterator<Item = u8>) -> Self {
        Self { places: places.into_iter().collect(), ..self }
    }

    /// Each player's place, from 1: as the game gave them, or else by outcome and score.
    #[doc(hidden)]
    pub fn placings(&self) -> Vec<u8> {
        if !self.places.is_empty() {
            return self.places.clone();
        }
        let standing = |(player, score): (Player, &i64)| {
            (self.outcome != Outcome::Draw).then_some((self.outcome == Outcome::Winner(player), *score))
        };
        let standings: Vec<_> = Player::ALL.into_iter().zip(&self.scores).map(standing).collect();
        standings.iter().map(|own| 1 + standings.iter().filter(|other| *other > own).count() as u8).collect()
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
