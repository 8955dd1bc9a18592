//! The protocol with no socket and no worker process.

mod exchanges;
mod gathering;
mod handshake;
mod offers;

use std::{net::SocketAddr, sync::Arc};

use multicart_engine::{cartridge::Manifest, play::Choices};
use multicart_sdk::Player;

use super::{Code, DEFAULT_PORT, Offer, OfferError, Role, resolve};

const MANIFEST: &str = r#"
id = "duel"
title = "Duel"
version = "1.0.0"
console = "1.1"
library = "duel"
mode = [{ id = "solo" }, { id = "race", players = 2 }, { id = "fight", players = 2 }, { id = "party", players = [1, 4] }]
option = [{ id = "das", range = [0, 9], default = 5, per_player = true }, { id = "laps", range = [1, 9], default = 3 }]
axis = [{ id = "aim", stick = "right" }]
"#;

fn manifest() -> Arc<Manifest> {
    Arc::new(Manifest::parse(MANIFEST.as_bytes()).unwrap())
}

/// The words are like `mode=race laps=2 2:das=1`.
fn offer_of(role: Role, words: &str) -> Result<Offer, OfferError> {
    let mut choices = Choices::default();
    for (key, value) in words.split_whitespace().filter_map(|word| word.split_once('=')) {
        match (key, key.split_once(':')) {
            ("mode", _) => choices.mode = Some(value.into()),
            ("seed", _) => choices.seed = value.parse().ok(),
            ("players", _) => choices.players = value.parse().ok(),
            ("progress", _) => choices.progress = Some(value.into()),
            (_, Some((whose, key))) => {
                choices.options.push((Player::from_number(whose.parse().unwrap()), key.into(), value.into()));
            }
            _ => choices.options.push((None, key.into(), value.into())),
        }
    }
    Offer::of(&manifest(), "build", &choices, role)
}

fn offer(role: Role, words: &str) -> Offer {
    offer_of(role, words).unwrap()
}

fn code(text: &str) -> Code {
    text.parse().unwrap()
}

fn place(number: u8) -> SocketAddr {
    ([127, 0, 0, number], 1).into()
}

#[test]
fn an_address_may_leave_out_its_port_but_nothing_else() {
    assert_eq!(resolve(" 127.0.0.1 "), Ok(([127, 0, 0, 1], DEFAULT_PORT).into()));
    assert_eq!(resolve("[::1]:5").unwrap().port(), 5);
    for wrong in ["", "127.1", "127.0.0.1:99999", "127.0.0.1:", "a b"] {
        assert!(resolve(wrong).unwrap_err().to_string().contains("is no address"), "{wrong}");
    }
}
