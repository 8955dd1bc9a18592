//! The players' panels, the banners and the words that rise from the arena.

use multicart_sdk::{Align, Canvas, Outcome, Player, TICKS_PER_SECOND, ease_out};

use super::{
    Scene,
    light::{self, DANGER, DIM, TEXT},
    pickups, ships,
};
use crate::{
    rules::{Breed, Gift, Gun, Happening, MATCH_TICKS, Mode, Ship, Waves, arena},
    vector::Vector,
};

const PANEL_WIDTH: f32 = 248.0;
/// The left edge of each panel, by the number of players.
const PANELS: [&[f32]; Player::MOST] =
    [&[20.0], &[20.0, 1012.0], &[20.0, 300.0, 1012.0], &[20.0, 300.0, 732.0, 1012.0]];

pub fn draw(scene: &Scene, canvas: &mut Canvas) {
    let world = scene.world;
    for (ship, &left) in world.ships.iter().zip(PANELS[world.ships.len() - 1]) {
        canvas.group(|canvas| panel(scene, canvas, ship)).offset(left, 0.0);
    }
    if let Some(best) = canvas.view().best.filter(|_| world.ships.len() == 1) {
        canvas.text("Best", 1260.0, 8.0, 18.0, DIM).align(Align::Right);
        canvas.text(best.max(world.best_score()), 1260.0, 28.0, 26.0, TEXT).bold().align(Align::Right);
    }
    let (label, figure, color) = match &world.mode {
        Mode::Survival(waves) => ("Wave".into(), waves.number.to_string(), TEXT),
        Mode::Versus { goal } => {
            let left = MATCH_TICKS.saturating_sub(world.tick).div_ceil(TICKS_PER_SECOND);
            (
                format!("First to {goal}"),
                format!("{}:{:02}", left / 60, left % 60),
                if left <= 20 { DANGER } else { TEXT },
            )
        }
    };
    canvas.text(label, 640.0, 18.0, 18.0, DIM).center();
    canvas.text(figure, 640.0, 46.0, 30.0, color).bold().center();
    if let Some(hive) = world.hive() {
        let (share, color) =
            (f32::from(hive.health) / f32::from(hive.full_health), light::of_breed(Breed::Hive));
        canvas.rect(400.0, 88.0, 480.0, 6.0, color.alpha(0.25)).radius(3.0);
        canvas.rect(400.0, 88.0, 480.0 * share, 6.0, color).radius(3.0);
    }
    callouts(scene, canvas);
    banner(scene, canvas);
}

fn panel(scene: &Scene, canvas: &mut Canvas, ship: &Ship) {
    let (color, name) = (light::of_player(ship.player), canvas.view().name(ship.player).to_owned());
    let up = Vector(0.0, -1.0);
    ships::hull(
        canvas,
        ship.player,
        Vector(16.0, 36.0),
        up,
        color.alpha(if ship.lives > 0 { 1.0 } else { 0.3 }),
    );
    canvas.text(name, 40.0, 6.0, 18.0, color).medium().fit(104.0);
    canvas.text(ship.score, 40.0, 26.0, 26.0, TEXT).bold().fit(116.0);
    for bomb in 0..ship.bombs {
        let at = Vector(PANEL_WIDTH - 8.0 - 18.0 * f32::from(bomb), 44.0);
        let icon = canvas.group(|canvas| pickups::icon(canvas, Gift::Bomb, at, light::of_gift(Gift::Bomb)));
        icon.scale(0.75, at.0, at.1);
    }
    if ship.gun != Gun::Plain {
        let left = f32::from(ship.gun_left) / f32::from(Gun::TICKS);
        canvas.rect(0.0, 62.0, 28.0 * left + 4.0, 3.0, light::of_gift(Gift::Lance));
    }
    let share = match scene.world.mode {
        Mode::Versus { goal } => (ship.score as f32 / goal as f32).min(1.0),
        Mode::Survival(_) => {
            for life in 0..ship.lives {
                let at = Vector(PANEL_WIDTH - 8.0 - 18.0 * f32::from(life), 19.0);
                ships::hull(canvas, ship.player, at, up * 0.48, color);
            }
            let multiplier = format!("×{}", ship.multiplier());
            canvas.text(multiplier, 176.0, 44.0, 20.0, light::of_gift(Gift::Spark)).bold().center().fit(34.0);
            ship.charge()
        }
    };
    let bar = if scene.world.is_versus() { color } else { light::of_gift(Gift::Spark) };
    canvas.rect(40.0, 62.0, PANEL_WIDTH - 40.0, 3.0, bar.alpha(0.18));
    canvas.rect(40.0, 62.0, (PANEL_WIDTH - 40.0) * share, 3.0, bar);
}

fn callouts(scene: &Scene, canvas: &mut Canvas) {
    for (age, happening, at) in scene.happenings().filter(|(age, ..)| *age < 50.0) {
        let (words, size, color) = match happening {
            Happening::Killed { breed: Breed::Hive, by, points } => {
                (points.to_string(), 44.0, light::of_player(by))
            }
            Happening::Killed { breed, by, points } if breed.traits().points >= 40 => {
                (points.to_string(), 18.0, light::of_player(by))
            }
            Happening::Multiplied(_, times) => (format!("×{times}"), 26.0, light::of_gift(Gift::Spark)),
            Happening::Took(_, gift) if gift != Gift::Spark => {
                (pickups::name(gift).into(), 20.0, light::of_gift(gift))
            }
            _ => continue,
        };
        let at = arena::within_walls(at + Vector(0.0, -20.0 - 24.0 * ease_out(age / 50.0)), 30.0);
        canvas.text(words, at.0, at.1, size, color.alpha((50.0 - age) / 20.0)).bold().center();
    }
}

fn banner(scene: &Scene, canvas: &mut Canvas) {
    let world = scene.world;
    let (title, line, color, age) = match (world.outcome(), world.waves()) {
        (Outcome::Playing, None) => ("Fight!".into(), String::new(), TEXT, world.tick + 60),
        (Outcome::Playing, Some(waves)) => {
            let color = if waves.has_hive() { DANGER } else { TEXT };
            (format!("Wave {}", waves.number), advice(waves).into(), color, waves.age)
        }
        (Outcome::Winner(player), _) => {
            (format!("{} wins", canvas.view().name(player)), String::new(), light::of_player(player), 0)
        }
        (Outcome::Draw, _) => ("A draw".into(), String::new(), TEXT, 0),
        _ => ("Lights out".into(), String::new(), TEXT, 0),
    };
    let age = age as f32 + if world.outcome().is_over() { scene.since.min(30.0) } else { scene.since };
    let alpha = (age / 10.0).min((Waves::REST_TICKS as f32 + 40.0 - age) / 20.0);
    if alpha > 0.0 {
        let words = canvas.group(|canvas| {
            canvas.text(title, 640.0, 220.0, 64.0, color).bold().center().fit(1000.0);
            canvas.text(line, 640.0, 280.0, 24.0, DIM).medium().center();
        });
        words.offset(0.0, 16.0 * (1.0 - ease_out(age / 12.0))).alpha(alpha);
    }
    if world.tick < 6 * TICKS_PER_SECOND && world.ships.len() == 1 {
        let hints =
            [("move", "fly"), ("aim", "fire"), ("dash", "dash"), ("bomb", "bomb")].into_iter().filter_map(
                |(action, verb)| Some(format!("{}: {verb}", canvas.view().label(Player::ONE, action)?)),
            );
        let hints = Vec::from_iter(hints).join("      ");
        canvas.text(hints, 640.0, 660.0, 20.0, DIM).medium().center().fit(1180.0);
    }
}

fn advice(waves: &Waves) -> &'static str {
    match waves.number {
        _ if waves.has_hive() => "A hive is coming",
        1 => "Gather sparks to multiply your points",
        2 => "Darts charge in a straight line",
        3 => "Pods burst into mites",
        4 => "Dash through the gunners’ shots",
        6 => "Get behind a warden’s shield",
        _ => "",
    }
}
