//! Agreeing on the game.

use multicart_sdk::Player;

use super::{offer, offer_of};
use crate::{
    mutation::mutants,
    net::{
        Offer, Role, Terms,
        packet::{decode, encode},
    },
};

/// The terms as each console sees them, or the first thing that differs.
fn agree(host: &Offer, guests: &[Offer]) -> Result<Vec<Terms>, String> {
    for (guest, seat) in guests.iter().zip(&Player::ALL[1..]) {
        host.admit(&guest.wishes, *seat).map_err(|difference| difference.printable())?;
    }
    let charter = host.charter(&guests.iter().map(|guest| &guest.wishes).collect::<Vec<_>>());
    let consoles = [host].into_iter().chain(guests).zip(Player::ALL);
    Ok(consoles.map(|(offer, seat)| Terms::new(offer, charter.clone(), seat).unwrap()).collect())
}

#[test]
fn each_player_sets_their_own_handling_and_the_host_the_rest() {
    let guests = ["das=2", "", "2:das=4"].map(|words| offer(Role::Guest, words));
    let terms = agree(&offer(Role::Host, "mode=party players=4 das=1 laps=7"), &guests).unwrap();
    for plan in terms.iter().map(|terms| terms.plan(0)) {
        let values =
            ["das", "laps"].map(|id| plan.options.iter().map(|it| it[id].to_string()).collect::<String>());
        assert_eq!((plan.mode.as_str(), values.join(" ")), ("party", "1254 7777".into()));
    }
    let seeds: Vec<_> = terms.iter().map(|terms| [terms.plan(0).seed, terms.plan(1).seed]).collect();
    assert!(seeds.iter().all(|it| *it == seeds[0]) && seeds[0][0] != seeds[0][1]);
}

#[test]
fn a_player_goes_by_their_name_or_else_their_seat() {
    let guests = ["Player 1", "Bo"].map(|name| offer(Role::Guest, "").named(name));
    let terms = agree(&offer(Role::Host, "mode=party players=3").named("Ann"), &guests).unwrap();
    assert!(terms.iter().all(|terms| terms.names == ["Ann", "Player 2", "Bo"]));
}

#[test]
fn a_mismatch_says_what_differs() {
    for (host, guest, difference) in [
        ("", "mode=fight", "the mode is race for the host and fight for the guest"),
        ("seed=1", "seed=2", "the seed is 1 for the host and 2 for the guest"),
        ("laps=4", "laps=5", "the option laps is 4 for the host and 5 for the guest"),
        ("2:das=1", "das=2", "the option das is 1 for the host and 2 for the guest"),
        ("das=1", "1:das=2", "the option das is 1 for the host and 2 for the guest"),
        ("mode=party players=4", "players=3", "the number of players is 4 for the host and 3 for the guest"),
    ] {
        assert_eq!(agree(&offer(Role::Host, host), &[offer(Role::Guest, guest)]).unwrap_err(), difference);
    }
    let mut newer = offer(Role::Guest, "");
    newer.wishes.version = "1.1\u{1b}".into();
    let difference = agree(&offer(Role::Host, ""), &[newer]).unwrap_err();
    assert_eq!(difference, "the version of duel is 1.0.0 for the host and 1.1 for the guest");
}

#[test]
fn what_can_never_be_agreed_is_refused_before_a_socket_opens() {
    for (role, words, why) in [
        (Role::Guest, "mode=solo", "for one player"),
        (Role::Guest, "das=10", "das"),
        (Role::Guest, "speed=1", "no option"),
        (Role::Guest, "progress=1", "the host's progress"),
        (Role::Host, "mode=party players=1", "at least 2 players"),
        (Role::Host, "players=3", "is for 2 players"),
    ] {
        assert!(offer_of(role, words).err().unwrap().to_string().contains(why), "{words}");
    }
}

#[test]
fn damaged_wishes_and_terms_give_a_whole_plan_or_none() {
    let (host, guest) =
        (offer(Role::Host, "mode=party players=3 laps=2 progress=[1]"), offer(Role::Guest, "das=1"));
    let samples = [encode(&guest.wishes), encode(&host.charter(&[&guest.wishes; 2]))];
    let mut plans = 0;
    for bytes in mutants(&samples, 4000) {
        let admitted = decode(&bytes).filter(|wishes| host.admit(wishes, Player::TWO).is_ok());
        let charter = admitted.map(|wishes| host.charter(&[&wishes])).or_else(|| decode(&bytes));
        if let Some(terms) = charter.and_then(|charter| Terms::new(&guest, charter, Player::TWO).ok()) {
            assert!(terms.names.len() == terms.plan(0).seats.len() && terms.names.len() >= terms.consoles);
            plans += 1;
        }
    }
    assert!(plans > 20, "only {plans} mutants got past the parser");
}
