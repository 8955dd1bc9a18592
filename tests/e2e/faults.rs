//! Whatever a cartridge does, the console lives and says what happened.

use std::{
    fs,
    process::{Child, Stdio},
};

use crate::support::{Answer, Console, eventually, process};

/// Arms the trap, then makes every call that there is.
const EVERY_CALL: &str = "tap a\nwait 40\nstate\nscreenshot shot.png\nwait 5\nrewind 1\n";
const CALLS: [&str; 9] =
    ["new", "update", "status", "draw", "snapshot", "restore", "digest", "inspect", "bot"];

fn spring(console: &Console, fault: &str, call: &str) -> Answer {
    let (bot, script) = if call == "bot" { ("--bot 1=meddler", "wait 5") } else { ("", EVERY_CALL) };
    console.call(&format!("run faulty --option fault={fault} --option call={call} {bot}"), script)
}

fn with_faulty() -> Console {
    let console = Console::new();
    console.add_fixture("faulty");
    console
}

#[test]
fn every_crash_in_every_call_is_named_with_its_game() {
    let console = with_faulty();
    for (fault, cause) in [
        ("panic", "it panicked: on purpose (tests/fixtures/faulty/src/lib.rs:"),
        ("abort", "it aborted"),
        ("segfault", "segmentation fault"),
        ("overflow", "overflowed its stack"),
        // Wine ignores the limit, but refuses this much.
        (if cfg!(windows) { "gulp" } else { "allocate" }, "out of memory: the limit is 512 MiB"),
        ("exit", "quit by itself, with status 3"),
        ("babble", "nonsense"),
    ] {
        for call in CALLS {
            spring(&console, fault, call).fails(1, cause).fails(1, "Faulty");
        }
    }
}

#[test]
fn a_hang_in_any_call_is_stopped_and_named() {
    let console = with_faulty();
    console.list();
    std::thread::scope(|scope| {
        for call in CALLS {
            let console = &console;
            // Asleep for an hour is as hung as spinning, and leaves the processor to the other tests.
            let fault = if call == "update" { "hang" } else { "slow --option amount=3600000" };
            scope.spawn(move || spring(console, fault, call).fails(1, "more than the limit of 2 s"));
        }
    });
}

#[test]
fn the_time_limit_is_for_each_call_and_not_for_a_run_of_ticks() {
    let states = with_faulty().play("faulty --option fault=slow --option amount=100", "press a;wait 25");
    assert_eq!(states[0]["tick"], 25);
}

#[test]
fn a_panic_in_drop_costs_nothing() {
    assert_eq!(spring(&with_faulty(), "panic", "drop").states().pop().unwrap()["tick"], 45);
}

#[test]
fn what_a_cartridge_prints_reaches_the_log_and_not_the_output() {
    let console = with_faulty();
    assert_eq!(console.play("faulty --option fault=print", "tap a").len(), 1);
    assert_eq!(
        fs::read_to_string(console.path("home/logs/faulty.log")).unwrap(),
        "hello from the cartridge\n"
    );
}

#[test]
fn drawing_at_wild_places_returns() {
    let console = with_faulty();
    console.play("faulty --option fault=wild", "screenshot shot.png");
    assert!(fs::read(console.path("shot.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_cannot_touch_files_start_a_program_or_open_a_socket() {
    use serde_json::json;
    let console = with_faulty();
    let file = console.write("home/scores/tetris.csv", "mine");
    let states = console.play("faulty", &format!("position {}", json!({ "file": file })));
    let nothing_but_a_thread = json!({
        "read": false, "write": false, "create": false, "delete": false, "program": false, "socket": false, "thread": true,
    });
    assert_eq!(states[0]["game"]["escapes"], nothing_but_a_thread);
    assert_eq!(fs::read_to_string(file).unwrap(), "mine");
}

/// A console, and the id of its worker, which is in an endless loop.
fn spinning(console: &Console) -> (Child, u32) {
    console.list();
    console.write("script", "tap a");
    let mut command = console.command("run faulty --option fault=spin --script script");
    let run = command.stderr(Stdio::piped()).spawn().unwrap();
    let worker = eventually("a worker that spins", || {
        fs::read_to_string(console.path("home/logs/faulty.log")).ok()?.strip_suffix('\n')?.parse().ok()
    });
    (run, worker)
}

#[test]
fn a_worker_that_is_ended_from_outside_is_said_to_be_killed() {
    let console = with_faulty();
    let (run, worker) = spinning(&console);
    process::end(worker);
    let said = String::from_utf8(run.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("its process was killed"), "{said}");
}

#[test]
fn a_spinning_worker_dies_with_a_killed_console() {
    let console = with_faulty();
    let (mut run, worker) = spinning(&console);
    assert!(!process::has_ended(worker));
    run.kill().unwrap();
    run.wait().unwrap();
    eventually("the worker's end", || process::has_ended(worker).then_some(()));
}
