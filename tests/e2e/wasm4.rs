//! WASM-4 games as files, in a real worker. The runner's own tests cover WASM-4's functions.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Console, checkout};

/// A game that shows its input registers in its first row, and in the second a count of the updates with button 1
/// down, which it keeps on the disk.
pub fn pond() -> Vec<u8> {
    wat::parse_file(checkout("tests/fixtures/pond.wat")).unwrap()
}

fn game_with(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {fields})")).unwrap()
}

const MEMORY: &str = r#"(import "env" "memory" (memory 1 1))"#;

/// The hex digits of the gamepads, of the mouse, and of the count.
pub fn shown(state: &Value) -> [&str; 3] {
    let screen = state["game"]["screen"].as_str().unwrap();
    assert_eq!(screen.len(), 12_800);
    [&screen[..8], &screen[8..18], &screen[80..82]]
}

#[test]
fn a_lone_module_is_a_game_for_one_to_four_players_with_a_mouse() {
    let console = Console::new();
    console.write("home/cartridges/Fish Pond.wasm", pond());
    let listed = console.listed("fish-pond");
    let facts = ["title", "kind", "modes", "problem"].map(|key| listed[key].clone());
    assert_eq!(facts, [json!("Fish Pond"), json!("wasm4"), json!(["play"]), Value::Null]);

    let script = "state;press a;press b 2;press up 3;press left 4;point 5 6;press pointer-right;wait 3;state";
    let states = console.play("fish-pond --players 4", script);
    assert_eq!(states[0]["game"]["palette"], json!([0x102030, 0x86c06c, 0x306850, 0x071821]));
    assert_eq!(shown(&states[1]), ["01024010", "0500060002", "03"]);
}

#[test]
fn it_is_restored_rewound_replayed_and_filmed() {
    let console = Console::new();
    console.write("pond.wasm", pond());
    let script = "press a;wait 9;state;restore;state;wait 200;rewind 200;state";
    let states = console.play("pond.wasm --record game.replay", script);
    assert_eq!((shown(&states[0])[2], &states[1], &states[2]), ("09", &states[0], &states[0]));
    assert_eq!(console.call("replay game.replay --verify", "").states()[0], states[0]);

    console.call("replay game.replay --gif out.gif --size 320x180", "").success();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut film = options.read_info(fs::File::open(console.path("out.gif")).unwrap()).unwrap();
    let first = film.read_next_frame().unwrap().unwrap();
    assert_eq!(first.buffer[(90 * 320 + 160) * 4..][..3], [0x10, 0x20, 0x30]);
}

#[test]
fn a_replay_of_version_1_1_still_has_its_hashes() {
    let console = Console::new();
    console.write("home/cartridges/pond.wasm", pond());
    console.write("pond.replay", include_bytes!("../formats/2/pond.replay"));
    let end = &console.call("replay pond.replay --verify", "").states()[0];
    assert_eq!((&end["hash"], &end["progress"]), (&json!("720faa72d12232c5"), &json!({ "disk": "2c" })));
}

#[test]
fn its_disk_is_its_progress() {
    let console = Console::new();
    console.write("pond.wasm", pond());
    console.write("disk.json", r#"{"disk": "29"}"#);
    assert_eq!(
        console.play("pond.wasm --progress disk.json", "tap a")[0]["progress"],
        json!({ "disk": "2a" })
    );
}

#[test]
fn what_it_traces_goes_to_the_log() {
    let console = Console::new();
    let fields = r#"
        (import "env" "trace" (func $plain (param i32))) (import "env" "tracef" (func $format (param i32 i32)))
        (import "env" "traceUtf8" (func $utf8 (param i32 i32))) (import "env" "traceUtf16" (func $utf16 (param i32 i32)))
        (data (i32.const 0x2000) "på\00") (data (i32.const 0x2010) "\e5\00h\00")
        (data (i32.const 0x2020) "%c %d %x %f %s 9%%\00")
        (data (i32.const 0x2040) "A\00\00\00" "\fe\ff\ff\ff" "\ff\00\00\00" "pad." "\00\00\00\00\00\00\f8\3f" "\00\20\00\00")
        (func (export "start")
            (call $plain (i32.const 0x2000)) (call $utf8 (i32.const 0x2001) (i32.const 2))
            (call $utf16 (i32.const 0x2010) (i32.const 4)) (call $format (i32.const 0x2020) (i32.const 0x2040)))"#;
    console.write("talk.wasm", game_with(&format!("{MEMORY} {fields}")));
    console.play("talk.wasm", "wait 1");
    assert_eq!(
        fs::read_to_string(console.path("home/logs/talk.log")).unwrap(),
        "på\nå\nåh\nA -2 ff 1.5 på 9%\n"
    );
}

#[test]
fn a_picture_and_a_description_beside_it_are_its_cover_and_blurb_and_are_installed_with_it() {
    let console = Console::new();
    let picture = fs::read(checkout("cartridges/2048/assets/cover.png")).unwrap();
    let label = || {
        let catalog = multicart::catalog::scan(&console.home());
        let manifest = catalog.find("pond").unwrap().manifest.clone().unwrap();
        (manifest.description.clone(), manifest.cover.is_some())
    };
    console.write("home/cartridges/pond.wasm", pond());
    assert_eq!(label(), (String::new(), false));
    console.write("home/cartridges/pond.png", &picture);
    console.write("home/cartridges/pond.txt", "\u{feff}Feed the\r\nfish.\r\n");
    assert_eq!(label(), ("Feed the fish.".into(), true));

    console.write("new/pond.wasm", pond());
    console.write("new/pond.png", &picture);
    console
        .write("new/pond.md", "---\r\nauthor: Pond Games <pond>\r\n---\r\n\r\n# Pond\r\n\r\nMore **fish**.");
    console.call("install new/pond.wasm", "").success();
    fs::remove_dir_all(console.path("new")).unwrap();
    assert_eq!(label(), ("More fish. By Pond Games.".into(), true));
    assert_eq!(shown(&console.play("pond", "tap a")[0])[2], "01");
}

#[test]
fn a_manifest_may_name_a_module_but_no_other_code() {
    let console = Console::new();
    console.write("g/build/cart.wasm", pond());
    let manifest = "id = 'g'\ntitle = 'G'\nconsole = '1.1'\nwasm4 = 'build/cart.wasm'\n";
    console.write("g/cartridge.toml", manifest);
    assert_eq!(shown(&console.play("g --players 2", "tap b 2")[0])[0], "00020000");
    console.write("g/cartridge.toml", format!("{manifest}script = 'main.lua'"));
    console.call("run g", "").fails(1, "a WASM-4 game has no other code");
}

#[test]
fn a_bad_module_gets_one_plain_line() {
    let console = Console::new();
    let update = |instructions| game_with(&format!(r#"{MEMORY} (func (export "update") {instructions})"#));
    let foreign = game_with(&format!(r#"{MEMORY} (import "wasi" "exit" (func))"#));
    let cases = [
        ("cut", pond()[..pond().len() / 2].to_vec(), "its module is cut short", true),
        ("foreign", foreign, "it is no WASM-4 game", true),
        ("trap", update("unreachable"), "it crashed in update: it gave up", false),
        ("endless", update("(loop (br 0))"), "it hung", false),
    ];
    for (id, module, words, is_listed_as_broken) in cases {
        console.write(&format!("home/cartridges/{id}.wasm"), module);
        let answer = console.call(&format!("run home/cartridges/{id}.wasm"), "wait 1").fails(1, words);
        assert_eq!(answer.err.lines().count(), 1, "{answer:?}");
        assert_eq!(
            console.listed(id)["problem"].as_str().is_some_and(|it| it.contains(words)),
            is_listed_as_broken
        );
    }
}
