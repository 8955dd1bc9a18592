//! The game as play scripts see it, and start from it.

use multicart_sdk::{Json, Result, Setup, json};
use serde::Deserialize;

use crate::{
    rules::{Breed, Foe, Gift, MOST_BOMBS, MOST_FOES, MOST_LIVES, Mode, Pickup, Waves, World, arena},
    vector::Vector,
};

const MOST_WAVE: u32 = 999;
const MOST_SCORE: i64 = 1 << 40;

#[derive(Deserialize)]
struct Position {
    wave: Option<u32>,
    #[serde(default)]
    scores: Vec<i64>,
    #[serde(default)]
    ships: Vec<ShipAt>,
    foes: Option<Vec<Placed<Breed>>>,
    #[serde(default)]
    pickups: Vec<Placed<Gift>>,
}

#[derive(Deserialize)]
struct ShipAt {
    at: Option<Vector>,
    lives: Option<u8>,
    bombs: Option<u8>,
}

#[derive(Deserialize)]
struct Placed<T> {
    kind: T,
    at: Vector,
}

pub fn start(setup: &Setup) -> Result<World> {
    let (players, mut rng) = (setup.players().len(), setup.rng());
    let position = setup.position::<Position>()?;
    let wave = position.as_ref().and_then(|position| position.wave).unwrap_or(1);
    require((1..=MOST_WAVE).contains(&wave), format!("wave must be from 1 to {MOST_WAVE}"))?;
    let mode = match setup.mode() {
        "versus" => Mode::Versus { goal: setup.options().number("goal")? },
        _ => Mode::Survival(Waves::new(wave, players, &mut rng)),
    };
    let mut world = World::new(mode, players, rng);
    if let Some(position) = position {
        arrange(&mut world, position)?;
    }
    Ok(world)
}

fn arrange(world: &mut World, Position { scores, ships, foes, pickups, .. }: Position) -> Result<()> {
    require(
        ships.len().max(scores.len()) <= world.ships.len(),
        "there are more ships or scores than players",
    )?;
    for (ship, score) in world.ships.iter_mut().zip(scores) {
        require((0..=MOST_SCORE).contains(&score), "a score must be from 0 to 2^40")?;
        ship.score = score;
    }
    for (ship, given) in world.ships.iter_mut().zip(ships) {
        (ship.at, ship.grace) = (inside(given.at.unwrap_or(ship.at))?, 0);
        (ship.lives, ship.bombs) = (given.lives.unwrap_or(ship.lives), given.bombs.unwrap_or(ship.bombs));
        require(ship.lives <= MOST_LIVES, format!("a ship has at most {MOST_LIVES} lives"))?;
        require(ship.bombs <= MOST_BOMBS, format!("a ship has at most {MOST_BOMBS} bombs"))?;
    }
    require(pickups.len() <= MOST_FOES, format!("there can be at most {MOST_FOES} pickups"))?;
    for Placed { kind, at } in pickups {
        world.pickups.push(Pickup::new(kind, inside(at)?, Vector::ZERO));
    }
    let Some(foes) = foes else { return Ok(()) };
    require(foes.len() <= MOST_FOES, format!("there can be at most {MOST_FOES} foes"))?;
    let Mode::Survival(waves) = &mut world.mode else {
        return require(foes.is_empty(), "versus has no foes");
    };
    waves.call_off();
    for Placed { kind, at } in foes {
        world.foes.push(Foe::new(kind, inside(at)?, &mut world.rng).arrived());
    }
    Ok(())
}

fn inside(at: Vector) -> Result<Vector> {
    require(arena::holds(at), format!("[{}, {}] is outside the arena", at.0, at.1)).map(|()| at)
}

fn require(holds: bool, otherwise: impl Into<String>) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into().into()) }
}

pub fn describe(world: &World) -> Json {
    let ships = world.ships.iter().map(|ship| {
        json!({
            "at": ship.at, "lives": ship.lives, "bombs": ship.bombs, "flying": ship.is_flying(), "hull": ship.hull,
            "shield": ship.shield, "gun": ship.gun, "multiplier": ship.multiplier(),
        })
    });
    json!({
        "wave": world.waves().map(|waves| waves.number),
        "ships": Vec::from_iter(ships),
        "foes": Vec::from_iter(world.foes.iter().map(|foe| json!({ "kind": foe.breed, "at": foe.at }))),
        "pickups": Vec::from_iter(world.pickups.iter().map(|it| json!({ "kind": it.gift, "at": it.at }))),
        "shots": Vec::from_iter(world.shots.iter().map(|shot| json!({ "owner": shot.owner, "at": shot.at }))),
    })
}
