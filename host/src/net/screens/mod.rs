//! Playing across two machines: hosting, joining, and the match.

mod game;
mod join;
mod lobby;
mod overlay;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use join::Join;
use multicart_engine::{
    cartridge::{Bundle, Manifest},
    play::Choices,
};
use multicart_sdk::Player;
use multicart_shell::{
    catalog::Cause,
    screens::{Context, Go, Loading, MatchScreens, Screen, choices::choices_in, stopped::Stopped},
    settings::GameSettings,
};

use crate::net::{self, Code, DEFAULT_PORT, Link, NetError, Offer, OfferError, Role};

pub use lobby::Lobby;

/// The screens that Host and Join lead to.
pub const MATCH_SCREENS: MatchScreens = MatchScreens {
    host: |manifest, cx| Box::new(host(&manifest, cx)),
    join: |manifest, cx| Box::new(Join::new(manifest, cx)),
};

/// This console's terms for a match: what was `asked` for, filled in with the choices on the game's page.
pub fn offer(
    bundle: &Bundle,
    role: Role,
    asked: Choices,
    settings: &GameSettings,
) -> Result<Offer, OfferError> {
    let manifest = bundle.manifest();
    let named = |id: &Option<String>| manifest.modes.iter().find(|mode| Some(&mode.id) == id.as_ref());
    let usual = named(&settings.mode).into_iter().chain(&manifest.modes).find(|mode| mode.players == 2);
    let mode = named(&asked.mode).or(usual);
    // Someone alone at a console has player 1's handling, whatever their seat. The rest is the host's to choose.
    let options = mode.into_iter().flat_map(|mode| choices_in(manifest, mode, settings).options);
    let own = options.filter(|(whose, ..)| whose.map_or(role == Role::Host, |whose| whose == Player::ONE));
    let options = own.map(|(_, id, value)| (None, id, value)).chain(asked.options).collect();
    let mode = asked.mode.or(mode.filter(|_| role == Role::Host).map(|mode| mode.id.clone()));
    Offer::new(bundle, &Choices { mode, options, ..asked }, role.player())
}

/// Waits for a guest, on every address of this machine.
fn host(manifest: &Manifest, cx: &Context) -> impl Screen + use<> {
    meet(manifest, Role::Host, Code::fresh(), cx, |code, offer| {
        let listen = |port| Link::open((Ipv4Addr::UNSPECIFIED, port).into(), code.clone(), offer.clone());
        listen(DEFAULT_PORT).or_else(|_| listen(0))
    })
}

fn join(manifest: &Manifest, address: String, code: Code, cx: &Context) -> impl Screen + use<> {
    meet(manifest, Role::Guest, code, cx, move |code, offer| {
        let address: SocketAddr = net::resolve(&address)?;
        Link::open(address, code, offer)
    })
}

/// Reads the cartridge and opens the link off the window's thread, then goes to the lobby.
fn meet<O>(
    manifest: &Manifest,
    role: Role,
    code: Code,
    cx: &Context,
    open: O,
) -> Loading<Result<Lobby, Cause>>
where
    O: FnOnce(Code, Offer) -> Result<Link, NetError> + Send + 'static,
{
    let (read, settings) = (cx.assets.opener(&manifest.id), cx.settings.get().game(&manifest.id).clone());
    let work = move || {
        let bundle: Arc<Bundle> = read()?;
        let offer = offer(&bundle, role, Choices::default(), &settings)?;
        Ok(Lobby::new(bundle, open(code.clone(), offer).map(|link| (link, code))))
    };
    let then = |lobby: Result<Lobby, Cause>, _: &mut Context| match lobby {
        Ok(lobby) => Go::push(lobby),
        Err(cause) => Go::push(Stopped::new("The match could not start".into(), &cause.to_string())),
    };
    Loading::new(&manifest.title, cx, |_| work(), then)
}
