//! Playing across two machines: hosting, joining, and the match.

mod game;
mod join;
mod lobby;
mod overlay;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

pub use join::Join;
pub use lobby::Lobby;
use multicart_sdk::Player;

use super::{Context, Go, Loading, Screen, StartError, choices::choices_in, stopped::Stopped};
use crate::{
    catalog::{Bundle, Manifest},
    play::{
        Choices,
        net::{self, Code, DEFAULT_PORT, Link, NetError, Offer, Role},
    },
    store::settings::GameSettings,
};

/// This console's terms for a match: what was `asked` for, filled in with the choices on the game's page.
pub fn offer(bundle: &Bundle, role: Role, asked: Choices, settings: &GameSettings) -> Result<Offer, String> {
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
pub fn host(manifest: &Manifest, cx: &Context) -> impl Screen + use<> {
    meet(manifest, Role::Host, Code::fresh(), cx, |code, offer| {
        let listen = |port| Link::open((Ipv4Addr::UNSPECIFIED, port).into(), code.clone(), offer.clone());
        listen(DEFAULT_PORT).or_else(|_| listen(0))
    })
}

fn join(manifest: &Manifest, address: String, code: Code, cx: &Context) -> impl Screen + use<> {
    meet(manifest, Role::Guest, code, cx, move |code, offer| {
        let address: SocketAddr = net::resolve(&address).map_err(NetError::Socket)?;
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
) -> Loading<Result<Lobby, StartError>>
where
    O: FnOnce(Code, Offer) -> Result<Link, NetError> + Send + 'static,
{
    let (read, settings) = (cx.assets.opener(&manifest.id), cx.settings.get().game(&manifest.id).clone());
    let work = move || {
        let bundle: Arc<Bundle> = read()?;
        let offer = offer(&bundle, role, Choices::default(), &settings)
            .map_err(|cause| StartError::Choices(cause.into()))?;
        Ok(Lobby::new(bundle, open(code.clone(), offer).map(|link| (link, code))))
    };
    let then = |lobby: Result<Lobby, StartError>, _: &mut Context| match lobby {
        Ok(lobby) => Go::push(lobby),
        Err(cause) => Go::push(Stopped::new("The match could not start".into(), &cause.to_string())),
    };
    Loading::new(&manifest.title, cx, |_| work(), then)
}
