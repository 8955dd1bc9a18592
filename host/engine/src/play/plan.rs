//! How a game is set up: what someone chose, and what that comes to for a cartridge.

use std::collections::BTreeMap;

use jiff::civil::Date;
use multicart_sdk::{
    OptionValue, Player, Setup,
    console::{POINTER, Signal},
};
use serde::{Deserialize, Serialize};

use super::daily;
use crate::{
    cartridge::{BadValue, Manifest, POINTER_MIDDLE, POINTER_RIGHT, PlayerCount, Rank, UnknownMode},
    store::progress::{self, Claim, ProgressError},
    system::System,
};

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
    /// With `None`, the fewest that the mode takes.
    pub players: Option<usize>,
    /// With `None` the console chooses, which a game needs in order to rank.
    pub seed: Option<u64>,
    /// The day whose challenge it is. That gives the seed, and a table of its own.
    pub daily: Option<Date>,
    /// For one player or for all: the option's id and its value as text. Later ones win.
    pub options: Vec<(Option<Player>, String, String)>,
    /// The seats that are not a person's at this console.
    pub seats: Vec<(Player, Occupant)>,
    /// Progress to start from, as JSON. It is nobody's, so the game writes none.
    pub progress: Option<String>,
}

/// All that a game starts from. With the inputs it is the whole game, and it holds nothing of the machine.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub mode: String,
    pub seed: u64,
    /// The day whose challenge it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<Date>,
    /// One for each player.
    pub seats: Vec<Occupant>,
    /// Empty, or the id of the named player in each seat that is played at this console.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<String>,
    /// For each player, every option of the mode.
    pub options: Vec<BTreeMap<String, OptionValue>>,
    /// What the numbers in signals stand for. They stay as they were when the game began.
    pub actions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub axes: Vec<String>,
    /// A start position, as JSON.
    pub position: Option<String>,
    /// What player 1's earlier games kept, as JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
    /// Whose stored progress this game may write, if anyone's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress_owner: Option<Claim>,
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
    #[error("{game} in mode {mode} is for {takes}, not {asked}")]
    Players { game: String, mode: String, takes: PlayerCount, asked: usize },
    #[error("{game} in mode {mode} has no option {id:?}: it has {known}")]
    NoOption { game: String, mode: String, id: String, known: String },
    #[error(
        "{game} in mode {mode} has no daily challenge: that is for one player, in a mode that keeps scores"
    )]
    NoDaily { game: String, mode: String },
    #[error("option {0} is the same for all players: leave out the player")]
    NotPerPlayer(String),
    #[error("{game} has no bot {level:?}: it has {known}")]
    NoBot { game: String, level: String, known: String },
}

impl Plan {
    /// Checks the choices against the manifest. `fresh_seed` is the game's seed unless they name one.
    pub fn new(manifest: &Manifest, choices: &Choices, fresh_seed: u64) -> Result<Self, ChoiceError> {
        let game = || manifest.id.clone();
        let mode = manifest.mode(choices.mode.as_deref())?;
        let players = choices.players.unwrap_or(mode.players.least);
        if !mode.players.allows(players) {
            let (mode, takes) = (mode.id.clone(), mode.players);
            return Err(ChoiceError::Players { game: game(), mode, takes, asked: players });
        }
        if choices.daily.is_some() && (players > 1 || !daily::is_offered_in(mode)) {
            return Err(ChoiceError::NoDaily { game: game(), mode: mode.id.clone() });
        }
        let seated = |player: Player| {
            let absent =
                || ChoiceError::NoPlayer { game: game(), mode: mode.id.clone(), player: player.number() };
            Some(player.index()).filter(|index| *index < players).ok_or_else(absent)
        };

        let defaults =
            manifest.options_in(&mode.id).map(|option| (option.id.clone(), option.default_value()));
        let mut options = vec![defaults.collect::<BTreeMap<_, _>>(); players];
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
                Some(index) if option.per_player || players == 1 => index..index + 1,
                Some(_) => {
                    return Err(ChoiceError::NotPerPlayer(id.clone()));
                }
                None => 0..players,
            };
            options[whose].iter_mut().for_each(|options| drop(options.insert(id.clone(), value.clone())));
        }

        let mut seats = vec![Occupant::Person; players];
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
            seed: (choices.daily.map(|date| daily::seed(&manifest.id, &mode.id, date)))
                .or(choices.seed)
                .unwrap_or(fresh_seed),
            daily: choices.daily,
            seats,
            profiles: Vec::new(),
            options,
            actions: manifest
                .actions
                .iter()
                .map(|action| action.id.as_str())
                .chain([POINTER_RIGHT, POINTER_MIDDLE].into_iter().filter(|_| manifest.wasm4.is_some()))
                .chain([POINTER])
                .map(Into::into)
                .collect(),
            axes: manifest.axes.iter().map(|axis| axis.id.clone()).collect(),
            position: None,
            progress: choices.progress.clone(),
            progress_owner: None,
            ranked: by_people && choices.seed.is_none() && mode.rank != Rank::None,
        })
    }

    /// The same, starting from a player's stored progress and with the right to write it. A game in which nobody
    /// here is player 1 gets neither, and nor does a daily challenge, which is the same for everyone.
    pub fn with_progress_of(self, system: &System, game: &str, owner: &str) -> Result<Self, ProgressError> {
        if self.seats[0] != Occupant::Person || self.daily.is_some() {
            return Ok(self);
        }
        let (progress, claim) = progress::claim(system, game, owner)?;
        Ok(Self { progress: progress.map(|json| json.to_string()), progress_owner: Some(claim), ..self })
    }

    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        Player::ALL.into_iter().take(self.seats.len())
    }

    /// The seats that people play at this console.
    pub fn people(&self) -> impl Iterator<Item = Player> {
        self.players().filter(|player| self.seats[player.index()] == Occupant::Person)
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

    /// The number that stands for an axis in a signal.
    pub fn axis(&self, id: &str) -> Option<u8> {
        self.axes.iter().position(|axis| axis == id).and_then(|index| index.try_into().ok())
    }

    /// Whether a signal means anything in this game.
    pub fn knows(&self, signal: Signal) -> bool {
        match signal {
            Signal::Press(action) | Signal::Release(action) => usize::from(action) < self.actions.len(),
            Signal::Point(..) => true,
            Signal::Axis(axis, ..) => usize::from(axis) < self.axes.len(),
            Signal::Type(_) => signal.character().is_some(),
        }
    }

    /// The same game for someone here to take over. It is unranked and writes no progress. Only an opponent that is a
    /// bot keeps its seat.
    pub(super) fn as_practice(&self) -> Self {
        let seat = |(player, seat): (Player, &Occupant)| match seat {
            Occupant::Bot(_) if player != Player::ONE => seat.clone(),
            _ => Occupant::Person,
        };
        let seats = self.players().zip(&self.seats).map(seat).collect();
        Self { seats, profiles: Vec::new(), ranked: false, progress_owner: None, ..self.clone() }
    }

    /// What the cartridge is told. An option that it gained after the game began has its default.
    pub(super) fn setup(&self, manifest: &Manifest) -> Setup {
        let mut setup =
            Setup::new(&self.mode, &self.actions).with_seed(self.seed).with_players(self.seats.len());
        let later = manifest.actions.iter().filter(|action| !self.actions.contains(&action.id));
        setup = setup.with_later_actions(later.map(|action| action.id.clone()).collect());
        let later = manifest.axes.iter().map(|axis| axis.id.clone()).filter(|id| !self.axes.contains(id));
        setup = setup.with_axes(&self.axes).with_later_axes(later.collect());
        if let Some([width, height]) = manifest.resolution {
            setup = setup.with_resolution(width, height);
        }
        for option in manifest.options_in(&self.mode) {
            setup = setup.with_option(&option.id, option.default_value());
        }
        for (player, options) in self.players().zip(&self.options) {
            for (id, value) in options {
                setup = setup.with_option_of(player, id, value.clone());
            }
        }
        let setup = self.position.iter().fold(setup, Setup::with_position);
        let setup = self.progress.iter().fold(setup, Setup::with_progress);
        manifest.file_for_runner().into_iter().fold(setup, |setup, script| setup.with_script(script))
    }
}

pub(super) fn listed<'a>(ids: impl Iterator<Item = &'a String>) -> String {
    let ids: Vec<_> = ids.map(String::as_str).collect();
    if ids.is_empty() { "none".into() } else { ids.join(", ") }
}
