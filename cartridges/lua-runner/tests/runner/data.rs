//! Data that does not change stays out of snapshots, and every change gets into them.

use multicart_sdk::json;

use super::*;

fn with_words(count: u32, update: &str) -> String {
    format!(
        "local game = {{ words = {{}}, map = {{}}, ticks = 0 }}
        for n = 1, {count} do game.words['word ' .. n], game.map[n] = true, {{ kind = n % 7 }} end
        function update() game.ticks = game.ticks + 1 {update} end
        function inspect() return {{ #game.map, game.words['word 1'] or false, game.words.new or false }} end"
    )
}

#[test]
fn a_snapshot_does_not_grow_with_data_that_stays_the_same() {
    let size = |count, update| snapshot(start(&with_words(count, update)).wait(2)).len();
    assert!(size(5000, "") < size(10, "") + 16);
    let a_few_changes = "game.words['word 1'], game.words.new, game.map[9].kind = nil, true, 0";
    assert!(size(5000, a_few_changes) < size(10, "") + 100);
}

#[test]
fn a_change_that_is_undone_leaves_the_snapshot_and_the_digest_as_they_were() {
    let script = "local t = { 1, a = 1 } function update(input) t.a, t.b = input.held('a') and 2 or 1, input.held('a') or nil end";
    let mut changed = start(script);
    assert_ne!(changed.press("a").wait(1).digest(), start(script).wait(1).digest());
    changed.release("a").wait(1);
    assert_eq!(changed.digest(), start(script).wait(2).digest());
    assert!(snapshot(&changed) == snapshot(start(script).wait(2)));
}

#[test]
fn large_tables_are_restored_whenever_they_were_made_or_changed() {
    let update = "if game.ticks == 2 then game.words['word 1'], game.words.new = nil, true
        elseif game.ticks == 4 then game.map = table.move(game.map, 1, 900, 1, {})
        elseif game.ticks == 6 then game.map[901] = function() end
        elseif game.ticks == 8 then for word in pairs(game.words) do game.words[word] = word == 'new' or nil end end";
    assert_eq!(however_restored(&setup(&with_words(1000, update)), 10), json!([901, false, true]));
}

/// Where Lua puts an entry depends on the table's past, which a restore does not bring back.
#[test]
fn a_snapshot_does_not_depend_on_where_entries_lie() {
    let made = |how: &str| {
        let script = format!(
            "local t function update() if not t then {how} end end
            function inspect() local keys = {{}} for key in pairs(t) do keys[#keys + 1] = key end return keys end"
        );
        assert_eq!(however_restored(&setup(&script), 2), json!([-1, 0, 1, 2, 3, 5, 1.5, "a"]), "{how}");
        snapshot(start(&script).wait(1))
    };
    let in_the_list = made("t = { 1, 2, 3, nil, 5, [-1] = 6, [0] = 7, [1.5] = 8, a = 9 }");
    for how in [
        "t = { 1, [2] = 2, [3] = 3, [5] = 5, [-1] = 6, [0] = 7, [1.5] = 8, a = 9 }",
        "t = { a = 9, [1.5] = 8, [0] = 7, [-1] = 6, [5] = 5, [3] = 3, [2] = 2, [1] = 1 }",
    ] {
        assert!(made(how) == in_the_list, "{how}");
    }
}

/// Tables with the same keys share one list of them.
#[test]
fn tables_of_one_kind_keep_their_own_entries() {
    let script = "local all = { { x = 1, y = 2 }, { x = 3, y = 4 }, { x = 5, y = 6 } }
        function update(input)
          if input.tick() > 0 then return end
          all[1].x, all[2].y, all[2].z, all[3][1] = 0, nil, 4, 7
          all[4], all[5], all[6] = { x = 8, y = 9 }, { 10, y = 11, x = 12 }, { y = 13 }
        end
        function inspect()
          local seen = {}
          for n, t in ipairs(all) do seen[n] = ('%s %s %s %s'):format(t[1], t.x, t.y, t.z):gsub('nil', '-') end
          return seen
        end";
    let expected = json!(["- 0 2 -", "- 3 - 4", "7 5 6 -", "- 8 9 -", "10 12 11 -", "- - 13 -"]);
    assert_eq!(however_restored(&setup(script), 2), expected);
}

/// The runner reads a table again only after Lua has told it of a write.
#[test]
fn every_way_of_writing_to_a_table_is_noticed() {
    let writes = [
        "t[1] = 0",
        "t[4] = 0",
        "t.a = 0",
        "t.a = nil",
        "t.b = 0",
        "t[key] = 0",
        "rawset(t, 'a', 0)",
        "rawset(t, 'b', 0)",
        "table.insert(t, 0)",
        "table.remove(t, 1)",
        "table.sort(t)",
        "table.move(t, 1, 2, 2)",
        "setmetatable({}, { __newindex = t }).a = 0",
        "load('a = 0', 'chunk', 't', t)()",
        "setmetatable(t, nil)",
        "setmetatable(t, { __index = { c = 2 } })",
    ];
    for (write, made_at) in writes.into_iter().flat_map(|write| [(write, "make()"), (write, "")]) {
        let script = format!(
            "local key, t = 'a'
            local function make() t = t or setmetatable({{ 3, 2, 1, a = 1 }}, {{ __index = {{ c = 1 }} }}) end {made_at}
            function update(input) make() if input.tick() == 2 then {write} end end
            function inspect() return {{ t, t.c or false }} end"
        );
        assert_ne!(however_restored(&setup(&script), 4), start(&script).wait(1).inspect(), "{write}");
    }
}

/// The words that unchanged data adds to a hash are kept from one digest to the next, but not in a new Lua state.
#[test]
fn a_digest_is_the_same_whether_or_not_one_was_taken_before() {
    let update = "if game.ticks == 3 then game.first = game.map[500] elseif game.ticks == 5 then game.map[700].kind = 'new'
        elseif game.ticks == 7 then game.map[700].kind, game.first = 0, {} end";
    assert_eq!(however_restored(&setup(&with_words(1000, update)), 9), json!([1000, true, false]));
}

#[test]
fn a_snapshot_is_refused_by_a_game_with_another_start() {
    let mut script: Script = postcard::from_bytes(&snapshot(start(&with_words(10, "")).wait(1))).unwrap();
    let refusal = multicart_sdk::Game::restored(
        &mut script,
        &setup(&with_words(11, "")),
        multicart_sdk::Restore::Resume,
    );
    assert_has(&refusal.unwrap_err().to_string(), &["the snapshot is of another game"]);
}
