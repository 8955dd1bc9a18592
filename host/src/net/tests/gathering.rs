//! A host and its guests, with the packets carried by hand and a clock that is only a number.

use std::time::{Duration, Instant};

use multicart_sdk::{Player, Rng, console::MOST_PROGRESS};

use super::{code, offer, place};
use crate::os::socket::ReturnPath;
use crate::{
    mutation::mutants,
    net::{
        NetError, Offer, Role,
        board::{Board, Presence, Report},
        desk::{Desk, Side},
        door::{Door, Verdict},
        guest::GuestSide,
        host::HostSide,
        packet::{Bulletin, Letter, Packet, Word, decode, encode},
        visitor::Visitor,
    },
};

/// The host is console 0. Each console's address ends in its number.
struct Network {
    /// A console that is switched off has no side.
    consoles: Vec<(Option<Box<dyn Side>>, Desk)>,
    now: Instant,
    rng: Rng,
    /// Out of ten packets.
    loss: u32,
    overheard: Vec<u8>,
}

impl Network {
    fn new(offer: Offer) -> Self {
        let mut desk = Desk::default();
        let host = HostSide::new(code("plum"), offer, &mut desk);
        let consoles = vec![(Some(Box::new(host) as Box<dyn Side>), desk)];
        Self { consoles, now: Instant::now(), rng: Rng::new(1), loss: 0, overheard: Vec::new() }
    }

    fn join(&mut self, name: &str) {
        let guest = GuestSide::new(place(0), code("plum"), offer(Role::Guest, "").named(name), self.now);
        self.consoles.push((Some(Box::new(guest)), Desk::default()));
        self.run(10);
    }

    fn act(&mut self, console: usize, act: impl FnOnce(&mut dyn Side, &mut Desk)) {
        let (Some(side), desk) = &mut self.consoles[console] else { return };
        act(side.as_mut(), desk);
        self.carry_from(console);
    }

    fn carry_from(&mut self, console: usize) {
        for (packet, route) in std::mem::take(&mut self.consoles[console].1.outbox) {
            let to = (0..self.consoles.len()).find(|to| place(*to as u8) == route.remote);
            self.overheard.extend(packet.to_bytes());
            if let Some(to) = to.filter(|_| self.rng.below(10) >= self.loss as usize) {
                let (back, now) = (ReturnPath::to(place(console as u8)), self.now);
                self.act(to, |side, desk| side.hear(&packet, back, now, desk));
            }
        }
    }

    /// Lets this many tenths of a second pass.
    fn run(&mut self, pulses: u32) {
        for _ in 0..pulses {
            self.now += Duration::from_millis(100);
            let now = self.now;
            (0..self.consoles.len())
                .for_each(|console| self.act(console, |side, desk| side.pulse(now, desk)));
        }
    }

    fn desk(&self, console: usize) -> &Desk {
        &self.consoles[console].1
    }

    fn seat(&self, console: usize) -> Option<usize> {
        self.desk(console).terms.as_ref().map(|terms| terms.own.number())
    }
}

#[test]
fn guests_take_seats_in_the_order_that_they_join_and_move_up_when_one_goes() {
    let mut network = Network::new(offer(Role::Host, "mode=party players=4"));
    ["Ann", "Bo"].into_iter().for_each(|name| network.join(name));
    assert_eq!(network.desk(2).roster.as_ref().unwrap().names(), ["Player 1", "Ann", "Bo"]);
    network.act(0, |side, desk| side.begin(desk));
    assert_eq!(network.seat(0), None);
    network.act(1, |side, desk| side.leave(desk));
    ["Cy", "Di", "Ed"].into_iter().for_each(|name| network.join(name));
    assert_eq!([0, 2, 3, 4].map(|console| network.seat(console)), [1, 2, 3, 4].map(Some));
    assert_eq!(network.desk(4).terms.as_ref().unwrap().names, ["Player 1", "Bo", "Cy", "Di"]);
    assert_eq!(network.desk(5).failed, Some(NetError::Busy));
}

#[test]
fn a_host_that_is_open_to_all_begins_when_it_likes_and_its_guests_are_told_when_it_goes() {
    let mut network = Network::new(offer(Role::Host, "mode=party").open_to_all());
    network.act(0, |side, desk| side.begin(desk));
    ["Ann", "Bo"].into_iter().for_each(|name| network.join(name));
    assert_eq!(network.seat(0), None);
    network.act(0, |side, desk| side.begin(desk));
    assert_eq!(network.desk(2).terms.as_ref().unwrap().plan(0).seats.len(), 3);
    network.act(0, |side, desk| side.leave(desk));
    assert_eq!(network.desk(1).failed, Some(NetError::Left("the host".into())));
}

#[test]
fn the_largest_progress_arrives_through_loss_and_nothing_can_be_read_on_the_way() {
    let progress = format!("\"{}\"", &"secret".repeat(MOST_PROGRESS)[..MOST_PROGRESS - 2]);
    let mut network = Network::new(offer(Role::Host, &format!("progress={progress}")));
    network.loss = 2;
    network.join("Annabel");
    network.run(80);
    let plan = network.desk(1).terms.as_ref().unwrap().plan(0);
    assert!(plan.progress == Some(progress) && plan.progress_owner.is_none());
    for word in ["secret", "Annabel", "1.0.0"] {
        assert!(!network.overheard.windows(word.len()).any(|bytes| bytes == word.as_bytes()), "{word}");
    }
}

#[test]
fn a_letter_goes_through_the_host_and_names_its_true_sender() {
    let mut network = Network::new(offer(Role::Host, "mode=party players=3"));
    ["Ann", "Bo"].into_iter().for_each(|name| network.join(name));
    let letter = |other| Letter { leg: 0, other, message: vec![1].into() };
    for to in Player::ALL {
        network.act(1, |side, desk| side.post(letter(to), desk));
    }
    let delivered = [0, 1, 2].map(|console| Vec::from(network.desk(console).letters.clone()));
    assert_eq!(delivered, [vec![letter(Player::TWO)], vec![], vec![letter(Player::TWO)]]);
}

#[test]
fn a_silent_guest_is_left_behind_at_a_tick_that_everyone_has() {
    let mut network = Network::new(offer(Role::Host, "mode=party players=3"));
    ["Ann", "Bo"].into_iter().for_each(|name| network.join(name));
    for (console, heard) in [(0, 50), (1, 44), (2, 47)] {
        network.act(console, |side, desk| side.report(Report { heard, ..Report::default() }, desk));
    }
    network.consoles[1].0 = None;
    network.run(69);
    assert_eq!(network.desk(2).board.leg.number, 0);
    network.run(3);
    let Board { leg, seats, .. } = network.desk(2).board;
    assert_eq!(
        (leg.number, leg.start, leg.present, seats[1]),
        (1, 44, [true, false, true, false], Presence::Lost)
    );
}

fn sample_words() -> [Vec<u8>; 7] {
    let roster = offer(Role::Host, "").named("Ann").roster(&[]);
    let report = Report { heard: 9, wants_rematch: true, ..Report::default() };
    let samples = [
        Word::Echo(5),
        Word::Bulletin(Bulletin::Guest(report)),
        Word::Bulletin(Bulletin::Lobby(roster)),
        Word::Bulletin(Bulletin::Match { seat: Player::TWO, terms: 4, board: Board::new(2).into() }),
        Word::Ask(vec![0, 1, 900]),
        Word::Piece(0, vec![1, 2, 3, 4].into()),
        Word::Game(Letter { leg: 0, other: Player::ONE, message: vec![1].into() }),
    ];
    samples.map(|word| encode(&word))
}

fn damaged(samples: &[Vec<u8>]) -> impl Iterator<Item = Word> {
    mutants(samples, 6000).filter_map(|bytes| decode(&bytes))
}

#[test]
fn no_word_from_an_admitted_guest_upsets_the_host() {
    let (mut network, mut words) = (Network::new(offer(Role::Host, "")), 0);
    let (mut visitor, from, now) =
        (Visitor::new(code("plum"), offer(Role::Guest, "").wishes), place(9), network.now);
    let (Some(host), desk) = &mut network.consoles[0] else { panic!("the host is on") };
    let mut channel = loop {
        host.hear(&visitor.request, ReturnPath::to(from), now, desk);
        if let Some(channel) = desk.outbox.drain(..).find_map(|(packet, _)| visitor.hear(&packet)) {
            break channel.unwrap();
        }
    };
    for word in damaged(&sample_words()).filter(|word| !matches!(word, Word::Bye(_))) {
        host.hear(&Packet::Talk(channel.seal(&word).unwrap()), ReturnPath::to(from), now, desk);
        assert!(desk.outbox.drain(..).count() <= 64 && desk.failed.is_none() && desk.board.agreed == 0);
        words += 1;
    }
    assert!(words > 100 && !desk.letters.is_empty(), "only {words} mutants got past the parser");
}

#[test]
fn no_word_from_the_host_upsets_a_guest() {
    let (now, host, mut refused) = (Instant::now(), offer(Role::Host, ""), 0);
    let (mut guest, mut desk) =
        (GuestSide::new(place(0), code("plum"), offer(Role::Guest, ""), now), Desk::default());
    let mut door = Door::new(code("plum"));
    guest.pulse(now, &mut desk);
    let mut channel = loop {
        let (answer, verdict) =
            door.answer(&desk.outbox.remove(0).0, place(1), Some((&host, Player::TWO)), now);
        guest.hear(&answer.unwrap(), ReturnPath::to(place(0)), now, &mut desk);
        if let Some(Verdict::Admitted(channel, _)) = verdict {
            break channel;
        }
    };
    for word in damaged(&sample_words()) {
        guest.hear(&Packet::Talk(channel.seal(&word).unwrap()), ReturnPath::to(place(0)), now, &mut desk);
        refused += usize::from(desk.failed.take().is_some());
        assert!(
            desk.terms.is_none() && desk.roster.iter().all(|it| it.names().len() <= it.room && it.room <= 4)
        );
    }
    assert!(refused > 20 && desk.roster.is_some(), "only {refused} words were refused");
}
