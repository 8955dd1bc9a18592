//! Lua games in a real, confined worker. The runner's own tests cover the language and the API.

use std::fs;

use multicart_media::audio::check_sound;

use crate::support::{Console, checkout};

#[test]
fn a_dropped_file_is_a_game_whose_prints_reach_the_log() {
    let console = Console::new();
    let script =
        "function update(input) if input.pressed('a') then print('hit', 1) console.set_score(7) end end";
    console.write("home/cartridges/tapper.lua", script);
    assert_eq!(console.listed("tapper")["kind"], "lua");
    assert_eq!(console.play("tapper", "tap a")[0]["scores"][0], 7);
    assert!(fs::read_to_string(console.home().logs().join("tapper.log")).unwrap().contains("hit\t1"));
}

#[test]
fn the_power_operator_rounds_as_the_runner_does_and_not_as_the_system_does() {
    let console = Console::new();
    let script = "local differ = 0
        for n = 1, 5000 do
          local x, y = n / 37, n % 101 / 9 - 5
          if x ^ y ~= math.pow(x, y) then differ = differ + 1 end
        end
        function draw() end
        function inspect() return { differ = differ, whole = 10 ^ 15 == 1000000000000000 } end";
    console.write("powers.lua", script);
    assert_eq!(console.play("powers.lua", "")[0]["game"], serde_json::json!({ "differ": 0, "whole": true }));
}

#[test]
fn a_lone_file_declares_modes_and_bots_in_its_first_comment() {
    let console = Console::new();
    console.write("duel.lua", fs::read(checkout("tests/fixtures/duel.lua")).unwrap());
    let end = &console.play("duel.lua --mode versus --bot 1=hard --bot 2=easy", "wait 900")[0];
    assert!(end["over"] == true && !end["winner"].is_null(), "{end}");
}

#[test]
fn the_bundled_games_rewind_and_replay_in_another_process() {
    let console = Console::new();
    for (game, bot) in [("snake", "greedy"), ("bricks", "expert")] {
        let arguments = format!("{game} --seed 5 --bot 1={bot} --record {game}.replay");
        let states = console.play(&arguments, "wait 700;state;wait 333;rewind 333");
        assert!(states[0]["scores"][0].as_i64().unwrap() > 0);
        assert_eq!(states[0], states[1]);
        assert_eq!(console.call(&format!("replay {game}.replay --verify"), "").states(), states[1..]);
    }
}

#[test]
fn an_error_reaches_the_author_with_its_file_and_line() {
    let console = Console::new();
    console.write("typo.lua", "function update()\n  jump()\nend");
    let words = "typo.lua:2: attempt to call a nil value (global 'jump')\n  2 | jump()";
    console.call("run typo.lua", "wait 1").fails(1, words);
}

#[test]
fn the_watchdog_ends_a_search_that_lua_cannot_interrupt() {
    let console = Console::new();
    console.write("slow.lua", "function update() string.find(('a'):rep(60), ('a*'):rep(60) .. 'b') end");
    console.call("run slow.lua", "wait 1").fails(1, "hung");
}

#[test]
fn the_tunes_of_the_bundled_games_can_be_played() {
    let snake = fs::read_to_string(checkout("cartridges/snake/main.lua")).unwrap();
    let inline = snake.split(['"', '[', ']']).filter(|text| text.starts_with("tempo")).map(str::to_owned);
    let files =
        fs::read_dir(checkout("cartridges/bricks/assets")).unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "tune"));
    let tunes: Vec<_> = inline.chain(files.map(|path| fs::read_to_string(path).unwrap())).collect();
    assert!(tunes.len() > 10);
    for tune in tunes {
        check_sound("any.tune", tune.as_bytes()).unwrap_or_else(|error| panic!("{error} in:\n{tune}"));
    }
}

#[test]
fn a_script_that_catches_the_limit_on_shapes_draws_no_more_of_them() {
    let console = Console::new();
    let flood = "function() for _ = 1, 1e6 do canvas.rect(0, 0, 1, 1, '#fff') end end";
    console.write(
        "home/cartridges/g.lua",
        format!("function draw(canvas) assert(pcall({flood}), 'refused') end"),
    );
    console.call("run g", &format!("screenshot {}", console.path("g.png").display())).fails(1, "refused");
}
