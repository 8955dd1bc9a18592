//! Agreeing on the game. Each side states what it wants, and both draw the same conclusion from the two offers.

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Bundle, Manifest},
    play::{ChoiceError, Choices, Occupant, Plan},
    system::System,
};
use multicart_sdk::Player;
use serde::{Deserialize, Serialize};

use super::packet::{LONGEST, encode};

/// What one side wants.
#[derive(Clone)]
pub struct Offer {
    manifest: Arc<Manifest>,
    pub(super) own: Player,
    seat: Occupant,
    pub(super) wishes: Wishes,
}

/// The part of an offer that crosses the wire. What a guest leaves out is the host's to choose.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Wishes {
    pub game: String,
    pub version: String,
    pub build: String,
    pub mode: Option<String>,
    pub seed: Option<u64>,
    pub options: Vec<(Option<Player>, String, String)>,
}

/// What was agreed.
#[derive(Debug, Clone)]
pub struct Terms {
    /// The seat at this console.
    pub own: Player,
    /// Different builds may still play alike, as on two kinds of machine, so this only chooses a desync's message.
    pub(super) same_build: bool,
    plan: Plan,
    /// Where each round's seed comes from, unless the host chose one.
    chance: Option<[u8; 32]>,
}

/// Why an offer cannot be made, or why two offers do not agree.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OfferError {
    #[error(transparent)]
    Choice(#[from] ChoiceError),
    #[error("{0} has no mode for two players")]
    NoModeForTwo(String),
    #[error("mode {mode} is for one player: two machines can play {first}")]
    ModeForOne { mode: String, first: String },
    #[error("player {other} is at the other console: this one seats player {own}")]
    OtherSeat { own: usize, other: usize },
    #[error("the options are too long to send to the other console")]
    TooLong,
    #[error("the {what} is {host} for the host and {guest} for the guest")]
    Differs { what: String, host: String, guest: String },
    #[error("the host names no mode")]
    NoMode,
    #[error("mode {mode} has no option {id}")]
    NoOption { mode: String, id: String },
}

impl OfferError {
    /// Short and with no control characters, since it may hold the other side's words and end up on a terminal.
    pub(super) fn printable(&self) -> String {
        self.to_string().chars().filter(|it| !it.is_control()).take(200).collect()
    }
}

impl Offer {
    /// Checks all that can be checked alone. The host is player 1.
    pub fn new(bundle: &Bundle, choices: &Choices, own: Player) -> Result<Self, OfferError> {
        Self::of(bundle.manifest(), bundle.hash(), choices, own)
    }

    pub(super) fn of(
        manifest: &Arc<Manifest>,
        build: &str,
        choices: &Choices,
        own: Player,
    ) -> Result<Self, OfferError> {
        let mut for_two = manifest.modes.iter().filter(|mode| mode.players == 2).peekable();
        let first = for_two.peek().map(|mode| mode.id.clone());
        let first = first.ok_or_else(|| OfferError::NoModeForTwo(manifest.id.clone()))?;
        let mode = choices.mode.clone().or((own == Player::ONE).then(|| first.clone()));
        if let Some(mode) = &mode
            && manifest.mode(Some(mode)).map_err(ChoiceError::from)?.players != 2
        {
            return Err(OfferError::ModeForOne { mode: mode.clone(), first });
        }
        if choices.seats.iter().any(|(player, _)| *player != own) {
            let (own, other) = (own.number(), own.other().number());
            return Err(OfferError::OtherSeat { own, other });
        }
        // A guest that names no mode cannot know which it will be, so one that fits is enough.
        let candidates = for_two.filter(|it| mode.as_ref().is_none_or(|mode| *mode == it.id));
        let tried = candidates
            .map(|it| Plan::new(manifest, &Choices { mode: Some(it.id.clone()), ..choices.clone() }, 0));
        tried.reduce(Result::or).transpose()?;

        let (game, version) = (manifest.id.clone(), manifest.version.clone());
        let options = choices.options.clone();
        let wishes = Wishes { game, version, build: build.into(), mode, seed: choices.seed, options };
        if encode(&wishes).len() > LONGEST - 128 {
            return Err(OfferError::TooLong);
        }
        let seat = choices.seats.last().map(|(_, seat)| seat.clone()).unwrap_or_default();
        Ok(Self { manifest: manifest.clone(), own, seat, wishes })
    }

    /// The terms, or what differs.
    pub(super) fn agree(&self, theirs: &Wishes, chance: [u8; 32]) -> Result<Terms, OfferError> {
        let [host, guest] =
            if self.own == Player::ONE { [&self.wishes, theirs] } else { [theirs, &self.wishes] };
        let plan = self.plan(host, guest)?;
        let chance = host.seed.is_none().then_some(chance);
        Ok(Terms { own: self.own, same_build: host.build == guest.build, plan, chance })
    }

    fn plan(&self, host: &Wishes, guest: &Wishes) -> Result<Plan, OfferError> {
        let same = |what: &str, host: &str, guest: &str| {
            let differs =
                || OfferError::Differs { what: what.into(), host: host.into(), guest: guest.into() };
            (host == guest).then_some(()).ok_or_else(differs)
        };
        same("cartridge", &host.game, &guest.game)?;
        same(&format!("version of {}", host.game), &host.version, &guest.version)?;
        let mode = host.mode.as_deref().ok_or(OfferError::NoMode)?;
        same("mode", mode, guest.mode.as_deref().unwrap_or(mode))?;
        if let Some(seed) = guest.seed {
            same("seed", &host.seed.map_or("left to chance".into(), |it| it.to_string()), &seed.to_string())?;
        }

        // Each player sets their own handling, and the host all the rest. Any other request must match the result.
        let option = |id: &str| self.manifest.options_in(mode).find(|option| option.id == id);
        let (mut options, mut demands) = (Vec::new(), Vec::new());
        for (side, wishes) in [(Player::ONE, host), (Player::TWO, guest)] {
            for (whose, id, text) in &wishes.options {
                let option =
                    option(id).ok_or_else(|| OfferError::NoOption { mode: mode.into(), id: id.clone() })?;
                let whose = whose.unwrap_or(side);
                if side == if option.per_player { whose } else { Player::ONE } {
                    options.push((option.per_player.then_some(side), id.clone(), text.clone()));
                } else {
                    demands.push((side, whose, id, option.parse(text).map_err(ChoiceError::from)?));
                }
            }
        }
        let seats = vec![(self.own, self.seat.clone()), (self.own.other(), Occupant::Remote)];
        let plan = Plan::new(
            &self.manifest,
            &Choices { mode: Some(mode.into()), seed: host.seed, options, seats },
            0,
        )?;
        for (side, whose, id, wanted) in demands {
            let mut values = [wanted.to_string(), plan.options[whose.index()][id].to_string()];
            values.rotate_left(side.index());
            same(&format!("option {id}"), &values[0], &values[1])?;
        }
        Ok(plan)
    }
}

impl Terms {
    /// The plan of the first match, or of a rematch.
    pub fn plan(&self, round: u32) -> Plan {
        let drawn = self.chance.map(|chance| {
            let mut seed = [0; 8];
            blake3::Hasher::new_keyed(&chance).update(&round.to_le_bytes()).finalize_xof().fill(&mut seed);
            System::seed_from(u64::from_le_bytes(seed))
        });
        Plan { seed: drawn.unwrap_or(self.plan.seed), ..self.plan.clone() }
    }
}
