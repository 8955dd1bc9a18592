//! The handshake, the seals and the guard, with no socket and no worker.

use std::{
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use multicart_engine::{cartridge::Manifest, play::Choices};
use multicart_sdk::{
    Player, Rng,
    console::{Signal, Signals},
};

use super::{
    Code, DEFAULT_PORT, NetError, Offer, OfferError, Terms,
    door::{Door, Verdict},
    exchange::Exchange,
    guard::{Body, MirroredMessage, WINDOW},
    packed::Packed,
    packet::{LONGEST, Packet, Refusal, decode, encode},
    resolve,
    seal::Seals,
    visitor::Visitor,
};
use crate::mutation::mutants;

const MANIFEST: &str = r#"
id = "duel"
title = "Duel"
version = "1.0.0"
script = "main.lua"
mode = [{ id = "solo" }, { id = "race", players = 2 }, { id = "fight", players = 2 }]
option = [{ id = "das", range = [0, 9], default = 5, per_player = true }, { id = "laps", range = [1, 9], default = 3 }]
"#;

fn offer_of(manifest: &str, own: Player, words: &str) -> Result<Offer, OfferError> {
    let mut choices = Choices::default();
    for (key, value) in words.split_whitespace().filter_map(|word| word.split_once('=')) {
        match (key, key.strip_prefix("2:")) {
            ("mode", _) => choices.mode = Some(value.into()),
            ("seed", _) => choices.seed = value.parse().ok(),
            (_, Some(key)) => choices.options.push((Some(Player::TWO), key.into(), value.into())),
            _ => choices.options.push((None, key.into(), value.into())),
        }
    }
    Offer::of(&Arc::new(Manifest::parse(manifest.as_bytes()).unwrap()), "build", &choices, own)
}

fn offer(own: Player, words: &str) -> Offer {
    offer_of(MANIFEST, own, words).unwrap()
}

/// The terms as each side sees them, or what differs, which both must say alike.
fn agree(host: &Offer, guest: &Offer) -> Result<[Terms; 2], String> {
    match (host.agree(&guest.wishes, [7; 32]), guest.agree(&host.wishes, [7; 32])) {
        (Ok(host), Ok(guest)) => Ok([host, guest]),
        (host, guest) => {
            Err(host.err().filter(|it| guest.err().as_ref() == Some(it)).expect("they disagree").printable())
        }
    }
}

fn code(text: &str) -> Code {
    text.parse().unwrap()
}

fn place(number: u8) -> SocketAddr {
    ([127, 0, 0, number], 1).into()
}

/// Runs a handshake. Gives each packet, and how it ended for the guest.
fn visit(door: &mut Door, word: &str, from: SocketAddr, now: Instant) -> (Vec<Packet>, Result<(), NetError>) {
    let (mut visitor, mut packets) = (Visitor::new(code(word), offer(Player::TWO, "")), Vec::new());
    loop {
        let answer = door.answer(&visitor.request, from, now).0.unwrap();
        packets.extend([visitor.request.clone(), answer.clone()]);
        match visitor.answer(&answer).1 {
            Some(Verdict::Admitted(_)) => return (packets, Ok(())),
            Some(Verdict::Failed(why)) => return (packets, Err(why)),
            None if visitor.put_off => return (packets, Err(NetError::TooManyGuesses)),
            None => {}
        }
    }
}

fn door() -> Door {
    Door::new(code("ab-12"), offer(Player::ONE, ""))
}

#[test]
fn each_player_sets_their_own_handling_and_the_host_the_rest() {
    let terms = agree(&offer(Player::ONE, "mode=fight das=1 laps=7"), &offer(Player::TWO, "das=2")).unwrap();
    for plan in terms.each_ref().map(|terms| terms.plan(0)) {
        let values = [(0, "das"), (1, "das"), (0, "laps"), (1, "laps")]
            .map(|(seat, id)| plan.options[seat][id].to_string());
        assert_eq!((plan.mode.as_str(), values.join(" ")), ("fight", "1 2 7 7".into()));
    }
    let seeds = terms.map(|terms| [terms.plan(0).seed, terms.plan(1).seed]);
    assert!(seeds[0] == seeds[1] && seeds[0][0] != seeds[0][1]);
}

#[test]
fn a_mismatch_says_what_differs() {
    for (host, guest, difference) in [
        ("", "mode=fight", "the mode is race for the host and fight for the guest"),
        ("seed=1", "seed=2", "the seed is 1 for the host and 2 for the guest"),
        ("laps=4", "laps=5", "the option laps is 4 for the host and 5 for the guest"),
        ("2:das=1", "das=2", "the option das is 1 for the host and 2 for the guest"),
    ] {
        assert_eq!(agree(&offer(Player::ONE, host), &offer(Player::TWO, guest)).unwrap_err(), difference);
    }
    let mut newer = offer(Player::TWO, "");
    newer.wishes.version = "1.1\u{1b}".into();
    let difference = agree(&offer(Player::ONE, ""), &newer).unwrap_err();
    assert_eq!(difference, "the version of duel is 1.0.0 for the host and 1.1 for the guest");
}

#[test]
fn what_can_never_be_agreed_is_refused_before_a_socket_opens() {
    for (words, why) in [("mode=solo", "for one player"), ("das=10", "das"), ("speed=1", "no option")] {
        assert!(offer_of(MANIFEST, Player::TWO, words).err().unwrap().to_string().contains(why), "{words}");
    }
}

#[test]
fn one_guest_who_knows_the_code_is_admitted() {
    let (mut door, now) = (door(), Instant::now());
    assert_eq!(visit(&mut door, "ab13", place(1), now).1, Err(NetError::WrongCode));
    let (packets, admitted) = visit(&mut door, "AB 12", place(1), now);
    assert_eq!(admitted, Ok(()));
    assert_eq!(visit(&mut door, "ab12", place(2), now).1, Err(NetError::Busy));
    // The guest's own packets may come again, and late.
    assert_eq!(door.answer(&packets[0], place(1), now).0, None);
    assert_eq!(door.answer(&packets[2], place(1), now).0.as_ref(), Some(&packets[3]));
    assert!(packets[1].to_bytes().len() <= packets[0].to_bytes().len());
}

#[test]
fn a_handshake_is_of_no_use_at_another_door_or_from_another_address() {
    let (mut first, now) = (door(), Instant::now());
    let mut visitor = Visitor::new(code("ab12"), offer(Player::TWO, ""));
    visitor.answer(&first.answer(&visitor.request, place(1), now).0.unwrap());
    assert!(door().answer(&visitor.request, place(1), now).0.is_none());
    assert!(first.answer(&visitor.request, place(2), now).0.is_none());
    assert!(matches!(first.answer(&visitor.request, place(1), now).1, Some(Verdict::Admitted(_))));
}

#[test]
fn guessing_is_slow_and_does_not_lock_others_out() {
    let (mut door, start) = (door(), Instant::now());
    let times = (0..600).map(|tenths| start + Duration::from_millis(100 * tenths));
    let judged = times.filter(|now| visit(&mut door, "0", place(1), *now).1 == Err(NetError::WrongCode));
    assert_eq!(judged.count(), 32);
    let now = start + Duration::from_millis(59_900);
    assert_eq!(visit(&mut door, "ab12", place(1), now).1, Err(NetError::TooManyGuesses));
    assert_eq!(visit(&mut door, "ab12", place(2), now).1, Ok(()));
}

#[test]
fn many_addresses_cannot_guess_much_faster() {
    let (mut door, now) = (door(), Instant::now());
    let judged = (0..200).filter(|it| visit(&mut door, "0", place(*it), now).1 == Err(NetError::WrongCode));
    assert_eq!(judged.count(), 16);
}

#[test]
fn another_protocol_is_told_so() {
    let knock = Packet::Knock { protocol: 9, guest: [1; 16], padding: [0; 32] };
    let answer = door().answer(&knock, place(1), Instant::now()).0;
    assert_eq!(answer, Some(Packet::Refused { guest: [1; 16], why: Refusal::Protocol(1) }));
}

#[test]
fn no_damaged_packet_gets_anyone_in() {
    let (mut door, mut now, mut parsed) = (door(), Instant::now(), 0);
    let mut visitor = Visitor::new(code("ab12"), offer(Player::TWO, ""));
    let knock = visitor.request.clone();
    let Packet::Knock { guest: nonce, .. } = knock else { panic!("a visit starts with a knock") };
    let challenge = door.answer(&knock, place(1), now).0.unwrap();
    let join = visitor.answer(&challenge).0.unwrap();
    let welcome = visit(&mut self::door(), "ab12", place(1), now).0.remove(3);
    for sample in [&knock, &challenge, &join, &welcome] {
        let bytes = sample.to_bytes();
        for packet in mutants(&[&bytes], 5000).filter_map(|it| Packet::parse(&it)).filter(|it| it != sample) {
            (now, parsed) = (now + Duration::from_secs(2), parsed + 1);
            assert!(!matches!(door.answer(&packet, place(1), now).1, Some(Verdict::Admitted(_))));
            // A challenge is two edits from a true refusal, which needs only the guest's nonce.
            let is_true_refusal = matches!(packet, Packet::Refused { guest, .. } if guest == nonce);
            match visitor.answer(&packet).1 {
                None => {}
                Some(verdict) => assert!(is_true_refusal && matches!(verdict, Verdict::Failed(_))),
            }
        }
        assert_eq!(Packet::parse(&[bytes, vec![0; LONGEST]].concat()), None);
    }
    assert!(parsed > 20, "only {parsed} mutants got past the parser");
    assert!(matches!(door.answer(&join, place(1), now).1, Some(Verdict::Admitted(_))));
}

#[test]
fn a_seal_opens_once_in_any_order_and_only_for_the_other_side() {
    let [mut host, mut guest] = Player::BOTH.map(|own| Seals::new(&code("1"), &[1; 16], &[2; 16], own));
    let sealed: Vec<_> = (0..200_u8).map(|number| host.seal(&number)).collect();
    assert_eq!(host.open::<u8>(&sealed[0]), None);
    let opened = [5, 3, 5, 3, 4, 199, 6, 100].map(|index| guest.open::<u8>(&sealed[index]));
    assert_eq!(opened, [Some(5), Some(3), None, None, Some(4), Some(199), None, Some(100)]);
}

#[test]
fn a_ticks_signals_cross_the_wire_unchanged_but_for_unknown_actions() {
    let mut signals = Signals::default();
    for signal in [Signal::Press(0), Signal::Point(-3, 700), Signal::Release(63), Signal::Press(63)] {
        signals.push(signal);
    }
    assert_eq!(Packed::new(signals).signals(64), signals);
    assert_eq!(Packed::new(signals).signals(63).iter().count(), 2);
}

/// Plays two exchanges against each other, with each message to the first passed through `wire`.
/// Gives what the first confirmed of the second's input, and what that was.
fn exchange(rng: &mut Rng, mut wire: impl FnMut(Vec<u8>, &mut Rng) -> Vec<Vec<u8>>) -> [Vec<Signals>; 2] {
    let delay = rng.below(9);
    let [mut one, mut two] = Player::BOTH.map(|own| Exchange::new(own, 8, delay as u8));
    let (mut confirmed, mut pressed) = (Vec::new(), vec![Signals::default(); delay]);
    for _ in 0..300 {
        let messages: Vec<_> =
            two.outgoing(true).into_iter().flat_map(|message| wire(message, rng)).collect();
        if one.receive(messages).and(two.receive(one.outgoing(true))).is_err() {
            break;
        }
        if rng.chance(2, 3) && one.is_ready(WINDOW as u32) && one.advance(Signals::default()).is_err() {
            break;
        }
        confirmed.extend(one.confirm().into_iter().map(|turn| turn.2));
        if two.is_ready(WINDOW as u32) {
            pressed.push(Packed(std::array::from_fn(|_| rng.bits() as u8 & 0xc7)).signals(8));
            two.advance(pressed[pressed.len() - 1]).unwrap();
        }
    }
    [confirmed, pressed]
}

#[test]
fn input_arrives_whole_through_loss_at_any_delay() {
    for seed in 0..9 {
        let lossy = |message: Vec<u8>, rng: &mut Rng| {
            let is_input = matches!(decode::<MirroredMessage>(&message).unwrap().body, Body::Input { .. });
            vec![message; if is_input { rng.below(3) } else { 1 }]
        };
        let [confirmed, pressed] = exchange(&mut Rng::new(seed), lossy);
        assert!(confirmed.len() > 100 && pressed.starts_with(&confirmed), "seed {seed}");
    }
}

#[test]
fn nothing_that_the_other_console_sends_can_panic_ggrs() {
    fn damage(message: Vec<u8>, rng: &mut Rng) -> Vec<Vec<u8>> {
        let MirroredMessage { magic, mut body } = decode(&message).unwrap();
        let number = *rng.pick(&[-2, -1, 0, 1, 9, 50, 127, 200, i32::MAX, i32::MIN]).unwrap();
        match (&mut body, rng.below(40)) {
            (Body::Input { start, .. }, 0) => *start = start.wrapping_add(number),
            (Body::Input { ack, .. }, 1) => *ack = number,
            (Body::Input { players, .. }, 2) => players[rng.below(2)] = (rng.chance(1, 2), number),
            (Body::Input { leaving, .. }, 3) => *leaving = true,
            (Body::Input { packed, .. }, 4) => packed.extend(encode(&(rng.bits() | 1))),
            (Body::Input { packed, .. }, 5) => packed.truncate(rng.below(packed.len())),
            (Body::Input { packed, .. }, 6) => packed.extend([2, 12, 13 << 2 | 1].repeat(rng.below(200))),
            (Body::Input { packed, .. }, 7) => packed.insert(rng.below(packed.len()), rng.bits() as u8),
            (_, 8) => body = Body::QualityReply { pong: number as u128 },
            (_, 9) => body = Body::QualityReport { advantage: number as i16, ping: u128::MAX },
            (_, 10) => body = Body::ChecksumReport { checksum: 0, frame: number },
            (_, 11) => body = Body::InputAck(number),
            _ => return vec![message],
        }
        vec![encode(&MirroredMessage { magic: magic ^ rng.below(2) as u16, body }), message]
    }
    let confirmed: usize = (0..20).map(|seed| exchange(&mut Rng::new(seed), damage)[0].len()).sum();
    assert!(confirmed > 300, "only {confirmed} ticks were played");
}

#[test]
fn an_address_may_leave_out_its_port_but_nothing_else() {
    assert_eq!(resolve(" 127.0.0.1 "), Ok(([127, 0, 0, 1], DEFAULT_PORT).into()));
    assert_eq!(resolve("[::1]:5").unwrap().port(), 5);
    for wrong in ["", "127.1", "127.0.0.1:99999", "127.0.0.1:", "a b"] {
        assert!(resolve(wrong).unwrap_err().to_string().contains("is no address"), "{wrong}");
    }
}
