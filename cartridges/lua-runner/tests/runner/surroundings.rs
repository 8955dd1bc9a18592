//! What libraries expect to find around them.

use multicart_sdk::json;

use super::*;

fn seen_in(files: &[(&str, &str)]) -> Json {
    let main = format!("{} function draw() end function inspect() return seen end", files[0].1);
    however_restored(&setup_of(&[&[(files[0].0, &*main)], &files[1..]].concat()), 2)
}

#[test]
fn code_that_looks_for_what_is_missing_finds_nil() {
    let body =
        "return { type(io), io.open == nil, os.getenv == nil, debug.sethook == nil, package.loadlib == nil,
        jit == nil, package.loaded.socket == nil, (pcall(require, 'ffi')) }";
    assert_eq!(value_of(body), json!(["table", true, true, true, true, true, true, false]));
}

#[test]
fn getinfo_counts_levels_as_stock_lua_does() {
    let body = "local function caller() return debug.getinfo(2, 'Sl') end
        local direct = caller()
        local _, through = pcall(function() return { debug.getinfo(2, 'Sl'), debug.getinfo(3, 'l') } end)
        local job = coroutine.create(function()
          coroutine.yield() end)
        coroutine.resume(job)
        local own = debug.getinfo(caller)
        return { direct.short_src, direct.source, direct.currentline, through[1].what, through[1].currentline,
          through[2].currentline, debug.getinfo(job, 1, 'l').currentline, own.linedefined, own.func == caller,
          debug.getinfo(table.sort, 'S').source, debug.getinfo(50) == nil, (pcall(debug.getinfo, 1, '?')) }";
    assert_eq!(
        value_of(body),
        json!(["main.lua", "@main.lua", 2, "C", -1, 3, 5, 1, true, "=[C]", true, false])
    );
}

#[test]
fn every_function_that_getinfo_gives_can_be_kept() {
    let main = "function update()
          seen, kept = { 0 }, {}
          xpcall(table.sort, print, { 1, 2 }, function()
            for level = 0, 20 do kept[#kept + 1] = debug.getinfo(level, 'f') end
          end)
          seen = { #kept }
        end";
    assert_eq!(seen_in(&[("main.lua", main)]), json!([6]));
}

#[test]
fn a_traceback_lists_the_scripts_functions() {
    let main = "local function inner() error('oh') end
        function outer() inner() end
        local _, caught = xpcall(function() outer() end, debug.traceback)
        local own = {}
        seen = { caught, debug.traceback('here'), debug.traceback(own) == own, debug.traceback('up', 2) }";
    let caught = "main.lua:1: oh\nstack traceback:\n\tmain.lua:1: in upvalue 'inner'\n\tmain.lua:2: in function 'outer'\
                  \n\tmain.lua:3: in function <main.lua:3>\n\tmain.lua:3: in main chunk";
    let expected =
        json!([caught, "here\nstack traceback:\n\tmain.lua:5: in main chunk", true, "up\nstack traceback:"]);
    assert_eq!(seen_in(&[("main.lua", main)]), expected);
}

#[test]
fn require_follows_package_path_inside_the_cartridge() {
    let main = "local usual = require('a')
        package.loaded.a = nil
        package.path = './lib/?.lua;' .. package.path .. ';/etc/?;vendor/?/main.lua'
        seen = { usual, require('a'), require('b.c'), (pcall(require, 'passwd')), package.config:sub(1, 3),
          package.searchpath('a', package.path), package.searchpath('a', 'no/?.lua') == nil }";
    let files = [
        ("main.lua", main),
        ("a.lua", "return 1"),
        ("lib/a.lua", "return 2"),
        ("vendor/b/c/main.lua", "return ..."),
    ];
    assert_eq!(seen_in(&files), json!([1, 2, "b.c", false, "/\n;", "lib/a.lua", true]));
}

#[test]
fn require_takes_what_is_preloaded_or_loaded_even_after_a_restore() {
    let main = "package.preload.a = function(...) return { ... } end
        package.loaded.b = 'by hand'
        function update(input) if input.tick() == 1 then seen = { require('a'), require('b'), package.loaded.a[1] } end end
        seen = {}";
    assert_eq!(
        seen_in(&[("main.lua", main), ("a.lua", "return 1")]),
        json!([["a", ":preload:"], "by hand", "a"])
    );
}

#[test]
fn the_libraries_can_be_required_but_a_file_of_their_name_comes_first() {
    let main = "seen = { require('os') == os, package.loaded._G == _G, require('debug') }";
    assert_eq!(seen_in(&[("main.lua", main), ("debug.lua", "return 'own'")]), json!([true, true, "own"]));
}

#[test]
fn load_takes_a_function_that_gives_pieces() {
    assert_eq!(value_of("return load(('return #{ 1, 2 }'):gmatch('..?'))()"), 2);
}

#[test]
fn a_game_may_use_the_names_of_the_optional_callbacks_for_itself() {
    let script = "inspect, digest, bot = setmetatable({}, { __call = print }), 'text', { x = 1 }
        function update() bot.x = bot.x + 1 end";
    assert_eq!(however_restored(&setup(script), 2), json!({}));
    assert_ne!(start(script).digest(), start(script).wait(1).digest());
}

#[test]
fn a_function_called_inspect_that_wants_an_argument_is_no_fault_and_changes_nothing() {
    for body in ["return item.name", "looks = looks + 1 return item.name", "looks = looks + 1"] {
        let mut game = start(&format!(
            "looks = 0 function inspect(item) {body} end function update() console.set_score(looks) end"
        ));
        assert_eq!(game.inspect(), json!({}));
        assert_eq!(game.wait(1).status().scores, [0]);
    }
    assert_eq!(
        start("function inspect(_) return { a = 1 } end function draw() end").inspect(),
        json!({"a": 1})
    );
}

/// Class libraries keep their subclasses, and tween and timer libraries their jobs, as keys.
#[test]
fn classes_with_weak_subclasses_and_generated_functions_are_kept() {
    let main = "local function class(parent)
          local new = { subclasses = setmetatable({}, { __mode = 'k' }), methods = {} }
          if parent then parent.subclasses[new] = true end
          return new
        end
        local function define(owner, name, method)
          owner.methods[name] = method
          for subclass in pairs(owner.subclasses) do define(subclass, name, method) end
        end
        local Base = class()
        local Leaf = class(class(Base))
        function update(input)
          if input.tick() == 0 then define(Base, 'ease', (loadstring or load)('return function(p) return p * p end')()) end
          seen = { Leaf.methods.ease(input.tick() + 2) }
        end";
    assert_eq!(seen_in(&[("main.lua", main)]), json!([9]));
}
