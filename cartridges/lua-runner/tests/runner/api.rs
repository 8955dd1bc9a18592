//! What a script is offered.

use multicart_sdk::{Outcome, Player, Repeat, Unit, json};

use super::*;

const SMALLEST: &str = r##"
local x, points = 620, 0

function update(input)
  if input.held("left") then x = x - 4 end
  if input.held("right") then x = x + 4 end
  if input.pressed("a") then points = points + 1; console.set_score(points) end
  if points == 10 then console.finish() end
end

function draw(canvas)
  canvas.rect(x, 340, 40, 40, "#4cc9f0")
end
"##;

#[test]
fn update_and_draw_are_a_whole_game() {
    let mut game = start(SMALLEST);
    for points in 1..=10 {
        assert_eq!(game.status().outcome, Outcome::Playing);
        game = resumed(game.tap("a"));
        assert_eq!(game.status().scores, [points]);
    }
    assert_eq!(game.status().outcome, Outcome::Completed);
    assert_eq!((game.inspect(), game.texts().len()), (json!({}), 0));
}

#[test]
fn init_gets_the_whole_setup() {
    let script = "local seen
        function init(s)
          seen = { s.mode, s.seed, s.players, s.options, s.options_of(2).speed, s.position.board,
                   s.files.text('a.txt'), s.files.names(), s.files.get('none') == nil, console.score(2) }
        end
        function draw() end
        function inspect() return seen end";
    let setup = setup_of(&[("main.lua", script), ("assets/a.txt", "\u{feff}hi")])
        .with_seed(7)
        .with_players(2)
        .with_option("speed", 3)
        .with_option("walls", true)
        .with_option("skin", "red")
        .with_option_of(Player::TWO, "speed", 5)
        .with_position(json!({"board": [[1, 2.5], []], "scores": [4, 9]}));
    let options = json!({"speed": 3, "walls": true, "skin": "red"});
    let expected =
        json!(["play", 7, 2, options, 5, [[1, 2.5], []], "hi", ["assets/a.txt", "main.lua"], true, 9]);
    assert_eq!(start_with(setup).inspect(), expected);
}

#[test]
fn a_position_with_the_wrong_scores_is_refused() {
    let error = Game::new(setup(SMALLEST).with_position(json!({"scores": [1, 2]}))).err().unwrap();
    assert_has(&error.to_string(), &["bad position: scores"]);
}

#[test]
fn each_player_has_events_in_order_and_a_pointer() {
    let script = "function update(input)
          local two = input.player(2)
          seen = { input.tick(), input.events(), two.events(), { two.pointer() }, two.held('b'), input.held('b'),
                   input.released('a'), input.pointer() == nil }
        end
        function inspect() return seen end";
    let mut game = start_with(setup(script).with_players(2));
    game.wait(2).queue(Player::TWO, |controls| {
        controls.point(3, 4);
        controls.press("b");
    });
    let one = json!([{"kind": "press", "action": "a"}, {"kind": "release", "action": "a"}]);
    let two = json!([{"kind": "point", "x": 3, "y": 4}, {"kind": "press", "action": "b"}]);
    assert_eq!(game.tap("a").inspect(), json!([2, one, two, [3, 4], true, false, true, true]));
}

#[test]
fn what_the_console_is_told_is_the_status_and_survives_a_resume() {
    let script = "function update(input, effects)
          console.set_score(5, 2)
          console.set_music('theme.tune')
          console.set_stat('Time', 1, 'millis')
          console.set_stat('Time', 1500, 'millis')
          effects.sound('hit.wav', { volume = 0.5, pitch = 2, pan = -1 })
          effects.tone(440, 50, { wave = 'saw', slide = 220, volume = 0.2 })
          effects.rumble(2, 0.5, 100)
          console.finish(2)
        end";
    let mut game = start_with(setup(script).with_players(2));
    assert_eq!(game.wait(1).sounds(), ["hit.wav"]);
    let expected = multicart_sdk::Status::with_scores([0, 5]).outcome(Outcome::Winner(Player::TWO));
    assert_eq!(resumed(&game).status(), expected.music("theme.tune").stat("Time", 1500, Unit::Millis));
    for (word, outcome) in [("failed", Outcome::Failed), ("draw", Outcome::Draw)] {
        assert_eq!(
            start(&format!("function update() console.finish('{word}') end")).wait(1).status().outcome,
            outcome
        );
    }
}

#[test]
fn the_canvas_draws_what_the_sdk_would() {
    use multicart_sdk::{Align, Canvas, Color, Game as _, View, Weight, console};
    let script = "function draw(canvas)
          canvas.clear('#123', { gradient = '#456' })
          canvas.group(function()
            canvas.rect(1, 2, 3, 4, '#fff', { radius = 1, outline = 2, gradient_right = '#000' })
            canvas.circle(5, 6, 7, console.alpha('#fff', 0.5))
          end, { alpha = 0.5, clip = { 0, 0, 9, 9 }, offset = { 1, 1 }, scale = { 2, 0, 0 } })
          canvas.line(canvas.animate(-1, 999), 2, 3, 4, 5, console.mix('#000', '#fff', 0.25))
          canvas.triangle(1, 2, 3, 4, 5, 6, '#fff')
          canvas.sprite('a.png', 1, 2, 3, 4, { part = { 5, 6, 7, 8 }, turn = 9, flip_x = true, flip_y = false,
                                              tint = '#000', crisp = true })
          canvas.text(canvas.view().name(2), 1, 2, 30, '#fff', { fit = 10, bold = true, align = 'right', wrap = 50 })
          canvas.text(12, canvas.measure('ab', 10, 'medium'), canvas.animate(0, 100), 9, '#fff', { center = true })
        end";
    extern "C" fn measure(
        text: abi_stable::std_types::RStr<'_>,
        size: f32,
        weight: Weight,
        _: f32,
    ) -> console::Point {
        console::Point { x: text.len() as f32 * size + f32::from(weight as u8), y: size }
    }
    let picture = |draw: &dyn Fn(&mut Canvas)| {
        let mut canvas = console::canvas(View::default(), measure);
        draw(&mut canvas);
        console::finish(canvas)
    };
    let (white, black) = (Color::WHITE, Color::BLACK);
    let expected = picture(&|canvas| {
        canvas.clear(Color::hex(0x112233)).gradient(Color::hex(0x445566));
        let group = canvas.group(|canvas| {
            canvas.rect(1.0, 2.0, 3.0, 4.0, white).radius(1.0).outline(2.0).gradient_right(black);
            canvas.circle(5.0, 6.0, 7.0, white.alpha(0.5));
        });
        group.scale(2.0, 0.0, 0.0).offset(1.0, 1.0).clip(0.0, 0.0, 9.0, 9.0).alpha(0.5);
        canvas.line((1.0, 2.0), (3.0, 4.0), 5.0, black.mix(white, 0.25));
        canvas.triangle([(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)], white);
        canvas
            .sprite("a.png", 1.0, 2.0, 3.0, 4.0)
            .part(5.0, 6.0, 7.0, 8.0)
            .turn(9.0)
            .flip_x()
            .tint(black)
            .crisp();
        canvas.text("Player 2", 1.0, 2.0, 30.0, white).bold().align(Align::Right).wrap(50.0).fit(10.0);
        canvas.text(12, 21.0, 0.0, 9.0, white).center();
        canvas.keep_moving();
    });
    let game = start(script);
    assert_eq!(picture(&|canvas| game.game().draw(canvas)), expected);
}

#[test]
fn repeat_steps_as_the_sdk_does() {
    for (delay, interval) in [(50, 17), (100, 50), (30, 0)] {
        let script = format!(
            "local keys, step = console.Repeat.new({delay}, {interval})
            function update(input)
              for _, event in ipairs(input.events()) do keys[event.kind](keys, event.action) end
              local direction, steps = keys:tick()
              step = {{ direction = direction, steps = steps and math.min(steps, 99) }}
            end
            function inspect() return step end"
        );
        let (mut game, mut keys) = (start(&script), Repeat::new(delay, interval));
        for tick in 0..60 {
            match tick {
                0 | 15 => {
                    let action = if tick == 0 { "left" } else { "right" };
                    game.press(action);
                    keys.press(action);
                }
                30 | 50 => {
                    let action = if tick == 30 { "right" } else { "left" };
                    game.release(action);
                    keys.release(action);
                }
                _ => {}
            }
            let expected = keys.tick().map_or(
                json!({}),
                |(direction, steps)| json!({"direction": direction, "steps": steps.min(99)}),
            );
            game = resumed(game.wait(1));
            assert_eq!(game.inspect(), expected, "tick {tick}");
        }
    }
}

/// Stored replays depend on these numbers.
#[test]
fn generators_give_the_same_numbers_for_good() {
    assert_eq!(value_of("return console.Rng.new(0):bits()"), json!(0xe220_a839_7b1d_cdaf_u64 as i64));
    let mut rng = multicart_sdk::Rng::new(0);
    let expected = json!([rng.range(1..=1000), rng.range(-5..=5), (rng.bits() >> 11) as f64 / 2f64.powi(53)]);
    assert_eq!(value_of("return { math.random(1000), math.random(-5, 5), math.random() }"), expected);
    let shuffled = value_of("local t = { 1, 2, 3, 4, 5 } console.Rng.new(0):shuffle(t) return t");
    assert_eq!(shuffled, json!([2, 4, 1, 5, 3]));
}

#[test]
fn a_bot_plays_with_a_memory_and_chance_of_its_own() {
    let script = "local points, roll = 0
        function update(input)
          if input.pressed('a') then points = points + 1 end
          roll = math.random(1000)
        end
        function bot(seat)
          if seat.level ~= 'easy' or seat.player ~= 1 then return nil end
          local thoughts = 0
          return function(controls)
            thoughts = thoughts + math.random(1, 1)
            math.random()
            if thoughts % 3 == 0 and points < 2 then controls.tap('a') end
          end
        end
        function inspect() return { points = points } end";
    let (mut watched, mut played) = (start(script), start(script));
    assert_has(&watched.seat_bot(Player::ONE, "hard").unwrap_err().to_string(), &["no bot called hard"]);
    watched.seat_bot(Player::ONE, "easy").unwrap();
    assert_eq!(watched.wait(12).inspect(), json!({"points": 2}));
    played.wait(2).tap("a").wait(2).tap("a").wait(6);
    assert!(snapshot(&watched) == snapshot(&played));
}

#[test]
fn require_loads_each_of_the_cartridges_modules_once() {
    let main = "local a, b = require('lib.count'), require('lib/count')
        function update() seen = { require('lib.count') == a, loads, require('pack'), require('math') == math, b.n } end
        function inspect() return seen end";
    let count = "loads = (loads or 0) + 1 return { n = #'four' }";
    let game = start_with(setup_of(&[
        ("src/main.lua", main),
        ("src/lib/count.lua", count),
        ("pack/init.lua", "return ..."),
    ]));
    assert_eq!(resumed(&game).wait(1).inspect(), json!([true, 2, "pack", true, 4]));
}
