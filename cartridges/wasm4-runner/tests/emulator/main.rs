//! The runner, on small modules written in WebAssembly's text format.

mod drawing;
mod errors;
mod input;
#[path = "../../../../tests/mutation.rs"]
mod mutation;
mod sound;
mod state;

use multicart_sdk::{Setup, testing::Rig};
use multicart_wasm4::Wasm4Game;

const ACTIONS: [&str; 8] = ["up", "down", "left", "right", "a", "b", "pointer-right", "pointer-middle"];

/// Each function with its number of parameters.
#[rustfmt::skip]
const FUNCTIONS: [(&str, usize); 11] = [
    ("hline", 3), ("vline", 3), ("line", 4), ("rect", 4), ("oval", 4), ("blit", 6), ("blitSub", 9),
    ("text", 3), ("textUtf8", 4), ("textUtf16", 4), ("tone", 4),
];

/// A module with these fields, after the imports of the memory and of the functions for drawing, sound and the disk.
fn module(fields: &str) -> Vec<u8> {
    let import = |(name, count): (&str, usize), result: &str| {
        format!(r#"(import "env" "{name}" (func ${name} (param {}) {result}))"#, "i32 ".repeat(count))
    };
    let plain = FUNCTIONS.map(|function| import(function, "")).concat();
    let disk = ["diskr", "diskw"].map(|name| import((name, 2), "(result i32)")).concat();
    wat::parse_str(format!(r#"(module (import "env" "memory" (memory 1 1)) {plain} {disk} {fields})"#))
        .unwrap()
}

/// Instructions from a short form: `rect 1 2 3 4; colors 0x21` calls `rect` and then sets the draw colours.
fn calls(list: &str) -> String {
    let call = |call: &str| {
        let (name, arguments) = call.trim().split_once(' ').unwrap();
        let arguments: String = arguments.split(' ').map(|number| format!("(i32.const {number})")).collect();
        match name {
            "colors" => format!("(i32.store16 (i32.const 0x14) {arguments})"),
            _ => format!("(call ${name} {arguments})"),
        }
    };
    list.split(';').map(call).collect()
}

fn update(instructions: &str) -> String {
    format!(r#"(func (export "update") {instructions})"#)
}

fn setup_of(wasm: Vec<u8>) -> Setup {
    let files = [("game.wasm", &*wasm.leak())].into_iter().collect();
    Setup::new("play", &ACTIONS).with_files(files).with_script("game.wasm").with_resolution(160, 160)
}

fn start(fields: &str) -> Rig<Wasm4Game> {
    Rig::new(setup_of(module(fields))).unwrap()
}

/// The framebuffer, which the tests' modules also use to show what they have read.
fn screen(rig: &Rig<Wasm4Game>) -> Vec<u8> {
    hex::decode(rig.inspect()["screen"].as_str().unwrap()).unwrap()
}
