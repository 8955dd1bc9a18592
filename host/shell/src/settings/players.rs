//! The people who play at this console, each under a name of their own.

use std::{collections::BTreeMap, fmt, str::FromStr};

use multicart_engine::{
    cartridge::title_from,
    play::{Occupant, Plan},
};
use multicart_sdk::Player;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::names::Name;

/// The console adds no player past this many.
pub const MOST_PROFILES: usize = 16;

/// Stands for one named player, whatever their seat and however they are renamed. It is written as `player3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ProfileId(u32);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is no player: write player1, player2 and so on")]
pub struct NotAProfile(String);

impl ProfileId {
    pub const FIRST: Self = Self(1);
    pub const SECOND: Self = Self(2);

    pub fn number(self) -> u32 {
        self.0
    }

    /// The first two players are always there.
    pub fn is_removable(self) -> bool {
        self > Self::SECOND
    }

    fn usual_name(self) -> Name {
        Name::new(&format!("Player {}", self.0))
    }
}

impl FromStr for ProfileId {
    type Err = NotAProfile;

    fn from_str(text: &str) -> Result<Self, NotAProfile> {
        let id = text.strip_prefix("player").and_then(|number| number.parse().ok()).map(Self);
        id.filter(|id| (1..1_000_000).contains(&id.0) && id.to_string() == text)
            .ok_or_else(|| NotAProfile(text.into()))
    }
}

impl TryFrom<String> for ProfileId {
    type Error = NotAProfile;

    fn try_from(text: String) -> Result<Self, NotAProfile> {
        text.parse()
    }
}

impl From<ProfileId> for String {
    fn from(id: ProfileId) -> Self {
        id.to_string()
    }
}

impl fmt::Display for ProfileId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "player{}", self.0)
    }
}

/// The list of players.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<ProfileId, Name>")]
pub struct Names(BTreeMap<ProfileId, Name>);

impl Names {
    pub fn of(&self, id: ProfileId) -> String {
        self.0.get(&id).cloned().unwrap_or_else(|| id.usual_name()).to_string()
    }

    pub fn set(&mut self, id: ProfileId, name: Name) {
        self.0.insert(id, name);
    }

    /// Everyone on the list, oldest first.
    pub fn ids(&self) -> Vec<ProfileId> {
        self.0.keys().copied().collect()
    }
}

impl From<BTreeMap<ProfileId, Name>> for Names {
    fn from(written: BTreeMap<ProfileId, Name>) -> Self {
        let usual = [ProfileId::FIRST, ProfileId::SECOND].map(|id| (id, id.usual_name()));
        Self(usual.into_iter().chain(written).collect())
    }
}

impl Default for Names {
    fn default() -> Self {
        BTreeMap::new().into()
    }
}

/// What the console remembers about the list.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Players {
    /// Who played last, in the order of their seats.
    seated: Vec<ProfileId>,
    /// The highest id that was removed. No newcomer gets it, or they would get its progress too.
    last_removed: Option<ProfileId>,
}

impl Settings {
    /// Who takes this many seats: those who played last, then the rest of the list, and then newcomers.
    pub fn people(&self, count: usize) -> Vec<ProfileId> {
        let (listed, mut people) = (self.names.ids(), Vec::new());
        for id in self.players.seated.iter().filter(|id| listed.contains(id)).chain(&listed) {
            if people.len() < count && !people.contains(id) {
                people.push(*id);
            }
        }
        people.into_iter().chain((self.newcomer().0..).map(ProfileId)).take(count).collect()
    }

    /// The id that the next player to be added gets.
    pub fn newcomer(&self) -> ProfileId {
        let highest = self.names.0.keys().chain(&self.players.last_removed).max();
        ProfileId(highest.map_or(0, |id| id.0) + 1)
    }

    /// Remembers that these people play, in this order, and puts any newcomer on the list.
    pub fn seat(&mut self, people: &[ProfileId]) {
        for id in people {
            self.names.0.entry(*id).or_insert_with(|| id.usual_name());
        }
        let others = self.people(Player::MOST).into_iter();
        let others = others.filter(|id| self.names.0.contains_key(id) && !people.contains(id));
        self.players.seated = people.iter().copied().chain(others).take(Player::MOST).collect();
    }

    pub fn remove_player(&mut self, id: ProfileId) {
        if id.is_removable() {
            self.names.0.remove(&id);
            self.players.last_removed = self.players.last_removed.max(Some(id));
        }
    }

    /// Whether anyone but the first player has a name of their own, or was the last to play.
    pub fn has_several_players(&self) -> bool {
        let second = ProfileId::SECOND;
        self.names.0.len() > 2
            || self.names.0.get(&second) != Some(&second.usual_name())
            || self.people(1) != [ProfileId::FIRST]
    }

    /// What to call each player of a game, going by the people that it was started for.
    pub fn names_in(&self, plan: &Plan) -> Vec<String> {
        let people = recorded_people(plan).unwrap_or_else(|| self.people(plan.people().count()));
        self.names_with(plan, &people)
    }

    /// What to call each player of a game, with these people in the seats that are played here.
    pub fn names_with(&self, plan: &Plan, people: &[ProfileId]) -> Vec<String> {
        let mut here = people.iter();
        let name = |(player, seat): (Player, &Occupant)| match seat {
            Occupant::Bot(level) if plan.bots().count() > 1 => {
                format!("{} CPU {}", title_from(level), player.number())
            }
            Occupant::Bot(level) => format!("{} CPU", title_from(level)),
            Occupant::Person => match here.next().map(|id| self.names.of(*id)) {
                // A guest who has chosen no name must not be called "Player 1" in another seat.
                Some(name) if people.len() > 1 || player == Player::ONE || name != "Player 1" => name,
                _ => Name::of_seat(player).to_string(),
            },
            Occupant::Remote | Occupant::Script if plan.seats.len() > 2 => Name::of_seat(player).to_string(),
            Occupant::Remote | Occupant::Script => "Opponent".into(),
        };
        plan.players().zip(&plan.seats).map(name).collect()
    }
}

/// The people that a game was started for, if it says.
pub fn recorded_people(plan: &Plan) -> Option<Vec<ProfileId>> {
    let people: Option<Vec<_>> = plan.profiles.iter().map(|id| id.parse().ok()).collect();
    people.filter(|people| people.len() == plan.people().count())
}
