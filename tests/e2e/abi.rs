//! The ABI only ever appends: SDKs derived from this one are built for real, and loaded by each other's consoles.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::json;

use crate::support::{Answer, Console, checkout, fixture};

/// A file of the SDK, a piece of its text, and what takes that piece's place.
type Edit = (&'static str, &'static str, &'static str);

/// A method, a field at each end, a variant and a record's field, with the new variant drawn in every frame.
const APPENDED: &[Edit] = &[
    ("abi/mod.rs", "RResult::ROk(ROption::RNone)", "RResult::ROk(ROption::RNone) } fn hint(&self) -> u32 { 0"),
    ("abi/glue.rs", "Running for Guarded<G> {", "Running for Guarded<G> { fn hint(&self) -> u32 { 7 }"),
    ("abi/mod.rs", "-> Answer<GameBox>,", "-> Answer<GameBox>, pub extra: u32,"),
    ("abi/export.rs", "Cartridge { files:", "Cartridge { extra: 5, files:"),
    ("abi/mod.rs", "u8>) -> Point,", "u8>) -> Point, pub spare: u32,"),
    ("status.rs", "pub stats: Vec<Stat>,", "pub stats: Vec<Stat>,\n/// New.\npub lives: u32,"),
    ("console/picture.rs", "    Screen(Screen),", "    Screen(Screen), Star(Line),"),
    ("canvas/group.rs", "Shape::Line(line) =>", "Shape::Line(line) | Shape::Star(line) =>"),
    (
        "runner.rs",
        "self.state.game.draw(&mut canvas);",
        "self.state.game.draw(&mut canvas);
         let line = crate::console::Line { from: (0., 0.).into(), to: (99., 99.).into(), width: 9., color: crate::Color::WHITE };
         let shape = crate::console::Shape::Star(line);
         canvas.picture.commands.push(crate::console::Command::new(shape, crate::console::Area::EVERYWHERE));",
    ),
];

/// A field in the middle of a type, which no 1.x may add.
const ALTERED: &[Edit] = &[
    ("abi/mod.rs", "pub effects: RVec<Effect_NE>,", "pub early: u64, pub effects: RVec<Effect_NE>,"),
    ("abi/glue.rs", "Ok(Ticked {", "Ok(Ticked { early: 0,"),
];

/// A console built on a later SDK, with the real console's loader.
const NEWER_CONSOLE: &str = r#"
#[allow(dead_code)]
mod library;
use abi_stable::{nonexhaustive_enum::NonExhaustive, prefix_type::PrefixTypeTrait, std_types::{RNone, RSlice, RStr}};
use multicart_sdk::{Setup, Status, View, Weight, abi::*, console::{Lettering, Point, Signal}};

extern "C" fn measure(_: RStr<'_>, _: f32, _: Weight, _: f32) -> Point { Point::default() }
extern "C" fn measure_lettering(_: &Lettering, _: RSlice<'static, u8>) -> Point { Point::default() }

fn main() {
    let cartridge = library::open(std::env::args().nth(1).unwrap().as_ref()).unwrap();
    let console = Console { measure, most_commands: 9, measure_lettering, spare: 1 }.leak_into_prefix();
    let setup = encode(&Setup::new("play", &["a", "up", "down", "left", "right"])).unwrap();
    let start = Start { console, setup: setup[..].into(), files: Default::default(), snapshot: RNone, reload: false };
    let mut game = cartridge.start()(start).unwrap();
    game.update([NonExhaustive::new(Signal::Press(0))][..].into(), Default::default()).unwrap();
    let status: Status = decode(&game.status().unwrap()).unwrap();
    let drawn = game.draw(encode(&View::default()).unwrap()[..].into()).unwrap();
    let shapes = drawn.commands.iter().filter(|command| command.shape.as_enum().is_ok()).count();
    print!("score {:?} shapes {shapes} hint {} extra {:?}", status.scores, game.hint(), cartridge.extra());
}
"#;

/// Leaves a file that has not changed alone, so that cargo builds nothing twice.
fn write(path: &Path, text: &str) {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(checkout(path)).unwrap()
}

fn derive_sdk(folder: &Path, version: &str, edits: &[Edit]) {
    write(
        &folder.join("Cargo.toml"),
        &read("sdk/Cargo.toml")
            .replace(concat!('"', env!("CARGO_PKG_VERSION"), '"'), &format!("\"{version}\"")),
    );
    for (name, bytes) in multicart::catalog::read_folder(&checkout("sdk/src"), |_| true).unwrap() {
        let mut text = String::from_utf8(bytes.into()).unwrap();
        for (_, old, new) in edits.iter().filter(|(file, ..)| *file == name) {
            assert!(text.contains(old), "{name} no longer has {old:?}");
            text = text.replace(old, new);
        }
        write(&folder.join("src").join(name), &text);
    }
}

/// Builds the SDK's example on each derived SDK, and the newer console. Gives the folder that they are in.
fn build() -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("abi");
    let package = |name: &str, sdk: &str, rest: &str| {
        let head =
            format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n[dependencies]\n");
        write(
            &root.join(name).join("Cargo.toml"),
            &format!("{head}multicart-sdk.path = '../sdk/{sdk}'\n{rest}"),
        );
    };
    for (name, version, edits) in
        [("appended", "1.98.0", APPENDED), ("altered", "1.99.0", ALTERED), ("major", "2.0.0", &[])]
    {
        derive_sdk(&root.join("sdk").join(name), version, edits);
        package(
            name,
            name,
            "serde = { version = '1', features = ['derive'] }\n[lib]\ncrate-type = ['cdylib']\n",
        );
        for file in ["src/lib.rs", "cartridge.toml"] {
            write(&root.join(name).join(file), &read(&format!("sdk/examples/hello/{file}")));
        }
    }
    package(
        "console",
        "appended",
        "libloading = '0.9'\nthiserror = '2'\nabi_stable = { version = '0.11', default-features = false }\n",
    );
    write(&root.join("console/src/main.rs"), NEWER_CONSOLE);
    write(&root.join("console/src/library.rs"), &read("host/src/worker/library.rs"));
    let members = "members = ['appended', 'altered', 'major', 'console']\nexclude = ['sdk']";
    write(
        &root.join("Cargo.toml"),
        &format!("[workspace]\nresolver = '3'\n{members}\n[profile.dev]\ndebug = false\n"),
    );
    fs::copy(checkout("Cargo.lock"), root.join("Cargo.lock")).unwrap();

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline"]).current_dir(&root);
    cargo.env("CARGO_TARGET_DIR", root.join("target")).env("CARGO_BUILD_BUILD_DIR", root.join("target"));
    Answer::of(cargo, "").success();
    root.join("target/debug")
}

#[test]
fn this_sdk_and_a_later_one_load_each_other_and_anything_else_is_refused_in_one_line() {
    let (built, console) = (build(), Console::new());
    let run = |library: &Path, shot: &str| {
        console.call(
            &format!("run {}", library.display()),
            &format!("tap a\nscreenshot {shot}\nrewind 1\ntap a"),
        )
    };
    let (old, new) = (fixture("hello"), built.join("libappended.so"));

    let states = run(&new, "new.png").states();
    assert_eq!((&states[0]["scores"], &states), (&json!([1]), &run(&old, "old.png").states()));
    assert_eq!(fs::read(console.path("new.png")).unwrap(), fs::read(console.path("old.png")).unwrap());

    for (library, seen) in [(old, "shapes 2 hint 0 extra None"), (new, "shapes 3 hint 7 extra Some(5)")] {
        let mut newer_console = Command::new(built.join("console"));
        newer_console.arg(library);
        assert_eq!(Answer::of(newer_console, "").success(), format!("score [1] {seen}"));
    }

    for (library, reason) in
        [("libmajor.so", "built with SDK 2.0.0"), ("libaltered.so", "altered SDK 1.99.0")]
    {
        assert_eq!(run(&built.join(library), "none.png").fails(1, reason).err.lines().count(), 1);
    }
}
