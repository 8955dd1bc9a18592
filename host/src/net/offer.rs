//! What each console wants of a match. The host judges each guest's wishes against its own.

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Bundle, Manifest, Mode, PlayerCount},
    play::{ChoiceError, Choices, Occupant, Plan},
    store::progress::{self, Claim},
    system::System,
};
use multicart_sdk::Player;
use multicart_shell::names::Name;
use serde::{Deserialize, Serialize};

use super::{Role, Roster, packet::encode, terms::Charter};

/// One console's wishes, in bytes.
const LONGEST_WISHES: usize = 4096;

/// For one player or for all: an option's id, and its value as text.
pub(super) type OptionChoice = (Option<Player>, String, String);

/// What one console wants.
#[derive(Clone)]
pub struct Offer {
    pub(super) manifest: Arc<Manifest>,
    pub(super) role: Role,
    pub(super) occupant: Occupant,
    pub(super) wishes: Wishes,
    /// How many players a host may begin with, and how many it has room for.
    room: PlayerCount,
    /// The host's, which the match begins with.
    progress: Option<String>,
    /// The host's right to write it. It never crosses the wire.
    pub(super) claim: Option<Claim>,
    /// The id of the named player at this console, which stays here too.
    pub(super) profile: Option<String>,
    /// The wins that take the match, which the host chooses.
    pub first_to: Option<u8>,
}

/// The part of an offer that a guest sends. What it leaves out is the host's to choose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wishes {
    pub game: String,
    pub version: String,
    pub build: String,
    pub name: Option<Name>,
    pub mode: Option<String>,
    pub players: Option<usize>,
    pub seed: Option<u64>,
    pub options: Vec<OptionChoice>,
}

/// Why an offer cannot be made, or why two offers do not agree.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OfferError {
    #[error(transparent)]
    Choice(#[from] ChoiceError),
    #[error("{0} has no mode for two players or more")]
    NoModeForTwo(String),
    #[error("mode {mode} is for one player: the network can play {first}")]
    ModeForOne { mode: String, first: String },
    #[error("a match on the network needs at least 2 players")]
    Alone,
    #[error("player {0} is at another console: the host is player 1, and each guest is one of the rest")]
    OtherSeat(usize),
    #[error("a match starts from the host's progress, so a guest gives none")]
    GuestsProgress,
    #[error("the match cannot start from the host's progress: {0}")]
    Progress(String),
    #[error("the options are too long to send to another console")]
    TooLong,
    #[error("the {what} is {host} for the host and {guest} for the guest")]
    Differs { what: String, host: String, guest: String },
    #[error("mode {mode} has no option {id}")]
    NoOption { mode: String, id: String },
}

impl OfferError {
    pub(super) fn printable(&self) -> String {
        printable(&self.to_string())
    }
}

/// Short and with no control characters, for text that may hold another console's words and end up on a terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars().filter(|it| !it.is_control()).take(200).collect()
}

impl Offer {
    /// Checks all that can be checked alone. A host waits for the chosen number of players, or else the fewest.
    pub fn new(bundle: &Bundle, choices: &Choices, role: Role) -> Result<Self, OfferError> {
        Self::of(bundle.manifest(), bundle.hash(), choices, role)
    }

    pub(super) fn of(
        manifest: &Arc<Manifest>,
        build: &str,
        choices: &Choices,
        role: Role,
    ) -> Result<Self, OfferError> {
        let mut shared = manifest.modes.iter().filter(|mode| mode.players.most > 1).peekable();
        let first = shared.peek().map(|mode| mode.id.clone());
        let first = first.ok_or_else(|| OfferError::NoModeForTwo(manifest.id.clone()))?;
        let mode = choices.mode.clone().or((role == Role::Host).then(|| first.clone()));
        if let Some(mode) = &mode
            && manifest.mode(Some(mode)).map_err(ChoiceError::from)?.players.most == 1
        {
            return Err(OfferError::ModeForOne { mode: mode.clone(), first });
        }
        let is_anothers = |player: &Player| (*player == Player::ONE) != (role == Role::Host);
        if let Some(player) = choices.seats.iter().map(|seat| seat.0).find(is_anothers) {
            return Err(OfferError::OtherSeat(player.number()));
        }
        match (choices.players, role) {
            (Some(..2), _) => return Err(OfferError::Alone),
            (_, Role::Guest) if choices.progress.is_some() => return Err(OfferError::GuestsProgress),
            _ => {}
        }
        // A guest that names no mode cannot know which it will be, so one that fits is enough.
        let candidates = shared.filter(|it| mode.as_ref().is_none_or(|mode| *mode == it.id));
        let tried = candidates.map(|it| {
            let usual = if role == Role::Host { it.players.least.max(2) } else { it.players.most };
            let (mode, players) = (Some(it.id.clone()), choices.players.or(Some(usual)));
            Plan::new(manifest, &Choices { mode, players, ..choices.clone() }, 0)
        });
        let room =
            PlayerCount::exactly(tried.reduce(Result::or).transpose()?.map_or(2, |plan| plan.seats.len()));

        let (game, version, build) = (manifest.id.clone(), manifest.version.clone(), build.into());
        let Choices { players, seed, options, progress, .. } = choices.clone();
        let wishes = Wishes { game, version, build, name: None, mode, players, seed, options };
        if encode(&wishes).len() > LONGEST_WISHES {
            return Err(OfferError::TooLong);
        }
        let progress = progress.map(|text| progress::parse(&text).map(|json| json.to_string())).transpose();
        let progress = progress.map_err(|error| OfferError::Progress(error.to_string()))?;
        let occupant = choices.seats.last().map(|(_, seat)| seat.clone()).unwrap_or_default();
        Ok(Self {
            manifest: manifest.clone(),
            role,
            occupant,
            wishes,
            room,
            progress,
            claim: None,
            profile: None,
            first_to: None,
        })
    }

    /// The same, with a name for the other players to see. A seat's own, such as "Player 1", is no name.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        let is_a_seats = Player::ALL.into_iter().any(|seat| name == Roster::name_of(seat, None));
        self.wishes.name = Name::check(name).ok().filter(|_| !is_a_seats);
        self
    }

    /// The same, for a host who takes as many as the mode does and says when to begin. CPUs can make up the number.
    #[must_use]
    pub fn open_to_all(mut self) -> Self {
        if let Some(PlayerCount { least, most }) = self.mode().map(|mode| mode.players) {
            self.room =
                PlayerCount { least: if self.manifest.bots.is_empty() { least.max(2) } else { 2 }, most };
        }
        self
    }

    /// The same, for the named player with this id. If they host, the match starts from their stored progress and may
    /// write it.
    pub fn played_by(mut self, profile: &str, system: &System) -> Result<Self, OfferError> {
        self.profile = (self.occupant == Occupant::Person).then(|| profile.into());
        if self.role == Role::Host && self.profile.is_some() && self.progress.is_none() {
            let claimed = progress::claim(system, &self.manifest.id, profile);
            let (progress, claim) = claimed.map_err(|error| OfferError::Progress(error.to_string()))?;
            (self.progress, self.claim) = (progress.map(|json| json.to_string()), Some(claim));
        }
        Ok(self)
    }

    fn mode(&self) -> Option<&Mode> {
        self.manifest.modes.iter().find(|mode| Some(&mode.id) == self.wishes.mode.as_ref())
    }

    /// For a host: whether a guest with these wishes can take this seat, or what differs.
    pub(super) fn admit(&self, guest: &Wishes, seat: Player) -> Result<(), OfferError> {
        let same = |what: &str, host: &str, guest: &str| {
            let differs =
                || OfferError::Differs { what: what.into(), host: host.into(), guest: guest.into() };
            (host == guest).then_some(()).ok_or_else(differs)
        };
        let (host, mode) = (&self.wishes, self.wishes.mode.as_deref().unwrap_or_default());
        same("cartridge", &host.game, &guest.game)?;
        same(&format!("version of {}", host.game), &host.version, &guest.version)?;
        same("mode", mode, guest.mode.as_deref().unwrap_or(mode))?;
        if let Some(players) = guest.players {
            same("number of players", &self.room.most.to_string(), &players.to_string())?;
        }
        if let Some(seed) = guest.seed {
            same("seed", &host.seed.map_or("left to chance".into(), |it| it.to_string()), &seed.to_string())?;
        }
        if encode(guest).len() > 2 * LONGEST_WISHES {
            return Err(OfferError::TooLong);
        }

        let sides = [(Player::ONE, host), (seat, guest)];
        let options = sides.into_iter().flat_map(|(side, wishes)| self.granted(side, wishes)).collect();
        let players = Some(self.room.most);
        let plan = Plan::new(
            &self.manifest,
            &Choices { mode: host.mode.clone(), players, options, ..Choices::default() },
            0,
        )?;
        // What a side asks for and may not choose must match the result.
        for (side, wishes) in sides {
            for (whose, id, text) in &wishes.options {
                let option = self.manifest.options_in(mode).find(|option| option.id == *id);
                let option =
                    option.ok_or_else(|| OfferError::NoOption { mode: mode.into(), id: id.clone() })?;
                let whose = meant(*whose, side);
                if side != chooser(option.per_player, whose) && [Player::ONE, seat].contains(&whose) {
                    let wanted = option.parse(text).map_err(ChoiceError::from)?.to_string();
                    let result = plan.options[whose.index()][id].to_string();
                    let [host, guest] = if side == Player::ONE { [wanted, result] } else { [result, wanted] };
                    same(&format!("option {id}"), &host, &guest)?;
                }
            }
        }
        Ok(())
    }

    /// The options among a side's wishes that are its to choose.
    fn granted(&self, side: Player, wishes: &Wishes) -> Vec<OptionChoice> {
        let mode = self.wishes.mode.as_deref().unwrap_or_default();
        let granted = wishes.options.iter().filter_map(|(whose, id, text)| {
            let per_player = self.manifest.options_in(mode).find(|option| option.id == *id)?.per_player;
            (side == chooser(per_player, meant(*whose, side)))
                .then(|| (per_player.then_some(side), id.clone(), text.clone()))
        });
        granted.collect()
    }

    /// For a host: who has gathered, with these guests.
    pub(super) fn roster(&self, guests: &[&Wishes]) -> Roster {
        let names = [&self.wishes].iter().chain(guests).map(|wishes| wishes.name.clone()).collect();
        Roster { names, enough: self.room.least, room: self.room.most }
    }

    /// For a host: the game that it and these admitted guests will play.
    pub(super) fn charter(&self, guests: &[&Wishes]) -> Charter {
        let sides = Player::ALL.into_iter().zip([&self.wishes].into_iter().chain(guests.iter().copied()));
        Charter {
            mode: self.wishes.mode.clone().unwrap_or_default(),
            players: self.mode().map_or(0, |mode| mode.players.least).max(guests.len() + 1),
            names: self.roster(guests).names,
            first_to: self.first_to,
            seed: self.wishes.seed,
            chance: rand::random(),
            options: sides.flat_map(|(side, wishes)| self.granted(side, wishes)).collect(),
            same_build: guests.iter().all(|guest| guest.build == self.wishes.build),
            progress: self.progress.clone(),
        }
    }
}

/// Whose option a side means. A guest cannot know its seat beforehand, so any but the host's is its own.
fn meant(named: Option<Player>, side: Player) -> Player {
    named.filter(|named| side == Player::ONE || *named == Player::ONE).unwrap_or(side)
}

/// Each player sets their own handling, and the host all the rest.
fn chooser(per_player: bool, whose: Player) -> Player {
    if per_player { whose } else { Player::ONE }
}
