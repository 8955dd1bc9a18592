//! What a game in progress keeps when its script is edited.

use multicart_sdk::json;

use super::*;

/// Plays three ticks, makes the edits, and plays one more. The reloaded game must also survive a snapshot.
fn after_edits(script: &str, edits: &[(&str, &str)]) -> Json {
    let edited = edits.iter().fold(script.to_owned(), |script, (from, to)| {
        assert!(script.contains(from), "no {from:?} to edit");
        script.replace(from, to)
    });
    let game = start(script).wait(3).reloaded(setup(&edited)).unwrap_or_else(|error| panic!("{error}"));
    let mut again = game.reloaded(setup(&edited)).unwrap();
    let seen = resumed(&game).wait(1).inspect();
    assert_eq!(again.wait(1).inspect(), seen, "saving again with no edit changed the game");
    seen
}

const WALK: &str = "local SPEED = 5
    local x = 0
    steps = 0
    local player = { size = 1, y = 0, hat = true }
    function update() x = x + SPEED steps = steps + 1 player.y = player.y + 1 console.set_score(console.score() + 1) end
    function inspect() return { x, steps, player, console.score() } end";

#[test]
fn functions_are_new_and_data_is_kept() {
    let seen = after_edits(WALK, &[("x + SPEED", "x - SPEED"), ("local x", "-- moved\nlocal x")]);
    assert_eq!(seen, json!([10, 4, {"size": 1, "y": 4, "hat": true}, 4]));
}

#[test]
fn edited_initial_values_are_taken_even_inside_tables() {
    let edits = [
        ("SPEED = 5", "SPEED = 100"),
        ("steps = 0", "steps = 50"),
        ("size = 1", "size = 2, name = 'Al'"),
        (", hat = true", ""),
    ];
    assert_eq!(after_edits(WALK, &edits), json!([115, 51, {"size": 2, "y": 4, "name": "Al"}, 4]));
}

#[test]
fn a_new_variable_starts_at_its_initial_value_and_a_new_function_shares_the_old_ones() {
    let edits = [(
        "function update()",
        "local bonus = 7 local function boost() x = x + bonus end function update() boost()",
    )];
    assert_eq!(after_edits(WALK, &edits)[0], 27);
}

#[test]
fn values_set_in_init_count_as_initial() {
    let script = "function init() speed, x, luck = 1, 0, math.random(99) end
        function update() x, luck = x + speed, 0 end
        function inspect() return { x, luck } end";
    assert_eq!(
        after_edits(script, &[("= 1, 0", "= 10, 0"), ("speed, 0 end", "speed, luck end")]),
        json!([13, 0])
    );
}

#[test]
fn instances_get_their_classes_new_methods() {
    let script = "local Ball = {} Ball.__index = Ball
        function Ball:move() self.x = self.x + 1 end
        local balls = {}
        function update()
          balls[#balls + 1] = setmetatable({ x = 0, saved = Ball.move }, Ball)
          for _, ball in ipairs(balls) do ball:move() end
        end
        function inspect() local b = { x = 0 } balls[1].saved(b) return { balls[1].x, #balls, b.x } end";
    let edits = [
        ("self.x + 1 end", "self.x + self.stride() end function Ball.stride() return 10 end"),
        ("b = { x = 0 }", "b = setmetatable({ x = 0 }, Ball)"),
    ];
    assert_eq!(after_edits(script, &edits), json!([13, 4, 10]));
}

#[test]
fn closures_keep_their_own_variables_under_new_code() {
    let script = "local function counter() local n = 0 return function() n = n + 1 return n end end
        local first, second, late = counter(), counter()
        function update() late = late or counter() seen = { first(), second() + second() * 0, late() } end
        function inspect() return seen end";
    assert_eq!(after_edits(script, &[("n + 1", "n + 100")]), json!([103, 106, 103]));
}

#[test]
fn an_edited_list_that_play_has_shortened_is_taken_whole() {
    let script = "local row = { 1, 2, 3, 4, 5 } function update() table.remove(row) end function inspect() return row end";
    assert_eq!(after_edits(script, &[]), json!([1]));
    assert_eq!(after_edits(script, &[("5 }", "5, 6, 7 }")]), json!([1, 2, 3, 4, 5, 6]));
}

#[test]
fn pointing_a_variable_at_another_table_leaves_both_tables_as_played() {
    let script = "local menu, level = { name = 'menu', n = 0 }, { name = 'level', n = 0 }
        local current = menu
        function update() current.n = current.n + 1 end
        function inspect() return { menu, level } end";
    let seen = after_edits(
        script,
        &[
            ("current = menu", "current = level"),
            ("function update()", "function draw() return current end function update()"),
        ],
    );
    assert_eq!(seen, json!([{"name": "menu", "n": 3}, {"name": "level", "n": 1}]));
}

#[test]
fn a_module_is_reloaded_like_the_main_script() {
    let main = "local m = require('m') function update() console.set_score(m.step()) end";
    let with_step = |step| {
        let module = format!("local n = 0 return {{ step = function() n = n + {step} return n end }}");
        setup_of(&[("main.lua", main), ("m.lua", &module)])
    };
    assert_eq!(
        start_with(with_step(1)).wait(3).reloaded(with_step(10)).unwrap().wait(1).status().scores,
        [13]
    );
}

#[test]
fn a_broken_edit_is_an_error_and_leaves_the_game_to_the_next_one() {
    let mut game = start(WALK);
    let error = game.wait(2).reloaded(setup("function update(")).err().unwrap();
    assert_has(&error.to_string(), &["main.lua:1: "]);
    assert_eq!(game.reloaded(setup(WALK)).unwrap().inspect()[0], 10);
}

const SPAWNER: &str = "local function spawn(size)
      local x = 0.5
      return { step = function() x = x + 1 return { x, 'old' } end }
    end
    function update() enemy = enemy or spawn(3) seen = enemy.step() end
    function inspect() return seen end";

#[test]
fn a_closure_made_during_play_gets_the_new_code_and_new_file_level_variables() {
    let edits = [
        ("local function spawn", "local STEP = 10\nlocal function spawn"),
        ("x + 1", "x + STEP"),
        ("old", "new"),
    ];
    assert_eq!(after_edits(SPAWNER, &edits), json!([13.5, "new"]));
}

#[test]
fn a_closure_keeps_its_code_when_the_new_needs_a_local_that_is_gone() {
    assert_eq!(after_edits(SPAWNER, &[("x + 1", "x + size")]), json!([4.5, "old"]));
}

#[test]
fn a_module_that_is_first_required_during_play_is_reloaded_too() {
    let main = "function update() m = m or require('m') console.set_score(m.step()) end";
    let with_step = |step| {
        let module = format!(
            "local n, STEP = 0, {step} return {{ step = function() n = n + STEP * {step} return n end }}"
        );
        setup_of(&[("main.lua", main), ("m.lua", &module)])
    };
    let mut game = start_with(with_step(1));
    game.wait(3);
    for (step, score) in [(1, 4), (10, 104), (10, 204), (2, 208)] {
        game = resumed(&game.reloaded(with_step(step)).unwrap());
        assert_eq!(game.wait(1).status().scores, [score]);
    }
}

#[test]
fn music_chosen_in_init_counts_as_an_initial_value() {
    let script = "function init() console.set_music('a.tune') end function update() console.set_score(7) end";
    let status = start(script).wait(1).reloaded(setup(&script.replace("a.tune", "b.tune"))).unwrap().status();
    assert_eq!((status.music.as_deref(), &status.scores[..]), (Some("b.tune"), &[7][..]));
}

#[test]
fn entries_keep_what_play_gave_them_when_their_list_grows_at_the_front() {
    let script = "local all = { { name = 'a', n = 0 }, { name = 'b', n = 0 } }
        function update() all[#all].n = all[#all].n + 1 end function inspect() return all end";
    let seen = after_edits(script, &[("{ { name", "{ { name = 'new', n = 0 }, { name")]);
    assert_eq!(seen, json!([{"name": "new", "n": 0}, {"name": "a", "n": 0}, {"name": "b", "n": 4}]));
}

#[test]
fn a_key_that_was_held_is_released() {
    let script = "function update(input) if input.released('a') then console.set_score(1) end end";
    let mut game = start(script).press("a").wait(1).reloaded(setup(script)).unwrap();
    assert_eq!(game.wait(1).status().scores, [1]);
}

const CUTSCENE: &str = "local SPEED, log = 1, {}
    local function say(text) log[#log + 1] = 'said ' .. text end
    local function play()
      local steps = 0
      local function step() steps = steps + SPEED end
      while true do step() say('line ' .. steps) coroutine.yield() end
    end
    local scene = coroutine.wrap(play)
    function update() scene() end
    function inspect() return { log[#log], #log } end";

#[test]
fn a_waiting_coroutine_goes_on_in_its_old_code_and_calls_the_new() {
    let edits = [
        ("'line '", "'verse '"),
        ("'said '", "'sang '"),
        ("= 1, {}", "= 10, {}"),
        ("+ SPEED", "+ 2 * SPEED"),
    ];
    assert_eq!(after_edits(CUTSCENE, &edits), json!(["sang line 23", 4]));
}

#[test]
fn a_coroutine_that_starts_after_an_edit_runs_the_new_code() {
    let script = "local function play() seen = 'old' end
        local early, late = coroutine.wrap(play)
        function update(input)
          late = late or coroutine.wrap(play)
          if input.tick() == 3 then early() first = seen late() end
        end
        function inspect() return { first, seen } end";
    assert_eq!(after_edits(script, &[("'old'", "'new'")]), json!(["new", "new"]));
}

#[test]
fn a_coroutine_that_still_waits_where_init_left_it_is_made_anew() {
    let script = "local job = coroutine.wrap(function() coroutine.yield() seen = 'old' end) job()
        function update(input) if input.tick() == 3 then job() end end
        function inspect() return { seen } end";
    assert_eq!(after_edits(script, &[("'old'", "'new'")]), json!(["new"]));
}

#[test]
fn objects_that_are_keys_keep_their_order_and_their_data() {
    let script = "local set = {}
        function update(input) set[{ n = input.tick() }] = true end
        function inspect() local all = {} for key in pairs(set) do all[#all + 1] = key.n end return all end";
    assert_eq!(after_edits(script, &[("local set", "local extra = {} local set")]), json!([0, 1, 2, 3]));
}
