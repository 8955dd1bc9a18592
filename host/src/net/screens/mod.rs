//! Playing on the network: hosting, joining, and the match.

mod countdown;
mod entrant;
mod game;
mod join;
mod lobby;
mod menu;
mod overlay;

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

pub use entrant::Entrant;
use join::Join;
pub use lobby::Lobby;
use multicart_engine::{
    cartridge::{Bundle, Manifest},
    play::Choices,
};
use multicart_shell::{
    catalog::Cause,
    screens::{Context, Go, Loading, MatchScreens, Screen, stopped::Stopped},
};

use crate::net::{self, Code, DEFAULT_PORT, Link, NetError, Offer, Role};

/// The screens that Host and Join lead to.
pub const MATCH_SCREENS: MatchScreens = MatchScreens {
    host: |manifest, cx| Box::new(host(&manifest, cx)),
    join: |manifest, cx| Box::new(Join::new(manifest, cx)),
};

/// Waits for guests, on every address of this machine.
fn host(manifest: &Manifest, cx: &Context) -> impl Screen + use<> {
    meet(manifest, Role::Host, Code::fresh(), cx, |code, offer| {
        let offer = offer.open_to_all();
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
    let (read, entrant) =
        (cx.assets.opener(&manifest.id), Entrant::new(manifest, role, Choices::default(), cx));
    let work = move || {
        let bundle: Arc<Bundle> = read()?;
        let offer = entrant.offer(&bundle)?;
        Ok(Lobby::new(bundle, open(code.clone(), offer).map(|link| (link, code))))
    };
    let then = |lobby: Result<Lobby, Cause>, _: &mut Context| match lobby {
        Ok(lobby) => Go::push(lobby),
        Err(cause) => Go::push(Stopped::new("The match could not start".into(), &cause.to_string())),
    };
    Loading::new(&manifest.title, cx, |_| work(), then)
}
