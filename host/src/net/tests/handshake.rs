//! Getting in with the code, and the channel that follows.

use std::{
    net::SocketAddr,
    time::{Duration, Instant},
};

use multicart_sdk::Player;

use super::{code, offer, place};
use crate::{
    mutation::mutants,
    net::{
        NetError, Offer, Role,
        cipher::Channel,
        door::{Answer, Door, MOST_WRONG_CODES, Verdict},
        packet::{LONGEST, Packet},
        visitor::Visitor,
    },
};

struct Porch {
    door: Door,
    offer: Offer,
    is_full: bool,
    now: Instant,
    /// Both ways, in order.
    packets: Vec<Packet>,
}

fn visitor(word: &str) -> Visitor {
    Visitor::new(code(word), offer(Role::Guest, "").wishes)
}

impl Porch {
    fn new() -> Self {
        let (door, offer) = (Door::new(code("ab-12")), offer(Role::Host, ""));
        Self { door, offer, is_full: false, now: Instant::now(), packets: Vec::new() }
    }

    fn answer(&mut self, packet: &Packet, from: SocketAddr) -> Answer {
        let vacancy = (!self.is_full).then_some((&self.offer, Player::TWO));
        let answer = self.door.answer(packet, from, vacancy, self.now);
        self.packets.extend([packet.clone()].into_iter().chain(answer.0.clone()));
        answer
    }

    /// Runs the rest of a handshake. Gives the host's channel and the guest's, or why the guest has none.
    fn visit(&mut self, mut visitor: Visitor, from: SocketAddr) -> Result<[Channel; 2], NetError> {
        loop {
            let (answer, verdict) = self.answer(&visitor.request, from);
            match (visitor.hear(&answer.unwrap()).transpose()?, verdict) {
                (Some(guests), Some(Verdict::Admitted(hosts, _))) => return Ok([hosts, guests]),
                (Some(_), _) => panic!("only the guest thinks that it is in"),
                (None, _) if visitor.put_off => return Err(NetError::TooManyGuesses),
                (None, _) => {}
            }
        }
    }

    fn refusal(&mut self, word: &str, from: u8) -> Option<NetError> {
        self.visit(visitor(word), place(from)).err()
    }
}

#[test]
fn a_guest_who_knows_the_code_is_admitted_while_there_is_room() {
    let mut porch = Porch::new();
    assert_eq!(porch.refusal("ab13", 1), Some(NetError::WrongCode));
    porch.packets.clear();
    assert_eq!(porch.refusal("AB 12", 1), None);
    let packets = porch.packets.clone();
    porch.is_full = true;
    assert_eq!(porch.refusal("ab12", 2), Some(NetError::Busy));
    // The guest's own packets may come again, and late.
    assert_eq!(porch.answer(&packets[0], place(1)).0, None);
    assert_eq!(porch.answer(&packets[2], place(1)).0, None);
    assert!(matches!(porch.answer(&packets[4], place(1)), (Some(again), None) if again == packets[5]));
    assert!(packets[1].to_bytes().len() <= packets[0].to_bytes().len());
}

#[test]
fn a_handshake_is_of_no_use_at_another_door_or_from_another_address() {
    let (mut porch, mut visitor) = (Porch::new(), visitor("ab12"));
    for _ in 0..2 {
        visitor.hear(&porch.answer(&visitor.request, place(1)).0.unwrap());
        assert!(Porch::new().answer(&visitor.request, place(1)).0.is_none());
        assert!(porch.answer(&visitor.request, place(2)).0.is_none());
    }
    assert!(porch.visit(visitor, place(1)).is_ok());
}

#[test]
fn one_handshake_is_one_guess_for_either_side() {
    let (mut porch, mut visitor) = (Porch::new(), visitor("ab12"));
    for _ in 0..2 {
        visitor.hear(&porch.answer(&visitor.request, place(1)).0.unwrap());
    }
    let Packet::Join { guest, .. } = visitor.request else { panic!("the third request is to join") };
    let join = visitor.request.clone();
    let mut other = Porch::new();
    other.refusal("ab12", 1);
    let Packet::GreetBack { share, .. } = other.packets.remove(3) else { panic!("the host greets back") };
    visitor.hear(&Packet::GreetBack { guest, share });
    assert_eq!(visitor.request, join);

    let guess = Packet::Join { guest, message: vec![7; 80].into() };
    assert!(matches!(porch.answer(&guess, place(1)).1, Some(Verdict::WrongCode)));
    assert_eq!(porch.visit(visitor, place(1)).err(), Some(NetError::WrongCode));
}

#[test]
fn guessing_is_slow_and_does_not_lock_others_out() {
    let (mut porch, mut judged) = (Porch::new(), 0);
    for _ in 0..600 {
        porch.now += Duration::from_millis(100);
        judged += u32::from(porch.refusal("0", 1) == Some(NetError::WrongCode));
    }
    assert_eq!(judged, 32);
    assert_eq!(porch.refusal("ab12", 1), Some(NetError::TooManyGuesses));
    assert_eq!(porch.refusal("ab12", 2), None);
}

#[test]
fn many_addresses_cannot_guess_much_faster_and_all_guessing_has_an_end() {
    let (mut porch, mut judged) = (Porch::new(), Vec::new());
    for _ in 0..9 {
        judged.push((0..20).filter(|from| porch.refusal("0", *from) == Some(NetError::WrongCode)).count());
        porch.now += Duration::from_secs(3);
    }
    assert_eq!((judged[0], judged.iter().sum::<usize>()), (16, MOST_WRONG_CODES as usize));
    assert_eq!(porch.refusal("ab12", 99), Some(NetError::TooManyGuesses));
}

#[test]
fn guests_behind_one_address_all_get_in_at_once() {
    let mut porch = Porch::new();
    assert!((0..8).all(|port| porch.visit(visitor("ab12"), ([127, 0, 0, 1], port).into()).is_ok()));
}

/// The bytes are those that Multicart 1.0 sends and reads.
#[test]
fn a_console_of_version_1_0_is_told_that_it_is_too_old_and_so_is_its_guest() {
    let knock = [b"multicart\0\x01".as_slice(), &[5; 16], &[0; 32]].concat();
    let (answer, verdict) = Porch::new().answer(&Packet::parse(&knock).unwrap(), place(1));
    assert_eq!(answer.unwrap().to_bytes(), [b"multicart\x01".as_slice(), &[5; 16], &[0, 2]].concat());
    assert!(matches!(verdict, Some(Verdict::OtherVersion(1))));

    for (protocol, error) in [(1, NetError::HostTooOld), (3, NetError::HostTooNew)] {
        let mut visitor = visitor("ab12");
        let knock = visitor.request.to_bytes();
        assert!(knock.starts_with(b"multicart\0\x02") && knock.len() == 59);
        let refusal = [b"multicart\x01", &knock[11..27], &[0, protocol]].concat();
        assert_eq!(visitor.hear(&Packet::parse(&refusal).unwrap()).unwrap().err(), Some(error));
    }
}

#[test]
fn no_damaged_packet_gets_anyone_in() {
    let (mut porch, mut parsed) = (Porch::new(), 0);
    for step in 0..6 {
        // A damaged packet may use up a handshake, so the next is tried on a fresh one at the same step.
        let halfway = |porch: &mut Porch| {
            (porch.door, porch.packets) = (Door::new(code("ab12")), Vec::new());
            let mut visitor = visitor("ab12");
            for round in 0..=step / 2 {
                if round < step / 2 {
                    visitor.hear(&porch.answer(&visitor.request, place(1)).0.unwrap());
                } else if step % 2 == 1 {
                    porch.answer(&visitor.request, place(1));
                } else {
                    porch.packets.push(visitor.request.clone());
                }
            }
            (porch.packets[step].to_bytes(), visitor)
        };
        let (sample, _) = halfway(&mut porch);
        for mutant in mutants(&[&sample], 1000).filter(|it| *it != sample && Packet::parse(it).is_some()) {
            // The same damage, done to this handshake's own packet.
            let (sound, mut visitor) = halfway(&mut porch);
            let same =
                |(at, byte): (usize, &u8)| if sample.get(at) == Some(byte) { sound[at] } else { *byte };
            let damaged: Vec<_> = mutant.iter().enumerate().map(same).collect();
            let Some(packet) = Packet::parse(&damaged).filter(|it| it.to_bytes() != sound) else { continue };
            parsed += 1;
            assert!(!matches!(porch.answer(&packet, place(1)).1, Some(Verdict::Admitted(..))));
            assert!(!matches!(visitor.hear(&packet), Some(Ok(_))));
        }
        assert_eq!(Packet::parse(&[sample, vec![0; LONGEST]].concat()), None);
    }
    assert!(parsed > 100, "only {parsed} mutants got past the parser");
}

#[test]
fn a_sealed_word_opens_once_in_any_order_and_only_for_the_other_side() {
    let [mut host, mut guest] = Porch::new().visit(visitor("ab12"), place(1)).unwrap();
    let sealed: Vec<_> = (0..200_u8).map(|number| host.seal(&number).unwrap()).collect();
    assert_eq!(host.open::<u8>(&sealed[0]), None);
    let [_, mut stranger] = Porch::new().visit(visitor("ab12"), place(1)).unwrap();
    assert_eq!(stranger.open::<u8>(&sealed[0]), None);
    let opened = [5, 3, 5, 3, 4, 199, 6, 100].map(|index| guest.open::<u8>(&sealed[index]));
    assert_eq!(opened, [Some(5), Some(3), None, None, Some(4), Some(199), None, Some(100)]);
}
