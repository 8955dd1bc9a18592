//! What was chosen for one game.

use std::collections::BTreeMap;

use multicart_sdk::{OptionValue, Player};
use serde::{Deserialize, Serialize};

use super::ProfileId;

type Chosen = BTreeMap<String, OptionValue>;

/// Its manifest may have changed since, so check each value against that.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    /// The id of the mode last played.
    pub mode: Option<String>,
    /// Who was last played against in a mode for exactly two: a bot's level, or none for a person.
    pub opponent: Option<String>,
    /// Who last sat in each seat of any other mode for several.
    pub seats: Vec<Seated>,
    /// The wins that take a match, or none to play on for ever.
    pub first_to: Option<u8>,
    options: Chosen,
    player2_options: Chosen,
    /// Those of every later player.
    own_options: BTreeMap<ProfileId, Chosen>,
    /// SDL's scancode names.
    pub keys: Rebindings,
    /// Pad buttons, named as in a manifest, and the stick of each axis.
    pub buttons: Rebindings,
}

impl GameSettings {
    /// The value chosen for an option. One that is not `per_player` is kept under the first player.
    pub fn option(&self, whose: ProfileId, id: &str) -> Option<&OptionValue> {
        match whose {
            ProfileId::FIRST => self.options.get(id),
            ProfileId::SECOND => self.player2_options.get(id),
            _ => self.own_options.get(&whose)?.get(id),
        }
    }

    /// Chooses a value for an option.
    pub fn set_option(&mut self, whose: ProfileId, id: &str, value: OptionValue) {
        let options = match whose {
            ProfileId::FIRST => &mut self.options,
            ProfileId::SECOND => &mut self.player2_options,
            _ => self.own_options.entry(whose).or_default(),
        };
        options.insert(id.into(), value);
    }
}

/// Who sits in a seat. It is written as `"person"`, or as `"cpu"` and a level.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Seated {
    Person,
    Cpu(String),
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is neither \"person\" nor \"cpu LEVEL\"")]
pub struct NotSeated(String);

impl TryFrom<String> for Seated {
    type Error = NotSeated;

    fn try_from(text: String) -> Result<Self, NotSeated> {
        match text.strip_prefix("cpu ") {
            Some(level) => Ok(Self::Cpu(level.into())),
            None if text == "person" => Ok(Self::Person),
            None => Err(NotSeated(text)),
        }
    }
}

impl From<Seated> for String {
    fn from(seated: Seated) -> Self {
        match seated {
            Seated::Person => "person".into(),
            Seated::Cpu(level) => format!("cpu {level}"),
        }
    }
}

/// Whose controls are meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum KeySet {
    /// A player's buttons, and their keys when they have the whole keyboard.
    Own(ProfileId),
    /// The keys of the first or the second of two people who share the keyboard.
    Shared(Player),
}

/// Keys or buttons by action id. An action that is absent has its manifest's; an empty list has none.
pub type Bound = BTreeMap<String, Vec<String>>;

/// Where a game's keys, or its buttons, differ from its manifest's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rebindings {
    /// The first player's own.
    alone: Bound,
    player1: Bound,
    player2: Bound,
    /// Those of every other player.
    own: BTreeMap<ProfileId, Bound>,
}

impl Rebindings {
    pub fn of(&self, set: KeySet) -> &Bound {
        static NONE: Bound = Bound::new();
        match set {
            KeySet::Own(ProfileId::FIRST) => &self.alone,
            KeySet::Own(whose) => self.own.get(&whose).unwrap_or(&NONE),
            KeySet::Shared(Player::ONE) => &self.player1,
            KeySet::Shared(_) => &self.player2,
        }
    }

    pub fn of_mut(&mut self, set: KeySet) -> &mut Bound {
        match set {
            KeySet::Own(ProfileId::FIRST) => &mut self.alone,
            KeySet::Own(whose) => self.own.entry(whose).or_default(),
            KeySet::Shared(Player::ONE) => &mut self.player1,
            KeySet::Shared(_) => &mut self.player2,
        }
    }
}
