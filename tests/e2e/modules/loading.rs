//! Which code of a cartridge runs, and what is said of a module that cannot.

use std::{fs, io};

use multicart::worker::{ChildWorker, Executable};
use multicart_engine::worker::Fault;
use serde_json::json;

use super::tally;
use crate::{
    cartridges::{other_system, zip},
    mutation::mutants,
    support::{Console, fixture, for_another_processor, library},
};

const BOTH: &[u8] = b"id = 'tally'\ntitle = 'Tally'\n# Mine.\nlibrary = 'tally'\nmodule = 'tally.wasm'\n";
const MODULE_ONLY: &[u8] = b"id = 'tally'\ntitle = 'Tally'\nmodule = 'tally.wasm'\nconsole = '1.1'";

/// A package of the SDK's example and a module.
fn with_library(module: &[u8]) -> Vec<u8> {
    zip(&[
        ("cartridge.toml", BOTH),
        (&library("tally"), &fs::read(fixture("hello")).unwrap()),
        ("tally.wasm", module),
    ])
}

#[test]
fn a_module_plays_alone_or_in_a_zip_and_can_be_checked_and_installed() {
    let console = Console::new();
    console.write("Tally.WASM", tally(&[]));
    console.write("tally.zip", zip(&[("cartridge.toml", MODULE_ONLY), ("tally.wasm", &tally(&[]))]));
    for game in ["Tally.WASM", "tally.zip"] {
        let states = console.play(game, "tap a;tap b;tap a;restore;tap a;state;rewind 1");
        assert_eq!([&states[0]["scores"], &states[1]["scores"]], [&json!([3]), &json!([2])]);
        console.call(&format!("check {game} --ticks 20"), "").success();
    }
    console.call("install Tally.WASM", "").success();
    assert_eq!(console.listed("tally")["kind"], "wasm");
    assert_eq!(console.play("tally", &"tap a;".repeat(12))[0]["tick"], 10);
}

#[test]
fn a_library_that_fits_this_machine_is_preferred_and_otherwise_the_module_plays() {
    let hello = fs::read(fixture("hello")).unwrap();
    let (arm, ours) = (for_another_processor(&hello), library("tally"));
    let module = tally(&[("(;update;)", "(i32.store (i32.const 0) (i32.const 7))")]);
    for (name, library, kind, score) in [
        (&ours, &hello[..], "native", 1),
        (&ours, &arm, "wasm", 7),
        (&other_system("tally").1, b"MZ", "wasm", 7),
    ] {
        let console = Console::new();
        let package = zip(&[("cartridge.toml", BOTH), (name, library), ("tally.wasm", &module)]);
        console.write("home/cartridges/tally.cart", package);
        assert_eq!(console.listed("tally")["kind"], kind);
        assert_eq!(console.play("tally", "tap a")[0]["scores"], json!([score]));
    }
    let console = Console::new();
    console.write("bare.cart", zip(&[("cartridge.toml", BOTH), (&ours, &hello)]));
    assert_eq!(console.play("bare.cart", "tap a")[0]["scores"], json!([1]));
    console.call("pack bare.cart --portable", "").fails(1, "it has no module");
}

#[test]
fn a_portable_package_has_no_library_and_shares_replays_with_the_whole_one() {
    let console = Console::new();
    console.write("both.cart", with_library(&tally(&[])));
    console.call("pack both.cart --portable --out portable.cart", "").success();
    let portable = console.bundle(console.path("portable.cart").to_str().unwrap());
    assert_eq!(portable.files().map(|(name, _)| name).collect::<Vec<_>>(), ["cartridge.toml", "tally.wasm"]);
    assert!(portable.manifest().needs_console([1, 1]));

    for (maker, verifier) in [("both.cart", "portable.cart"), ("portable.cart", "both.cart")] {
        let made = console.play(&format!("{maker} --record game.replay"), "tap a;wait 400;tap a");
        let other = Console::new();
        other.call(&format!("install {}", console.path(verifier).display()), "").success();
        let verify = format!("replay {} --verify", console.path("game.replay").display());
        assert_eq!(other.call(&verify, "").states(), made);
    }
}

#[test]
fn check_names_the_first_tick_at_which_the_library_and_the_module_part() {
    let console = Console::new();
    console.write("alike.cart", with_library(&tally(&[])));
    let said = console.call("check alike.cart --ticks 60", "").success();
    assert!(said.contains("the library and the module have the same hashes in 60 ticks"), "{said}");

    let slip = "(if (i32.eq (i32.load (i32.const 4)) (i32.const 37)) (then (call $add (i32.const 0))))";
    console.write("apart.cart", with_library(&tally(&[("(;update;)", slip)])));
    let said = console.call("check apart.cart --ticks 60", "").fails(1, "failed a check").out;
    assert!(
        said.contains("FAIL  builds, in mode play at tick 37: the library and the module part"),
        "{said}"
    );
}

#[test]
fn each_broken_module_gets_one_plain_line() {
    let (console, whole) = (Console::new(), tally(&[]));
    let wasi = r#"(import "wasi_snapshot_preview1" "fd_write" (func))"#;
    let mut damaged = whole.clone();
    damaged[11] = 0;
    let machine_code = fs::read(fixture("hello")).unwrap();
    let cases = [
        ("empty.wasm", Vec::new(), "the module is empty"),
        ("page.wasm", b"<html>".into(), "not a WebAssembly module"),
        ("stub.wasm", whole[..6].into(), "cut short"),
        ("half.wasm", whole[..whole.len() / 2].into(), "cut short"),
        ("most.wasm", whole[..whole.len() - 1].into(), "cut short"),
        ("damaged.wasm", damaged, "damaged"),
        ("foreign.wasm", wat::parse_str(format!("(module {wasi})")).unwrap(), "not a Multicart cartridge"),
        ("wasi.wasm", tally(&[("(;imports;)", wasi)]), "needs wasi_snapshot_preview1.fd_write"),
        ("later.wasm", tally(&[("(result i32) (i32.const 1)", "(result i32) (i32.const 2)")]), "version 2"),
        ("blind.wasm", tally(&[("multicart_draw", "draw")]), "does not export multicart_draw"),
        ("nameless.wasm", tally(&[("multicart_files", "files")]), "the module embeds no manifest"),
        ("large.wasm", tally(&[("\"memory\") 1", "\"memory\") 9000")]), "the limit is 512 MiB"),
        ("gone.cart", zip(&[("cartridge.toml", MODULE_ONLY)]), "its module tally.wasm is missing"),
        (
            "disguised.cart",
            zip(&[("cartridge.toml", MODULE_ONLY), ("tally.wasm", &machine_code)]),
            "not a WebAssembly module",
        ),
    ];
    for (name, bytes, _) in &cases {
        console.write(&format!("home/cartridges/{name}"), bytes);
    }
    let listed = console.list();
    for (name, _, words) in cases {
        let entry =
            listed.iter().find(|it| it["path"].as_str().unwrap().ends_with(&format!("/{name}"))).unwrap();
        let problem = entry["problem"].as_str().unwrap();
        assert!(problem.contains(words) && !problem.contains('\n'), "{name}: {problem}");
    }
}

#[test]
fn a_damaged_module_is_loaded_or_refused_and_never_ends_its_worker() {
    let _console = Console::new();
    let whole = tally(&[]);
    let mut refused = 0;
    for (seed, module) in mutants(&[&whole], 40).enumerate() {
        match ChildWorker::start(Executable::Module(&module), &[], io::sink()) {
            Ok(_) => {}
            Err(Fault::Unloadable(reason)) if !reason.contains('\n') => refused += 1,
            Err(Fault::Crashed(trap)) if trap.contains("WebAssembly trap") || trap.contains("memory") => {}
            Err(fault) => panic!("seed {seed}: {fault}"),
        }
    }
    assert!(refused > 0 && ChildWorker::start(Executable::Module(&whole), &[], io::sink()).is_ok());
}
