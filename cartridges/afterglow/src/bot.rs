//! The CPU. It weighs where each way of flying would leave it, and leads its shots.

use multicart_sdk::{Bot, Controls, Player, Rng, Seat};

use crate::{
    Afterglow,
    rules::{Foe, Gift, Gun, Ship, Shot, World, arena},
    vector::{Vector, between, nearest},
};

/// The ticks ahead at which it pictures the arena.
const GLANCES: [f32; 4] = [3.0, 8.0, 14.0, 22.0];

#[derive(Clone, Copy)]
struct Skill {
    /// Ticks from one decision to the next.
    reaction: u32,
    /// The most that its aim is off, in radians.
    tremor: f32,
    /// How much of a target's motion it allows for.
    lead: f32,
    /// How far away it notices a danger.
    sight: f32,
    /// The times in 10 that it dashes or bombs when it should.
    nerve: u32,
}

pub struct Pilot {
    player: Player,
    skill: Skill,
    rng: Rng,
    wait: u32,
    course: Vector,
}

/// Something that it must not touch.
struct Threat {
    at: Vector,
    velocity: Vector,
    radius: f32,
}

impl Pilot {
    pub fn new(seat: &Seat) -> Option<Self> {
        let skill = match seat.level.as_str() {
            "easy" => Skill { reaction: 20, tremor: 0.45, lead: 0.0, sight: 120.0, nerve: 0 },
            "normal" => Skill { reaction: 15, tremor: 0.3, lead: 0.5, sight: 150.0, nerve: 2 },
            "hard" => Skill { reaction: 5, tremor: 0.07, lead: 1.0, sight: 280.0, nerve: 9 },
            _ => return None,
        };
        Some(Self { player: seat.player, skill, rng: Rng::new(seat.seed), wait: 0, course: Vector::ZERO })
    }

    fn threats(&self, world: &World, ship: &Ship) -> Vec<Threat> {
        let foes =
            world.foes.iter().map(|it| Threat { at: it.at, velocity: it.velocity, radius: it.radius() });
        let is_hostile =
            |shot: &&Shot| shot.owner.is_none_or(|owner| world.is_versus() && owner != self.player);
        let shots = world.shots.iter().filter(is_hostile);
        let shots = shots.map(|shot| Threat { at: shot.at, velocity: shot.velocity, radius: 8.0 });
        foes.chain(shots)
            .filter(|threat| threat.at.is_within(self.skill.sight + threat.radius, ship.at))
            .collect()
    }

    /// The place and velocity of the nearest thing that a shot could hurt.
    fn target(&self, world: &World, ship: &Ship) -> Option<(Vector, Vector)> {
        let foes = world.foes.iter().filter(|foe| {
            foe.is_there() && (ship.gun == Gun::Lance || !foe.is_shielded_from(foe.at.towards(ship.at)))
        });
        let rivals =
            rivals(world, ship).filter(|rival| arena::is_in_sight(ship.at, rival.at, world.pillars()));
        let targets = foes.map(|foe| (foe.at, foe.velocity)).chain(rivals.map(|it| (it.at, it.velocity)));
        nearest(ship.at, targets, |target| target.0)
    }
}

impl Bot<Afterglow> for Pilot {
    fn think(&mut self, Afterglow { world, .. }: &Afterglow, controls: &mut Controls) {
        let ship = &world.ships[self.player.index()];
        self.wait = self.wait.saturating_sub(1);
        if self.wait > 0 || !ship.is_flying() {
            return;
        }
        self.wait = self.skill.reaction;

        let (threats, target) = (self.threats(world, ship), self.target(world, ship));
        // When only shields face it, it dashes through one.
        let is_in_reach = |foe: &&Foe| foe.is_there() && foe.at.is_within(140.0, ship.at);
        if let Some(warden) =
            world.foes.iter().find(is_in_reach).filter(|_| target.is_none() && ship.dash == 0)
        {
            self.course = ship.at.towards(warden.at);
            controls.axis("move", self.course.0, self.course.1);
            return controls.tap("dash");
        }
        let goal = goal(world, ship, target.is_some());
        let weighed = Vector::all_round(12).chain([Vector::ZERO]).map(|course| {
            let (danger, end) = foresee(world, ship, course, &threats);
            let others = world.flying().filter(|other| other.player != self.player);
            let crowding: f32 = others.map(|other| (130.0 - end.distance(other.at)).clamp(0.0, 130.0)).sum();
            let cramp = crowding + 1.5 * end.distance(arena::within_walls(end, 110.0));
            (
                course,
                danger,
                danger + 0.012 * end.distance(goal) + 0.02 * cramp - 0.25 * course.dot(self.course),
            )
        });
        let Some((course, danger, _)) = weighed.min_by(|one, other| one.2.total_cmp(&other.2)) else {
            return;
        };
        self.course = course;
        controls.axis("move", course.0, course.1);

        let aim = target.map_or(Vector::ZERO, |(at, velocity)| {
            let ahead = at + velocity * (self.skill.lead * ship.at.distance(at) / Shot::SPEED);
            ship.at.towards(ahead).turned(between(&mut self.rng, -self.skill.tremor, self.skill.tremor))
        });
        controls.axis("aim", aim.0, aim.1);

        let is_cornered = danger > 14.0 && ship.can_be_hurt();
        let has_prey =
            rivals(world, ship).any(|rival| rival.can_be_hurt() && rival.at.is_within(190.0, ship.at));
        if self.rng.chance(self.skill.nerve, 10) {
            if is_cornered && ship.dash == 0 {
                controls.tap("dash");
            } else if ship.bombs > 0 && (has_prey || (is_cornered && !world.is_versus())) {
                controls.tap("bomb");
            }
        }
    }
}

fn rivals<'a>(world: &'a World, ship: &'a Ship) -> impl Iterator<Item = &'a Ship> {
    world.flying().filter(|other| world.is_versus() && other.player != ship.player)
}

/// Where it would like to be, danger aside.
fn goal(world: &World, ship: &Ship, has_target: bool) -> Vector {
    let worth = |gift| if gift == Gift::Spark { 260.0 } else { 520.0 };
    let pickups = world.pickups.iter().filter(|pickup| pickup.at.is_within(worth(pickup.gift), ship.at));
    if let Some(pickup) = nearest(ship.at, pickups, |pickup| pickup.at) {
        return pickup.at;
    }
    let others = rivals(world, ship).map(|rival| rival.at).chain(world.foes.iter().map(|foe| foe.at));
    // It circles what it hunts, and closes in to get round a pillar or a shield.
    let (range, turn) = if has_target { (260.0, 0.5) } else { (100.0, 0.9) };
    let home = arena::MIDDLE + (arena::CORNERS[ship.player.index()] - arena::MIDDLE) * 0.25;
    nearest(ship.at, others, |at| *at).map_or(home, |at| at + at.towards(ship.at).turned(turn) * range)
}

/// How dangerous a course is, and where it leads.
fn foresee(world: &World, ship: &Ship, course: Vector, threats: &[Threat]) -> (f32, Vector) {
    let (mut danger, mut at, mut before) = (0.0, ship.at, 0.0);
    for ticks in GLANCES {
        let from = at;
        at =
            arena::in_the_open(at + course * (Ship::SPEED * (ticks - before)), Ship::RADIUS, world.pillars());
        for threat in threats {
            // The nearest that the two come between one glance and the next.
            let start = threat.at + threat.velocity * before - from;
            let drift = threat.at + threat.velocity * ticks - at - start;
            let share = (-start.dot(drift) / (drift.dot(drift) + 0.01)).clamp(0.0, 1.0);
            let gap = (start + drift * share).length() - threat.radius - Ship::RADIUS;
            danger += 4000.0
                / (gap.clamp(0.0, 1000.0) + 8.0)
                / (gap.clamp(0.0, 1000.0) + 8.0)
                / (1.0 + ticks / 8.0);
        }
        before = ticks;
    }
    (danger, at)
}
