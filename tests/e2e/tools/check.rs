//! `multicart check`: each check has a cartridge that fails it.

use super::desk::Desk;
use crate::support::fixture;

/// Checks a game that must fail in so many words, and gives the command that reproduces the failure.
#[track_caller]
fn failure(desk: &Desk, words: &str) -> String {
    let said = desk.attempt("multicart check game --ticks 60");
    assert_eq!(said.status, Some(1), "{said:?}");
    let (_, rest) = said.out.split_once(words).unwrap_or_else(|| panic!("no {words:?} in {said:?}"));
    rest.lines()
        .find_map(|line| line.trim().strip_prefix("Reproduce it with: "))
        .unwrap_or_default()
        .to_owned()
}

/// A Lua game that counts its ticks, with more in its manifest, `update` and `draw`.
fn script(manifest: &str, update: &str, draw: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "game/cartridge.toml",
        format!("id = 'game'\ntitle = 'Game'\nscript = 'main.lua'\n{manifest}"),
    );
    let update = format!("function update(input, effects) ticks = ticks + 1\n{update} end");
    desk.write("game/main.lua", format!("ticks = 0\n{update}\nfunction draw(canvas) {draw} end"));
    desk
}

fn unfair(mode: &str) -> Desk {
    let desk = Desk::new();
    let library = fixture("unfair");
    desk.write(&format!("game/{}", library.file_name().unwrap().display()), std::fs::read(&library).unwrap());
    desk.write(
        "game/cartridge.toml",
        format!("id = 'game'\ntitle = 'Game'\nlibrary = 'unfair'\nmode = [{{ id = '{mode}' }}]"),
    );
    desk
}

/// Whether the script ends differently without its lines that begin with this word.
fn depends_on(desk: &Desk, reproduce: &str, word: &str) -> bool {
    let (run, script) = reproduce.split_once(" --script ").unwrap();
    desk.run(reproduce) != desk.run(&format!("grep -v ^{word} {script} | {run}"))
}

#[test]
fn every_bundled_cartridge_passes() {
    let desk = Desk::new();
    let games = desk.installed();
    assert!(games.len() >= 3);
    for game in games {
        assert!(desk.run(&format!("multicart check {game} --ticks 60")).ends_with("passed every check\n"));
    }
}

#[test]
fn a_hash_set_that_only_holds_things_passes() {
    unfair("fair").run("multicart check game --ticks 60");
}

#[test]
fn rules_that_go_by_hash_order_fail_and_the_script_shows_it() {
    let desk = unfair("hash-order");
    let reproduce = failure(&desk, "FAIL  determinism, in mode hash-order at tick 20:");
    assert_ne!(desk.run(&reproduce), desk.run(&reproduce));
}

#[test]
fn state_that_a_snapshot_leaves_out_fails_and_the_script_shows_it() {
    let desk = unfair("skipped");
    assert!(depends_on(&desk, &failure(&desk, "FAIL  snapshots, in mode skipped at tick 20:"), "restore"));
}

#[test]
fn state_in_a_static_fails() {
    failure(&unfair("static"), "FAIL  snapshots, in mode static at tick 20:");
}

#[test]
fn drawing_that_changes_the_game_fails_in_either_language_and_the_script_shows_it() {
    for desk in
        [unfair("draws"), script("mode = [{ id = 'draws' }]", "", "if ticks == 20 then ticks = 0 end")]
    {
        let reproduce = failure(&desk, "FAIL  drawing, in mode draws at tick 20: draw changed the game");
        assert!(depends_on(&desk, &reproduce, "screenshot"));
    }
}

#[test]
fn a_tick_that_overruns_the_frame_fails() {
    let desk = script("", "if ticks == 20 then for _ = 1, 1e7 do local _ = ticks % 7 end end", "");
    failure(&desk, "FAIL  speed, in mode play at tick 20:");
}

#[test]
fn an_error_that_takes_input_to_reach_is_found_and_the_script_reaches_it() {
    let update = "if ticks > 9 and input.player(2).held('a') and input.pointer() then error('found me') end";
    let desk = script("pointer = true\nmode = [{ id = 'one' }, { id = 'two', players = 2 }]", update, "");
    let said = desk.attempt("multicart check game --ticks 300");
    assert!(said.out.contains("FAIL  running, in mode two"), "{said:?}");
    desk.attempt(said.out.rsplit("Reproduce it with: ").next().unwrap()).fails(1, "main.lua:3: found me");
}

#[test]
fn a_bot_that_is_listed_but_missing_fails() {
    let desk = script("bots = ['easy']", "", "");
    desk.attempt(&failure(&desk, "FAIL  bots, in mode play at tick 0:")).fails(1, "easy");
}

#[test]
fn a_bot_or_an_inspect_that_changes_the_game_fails() {
    let cheat = "function bot() return function() ticks = 0 end end";
    let desk = script("bots = ['easy']", "", "");
    desk.edit("game/main.lua", "function draw", &format!("{cheat} function draw"));
    failure(&desk, "with the bot easy: it changed the game");
    let desk = script("", "", "");
    desk.edit("game/main.lua", "function draw", "function inspect() ticks = -1 end function draw");
    failure(&desk, "inspect changed the game");
}

#[test]
fn the_variable_that_a_script_changes_in_draw_is_named() {
    failure(&script("", "", "wobble = ticks"), "It changed `wobble`");
}

#[test]
fn a_manifest_is_checked_for_what_playing_would_let_pass() {
    let desk = script(
        "cover = 'gone.png'\ntitel = 'A'\naction = [{ id = 'a', keys = ['Spacebar'], key = 1 }]",
        "",
        "",
    );
    failure(&desk, "note  cartridge.toml has the key titel");
    failure(&desk, "note  cartridge.toml has the key action.key");
    failure(&desk, "FAIL  manifest: action a has the key \"Spacebar\"");
    failure(&desk, "FAIL  manifest: gone.png is not among");
    desk.write("game/cartridge.toml", "id = 'game'\ntitle = ");
    desk.attempt("multicart check game").fails(1, "cartridge.toml, line 2");
}

#[test]
fn controls_that_clash_or_leave_out_player_2_get_one_note_each_and_fail_nothing() {
    let manifest = "mode = [{ id = 'one' }, { id = 'two', players = 2 }, { id = 'three', players = 2 }]
        action = [
            { id = 'jump', keys = ['W'], seat_keys = [['W'], ['Up']], buttons = ['south'] },
            { id = 'duck', keys = ['w'], seat_keys = [['Up'], ['Down']], buttons = ['south'] },
            { id = 'fire', keys = ['X'], modes = ['two', 'three'] },
            { id = 'undo', keys = ['X'], modes = ['one'] },
        ]";
    let said = script(manifest, "", "").run("multicart check game --ticks 5");
    let notes = said.lines().filter_map(|line| line.strip_prefix("note  "));
    assert_eq!(
        Vec::from_iter(notes.filter(|note| !note.contains("kernel"))),
        [
            "the key \"w\" is both jump and duck",
            "the button \"south\" is both jump and duck",
            "the key \"Up\" is both player 1's duck and player 2's jump",
            "player 2 has no key for fire on a shared keyboard: add seat_keys",
        ]
    );
}

#[test]
fn assets_that_are_damaged_or_missing_fail() {
    let desk = script("", "", "");
    desk.write("game/assets/hero.png", "not a picture");
    desk.write("game/theme.tune", "sine: c4\nsine: h4");
    failure(&desk, "FAIL  assets: assets/hero.png is not a whole PNG");
    failure(&desk, "FAIL  assets: theme.tune: line 2");
    for (update, draw, words) in [
        ("", "if ticks == 20 then canvas.sprite('hero.png', 0, 0, 8, 8) end", "hero.png is not among"),
        ("if ticks == 20 then effects.sound('sine: h4') end", "", "the notes \"sine: h4\": line 1"),
        ("if ticks == 20 then console.set_music('theme.ogg') end", "", "theme.ogg is not among"),
    ] {
        failure(&script("", update, draw), &format!("FAIL  assets, in mode play at tick 20: {words}"));
    }
}

#[test]
fn a_shuffle_from_the_systems_randomness_fails_though_the_game_has_no_digest() {
    failure(&unfair("shuffles"), "FAIL  determinism, in mode shuffles at tick 20:");
}

#[test]
fn a_snapshot_that_overruns_the_frame_fails_though_each_tick_is_quick() {
    let desk = script("", "words.last = ticks", "");
    desk.edit(
        "game/main.lua",
        "ticks = 0",
        "ticks, words = 0, {} for n = 1, 120000 do words['word ' .. n] = n end",
    );
    failure(&desk, "FAIL  speed, in mode play at tick 30: this tick, its picture and its snapshot took");
}

#[test]
fn a_game_that_uses_anything_new_must_ask_for_a_console_that_has_it() {
    for (manifest, update, what) in [
        ("resolution = [320, 180]", "", "a resolution"),
        ("[[axis]]\nid = 'aim'\nstick = 'right'", "", "an axis"),
        ("[[mode]]\nid = 'x'\nplayers = 3", "", "more than two players"),
        ("", "if ticks == 9 then console.set_progress(1) end", "console.set_progress"),
        ("", "input.text()", "input.text"),
        ("", "console.set_turn(1)", "turns"),
        ("", "console.set_loop(1, 'sine: a4')", "console.set_loop"),
        ("", "effects.tone(440, 9, { duty = 0.25 })", "a sound channel or a new style of tone"),
        ("", "console.set_music('part a; sine: a4; loop a')", "a tune with a `loop`"),
    ] {
        failure(&script(manifest, update, ""), &format!("it uses {what}, which a 1.0 console does not have"));
        script(&format!("console = '1.1'\n{manifest}"), update, "").run("multicart check game --ticks 12");
    }
}

#[test]
fn a_fault_that_needs_a_stick_typing_a_fourth_player_or_kept_progress_is_found_and_reproduced() {
    let manifest =
        "console = '1.1'\n[[mode]]\nid = 'x'\nplayers = [1, 4]\n[[axis]]\nid = 'aim'\nstick = 'right'";
    for update in [
        "if input.axis('aim') % 1 ~= 0 then error('found') end",
        "console.set_typing(true) if input.text():find('%l') then error('found') end",
        "if input.player(4).held('a') or input.player(4).axis('aim') ~= 0 then error('found') end",
        "if kept then error('found') end console.set_progress(ticks)",
    ] {
        let desk = script(manifest, update, "");
        desk.edit("game/main.lua", "ticks = 0", "function init(setup) kept = setup.progress end ticks = 0");
        desk.attempt(&failure(&desk, "FAIL  running")).fails(1, "found");
    }
}

#[test]
fn a_manifest_for_1_0_may_have_used_a_later_key_for_something_else() {
    for manifest in ["resolution = '1280x720'", "[[option]]\nid = 'fast'\nlabels = ['Slow', 'Fast']"] {
        let said = script(manifest, "", "").run("multicart check game --ticks 9");
        assert!(said.contains("so the keys that a 1.0 console lacks are ignored"), "{said}");
        script(&format!("console = '1.1'\n{manifest}"), "", "")
            .attempt("multicart check game")
            .fails(1, "line");
    }
}
