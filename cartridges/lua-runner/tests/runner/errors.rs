//! Every mistake is named, with its place and the way out.

use super::*;

#[test]
fn an_error_shows_its_place_its_line_and_a_traceback() {
    let main = "local enemy = require('enemy')\nfunction update()\n  enemy.move()\nend";
    let enemy = "return { move = function()\n  jump()\nend }";
    let mut game = resumed(&start_with(setup_of(&[("main.lua", main), ("enemy.lua", enemy)])));
    let expected = "enemy.lua:2: attempt to call a nil value (global 'jump')\n  2 | jump()\n\
                    traceback:\n  enemy.lua:2 in move\n  main.lua:3";
    assert_eq!(failure(|| game.wait(1).tick()), expected);
}

#[test]
fn a_byte_order_mark_crlf_and_a_shebang_leave_line_numbers_alone() {
    let expected = error_of("\nlocal text = [[a\nb]]\nerror(#text .. ' bytes')");
    assert_has(&expected, &["main.lua:4: 3 bytes\n  4 | error("]);
    assert_eq!(
        error_of("\u{feff}#!/usr/bin/env lua\r\nlocal text = [[a\r\nb]]\r\nerror(#text .. ' bytes')"),
        expected
    );
}

#[test]
fn mistakes_are_named_at_their_line() {
    let cases = [
        ("local x = = 1", "unexpected symbol near '='"),
        ("local x #y", "near '#'"),
        ("error({})", "error was called with a table value: give it a message"),
        ("error({ code = 7 })", r#"a table value ({"code":7})"#),
        ("error(setmetatable({}, { __tostring = function() return 'own words' end }))", "own words"),
        ("error()", "a nil value"),
        ("error('bare', 0)", "bare"),
        ("local n = #nothing", "attempt to get length of a nil value"),
        ("table.insert(nil, 1)", "bad argument #1 to 'insert' (table expected, got nil)"),
        ("table.sort({ {}, {} })", "attempt to compare two table values"),
        ("local s = ('%d'):format('x')", "bad argument #2 to 'format'"),
        ("math.random(0, -1)", "interval is empty"),
        ("function update(input) input:held('a') end", "write .held(...) with a dot"),
        ("function update(input) input.held('jmup') end", r#""jmup" is not an action in the manifest"#),
        ("function update() console.set_score(1.5) end", "math.floor and // give whole numbers"),
        ("console.Rng.new(1):range(1, 2.5)", "a generator takes whole numbers"),
        ("console.Rng.new(1).range(1, 2)", "with a colon"),
        ("table.insert({ 1, 2 }, 1.5, 0)", "position out of bounds"),
        ("function update() console.set_score(1, 2) end", "no player 2"),
        ("function update() console.set_score(0 / 0) end", "bad argument #1 to 'set_score'"),
        (
            "function update() console.finish('won') end",
            r#""won" is not one of "completed", "failed", "draw""#,
        ),
        (
            "function draw(c) c.rect(1, nil, 3, 4, '#fff') end",
            "bad argument #2 to 'rect' (number expected, got nil)",
        ),
        ("function draw(c) c.rect(1, 2, 3, 4, 'red') end", r#""red" is not a colour"#),
        ("function draw(c) c.rect(1, 2, 3, 4) end", "bad argument #5 to 'rect' (a colour like"),
        (
            "function draw(c) c.clear('#fff', { raduis = 1 }) end",
            "no style 'raduis' here, only radius, outline",
        ),
        ("function draw(c) c.group(function() c.text() end) end", "bad argument #1 to 'text'"),
        ("function draw() console.set_score(1) end", "which draw must not do: move it to init or update"),
        ("function update(_, e) kept = e end function draw() kept.tone(1, 1) end", "only while update runs"),
        ("setmetatable({}, { __gc = print })", "__gc would run at another moment"),
        ("io.open('save.txt')", "io.open is not available"),
        ("io.stdout:setvbuf('no')", "io.stdout is not available"),
        ("radio = {} radio.open()", "attempt to call a nil value (field 'open')"),
        ("os.execute('true')", "os.execute is not available"),
        ("debug.getregistry()", "debug.getregistry is not available"),
        ("package.loadlib('a.so', 'f')", "package.loadlib is not available"),
        ("dofile('other.lua')", "use require"),
        ("require('socket')", "only the cartridge's own Lua files, and it has no socket.lua"),
        ("require('../main')", "not found"),
        ("require('main')", "requires itself"),
        ("assert(load('\\27Lua'))", "attempt to load a binary chunk"),
    ];
    for (line, message) in cases {
        let error = error_of(&format!("-- a first line\n{line}"));
        assert!(error.starts_with("main.lua:2: "), "{line} gave:\n{error}");
        assert_has(error.lines().next().unwrap(), &[message]);
        assert_has(&error, &[&format!("\n  2 | {line}")]);
        assert!(!error.contains("[console]"), "{error}");
    }
}

#[test]
fn a_script_that_is_no_game_says_so() {
    assert_has(&error_of("local function update() end"), &["main.lua: a game needs", "without `local`"]);
    assert_has(&error_of("function draw() end update = 1"), &["`update`, so it must be a function"]);
    assert_has(&error_of("\x1bLua"), &["binary chunk"]);
    let game = start("local t = {} t.t = t function draw() end function inspect() return t end");
    assert_has(&failure(|| game.inspect()), &["inspect returned a table that holds itself"]);
}

#[test]
fn an_endless_loop_is_stopped_wherever_it_is() {
    let scripts = [
        "\nwhile true do end",
        "function update() while true do pcall(function()\nwhile true do end\nend) end end",
        "function draw() return pcall(function()\nwhile true do end\nend) end",
        "function update() coroutine.resume(coroutine.create(function()\nwhile true do end\nend)) end",
        "coroutine.wrap(function() while true do pcall(coroutine.wrap(function()\nwhile true do end\nend)) end end)()",
        "local function again()\nreturn again() end function update() again() end",
    ];
    for script in scripts {
        assert_has(&error_of(script), &["main.lua:2: ", "endless loop"]);
    }
}

#[test]
fn an_endless_loop_is_stopped_in_a_coroutine_that_was_restored() {
    let script = "function update() job = job or coroutine.wrap(function() coroutine.yield()\nwhile true do end end) job() end";
    let mut game = resumed(start(script).wait(1));
    assert_has(&failure(|| game.wait(1).tick()), &["main.lua:2: ", "endless loop"]);
}

#[test]
fn runaway_memory_is_stopped_even_under_pcall() {
    let scripts = [
        "local all = {} function update()\nwhile true do all[#all + 1] = ('x'):rep(1 << 12):rep(1 << 8) end end",
        "function update()\npcall(string.rep, 'x', 1 << 30) local alive = true end",
        "local s = 'x' pcall(function()\nwhile true do s = s .. s end end)",
    ];
    for script in scripts {
        assert_has(
            &error_of_heavy(script),
            &["main.lua:2: the script ran out of memory (the limit is 64 MiB)"],
        );
    }
}

#[test]
fn endless_recursion_is_named_with_a_short_traceback() {
    let error = error_of_heavy("local function f()\nreturn 1 + f() end f()");
    assert_has(&error, &["main.lua:2: stack overflow", "main.lua:2 in f, again and again"]);
    assert!(error.lines().count() < 8, "{error}");
}

/// On a very busy machine the timer can stop a heavy script before it reaches its own error.
fn error_of_heavy(script: &str) -> String {
    let mut errors = std::iter::repeat_with(|| error_of(script)).take(10);
    errors.find(|error| !error.contains("endless loop")).expect("only the timer ever stopped it")
}
