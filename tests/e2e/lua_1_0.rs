//! Lua games written for version 1.0 keep their state hashes. Each hash here was printed by that version.

use crate::support::Console;

const MODULE: &str =
    "local hidden = 0 return { n = 0, step = function(m) hidden = hidden + 1 m.n = m.n + 2 end }";

/// Each is the body of `update`, after `first`, with `t` as the tick.
const GAMES: [(&str, &str, &str, &str); 14] = [
    (
        "plain data of every kind",
        "local all = { 1, 2, nil, 4, [-1] = 0.5, [2.5] = true, [false] = 'x', [1 << 60] = 0 / 0 } all.all = all",
        "all[t % 7], all['k' .. t % 5], shared, other = t / 3, { all, _G }, all, math.random(9)",
        "3a8cd14ebc544b98",
    ),
    (
        "large tables, of which one changes",
        "game = { words = {}, map = {} } for n = 1, 2000 do game.words['w' .. n], game.map[n] = n, n % 3 end still = game.words",
        "game.map[t + 1] = nil",
        "90cea3d5ef20f444",
    ),
    (
        "a value that is changed and put back, and a table that is replaced by its like",
        "local a, b, c = { 1 }, { 2 }, print",
        "a[1] = 5 a[1] = 1 b, c = { 2 }, type",
        "06740423f85c414a",
    ),
    (
        "classes, methods and closures",
        "Class = { made = 0 } Class.__index = Class function Class.old() end local all = {}",
        "local z, a = t, {} Class.made, Class.new = t, print string.extra = t
         all[t % 4] = setmetatable({ get = function() return z, a, all end, class = Class }, Class)",
        "7d6befaf83a50d08",
    ),
    ("a module that changes, which `package` holds too", "local m = require('m')", "m:step()", "c42bb080a88e8899"),
    (
        "a module that is required late, with an edited path",
        "package.path = package.path .. ';lib/?.lua'",
        "if t > 3 then require('m'):step() end",
        "00689344d208f3a8",
    ),
    (
        "objects as keys, of which only some are held elsewhere",
        "local old = {} marks, held = { [old] = 1, [{}] = 2, [print] = 3 }, { old }",
        "local new, chained = {}, {} held[t % 3 + 2] = new marks[new], marks[chained], marks[{}], marks[old] = chained, t, 7, t",
        "68dd4ce2d211f10a",
    ),
    (
        "a key that is the only holder of a closure",
        "world = { n = 0 } do local alias = world set = { [function() return alias end] = true } end",
        "world.n = t",
        "7dccb9aeadaa6aed",
    ),
    (
        "weak keys that come and go by the thousand",
        "local notes, kept = setmetatable({}, { __mode = 'k' }), {}",
        "for n = 1, 200 do kept[n % 5] = {} notes[kept[n % 5]] = { n } name = tostring(kept[n % 5]) end",
        "3605173bfc66bea2",
    ),
    (
        "iterators of pairs that are kept",
        "early = pairs({ a = 1, b = 2 })",
        "if t == 1 then early() end late = pairs({ t, x = t }) late()",
        "7c3489aa278162aa",
    ),
    (
        "coroutines that have ended",
        "local function fail(held) error({ held }) end",
        "done, failed, wrapped = coroutine.create(type), coroutine.create(fail), coroutine.wrap(type)
         local key = {} set = { [key] = t } coroutine.resume(done, 1) coroutine.resume(failed, key) wrapped(1)",
        "a451c70c5d078d58",
    ),
    (
        "caught errors",
        "local function caught(...) return (select(2, pcall(...))) end",
        "errors = { caught(string.format, '%d', 1.5), caught(table.sort, { {}, {} }), caught(table.concat, { {} }),
           caught(setmetatable, setmetatable({}, { __metatable = 1 }), {}), caught(coroutine.resume, 1), caught(require, 'no'),
           caught(console.set_score, {}), caught(coroutine.close, 1), caught(string.rep), caught(next, 1), caught(load, 1),
           select(2, coroutine.resume(coroutine.create(function() console.set_score({}) end))) }",
        "f9ffe477f7b96f9c",
    ),
    (
        "keys that are added while next goes through them",
        "seen = {}",
        "local all = {} for n = 1, 40 do all['k' .. n * 7 % 41] = n end
         for key, n in next, all do seen[#seen % 50 + 1] = key if n % 3 == 0 then all[key .. 'x'], all['a' .. n] = 1, 1 end end",
        "bbb59b259abcda2c",
    ),
    (
        "a digest of its own",
        "local old, set = {}, {} function digest() return set, nil, world, print, function() return old end end",
        "local new = {} world = { new, method = function() return t end } set[old], set[new], set[{}] = t, 2, 3",
        "c6b6e635e443af19",
    ),
];

#[test]
fn games_written_for_1_0_keep_their_hashes_even_when_restored() {
    let console = Console::new();
    console.write("game/cartridge.toml", "id = 'game'\ntitle = 'Game'\nscript = 'main.lua'");
    console.write("game/m.lua", MODULE);
    for (name, first, update, hash) in GAMES {
        console.write(
            "game/main.lua",
            format!("{first}\nfunction update(input) local t = input.tick()\n{update}\nend"),
        );
        let states = console.play("game", "wait 70;state;rewind 25;restore;wait 25");
        assert_eq!([&states[0]["hash"], &states[1]["hash"]], [hash; 2], "{name}");
    }
}
