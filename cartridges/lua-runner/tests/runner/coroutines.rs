//! Coroutines that wait from tick to tick. Each must do what it does in stock Lua, wherever it is restored.

use super::*;

/// `body` is run as a coroutine, once a tick, and calls `note` with what it sees.
#[track_caller]
fn keeps(body: &str) {
    for first_step in ["", "step()"] {
        let script = format!(
            "local log, yield, job = {{}}, coroutine.yield
            local function note(...) for place = 1, select('#', ...) do log[#log + 1] = tostring((select(place, ...))) end end
            local function step() job = job or coroutine.create(function(...) {body} end) note(coroutine.resume(job, #log, nil)) end
            {first_step}
            function update() if not job or coroutine.status(job) ~= 'dead' then step() end end
            function inspect() return {{ table.concat(log, ' '), coroutine.status(job) }} end"
        );
        let stock = in_stock_lua(&format!("{script} for _ = 1, 12 do update() end return inspect()[1]"));
        assert_eq!(however_restored(&setup(&script), 12), multicart_sdk::json!([stock, "dead"]));
    }
}

#[test]
fn locals_loops_and_half_made_expressions() {
    keeps("for n = 1, 2 do for x = 0.5, 1, 0.5 do note(n, x, yield(n * x)) end end");
    keeps("local t = { 1, yield(), 3, name = yield(), yield() } note(t[1], t[2], t[3], t[4], t.name)");
    keeps("note('a' .. yield() .. 'b' .. yield(), 1 + yield() * 2) return yield('tail')");
}

#[test]
fn varargs() {
    keeps(
        "local function pass(a, ...) yield(...) note(a, select('#', ...), ...) return ... end note(pass(1, nil, 3, pass(...)))",
    );
}

#[test]
fn recursion() {
    keeps(
        "local function down(n) if n % 100 == 0 then yield(n) end return n == 0 and 0 or 1 + down(n - 1) end note(down(300))",
    );
}

#[test]
fn nested_coroutines() {
    keeps(
        "local inner = coroutine.wrap(function(a)
          for leaf in coroutine.wrap(function() for n = 1, 3 do yield(n) end end) do a = yield(a + leaf) end
        end)
        for n = 1, 3 do note(inner(n * 10)) yield() end
        local me = coroutine.running()
        yield() note(me == coroutine.running(), coroutine.isyieldable())",
    );
}

#[test]
fn variables_shared_with_closures_and_with_other_coroutines() {
    keeps(
        "local n = 0
        local function add(amount) n = n + amount end
        local other = coroutine.wrap(function() local own = 0 peek = function() return own end
          while true do own, n = own + 1, n * 2 yield() end end)
        for _ = 1, 3 do add(1) yield() other() n = n + 10 yield() note(n, peek()) end
        other = nil yield() note(peek())",
    );
    keeps(
        "local n = 0 do local _ = function() return n end end yield() local get = function() return n end yield() n = 5 note(get())",
    );
    keeps(
        "local all = {} for n = 1, 3 do all[n] = function() n = n + 1 return n end yield(all[1]()) note(n) end",
    );
}

#[test]
fn inside_pcall_and_xpcall() {
    keeps(
        "note(pcall(function() yield() note(pcall(function() yield() error('in', 0) end)) yield() return 'out' end))",
    );
    keeps(
        "note(xpcall(function()
          note(xpcall(yield, error)) note(pcall(function() yield() end)) yield() error({ 7 })
        end, function(problem) return problem[1] + 1 end)) yield()",
    );
    keeps("pcall(yield) yield() error('uncaught', 0)");
}

#[test]
fn in_the_middle_of_an_iterator() {
    keeps("local t = { 5, 6, 7 } for key, value in pairs(t) do t[3] = nil note(key, value) yield() end");
    keeps(
        "for key, value in next, { 5, 6 } do yield() note(key, value) end for _, v in ipairs({ 8 }) do yield(v) end",
    );
    keeps("for key, value in ('a=1, b=2, c=3'):gmatch('(%a)=(%d)', 2) do yield() note(key, value) end");
    keeps("for match in ('ab^c'):gmatch('%a*') do yield() note('<' .. match .. '>') end");
    keeps("for n in function(_, n) yield() return n < 3 and n + 1 or nil end, nil, 0 do note(n) end");
}

#[test]
fn inside_metamethods() {
    keeps(
        "local function wait(value) return function() yield() return value end end
        local o = setmetatable({}, { __index = wait(1), __add = wait(2), __lt = wait(true), __concat = wait('c'),
          __call = wait(3), __newindex = function(t, key, value) yield() rawset(t, key, value) end })
        note(('held'):upper(), o.x, o + 1, o < o, 'a' .. o .. 'b', o())
        o.y, o.z = 4, 5 note(o.y, o.z)",
    );
}

#[test]
fn with_variables_to_close() {
    let closer = "local function closer(name) return setmetatable({}, { __close = function(_, problem) yield() note(name, problem) end }) end";
    keeps(&format!(
        "{closer} local function f() local a <close>, b = closer('a'), 1 local c <close> = closer('c') yield() return b, 2 end note(f())"
    ));
    keeps(&format!(
        "{closer} note(pcall(function() local a <close> = closer('a') local b <close> = closer('b') error('e', 0) end))"
    ));
}

#[test]
fn one_that_is_closed_or_dies_later_gives_its_error() {
    keeps(
        "local function make(last) return coroutine.create(function()
          local _ <close> = setmetatable({}, { __close = function(_, problem) note('closed', problem) end }) last() end) end
        local waits, dies = make(yield), make(function() error('died', 0) end)
        coroutine.resume(waits) coroutine.resume(dies) yield()
        note(coroutine.status(dies), coroutine.resume(dies)) note(coroutine.close(dies)) note(coroutine.close(waits)) yield()
        note(coroutine.status(waits), coroutine.close(dies))",
    );
}

#[test]
fn one_can_wait_inside_the_runners_own_functions() {
    let main = "local log = {}
        function update()
          job = job or coroutine.wrap(function()
            log = require('slow')
            table.sort(log, function(a, b) coroutine.yield() return a < b end)
            while true do coroutine.yield() end
          end)
          job()
        end
        function inspect() return log end";
    let setup = setup_of(&[("main.lua", main), ("slow.lua", "coroutine.yield() return { 3, 1, 2 }")]);
    assert_eq!(however_restored(&setup, 8), multicart_sdk::json!([1, 2, 3]));
}

#[test]
fn one_that_died_of_the_consoles_error_is_kept_with_its_traceback() {
    let script = "function update(input)
          if not job then job = coroutine.create(function()\nconsole.set_score({}) end) coroutine.resume(job) end
          if input.tick() == 2 then seen = { debug.traceback(job), select(2, coroutine.close(job)) } end
        end
        function inspect() return seen or {} end";
    let seen = however_restored(&setup(script), 3);
    assert_eq!(seen[0], "stack traceback:\n\tmain.lua:3: in function <main.lua:2>");
    assert_has(seen[1].as_str().unwrap(), &["bad argument #1"]);
}

#[test]
fn the_main_thread_and_an_iterator_of_gmatch_can_be_kept() {
    let script = "local main, early, late, log = coroutine.running(), ('a b c'):gmatch('%a'), nil, {}
        function update()
          late = late or ('1 2 3'):gmatch('%d')
          log[#log + 1] = (early() or '-') .. (late() or '-') .. tostring(main == coroutine.running())
        end
        function inspect() return log end";
    assert_eq!(
        however_restored(&setup(script), 4),
        multicart_sdk::json!(["a1true", "b2true", "c3true", "--true"])
    );
}

#[test]
fn the_default_digest_sees_where_a_coroutine_waits_and_its_variables_but_not_its_line() {
    let script = "local job = coroutine.wrap(function(input)
          local n = input.pressed('a') and 1 or 0
          if input.pressed('b') then coroutine.yield() else coroutine.yield() end
        end)
        function update(input) job(input) end";
    let after = |script: &str, action| start(script).tap(action).digest();
    assert_ne!(after(script, "up"), after(script, "a"));
    assert_ne!(after(script, "up"), after(script, "b"));
    assert_eq!(after(script, "b"), after(&script.replace("local n", "-- A comment.\nlocal n"), "b"));
}
