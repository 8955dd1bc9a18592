//! What a game keeps for the next: who may write it, and that nothing loses it.

use std::fs;

use multicart_engine::{
    play::{Choices, Occupant, Plan, Session},
    store::progress,
};
use multicart_sdk::Player;
use serde_json::{Value, json};

use crate::{
    party::with_party,
    support::{Console, chance::tap},
};

const FILE: &str = "home/progress/party/kim.json";

fn start_with(console: &Console, choices: &Choices) -> Session {
    let (bundle, system) = (console.bundle("party"), console.system());
    let plan = Plan::new(bundle.manifest(), choices, 1).unwrap();
    Session::start(&system, bundle, plan.with_progress_of(&system, "party", "kim").unwrap()).unwrap()
}

fn start(console: &Console) -> Session {
    start_with(console, &Choices::default())
}

/// Drops a game without warning, runs `meanwhile`, and resumes the game.
fn interrupted(console: &Console, session: Session, meanwhile: impl FnOnce()) -> Session {
    let path = session.path().unwrap().to_owned();
    drop(session);
    meanwhile();
    Session::resume(&console.system(), Some(console.bundle("party")), &path, &mut |_| true).unwrap()
}

fn stored(console: &Console) -> Value {
    progress::read(&console.home(), "party", "kim").unwrap().unwrap_or_default()["level"].clone()
}

fn unlock(session: &mut Session, levels: usize) {
    (0..levels).for_each(|_| tap(session, "a", 1));
}

#[test]
fn it_is_stored_in_the_tick_that_sets_it_and_the_next_game_starts_from_it() {
    let console = with_party();
    let mut first = start(&console);
    unlock(&mut first, 2);
    assert_eq!(stored(&console), 2);
    assert_eq!(start(&console).machine().inspect().unwrap()["level"], 2);
    assert_eq!(progress::read(&console.home(), "party", "bo").unwrap(), None);
}

#[test]
fn a_write_that_a_kill_prevented_is_made_when_the_game_resumes() {
    let console = with_party();
    let mut session = start(&console);
    unlock(&mut session, 1);
    let before = fs::read(console.path(FILE)).unwrap();
    unlock(&mut session, 1);
    interrupted(&console, session, || drop(console.write(FILE, before))).tick(1).unwrap();
    assert_eq!(stored(&console), 2);
}

#[test]
fn an_older_game_replaces_neither_newer_progress_nor_a_reset_and_says_so() {
    let newer = |console: &Console| unlock(&mut start(console), 5);
    let reset = |console: &Console| progress::reset(&console.system(), "party", "kim").unwrap();
    for (meanwhile, level) in [(&newer as &dyn Fn(&Console), json!(6)), (&reset, Value::Null)] {
        let console = with_party();
        let mut older = start(&console);
        unlock(&mut older, 1);
        let mut older = interrupted(&console, older, || meanwhile(&console));
        unlock(&mut older, 1);
        assert_eq!(stored(&console), level);
        assert!(older.take_notices().concat().contains("progress has changed since this game began"));
    }
}

#[test]
fn a_replay_carries_what_it_began_with_and_writes_nothing() {
    let console = with_party();
    unlock(&mut start(&console), 3);
    let mut session = start(&console);
    unlock(&mut session, 1);
    let path = session.path().unwrap().to_owned();
    drop(session);
    fs::remove_file(console.path(FILE)).unwrap();
    let played = console.call(&format!("replay {} --verify", path.display()), "").states().remove(0);
    assert_eq!(played["progress"], json!({ "level": 4 }));
    assert!(!console.path(FILE).exists());
}

#[test]
fn a_bot_neither_gets_a_players_progress_nor_may_write_it() {
    let console = with_party();
    unlock(&mut start(&console), 1);
    let seats = vec![(Player::ONE, Occupant::Bot("walker".into()))];
    let watched = start_with(&console, &Choices { seats, ..Choices::default() });
    assert!(watched.plan().progress.is_none() && watched.plan().progress_owner.is_none());
}

#[test]
fn a_write_that_fails_is_named_and_tried_again() {
    let console = with_party();
    let mut session = start(&console);
    let obstacle = console.write("home/progress", "a file where the folder should be");
    unlock(&mut session, 1);
    assert!(session.take_notices().concat().contains("Your progress is not being saved"));
    assert_eq!(session.unsaved().count(), 1);
    fs::remove_file(obstacle).unwrap();
    session.save();
    assert_eq!((stored(&console), session.unsaved().count()), (json!(1), 0));
}

#[test]
fn a_file_that_is_damaged_or_newer_is_named_and_left_alone() {
    let console = with_party();
    for (text, cause) in
        [("{\"format\":1,", "is damaged"), ("", "is damaged"), ("{\"format\":2}", "newer console")]
    {
        console.write(FILE, text);
        let error = progress::claim(&console.system(), "party", "kim").unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("kim.json"), "{error}");
        assert_eq!(fs::read_to_string(console.path(FILE)).unwrap(), text);
    }
}

#[test]
fn the_sample_of_format_1_opens_whole() {
    let console = with_party();
    console.write(FILE, include_str!("../formats/2/progress.json"));
    unlock(&mut start(&console), 1);
    let kept = progress::read(&console.home(), "party", "kim").unwrap();
    assert_eq!(kept, Some(json!({ "level": 5, "seen": { "[3]": true, "[[x": "Åse" } })));
}

#[test]
fn run_starts_from_a_file_and_writes_nothing() {
    let (console, text) = (with_party(), "\u{feff}{\r\n  \"level\": 7\r\n}\r\n");
    console.write("p.json", text);
    let states = console.play("party --progress p.json", "state;tap a");
    assert_eq!(
        [&states[0]["progress"], &states[1]["progress"]],
        [&json!({ "level": 7 }), &json!({ "level": 8 })]
    );
    assert_eq!(fs::read_to_string(console.path("p.json")).unwrap(), text);
    assert!(!console.path("home/progress").exists());
    assert_eq!(console.play("party", "wait 1")[0].get("progress"), None);

    console.write("p.json", "{level: 7}");
    console.call("run party --progress p.json", "").fails(1, "p.json is no progress: it is not JSON");
    console.write("p.json", json!("x".repeat(1 << 20)).to_string());
    console.call("run party --progress p.json", "").fails(1, "over the limit of 1 MiB");
    console.call("run party --progress none.json", "").fails(1, "none.json cannot be read");
}

#[test]
fn lua_gets_back_the_very_keys_and_numbers_that_it_kept() {
    let console = Console::new();
    let script = "function init(setup)
        local it = setup.progress
        if it then assert(it[3] == 1.0 and math.type(it[3]) == 'float' and it['3'] == 2 and it['[3]'][2] == 'b') end
        console.set_progress({ [3] = 1.0, ['3'] = 2, ['[3]'] = { 'a', 'b' } })
      end
      function update() end";
    console.write("keys.lua", script);
    let kept = console.play("keys.lua", "").remove(0)["progress"].take();
    console.write("p.json", kept.to_string());
    assert_eq!(console.play("keys.lua --progress p.json", "wait 1")[0]["progress"], kept);
    assert_eq!(kept.as_object().unwrap().len(), 3);
}

#[test]
fn what_lua_cannot_keep_is_an_error_that_says_why() {
    let console = Console::new();
    for (value, cause) in [
        ("{ print }", "cannot hold a function"),
        ("{ 0 / 0 }", "cannot hold NaN"),
        ("{ [true] = 1 }", "neither a string nor a whole number"),
        ("'\\xff'", "not UTF-8"),
        ("_G.loop", "holds itself"),
        ("('x'):rep(1 << 20)", "over the limit of 1 MiB"),
    ] {
        let script =
            format!("loop = {{}} loop[1] = loop\nfunction update() console.set_progress({value}) end");
        console.write("bad.lua", script);
        console.call("run bad.lua", "wait 1").fails(1, cause);
    }
}

#[test]
fn a_network_match_that_had_ended_is_still_ranked_and_the_hosts_when_it_is_resumed_to_be_filed() {
    let console = with_party();
    let seats = vec![(Player::TWO, Occupant::Remote)];
    let mut session = start_with(&console, &Choices { players: Some(2), seats, ..Choices::default() });
    tap(&mut session, "a", 2);
    tap(&mut session, "b", 1);
    let played = session.plan().clone();
    assert!(session.is_over() && played.ranked);
    assert_eq!(*interrupted(&console, session, || {}).plan(), played);
}
