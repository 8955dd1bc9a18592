//! Lua behaves as its manual says, and the same in every run where the manual leaves it open.

use multicart_sdk::json;

use super::*;

#[test]
fn pairs_and_next_visit_keys_in_one_order() {
    let table = "local t, keys = { 'x', 'y', b = 1, a = 1, [true] = 1, [false] = 1, [1.5] = 1, [-1] = 1, [9] = 1 }, {}";
    for iterator in ["pairs(t)", "next, t"] {
        let keys = value_of(&format!(
            "{table} for key in {iterator} do keys[#keys + 1] = key t[key] = nil end return keys"
        ));
        assert_eq!(keys, json!([-1, 1, 2, 9, 1.5, "a", "b", false, true]), "{iterator}");
    }
    assert_eq!(
        value_of("local t, n = { a = 1, b = 2 }, 0 for _ in pairs(t) do t.b = nil n = n + 1 end return n"),
        1
    );
    assert_eq!(
        value_of(
            "for _, v in pairs(setmetatable({}, { __pairs = function() return ipairs({ 7 }) end })) do return v end"
        ),
        7
    );
}

#[test]
fn the_length_operator_keeps_its_meaning_and_precedence() {
    let body = "local t = { 1, 2, 3 } -- it's a # in a comment
        --[==[ and ]] # ' ]==]
        return { #t + 1, -#t, 2 ^ #t, #t .. '#', #'a\\'#', #[[#]], not #t, t[#t], #t * #t,
                 #setmetatable({}, { __len = function() return 9 end }), load('return #{ 1 }')() }";
    assert_eq!(value_of(body), json!([4, -3, 8.0, "3#", 3, 1, false, 3, 9, 9, 1]));
}

#[test]
fn the_length_of_a_table_with_holes_depends_on_its_contents_alone() {
    let body = "local built, grown = { 1, 2, nil, nil, nil, nil, nil, 8 }, { 1, 2 }
        grown[8] = 8
        local lengths = { #built, #grown, rawlen(built) }
        table.insert(built, 3)
        return { lengths, built[3], table.concat(built), table.remove(built) }";
    assert_eq!(value_of(body), json!([[2, 2, 2], 3, "123", 3]));
    assert_eq!(value_of("return select('#', table.unpack({ 1, nil, 3 }))"), 3);
}

#[test]
fn table_functions_agree_with_luas_own() {
    let body = "local t, log = {}, {}
        local function note(...) log[#log + 1] = tostring((...)) .. '/' .. table.concat(t, ',') end
        note(table.remove(t))
        for i = 1, 40 do
          local step = i * 7919 % 5
          if step < 2 then table.insert(t, i * 31 % 17)
          elseif step == 2 then table.insert(t, i % (#t + 1) + 1, i)
          elseif step == 3 then note(table.remove(t, i % (#t + 1) + 1))
          elseif i % 2 == 0 then note(table.remove(t))
          else table.sort(t, function(a, b) return a > b end) end
          note(table.unpack(t, #t))
        end
        note(pcall(table.insert, t, #t + 2, 0))
        note(pcall(table.remove, t, #t + 2))
        return table.concat(log, ' ')";
    assert_eq!(value_of(body), in_stock_lua(body));
}

#[test]
fn sort_keeps_equal_items_in_order() {
    let body = "local t = {} for i = 1, 301 do t[i] = i end
        table.sort(t, function(a, b) return a % 3 < b % 3 end)
        return t";
    let mut expected: Vec<_> = (1..=301).collect();
    expected.sort_by_key(|number| number % 3);
    assert_eq!(value_of(body), json!(expected));
}

#[test]
fn tostring_numbers_objects_in_place_of_addresses() {
    let body = "local a, b = {}, {} return { tostring(a), ('%s'):format(b), tostring(a), tostring(print) }";
    assert_eq!(
        value_of(body),
        json!(["table: 0x00000001", "table: 0x00000002", "table: 0x00000001", "function: 0x00000003"])
    );
}

#[test]
fn seeding_from_the_time_follows_the_games_seed() {
    let script = "math.randomseed(os.time()) local n = math.random(1 << 40) function draw(c) c.text(n, 0, 0, 9, '#fff') end";
    let roll = |seed| start_with(setup(script).with_seed(seed)).texts();
    assert_eq!(roll(1), roll(1));
    assert_ne!(roll(1), roll(2));
}

#[test]
fn garbage_does_not_count_against_the_memory_limit() {
    let script = "local held = ('x'):rep(1 << 10):rep(55 << 10)
        function update() console.set_score(#('y'):rep(1 << 10):rep(4 << 10) + #held) end";
    assert_eq!(start(script).wait(30).status().scores, [59 << 20]);
}

#[test]
fn a_caught_error_of_the_consoles_is_a_string() {
    let caught = value_of(
        "local function wrong() console.set_score({}) end
        return { select(2, pcall(wrong)), select(2, xpcall(wrong, string.upper)), type(select(2, coroutine.resume(coroutine.create(wrong)))) }",
    );
    assert_has(caught[0].as_str().unwrap(), &["bad argument #1 to 'set_score'"]);
    assert_has(caught[1].as_str().unwrap(), &["BAD ARGUMENT #1 TO 'SET_SCORE'"]);
    assert_eq!(caught[2], "string");
}

#[test]
fn pcall_passes_values_errors_and_yields_as_luas_own_does() {
    let seen = value_of(
        "local own = {}
        local step = coroutine.wrap(function() return pcall(function(a) return a + coroutine.yield(1) end, 2) end)
        return { select(2, pcall(error, own)) == own, select('#', pcall(function() return nil, nil end)), step(), step(3) }",
    );
    assert_eq!(seen, json!([true, 3, 1, true, 5]));
}

#[test]
fn a_division_serves_as_a_bound_or_a_duration() {
    let roll = |high| value_of(&format!("return console.Rng.new(7):range(1, {high})"));
    assert_eq!(roll("2000 / 2"), roll("1000"));
    assert_eq!(value_of("return console.millis_to_ticks(1000 / 3)"), 20);
}
