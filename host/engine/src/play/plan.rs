//! How a game is set up: what someone chose, and what that comes to for a cartridge.

use std::collections::BTreeMap;

use multicart_sdk::{OptionValue, Player, Setup, console::POINTER};
use serde::{Deserialize, Serialize};

use crate::cartridge::{BadValue, Manifest, Rank, UnknownMode};

/// Who plays a seat.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occupant {
    /// Someone at this console.
    #[default]
    Person,
    /// Someone at another console.
    Remote,
    Script,
    /// One of the cartridge's bots, by level.
    Bot(String),
}

/// What was asked for, as a menu or a command line gives it. All else has its default.
#[derive(Debug, Clone, Default)]
pub struct Choices {
    pub mode: Option<String>,
    /// With `None` the console chooses, which a game needs in order to rank.
    pub seed: Option<u64>,
    /// For one player or for all: the option's id and its value as text. Later ones win.
    pub options: Vec<(Option<Player>, String, String)>,
    /// The seats that are not a person's at this console.
    pub seats: Vec<(Player, Occupant)>,
}

/// All that a game starts from. With the inputs it is the whole game, and it holds nothing of the machine.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub mode: String,
    pub seed: u64,
    /// One for each player of the mode.
    pub seats: Vec<Occupant>,
    /// For each player, every option of the mode.
    pub options: Vec<BTreeMap<String, OptionValue>>,
    /// What the numbers in signals stand for. They stay as they were when the game began.
    pub actions: Vec<String>,
    /// A start position, as JSON.
    pub position: Option<String>,
    /// Whether its score goes in the table. If not, it is practice.
    pub ranked: bool,
}

/// What is wrong with some [`Choices`], and what would do.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ChoiceError {
    #[error(transparent)]
    Mode(#[from] UnknownMode),
    #[error(transparent)]
    Value(#[from] BadValue),
    #[error("{game} in mode {mode} has no player {player}")]
    NoPlayer { game: String, mode: String, player: usize },
    #[error("{game} in mode {mode} has no option {id:?}: it has {known}")]
    NoOption { game: String, mode: String, id: String, known: String },
    #[error("option {0} is the same for both players: leave out the player")]
    NotPerPlayer(String),
    #[error("{game} has no bot {level:?}: it has {known}")]
    NoBot { game: String, level: String, known: String },
}

impl Plan {
    /// Checks the choices against the manifest. `fresh_seed` is the game's seed unless they name one.
    pub fn new(manifest: &Manifest, choices: &Choices, fresh_seed: u64) -> Result<Self, ChoiceError> {
        let game = || manifest.id.clone();
        let mode = manifest.mode(choices.mode.as_deref())?;
        let seated = |player: Player| {
            let absent =
                || ChoiceError::NoPlayer { game: game(), mode: mode.id.clone(), player: player.number() };
            Some(player.index()).filter(|index| *index < mode.players).ok_or_else(absent)
        };

        let defaults =
            manifest.options_in(&mode.id).map(|option| (option.id.clone(), option.default_value()));
        let mut options = vec![defaults.collect::<BTreeMap<_, _>>(); mode.players];
        for (player, id, text) in &choices.options {
            let Some(option) = manifest.options_in(&mode.id).find(|option| option.id == *id) else {
                let known = listed(manifest.options_in(&mode.id).map(|option| &option.id));
                return Err(ChoiceError::NoOption {
                    game: game(),
                    mode: mode.id.clone(),
                    id: id.clone(),
                    known,
                });
            };
            let value = option.parse(text)?;
            let whose = match player.map(seated).transpose()? {
                Some(index) if option.per_player || mode.players == 1 => index..index + 1,
                Some(_) => {
                    return Err(ChoiceError::NotPerPlayer(id.clone()));
                }
                None => 0..mode.players,
            };
            options[whose].iter_mut().for_each(|options| drop(options.insert(id.clone(), value.clone())));
        }

        let mut seats = vec![Occupant::Person; mode.players];
        for (player, seat) in &choices.seats {
            if let Occupant::Bot(level) = seat
                && !manifest.bots.contains(level)
            {
                return Err(ChoiceError::NoBot {
                    game: game(),
                    level: level.clone(),
                    known: listed(manifest.bots.iter()),
                });
            }
            seats[seated(*player)?] = seat.clone();
        }

        let by_people = !matches!(seats[0], Occupant::Bot(_)) && !seats.contains(&Occupant::Script);
        Ok(Self {
            mode: mode.id.clone(),
            seed: choices.seed.unwrap_or(fresh_seed),
            seats,
            options,
            actions: manifest
                .actions
                .iter()
                .map(|action| action.id.as_str())
                .chain([POINTER])
                .map(Into::into)
                .collect(),
            position: None,
            ranked: by_people && choices.seed.is_none() && mode.rank != Rank::None,
        })
    }

    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        Player::BOTH.into_iter().take(self.seats.len())
    }

    /// The seats that bots play, with their levels.
    pub fn bots(&self) -> impl Iterator<Item = (Player, &str)> {
        self.players().zip(&self.seats).filter_map(|(player, seat)| match seat {
            Occupant::Bot(level) => Some((player, level.as_str())),
            _ => None,
        })
    }

    /// The number that stands for an action in a signal.
    pub fn action(&self, id: &str) -> Option<u8> {
        self.actions.iter().position(|action| action == id).and_then(|index| index.try_into().ok())
    }

    /// The same game for someone here to take over, unranked. Only an opponent that is a bot keeps its seat.
    pub(super) fn as_practice(&self) -> Self {
        let seat = |(player, seat): (Player, &Occupant)| match seat {
            Occupant::Bot(_) if player != Player::ONE => seat.clone(),
            _ => Occupant::Person,
        };
        Self { seats: self.players().zip(&self.seats).map(seat).collect(), ranked: false, ..self.clone() }
    }

    /// What the cartridge is told. An option that it gained after the game began has its default.
    pub(super) fn setup(&self, manifest: &Manifest) -> Setup {
        let mut setup =
            Setup::new(&self.mode, &self.actions).with_seed(self.seed).with_players(self.seats.len());
        let later = manifest.actions.iter().filter(|action| !self.actions.contains(&action.id));
        setup = setup.with_later_actions(later.map(|action| action.id.clone()).collect());
        for option in manifest.options_in(&self.mode) {
            setup = setup.with_option(&option.id, option.default_value());
        }
        for (player, options) in self.players().zip(&self.options) {
            for (id, value) in options {
                setup = setup.with_option_of(player, id, value.clone());
            }
        }
        let setup = self.position.iter().fold(setup, Setup::with_position);
        manifest.script.iter().fold(setup, |setup, script| setup.with_script(script))
    }
}

fn listed<'a>(ids: impl Iterator<Item = &'a String>) -> String {
    let ids: Vec<_> = ids.map(String::as_str).collect();
    if ids.is_empty() { "none".into() } else { ids.join(", ") }
}
