//! Modules that a compiler has made. `scripts/wasm` gets the compilers, builds the Rust games and runs these.

use std::{fs, path::PathBuf};

use multicart::{
    author::check::{Effort, Finding, compare_builds},
    catalog::{self, Bundle, Kind},
};
use multicart_engine::play::{Plan, Step, Stroke};
use multicart_sdk::{Player, console::Signal, json};

use crate::{
    support::{Console, checkout, fixture},
    tools::{desk::Desk, manuals::blocks},
};

fn module(library: &str) -> PathBuf {
    checkout(&format!("target/wasm/wasm32-unknown-unknown/web/{}.wasm", library.replace('-', "_")))
}

/// The Rust games in `cartridges/`, as the console has them.
fn bundled_rust_games(console: &Console) -> Vec<String> {
    let folders = fs::read_dir(checkout("cartridges")).unwrap().map(|entry| entry.unwrap().path());
    let games = folders
        .filter(|it| multicart::author::is_cargo_project(it) && !it.to_string_lossy().ends_with("-runner"));
    let mut ids: Vec<_> = games.map(|folder| catalog::read_manifest(&folder).unwrap().id).collect();
    ids.sort();
    let shelf = catalog::bundled(&console.home());
    let mut native: Vec<_> =
        shelf.entries().iter().filter(|it| it.kind() == Kind::Native).map(|it| it.id.clone()).collect();
    native.sort();
    assert_eq!(ids, native);
    ids
}

/// The status, effects and picture of a game's first tick, without the build's own prefix to the names of files.
fn sights_and_sounds(console: &Console, build: &Bundle) -> String {
    let plan = Plan::new(build.manifest(), &Default::default(), 0).unwrap();
    let copy = catalog::bundle(catalog::files_of(build)).unwrap();
    let mut machine = console.system().start(copy.into(), plan).unwrap();
    let step = Step { ticks: 1, effects: true, draw: Some(&Default::default()), ..Step::default() };
    let stepped = machine.step(step).unwrap();
    format!("{stepped:?} {:?}", machine.status()).replace(&build.qualify(""), "")
}

/// In every mode with random input, and then with a bot: the hashes, the picture, and each other's replays.
fn plays_alike(console: &Console, game: &Bundle) {
    let manifest = game.manifest();
    let mut files = catalog::files_of(game);
    catalog::add_module(&mut files, fs::read(module(manifest.library.as_ref().unwrap())).unwrap().into());
    let both = catalog::bundle(files).unwrap();
    let mut findings = Vec::new();
    compare_builds(&both, Effort { ticks: 600, seed: 1 }, &mut |finding| findings.push(finding));
    assert!(matches!(findings[..], [Finding::Passed(_)]), "{}: {findings:?}", manifest.id);
    println!("{}: {findings:?}", manifest.id);

    let (library, module) = catalog::split_builds(&both).unwrap();
    assert_eq!(sights_and_sounds(console, &library), sights_and_sounds(console, &module));
    let [library, module] = [("native", library), ("wasm", module)].map(|(kind, build)| {
        let player = Console::new();
        player.write("home/cartridges/game.cart", build.pack().unwrap());
        assert_eq!(player.listed(&manifest.id)["kind"], kind);
        let bot = manifest.bots.first().map(|level| format!("--bot 1={level}")).unwrap_or_default();
        let replay = console.path(&format!("{kind}.replay")).display().to_string();
        let run = format!("{} --seed 7 {bot} --record {replay}", manifest.id);
        let states = player.play(&run, "wait 90;restore;wait 90;screenshot shot.png 320x180");
        (player, replay, states)
    });
    assert_eq!(library.2, module.2);
    assert!(
        fs::read(library.0.path("shot.png")).unwrap() == fs::read(module.0.path("shot.png")).unwrap(),
        "{}",
        manifest.id
    );
    for ((verifier, ..), (_, replay, states)) in [(&library, &module), (&module, &library)] {
        assert_eq!(verifier.call(&format!("replay {replay} --verify"), "").states(), *states);
    }
}

#[test]
#[ignore = "scripts/wasm runs it"]
fn every_bundled_rust_game_gives_the_same_hashes_as_a_library_and_as_a_module() {
    let console = Console::new();
    for id in bundled_rust_games(&console) {
        plays_alike(&console, &console.bundle(&id));
    }
}

#[test]
#[ignore = "scripts/wasm runs it"]
fn games_that_use_all_of_the_sdk_play_alike_as_modules() {
    let console = Console::new();
    for name in ["frozen", "novel"] {
        let [library, module] = [fixture(name), module(name)].map(|code| catalog::read(&code).unwrap());
        plays_alike(&console, &library);
        assert_eq!(module.file("dot.png").unwrap(), library.file("dot.png").unwrap());
    }
}

#[test]
#[ignore = "scripts/wasm runs it"]
fn a_module_fails_in_the_words_of_its_library() {
    let console = Console::new();
    for (fault, call, words) in [
        ("panic", "new", "it panicked: on purpose (tests/fixtures/faulty/src/lib.rs:"),
        ("panic", "draw", "it panicked: on purpose (tests/fixtures/faulty/src/lib.rs:"),
        ("hang", "update", "it hung: one call took more than the limit of 2 s"),
        ("hoard --option amount=600000000", "new", "it ran out of memory: the limit is 512 MiB"),
        ("overflow", "update", "it overflowed its stack"),
        ("abort", "update", "it aborted"),
        ("hoard --option amount=17000000", "update", "its snapshot is over the limit of 16 MiB"),
    ] {
        for code in [fixture("faulty"), module("faulty")] {
            let run = format!("run {} --option fault={fault} --option call={call}", code.display());
            let said = console.call(&run, "tap a\nscreenshot shot.png\nrestore").fails(1, words).err;
            assert_eq!(said.lines().count(), 1, "{said}");
        }
    }
}

#[test]
#[ignore = "scripts/wasm runs it"]
fn the_game_in_c_works_as_written() {
    let desk = Desk::new();
    for (language, text) in blocks(include_str!("../../../docs/modules.md")) {
        match language {
            "toml" => drop(desk.write("stop/cartridge.toml", text)),
            "c" => drop(desk.write("stop/stop.c", text)),
            "sh" => assert!(desk.run(text).contains("stop passed every check")),
            _ => panic!("no test runs a {language} block"),
        }
    }
    // With seed 2 the marker moves 10 a tick.
    let states = desk
        .play("stop --seed 2", "wait 60;tap stop;tap stop;restore;state;wait 30;tap stop;tap stop;tap stop");
    assert_eq!((&states[0]["scores"], &states[0]["over"]), (&json!([2]), &json!(false)));
    assert_eq!((&states[1]["scores"], &states[1]["over"]), (&json!([2]), &json!(true)));

    let bundle = desk.bundle("stop");
    let plan = Plan::new(bundle.manifest(), &Default::default(), 0).unwrap();
    let mut machine = desk.system().start(bundle, plan).unwrap();
    let (player, signal) = (Player::ONE, Signal::Press(0));
    let strokes = &[Stroke { tick: 0, player, signal }];
    let step = Step { ticks: 1, strokes, effects: true, ..Default::default() };
    let given =
        format!("{:?} {:?}", machine.step(step).unwrap().effects, machine.draw(&Default::default()).unwrap());
    for part in [
        "to_hertz: 220.0, millis: 120, wave: Triangle",
        "width: 120.0, height: 120.0",
        "weight: Bold, align: Center",
    ] {
        assert!(given.contains(part), "{given}");
    }
}

#[test]
#[ignore = "scripts/wasm runs it"]
fn a_new_rust_game_is_packed_with_its_module_and_check_compares_the_two() {
    let desk = Desk::new();
    desk.run("multicart new drift --lang rust");
    let pack = "multicart pack drift --out both.cart; multicart pack drift --portable --out portable.cart";
    desk.attempt(pack).success();
    for (package, code) in [("both.cart", "drift.wasm libdrift.so"), ("portable.cart", "drift.wasm")] {
        let bundle = catalog::read(&desk.path(package)).unwrap();
        let names = bundle.files().map(|(name, _)| name).filter(|name| name.contains("drift"));
        assert_eq!(names.collect::<Vec<_>>().join(" "), code);
    }
    assert_eq!(desk.play("portable.cart", "wait 160"), desk.play("both.cart", "wait 160"));

    let slip = "if input.tick() == 40 { self.caught += size_of::<usize>() as i64; }\nlet direction";
    desk.edit("drift/src/lib.rs", "let direction", slip);
    let said = desk.attempt("multicart check drift --ticks 50").fails(1, "failed").out;
    assert!(said.contains("FAIL  builds, in mode play at tick 41: "), "{said}");

    desk.edit(
        "drift/src/lib.rs",
        "const SPEED",
        "#[cfg(target_family = \"wasm\")]\ncompile_error!(\"no\");\nconst SPEED",
    );
    let packed = desk.attempt("multicart pack drift --out native.cart");
    assert!(packed.err.contains("It has no module, and so plays only on this kind of machine"), "{packed:?}");
    assert!(catalog::read(&desk.path("native.cart")).unwrap().module().is_none());
    desk.attempt("multicart pack drift --portable").fails(1, "does not compile");
}
