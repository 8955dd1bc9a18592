//! What the game sounds like.

use multicart_sdk::{Effects, Loop, Status, TICKS_PER_SECOND, Wave, math};

use crate::{
    rules::{Breed, Gift, Gun, Happening, MATCH_TICKS, Mode, News, World, arena},
    vector::Vector,
};

/// Sparks and multipliers climb this scale, in semitones, which keeps them in the music's key.
const SCALE: [u32; 5] = [0, 3, 5, 7, 10];

/// Adds the music, which quickens as the game does, and the drone of a hive.
pub fn lasting(world: &World, status: Status) -> Status {
    let speed = match &world.mode {
        Mode::Survival(waves) => 1.0 + 0.01 * (waves.number - 1).min(20) as f32,
        Mode::Versus { goal } if world.best_score() + 1 == *goal => 1.15,
        Mode::Versus { .. } if world.tick + 20 * TICKS_PER_SECOND > MATCH_TICKS => 1.15,
        Mode::Versus { .. } => 1.0,
    };
    let is_tense = world.waves().is_none_or(|waves| waves.has_hive());
    let status = status.music(if is_tense { "hive.tune" } else { "theme.tune" }).music_speed(speed);
    let Some(hive) = world.hive() else { return status };
    let hurt = 1.0 - f32::from(hive.health) / f32::from(hive.full_health);
    status.looping("hive", Loop::new("drone.tune").pitch(1.0 + hurt).pan(pan(hive.at)))
}

/// Each kind of sound has a channel, so that a bomb's fifty kills are no louder than one.
pub fn play(news: &[News], world: &World, effects: &mut Effects) {
    for (index, &(happening, at)) in news.iter().enumerate() {
        let is_same = |other: &News| std::mem::discriminant(&other.0) == std::mem::discriminant(&happening);
        if news[..index].iter().filter(|other| is_same(other)).count() < world.ships.len() + 1 {
            play_one(happening, pan(at), world, effects);
        }
    }
    if news.iter().any(|(happening, _)| matches!(happening, Happening::Wrecked(_)))
        && world.outcome().is_over()
    {
        effects.sound(if world.is_versus() { "clear.tune" } else { "game-over.tune" });
    }
}

fn play_one(happening: Happening, pan: f32, world: &World, effects: &mut Effects) {
    match happening {
        Happening::Fired(player, gun) => {
            let (hertz, duty) = match gun {
                Gun::Plain => (990.0, 0.25),
                Gun::Spread => (740.0, 0.5),
                Gun::Rapid => (1320.0, 0.125),
                Gun::Lance => (1760.0, 0.4),
            };
            let volume = 0.13 / (world.ships.len() as f32).sqrt();
            let tone = effects.tone(hertz, 70).duty(duty).slide(330.0).envelope(1, 69, 0.0, 0);
            tone.volume(volume).pan(pan).channel(player.number());
        }
        Happening::Dashed(_) => {
            effects
                .tone(300.0, 60)
                .wave(Wave::Noise)
                .slide(2400.0)
                .envelope(40, 0, 1.0, 140)
                .volume(0.5)
                .pan(pan);
        }
        Happening::Bombed(player) => {
            effects.sound("bomb.tune").pan(pan);
            effects.rumble(player, 0.8, 400);
        }
        Happening::Took(player, Gift::Spark) => {
            let step = world.ships[player.index()].sparks % 12 / 2;
            effects.tone(880.0 * climb(step), 90).wave(Wave::Sine).volume(0.3).pan(pan).channel("spark");
        }
        Happening::Took(..) => _ = effects.sound("gift.tune").pan(pan),
        Happening::Multiplied(_, multiplier) => {
            effects.sound("multiply.tune").pitch(climb(multiplier - 2)).pan(pan).channel("multiply");
        }
        Happening::Dented(player) => {
            effects.sound("dent.tune").pan(pan);
            effects.rumble(player, 0.5, 120);
        }
        Happening::Wrecked(player) => {
            effects.sound("wreck.tune").pan(pan);
            effects.rumble(player, 1.0, 500);
        }
        Happening::Returned(_) => _ = effects.tone(220.0, 300).slide(880.0).volume(0.5).pan(pan),
        Happening::Missed(_) => {}
        Happening::Parried => _ = effects.tone(2640.0, 50).volume(0.25).pan(pan).channel("hit"),
        Happening::Wounded(_) => _ = effects.tone(260.0, 50).slide(130.0).volume(0.5).pan(pan).channel("hit"),
        Happening::Killed { breed: Breed::Hive, .. } => _ = effects.sound("bomb.tune").pitch(0.7),
        Happening::Killed { breed, .. } => {
            let pitch = 15.0 / breed.traits().radius * (0.9 + 0.05 * (world.tick % 5) as f32);
            effects
                .sound("pop.tune")
                .pitch(pitch)
                .pan(pan)
                .channel(["pop", "pop too"][world.tick as usize % 2]);
        }
        Happening::FoeFired => {
            effects.tone(330.0, 140).wave(Wave::Saw).slide(165.0).volume(0.3).pan(pan).channel("foe");
        }
        Happening::Charged => {
            effects.tone(200.0, 180).wave(Wave::Saw).slide(700.0).volume(0.25).pan(pan).channel("dart");
        }
        Happening::Arriving => {
            effects.tone(110.0, 500).duty(0.3).sweep(440.0).envelope(450, 0, 1.0, 120).volume(0.1).pan(pan);
        }
        Happening::WaveCleared => _ = effects.sound("clear.tune"),
    }
}

/// The factor of pitch for a step up the scale.
fn climb(step: u32) -> f32 {
    math::exp2((12 * (step / 5) + SCALE[step as usize % 5]) as f32 / 12.0)
}

fn pan(at: Vector) -> f32 {
    (at.0 - arena::MIDDLE.0) / 1000.0
}
