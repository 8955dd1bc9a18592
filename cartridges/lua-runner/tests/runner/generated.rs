//! Programs made at random from objects as keys, closures and coroutines.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// What the statements work on. `pick` draws from the game's own generator.
const PRELUDE: &str = "local sum, things, jobs, labels = 0, {}, {}, setmetatable({}, { __mode = 'k' })
    local sets = { {}, setmetatable({}, { __mode = 'k' }), setmetatable({}, { __mode = 'v' }) }
    local function note(...)
      for place = 1, select('#', ...) do
        local value = select(place, ...)
        sum = sum * 31 + (math.tointeger(value) or labels[value or false] or #type(value))
      end
    end
    local function pick(list) return list[math.random(#list)] end
    local function add(thing)
      labels[thing], things[math.random(math.min(#things + 1, 6))] = math.random(1000), thing
      return thing
    end
    local function pause(...) if coroutine.isyieldable() then return coroutine.yield(...) end end
    local function spawn(body) jobs[math.random(math.min(#jobs + 1, 4))] = add(coroutine.create(body)) end
    local function run(job, ...) if coroutine.status(job) == 'suspended' then note(coroutine.resume(job, ...)) end end
    local function few(set) local count = 0 for key in pairs(set) do count = count + 1 if count > 3 then set[key] = nil end end return set end
    local slow = setmetatable({}, { __index = function(_, key) pause() return key end, __lt = function() return pause() end })
    local n = 0
    add({}) spawn(pause)";

const STATEMENTS: [&str; 18] = [
    "add({ n })",
    "add(function() n = n + 1 return n end)",
    "pick(sets)[pick(things)] = pick(things)",
    "pick(sets)[add({})] = add({})",
    "pick(sets)[pick(things)] = nil",
    "pick(sets)[math.random(3)] = n",
    "note(next(pick(sets)))",
    "note(pause(n, ...))",
    "pause()",
    "note(n, ...)",
    "n = n + 1",
    "do local thing = pick(things) if type(thing) == 'function' then note(thing()) end end",
    "run(pick(jobs), n, nil, pick(things))",
    "note(pick(things), {}, slow[n], slow < slow)",
    "if coroutine.isyieldable() and math.random(4) == 1 then error(pick(things)) end",
    "do local job = pick(jobs) if math.random(4) == 1 then note(pcall(coroutine.close, job)) end end",
    "note(tostring(pick(things)):byte(-1))",
    "for _ = 1, 30 do local _ = ('x'):rep(999) end",
];

/// Each has a block in place of `BLOCK`.
const BLOCKS: [&str; 10] = [
    "spawn(function(...) BLOCK end)",
    "spawn(function(...) local n = n while true do BLOCK pause() end end)",
    "for key, value in pairs(few(pick(sets))) do note(key, value) BLOCK end",
    "do local left = 3 for key in next, pick(sets) do note(key) BLOCK left = left - 1 if left == 0 then break end end end",
    "for digit in ('1 22'):gmatch('%d+') do note(#digit) BLOCK end",
    "note(pcall(function(...) BLOCK return ... end, n, nil))",
    "note(xpcall(function(...) BLOCK end, function(problem) n = n + 1 return problem end, pick(things)))",
    "for n = 1, 2 do BLOCK end",
    "do local _ <close> = setmetatable({}, { __close = function(...) note(...) pause() end }) BLOCK end",
    "for value in coroutine.wrap(function(...) pcall(function(...) BLOCK end) end) do note(value) pause() end",
];

fn block() -> impl Strategy<Value = String> {
    let statements =
        |one: BoxedStrategy<String>| prop::collection::vec(one, 1..5).prop_map(|all| all.join(";\n"));
    let simple = prop::sample::select(&STATEMENTS[..]).prop_map(String::from);
    let statement = simple.prop_recursive(3, 24, 4, move |inner| {
        (prop::sample::select(&BLOCKS[..]), statements(inner))
            .prop_map(|(outer, inner)| outer.replace("BLOCK", &inner))
    });
    statements(statement.boxed())
}

fn program() -> impl Strategy<Value = String> {
    (block(), block(), block()).prop_map(|(first, job, each_tick)| {
        format!(
            "{PRELUDE}
            function init(...) {first}; spawn(function(...) {job} end) run(pick(jobs)) end
            function update(...)
              if math.random(3) == 1 then spawn(function(...) {job} end) end
              {each_tick};
              for _, job in ipairs(jobs) do run(job, n) end
            end
            function draw() for _, set in ipairs(sets) do for key in pairs(set) do local _ = {{ key }} end end end
            function inspect() return {{ sum, n }} end"
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::with_cases(cases()) })]

    #[test]
    fn restoring_a_generated_program_at_any_tick_changes_nothing(program in program(), seed: u64) {
        however_restored(&setup(&program).with_seed(seed), 8);
    }
}

/// `PROPTEST_CASES` asks for more.
fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(48)
}
