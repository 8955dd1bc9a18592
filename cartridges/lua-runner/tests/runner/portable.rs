//! Results that stock Lua leaves to the system. `tests/fixtures/portable` works them out, and its `linux.txt` has those
//! that replays from Linux hold. The tests of the browser and of Windows play the same cartridge.

use multicart_sdk::{Outcome, json};

use super::*;

macro_rules! fixture {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../../../tests/fixtures/portable/", $name)))),+] };
}

const SCRIPTS: [(&str, &str); 5] =
    fixture!("main.lua", "tools.lua", "numbers.lua", "strings.lua", "language.lua");
const ON_LINUX: &str = fixture!("linux.txt")[0].1;

/// The cartridge, with these files added or in the place of its own.
fn with(files: &[(&str, &str)]) -> Game {
    let kept = SCRIPTS.into_iter().filter(|(name, _)| files.iter().all(|(other, _)| other != name));
    start_with(setup_of(&Vec::from_iter(kept.chain(files.iter().copied()))))
}

#[test]
fn every_case_has_the_result_that_replays_from_linux_hold() {
    let mut game = with(&[("linux.txt", ON_LINUX)]);
    let results: Json = ON_LINUX.lines().filter_map(|line| line.split_once(" = ")).collect();
    assert_eq!(game.wait(1000).inspect(), results);
    assert_eq!(game.status().outcome, Outcome::Completed);
}

#[test]
fn a_result_that_differs_ends_the_cartridge_with_the_name_of_its_case() {
    // The cases of `language.lua` are the slowest, and are not needed here.
    let results = ON_LINUX.replace("'-nan nan ", "'nan nan ");
    let mut game = with(&[("linux.txt", &results), ("language.lua", "return function() end")]);
    let message = failure(|| game.wait(1000).tick());
    assert_has(&message, &["a fresh nan\n  here:     '-nan nan ", "on Linux: 'nan nan "]);
    assert_eq!(message.matches("on Linux").count(), 1, "{message}");
}

#[test]
fn an_error_names_a_function_of_many_names_by_the_first() {
    // Each state lays out its keys anew.
    for _ in 0..20 {
        let message = value_of("round, down = math.floor, math.floor return select(2, pcall(round))");
        assert_eq!(message, json!("bad argument #1 to 'down' (number expected, got no value)"));
    }
}

#[test]
fn progress_with_several_faults_is_refused_for_the_first() {
    for _ in 0..20 {
        let message =
            value_of("return select(2, pcall(console.set_progress, { a = print, b = 1 / 0, c = '\\255' }))");
        assert_eq!(message, json!("progress is plain data, and cannot hold a function"));
    }
}

#[test]
fn progress_with_several_faulty_keys_is_refused_alike_wherever_they_lie() {
    for keys in [
        "[{}] = 1, [{ print }] = 1",
        "[{ print }] = 1, [{}] = 1",
        "[1.5] = 1, [1 / 0] = 1",
        "[1 / 0] = 1, [1.5] = 1",
    ] {
        let message = value_of(&format!("return select(2, pcall(console.set_progress, {{ {keys} }}))"));
        assert_has(message.as_str().unwrap(), &["a key that is neither a string nor a whole number"]);
    }
}
