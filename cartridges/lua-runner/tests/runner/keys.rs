//! Objects as keys, and weak tables.

use multicart_sdk::json;

use super::*;

#[test]
fn objects_are_visited_after_all_other_keys_oldest_first() {
    let table = "local first, second, third = {}, function() end, coroutine.create(print)
        local t, seen = { [third] = 'third', [first] = 'first', [print] = 'builtin', [second] = 'second', 'one', a = 'a' }, {}
        t[true] = 'true'";
    for iterator in ["pairs(t)", "next, t"] {
        let seen =
            value_of(&format!("{table} for _, name in {iterator} do seen[#seen + 1] = name end return seen"));
        assert_eq!(seen, json!(["one", "a", "true", "builtin", "first", "second", "third"]), "{iterator}");
    }
}

#[test]
fn the_order_of_objects_outlasts_restoring_and_drawing() {
    let script = "local set, all, log = {}, {}, {}
        function update(input)
          local n = input.tick()
          all[#all + 1] = n % 3 == 0 and {} or n % 3 == 1 and function() return n end or coroutine.create(print)
          set[all[math.random(#all)]] = n
          if n % 4 == 3 then set[next(set)] = nil end
          log = {}
          for _, value in pairs(set) do log[#log + 1] = value end
        end
        function draw() for _ = 1, 50 do local _ = { function() end } end for _ in pairs(set) do end end
        function inspect() return log end";
    assert!(however_restored(&setup(script), 40).as_array().unwrap().len() > 5);
}

/// Large enough for `next` to sort it, and with keys taken out and put in along the way.
#[test]
fn next_always_gives_the_least_key_after_the_one_it_is_given() {
    let body = "local t, wrong = {}, 0
        local function least_after(after)
          for key in pairs(t) do if after == nil or key > after then return key end end
        end
        local function name() return ('%03d'):format(math.random(200)) end
        for _ = 1, 100 do t[name()] = true end
        local key
        for step = 1, 5000 do
          local roll = math.random(100)
          if roll <= 2 then t[name()] = true elseif roll <= 4 then rawset(t, name(), true)
          elseif roll <= 6 then t[name()] = nil elseif roll <= 8 and key then t[key] = nil
          elseif roll <= 15 then key = name() elseif roll <= 18 then key = nil end
          local given = next(t, key)
          if given ~= least_after(key) then wrong = wrong + 1 end
          key = given
        end
        return wrong";
    assert_eq!(value_of(body), 0);
}

/// A search for each key would take far longer than a call may.
#[test]
fn next_goes_through_a_large_table_in_one_pass_even_while_it_is_emptied() {
    let body = "local t, count = {}, 0
        for n = 1, 40000 do t['k' .. n] = n end
        for key, n in next, t do rawset(t, key, n + 1) count = count + 1 end
        for key, n in next, t do if n > 20000 then t[key] = nil end count = count + 1 end
        while next(t) do t[next(t)] = nil count = count + 1 end
        return count";
    assert_eq!(value_of(body), 99_999);
}

#[test]
fn the_default_digest_sees_into_keys_that_the_rules_walk() {
    let script = "local set = { [{ x = 0 }] = true }
        function update(input) for key in pairs(set) do if input.pressed('a') then key.x = 1 end end end";
    assert_ne!(start(script).tap("a").digest(), start(script).tap("b").digest());
}

#[test]
fn the_collector_takes_nothing_out_of_a_weak_table() {
    let script = "local late = {} setmetatable(late, late)
        local all = { late }
        for _, mode in ipairs({ 'k', 'v', 'kv' }) do all[#all + 1] = setmetatable({}, { __mode = mode }) end
        late.__mode = 'kv'
        function update()
          for _, weak in ipairs(all) do weak[{}] = {} end
          for _ = 1, 20 do local _ = ('x'):rep(1 << 10):rep(1 << 6) end
          collectgarbage()
        end
        function inspect()
          local counts = { 0, 0, 0, 0 }
          for place, weak in ipairs(all) do for _ in pairs(weak) do counts[place] = counts[place] + 1 end end
          return counts
        end";
    assert_eq!(however_restored(&setup(script), 64), json!([65, 64, 64, 64]));
}

const NOTES: &str = "local notes, kept = setmetatable({}, { __mode = 'k' }), {}
    function update(input)
      for _ = 1, 200 do local thing = {} notes[thing] = { thing, tostring(thing) } end
      local inner = {}
      kept[#kept + 1] = {}
      notes[kept[#kept]], notes[inner] = inner, input.tick()
      if input.pressed('a') then next(notes) end
    end
    function inspect() local sum = 0 for _, thing in ipairs(kept) do sum = sum + notes[notes[thing]] end return { sum } end";

#[test]
fn notes_on_objects_that_are_gone_do_not_pile_up() {
    let mut game = start(NOTES);
    let before_a_sweep = snapshot(game.wait(59)).len();
    assert!(snapshot(game.wait(241)).len() < before_a_sweep / 10);
    assert_eq!(game.inspect(), json!([299 * 300 / 2]));
}

#[test]
fn a_weak_table_that_the_rules_have_walked_keeps_every_entry() {
    let mut game = start(NOTES);
    let before_a_sweep = snapshot(game.tap("a").wait(58)).len();
    assert!(snapshot(resumed(&game).wait(61)).len() > before_a_sweep);
}

#[test]
fn a_sweep_takes_the_same_entries_after_a_restore() {
    let script =
        format!("{NOTES} function digest() local n = 0 for _ in pairs(notes) do n = n + 1 end return n end");
    let mut straight = start(&script);
    let mut restored = resumed(straight.wait(45));
    assert_eq!(restored.wait(30).digest(), straight.wait(30).digest());
}

#[test]
fn percent_p_gives_the_number_that_tostring_does() {
    let body = "local a, b = {}, {} return { ('%d%% %p|%12p %p'):format(5, b, a, 1), tostring(a) }";
    assert_eq!(value_of(body), json!(["5% 0x00000001|  0x00000002 (null)", "table: 0x00000002"]));
}
