//! Who has gathered for a match, and the game that they agree to play.

use multicart_engine::{
    play::{Choices, Occupant, Plan},
    store::progress,
    system::System,
};
use multicart_sdk::Player;
use multicart_shell::names::Name;
use serde::{Deserialize, Serialize};

use super::{
    NetError, Offer,
    offer::{OptionChoice, printable},
};

/// Who is in the host's lobby.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// For each console, the host's first.
    pub(super) names: Vec<Option<Name>>,
    /// With how many the host may begin.
    pub(super) enough: usize,
    /// With how many the match begins by itself.
    pub room: usize,
}

impl Roster {
    /// What to call those who are there, in the order of their seats.
    pub fn names(&self) -> Vec<String> {
        Player::ALL
            .into_iter()
            .zip(&self.names)
            .map(|(seat, name)| Self::name_of(seat, name.as_ref()))
            .collect()
    }

    pub(super) fn name_of(seat: Player, name: Option<&Name>) -> String {
        name.map_or_else(|| format!("Player {}", seat.number()), |name| name.as_str().into())
    }

    pub fn is_enough(&self) -> bool {
        self.names.len() >= self.enough
    }

    pub(super) fn is_full(&self) -> bool {
        self.names.len() >= self.room
    }

    pub(super) fn is_sound(&self) -> bool {
        (self.names.len().max(2)..=Player::MOST).contains(&self.room)
    }
}

/// The terms as the host sends them. Each console checks them against its own cartridge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Charter {
    pub mode: String,
    pub players: usize,
    /// For each console. The host's CPU plays any further seats.
    pub names: Vec<Option<Name>>,
    pub first_to: Option<u8>,
    pub seed: Option<u64>,
    /// Where each round's seed comes from, unless the host chose one.
    pub chance: [u8; 32],
    pub options: Vec<OptionChoice>,
    pub same_build: bool,
    /// The host's, as JSON.
    pub progress: Option<String>,
}

/// What was agreed.
#[derive(Debug, Clone)]
pub struct Terms {
    /// The seat at this console.
    pub own: Player,
    /// What to call each player.
    pub names: Vec<String>,
    /// How many consoles the match began with.
    pub consoles: usize,
    /// The wins that take the match, if it ever ends.
    pub first_to: Option<u8>,
    /// Different builds may still play alike, as on two kinds of machine, so this only chooses a desync's message.
    pub(super) same_build: bool,
    plan: Plan,
    chance: Option<[u8; 32]>,
}

impl Terms {
    pub(super) fn new(offer: &Offer, charter: Charter, own: Player) -> Result<Self, NetError> {
        let Charter { mode, players, names, first_to, seed, chance, options, same_build, progress } = charter;
        let consoles = names.len();
        let is_sound = (2..=players).contains(&consoles)
            && own.index() < consoles
            && progress.as_deref().is_none_or(|text| progress::parse(text).is_ok());
        if !is_sound {
            return Err(NetError::Unruly);
        }
        let seats = Player::ALL.into_iter().take(players);
        let occupant = |seat| if seat == own { offer.occupant.clone() } else { Occupant::Remote };
        let mut choices = Choices { mode: Some(mode), seed, options, ..Choices::default() };
        choices.seats = seats.clone().map(|seat| (seat, occupant(seat))).collect();
        (choices.players, choices.progress) = (Some(players), progress);
        let plan = Plan::new(&offer.manifest, &choices, 0);
        let plan = plan.map_err(|error| NetError::Mismatch(printable(&error.to_string())))?;

        let name = |seat: Player| {
            names.get(seat.index()).map_or("CPU".into(), |it| Roster::name_of(seat, it.as_ref()))
        };
        let plan = Plan {
            profiles: Vec::from_iter(offer.profile.clone()),
            progress_owner: offer.claim.clone(),
            ..plan
        };
        let chance = seed.is_none().then_some(chance);
        Ok(Self { own, names: seats.map(name).collect(), consoles, first_to, same_build, plan, chance })
    }

    /// The plan of the first round, or of a rematch.
    pub fn plan(&self, round: u32) -> Plan {
        let drawn = self.chance.map(|chance| {
            let mut seed = [0; 8];
            blake3::Hasher::new_keyed(&chance).update(&round.to_le_bytes()).finalize_xof().fill(&mut seed);
            System::seed_from(u64::from_le_bytes(seed))
        });
        Plan { seed: drawn.unwrap_or(self.plan.seed), ..self.plan.clone() }
    }
}
