//! Sessions of GGRS against each other, on a game that is linked in.

use std::sync::Arc;

use multicart_engine::{
    cartridge::{Bundle, MANIFEST, Runners, files::Files},
    play::{Choices, Machine, Plan, Rollback, Step, Stroke},
    system::{InProcess, Launcher, Log},
    worker::{Fault, Linked, Worker},
};
use multicart_media::font;
use multicart_sdk::{
    Canvas, Digest, Effects, Game, Input, Json, Player, Rng, Setup, Status,
    console::{Signal, Signals},
    json,
};
use serde::{Deserialize, Serialize};

use super::manifest;
use crate::{
    mutation::mutants,
    net::{
        NetError,
        board::Leg,
        exchange::{Exchange, MOST_LEAD},
        guard::{admit, contained},
        packed::Packed,
        packet::{Letter, decode, encode},
    },
};

/// Its state depends on all that everyone has typed, and when.
#[derive(Serialize, Deserialize)]
struct Scribe(u64);

impl Game for Scribe {
    fn new(_: &Setup) -> multicart_sdk::Result<Self> {
        Ok(Self(1))
    }

    fn update(&mut self, input: &Input, _: &mut Effects) {
        for player in Player::ALL {
            let typed: u64 = input.player(player).text().chars().map(u64::from).sum();
            self.0 = self.0.wrapping_mul(31).wrapping_add(typed);
        }
    }

    fn status(&self) -> Status {
        Status::new(0)
    }

    fn draw(&self, _: &mut Canvas) {}

    fn digest(&self, digest: &mut Digest) {
        digest.add(&self.0);
    }
}

struct Here;

impl Launcher for Here {
    fn launch(&self, _: &Bundle, _: &Log) -> Result<Box<dyn Worker>, Fault> {
        Ok(Box::new(InProcess::new(Linked::<Scribe>::new(font::measure))))
    }
}

fn machine(players: usize) -> Machine {
    let files =
        [(MANIFEST.into(), super::MANIFEST.as_bytes().into()), (manifest().code_file(), b"linked in".into())];
    let bundle = Arc::new(Bundle::new(Files::from(files), Runners::default()).unwrap());
    let choices = Choices { mode: Some("party".into()), players: Some(players), ..Choices::default() };
    Machine::start(&Here, bundle, Plan::new(&manifest(), &choices, 0).unwrap(), &Log::Nowhere).unwrap()
}

fn signals(all: impl IntoIterator<Item = Signal>) -> Signals {
    let mut signals = Signals::default();
    all.into_iter().for_each(|signal| assert!(signals.push(signal)));
    signals
}

struct Table {
    consoles: Vec<(Exchange, Rollback)>,
    /// All that was given, each with the tick that it lands at.
    given: Vec<Stroke>,
    rng: Rng,
}

impl Table {
    fn new(players: usize, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let consoles = Player::ALL.into_iter().take(players).map(|own| {
            let exchange = Exchange::new(Leg::first(players), players, own, rng.below(9) as u8).unwrap();
            (exchange, Rollback::new(machine(players)).unwrap())
        });
        Self { consoles: consoles.collect(), given: Vec::new(), rng }
    }

    /// Each console may play a tick, and what it sends after the first greetings passes through `wire`.
    fn turn(&mut self, wire: &mut impl FnMut(Vec<u8>, &mut Rng) -> Vec<Vec<u8>>) -> Result<(), NetError> {
        let has_begun = self.consoles.iter().all(|(exchange, _)| exchange.is_running());
        for own in Player::ALL.into_iter().take(self.consoles.len()) {
            let (rng, (exchange, game)) = (&mut self.rng, &mut self.consoles[own.index()]);
            exchange.receive([])?;
            if rng.chance(4, 5) && exchange.is_ready(MOST_LEAD) {
                let axis = Signal::Axis(0, rng.below(64) as i8, -64);
                let any =
                    [Signal::Press(1), Signal::Release(1), axis, Signal::typed('語'), Signal::typed('a')];
                let given = signals((0..rng.below(12).saturating_sub(3)).map(|_| *rng.pick(&any).unwrap()));
                self.given.extend(Stroke::all(exchange.lands_at(), own, &given));
                exchange.advance([given; Player::MOST], game)?;
            }
            exchange.settle(game)?;
            for Letter { leg, other, message } in exchange.outgoing() {
                let messages =
                    if has_begun { wire(message.into_vec(), rng) } else { vec![message.into_vec()] };
                let letters =
                    messages.into_iter().map(|message| Letter { leg, other: own, message: message.into() });
                self.consoles[other.index()].0.receive(letters)?;
            }
        }
        Ok(())
    }
}

#[test]
fn a_ticks_signals_cross_the_wire_unchanged_but_for_those_that_the_game_has_not() {
    let plan = machine(2).plan().clone();
    let known = [Signal::Press(0), Signal::Point(-3, 700), Signal::Axis(0, -64, 1), Signal::typed('🙂')];
    let full = signals(known.into_iter().chain([Signal::typed('\u{8}'); 4]));
    assert_eq!(Packed::new(full).signals(&plan), full);
    let unknown = [Signal::Press(63), Signal::Axis(1, 0, 0), Signal::Type([0xff; 3])];
    assert_eq!(Packed::new(signals(unknown.into_iter().chain(known))).signals(&plan), signals(known));
    for packed in mutants(&[encode(&Packed::new(full))], 2000).filter_map(|bytes| decode::<Packed>(&bytes)) {
        assert!(packed.signals(&plan).iter().all(|signal| plan.knows(signal)));
    }
}

#[test]
fn input_arrives_whole_through_loss_at_any_delay_and_every_guess_is_corrected() {
    for (seed, players) in [2, 2, 3, 4].into_iter().enumerate() {
        let mut table = Table::new(players, seed as u64);
        (0..150).for_each(|_| table.turn(&mut |message, rng| vec![message; rng.below(3)]).unwrap());
        table.given.sort_by_key(|stroke| (stroke.tick, stroke.player));
        let mut went_back = false;
        for (exchange, game) in &mut table.consoles {
            let (ticks, mut alone, aftermath) =
                (exchange.confirmed(), machine(players), exchange.take_aftermath());
            let strokes = game.strokes(0..ticks);
            assert!(ticks > 70 && aftermath.desync.is_none(), "seed {seed}: {ticks} ticks");
            assert_eq!(strokes, &table.given[..table.given.partition_point(|stroke| stroke.tick < ticks)]);
            alone.step(Step { ticks, strokes, ..Step::default() }).unwrap();
            assert_eq!(game.visit(ticks, Machine::hash), alone.hash());
            went_back |= aftermath.wrong_from.is_some();
        }
        assert!(went_back || players == 2);
    }
}

/// Puts an awkward number in place of some of a value's, and turns some of its switches.
fn spoil(value: &mut Json, rng: &mut Rng) {
    match value {
        Json::Number(_) if rng.chance(1, 6) => {
            *value = json!(rng.pick(&[-2, -1, 0, 1, 9, 50, 127, 255, i32::MAX, i32::MIN]).unwrap());
        }
        Json::Bool(on) => *on ^= rng.chance(1, 6),
        Json::Array(items) => items.iter_mut().take(4).for_each(|item| spoil(item, rng)),
        Json::Object(fields) => fields.values_mut().for_each(|field| spoil(field, rng)),
        _ => {}
    }
}

#[test]
fn whatever_another_console_sends_the_worst_is_an_end_to_the_match() {
    let (mut samples, mut ended) = (Vec::new(), 0);
    let mut damage = |message: Vec<u8>, rng: &mut Rng| {
        let mut value = json!(decode::<ggrs::Message>(&message).unwrap());
        spoil(&mut value["body"], rng);
        let spoilt = ggrs::Message::deserialize(value).ok().filter(|_| rng.chance(1, 8));
        samples.push(message.clone());
        spoilt.iter().map(encode).chain([message]).collect()
    };
    for seed in 0..30 {
        let mut table = Table::new(2 + seed as usize % 2, seed);
        if let Err(error) = (0..50).try_for_each(|_| table.turn(&mut damage)) {
            assert_eq!(error, NetError::Unruly);
            ended += 1;
        }
    }
    assert!(ended > 5, "only {ended} matches were ended");

    // GGRS takes only messages with the number that their sender greeted it with, so each session is given its own.
    let (mut table, mut bodies) = (Table::new(2, 0), mutants(&samples, 1500).peekable());
    let header =
        |message: &[u8]| message.len() - postcard::take_from_bytes::<u16>(message).map_or(0, |it| it.1.len());
    while bodies.peek().is_some() {
        let mut wire = |message: Vec<u8>, _: &mut Rng| {
            let bodies = bodies
                .by_ref()
                .take(10)
                .map(|it| [&message[..header(&message)], &it[header(&it)..]].concat());
            bodies.chain([message.clone()]).collect()
        };
        assert!(matches!((0..30).try_for_each(|_| table.turn(&mut wire)), Ok(()) | Err(NetError::Unruly)));
        table = Table::new(2, table.rng.bits());
    }
}

#[test]
fn input_that_claims_to_unpack_to_petabytes_never_reaches_ggrs() {
    let mut table = Table::new(2, 0);
    let mut bombs = 0;
    let mut wire = |message: Vec<u8>, _: &mut Rng| {
        let mut value = json!(decode::<ggrs::Message>(&message).unwrap());
        let Some(packed) = value.pointer_mut("/body/Input/bytes") else { return vec![message] };
        // One run of zeros.
        *packed = json!(encode(&(1_u64 << 55 | 1)));
        let bomb = encode(&ggrs::Message::deserialize(value).unwrap());
        assert!(contained(|| admit(&bomb).is_none() && admit(&message).is_some()).unwrap());
        bombs += 1;
        vec![bomb, message]
    };
    (0..30).for_each(|_| table.turn(&mut wire).unwrap());
    assert!(bombs > 10 && table.consoles[0].0.confirmed() > 5);
}
