//! What the player at this console brings to a match: their name, their choices and their progress.

use multicart_engine::{
    cartridge::{Bundle, Manifest},
    play::Choices,
    system::System,
};
use multicart_sdk::Player;
use multicart_shell::{
    screens::{Context, choices::choices_in},
    settings::ProfileId,
};

use crate::net::{Offer, OfferError, Role};

/// It needs nothing more of the console, so its offer can be made on another thread.
pub struct Entrant {
    system: System,
    role: Role,
    name: String,
    profile: ProfileId,
    first_to: Option<u8>,
    choices: Choices,
}

impl Entrant {
    /// What was `asked` for is filled in with the choices on the game's page.
    pub fn new(manifest: &Manifest, role: Role, asked: Choices, cx: &Context) -> Self {
        let (settings, profile) = (cx.settings.get().game(&manifest.id), cx.player());
        let named = |id: &Option<String>| manifest.modes.iter().find(|mode| Some(&mode.id) == id.as_ref());
        let usual =
            named(&settings.mode).into_iter().chain(&manifest.modes).find(|mode| mode.players.most > 1);
        let mode = named(&asked.mode).or(usual);
        // Someone alone at a console has their own handling, whatever their seat. The rest is the host's to choose.
        let options =
            mode.into_iter().flat_map(|mode| choices_in(manifest, mode, settings, &[Some(profile)]).options);
        let own =
            options.filter(|(whose, ..)| whose.map_or(role == Role::Host, |whose| whose == Player::ONE));
        let options = own.map(|(_, id, value)| (None, id, value)).chain(asked.options).collect();
        let mode = asked.mode.or(mode.filter(|_| role == Role::Host).map(|mode| mode.id.clone()));
        let (name, first_to) = (cx.settings.get().names.of(profile), settings.first_to);
        Self {
            system: cx.system.clone(),
            role,
            name,
            profile,
            first_to,
            choices: Choices { mode, options, ..asked },
        }
    }

    pub fn offer(&self, bundle: &Bundle) -> Result<Offer, OfferError> {
        let mut offer = Offer::new(bundle, &self.choices, self.role)?.named(&self.name);
        offer.first_to = self.first_to;
        offer.played_by(&self.profile.to_string(), &self.system)
    }
}
