//! The seats that this console plays: its own, and for the host each seat that has no console.

use std::collections::VecDeque;

use multicart_engine::{
    play::{Fault, Hand, Occupant, Plan, Rollback, journal::Journal},
    system::System,
};
use multicart_sdk::{Player, console::Signals};
use multicart_shell::screens::choices::usual_level;

use super::{board::Leg, cpu::Cpu};

struct Driver {
    player: Player,
    hand: Hand,
    cpu: Option<Cpu>,
}

pub struct Crew {
    /// This console's own seat is first.
    drivers: Vec<Driver>,
    /// What that seat has given for the ticks that a new leg could take back.
    given: VecDeque<(u32, Signals)>,
    /// What a new leg took back. It is given again before anything else, so no input is lost.
    again: VecDeque<Signals>,
}

impl Crew {
    pub fn new(own: Player, cpu: Option<Cpu>) -> Self {
        let drivers = vec![Driver { player: own, hand: Hand::default(), cpu }];
        Self { drivers, given: VecDeque::new(), again: VecDeque::new() }
    }

    /// Begins another round.
    pub fn restart(&mut self, plan: &Plan) -> Result<(), Fault> {
        *self = Self::new(self.drivers[0].player, self.drivers[0].cpu.take());
        self.drivers[0].cpu.iter_mut().try_for_each(|cpu| cpu.restart(plan.clone()))
    }

    /// The hand of this console's player, unless a bot has their seat.
    pub fn hand(&mut self) -> Option<&mut Hand> {
        let own = &mut self.drivers[0];
        own.cpu.is_none().then_some(&mut own.hand)
    }

    pub fn has_cpu(&self) -> bool {
        self.drivers.iter().any(|driver| driver.cpu.is_some())
    }

    /// For how many ticks input waits to be given again.
    pub fn backlog(&self) -> u32 {
        self.again.len() as u32
    }

    /// The input for the tick `lands_at`. Bots may see the game up to `horizon`.
    pub fn take(
        &mut self,
        game: &Rollback,
        horizon: u32,
        lands_at: u32,
    ) -> Result<[Signals; Player::MOST], Fault> {
        let (mut input, own) = ([Signals::default(); Player::MOST], self.drivers[0].player);
        for Driver { player, hand, cpu } in &mut self.drivers {
            input[player.index()] = match (self.again.pop_front_if(|_| *player == own), cpu) {
                (Some(signals), _) => signals,
                (None, Some(cpu)) => {
                    cpu.play(game, *player, horizon, lands_at, hand).map(|()| hand.take())?
                }
                (None, None) => hand.take(),
            };
        }
        self.given.push_back((lands_at, input[own.index()]));
        Ok(input)
    }

    /// The game was played again from this tick, so a bot that has seen further goes back.
    pub fn correct(&mut self, game: &Rollback, tick: u32) -> Result<(), Fault> {
        for Driver { hand, cpu, .. } in &mut self.drivers {
            if let Some(cpu) = cpu.as_mut().filter(|cpu| cpu.tick() > tick) {
                cpu.go_to(game.moment(tick), hand)?;
            }
        }
        Ok(())
    }

    /// Forgets the input from before a tick that is final. Gives the first tick that any bot has yet to see.
    pub fn forget(&mut self, tick: u32) -> u32 {
        self.given.retain(|(given_for, _)| *given_for >= tick);
        self.drivers.iter().filter_map(|driver| Some(driver.cpu.as_ref()?.tick())).fold(tick, u32::min)
    }

    /// The game and the journal must stand at the start of the leg. A seat that has lost its console lets go of all that
    /// it held, and the cartridge's middling bot plays on in it if there is one.
    pub fn begin_leg(
        &mut self,
        leg: Leg,
        game: &Rollback,
        journal: &Journal,
        system: &System,
    ) -> Result<(), Fault> {
        self.drivers.truncate(1);
        self.correct(game, leg.start)?;
        let taken_back =
            self.given.drain(..).filter(|(tick, _)| *tick >= leg.start).map(|(_, signals)| signals);
        self.again = taken_back.chain(self.again.drain(..)).collect();

        let (own, bundle, plan) = (self.drivers[0].player, game.machine.bundle(), game.machine.plan());
        let level = usual_level(bundle.manifest()).filter(|_| !game.machine.is_over());
        for player in plan.players().filter(|player| *player != own && leg.console_of(*player) == own) {
            let (mut hand, mut cpu) = (Hand::holding(journal.held(leg.start, player)), None);
            hand.release_all();
            if let Some(level) = level {
                let mut seats = vec![Occupant::Remote; plan.seats.len()];
                seats[player.index()] = Occupant::Bot(level.clone());
                let machine = system.start(bundle.clone(), Plan { seats, ..plan.clone() })?;
                cpu.insert(Cpu::new(machine)?).go_to(game.moment(leg.start), &mut hand)?;
            }
            self.drivers.push(Driver { player, hand, cpu });
        }
        Ok(())
    }
}
