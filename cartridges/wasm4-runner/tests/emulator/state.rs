//! Starting, snapshots, the digest and the disk.

use multicart_sdk::{json, testing::Rig};

use crate::{Wasm4Game, module, screen, setup_of, start, update};

/// Counts updates in a global of each type. None is exported, and none shows in memory but on the screen.
const COUNTERS: &str = r#"
    (global $a (mut i32) (i32.const -9)) (global $b (mut i64) (i64.const -9))
    (global $c (mut f32) (f32.const 0)) (global $d (mut f64) (f64.const 0))
    (func (export "update")
        (global.set $a (i32.add (global.get $a) (i32.const 1)))
        (global.set $b (i64.add (global.get $b) (i64.const 1)))
        (global.set $c (f32.add (global.get $c) (f32.const 0.1)))
        (global.set $d (f64.add (global.get $d) (f64.const 0.1)))
        (i32.store (i32.const 0xa0) (global.get $a)) (i64.store (i32.const 0xb0) (global.get $b))
        (f32.store (i32.const 0xc0) (global.get $c)) (f64.store (i32.const 0xd0) (global.get $d)))"#;

/// Adds one to the disk's first byte in each update with button 1 down, and shows the disk and the calls' results.
const SAVER: &str = r#"
    (func (export "update")
        (i32.store (i32.const 0xb0) (call $diskr (i32.const 0xa0) (i32.const 4)))
        (if (i32.load8_u (i32.const 0x16)) (then
            (i32.store8 (i32.const 0xa0) (i32.add (i32.load8_u (i32.const 0xa0)) (i32.const 1)))
            (i32.store (i32.const 0xb4) (call $diskw (i32.const 0xa0) (i32.const 2))))))"#;

#[track_caller]
fn resumes_the_same(fields: &str) -> Vec<u8> {
    let mut rig = start(fields);
    let mut resumed = rig.wait(3).resumed().unwrap();
    assert_eq!(resumed.digest(), rig.digest());
    assert_eq!(resumed.wait(2).digest(), rig.wait(2).digest());
    screen(&resumed)
}

#[test]
fn the_start_functions_run_once_each_in_order_and_not_again_on_a_resume() {
    let fields = r#"
        (global $digits (mut i32) (i32.const 0))
        (func $note (param i32) (global.set $digits (i32.add (i32.shl (global.get $digits) (i32.const 4)) (local.get 0)))
            (i32.store (i32.const 0xa0) (global.get $digits)))
        (func (export "start") (call $note (i32.const 4)))
        (func (export "_initialize") (call $note (i32.const 3)))
        (func (export "_start") (call $note (i32.const 2)))
        (func $first (call $note (i32.const 1))) (start $first)
        (func (export "update") (call $note (i32.const 5)))"#;
    let rig = start(fields);
    assert_eq!(screen(&rig)[..4], 0x1234_u32.to_le_bytes());
    assert_eq!(screen(rig.resumed().unwrap().wait(1))[..4], 0x12345_u32.to_le_bytes());
}

#[test]
fn a_snapshot_holds_globals_that_are_not_exported() {
    assert_eq!(resumes_the_same(COUNTERS)[..4], (-4_i32).to_le_bytes());
}

#[test]
fn a_snapshot_holds_tables_that_change_and_grow() {
    let fields = r#"
        (type $number (func (result i32))) (table 1 funcref) (elem (i32.const 0) $one) (elem declare func $two)
        (func $one (result i32) (i32.const 1)) (func $two (result i32) (i32.const 2))
        (func (export "update")
            (if (i32.eq (table.size) (i32.const 1)) (then (table.set (i32.const 0) (ref.func $two))))
            (i32.store8 (i32.const 0xa0) (table.grow (ref.null func) (i32.const 1)))
            (i32.store8 (i32.const 0xa1) (call_indirect (type $number) (i32.const 0))))"#;
    assert_eq!(resumes_the_same(fields)[..2], [5, 2]);
}

#[test]
fn dropping_a_segment_makes_no_difference_between_a_game_and_its_snapshot() {
    let copy = update("(memory.init $bytes (i32.const 0xa0) (i32.const 0) (i32.const 1)) (data.drop $bytes)");
    assert_eq!(resumes_the_same(&format!(r#"(data $bytes "\07") {copy}"#))[0], 7);
}

#[test]
fn the_digest_covers_memory_globals_and_the_disk() {
    let changes = [
        "(i32.store8 (i32.const 0xffff) (i32.const 1))",
        "(global.set 0 (i32.const 1))",
        "(drop (call $diskw (i32.const 0) (i32.const 1)))",
    ];
    let changes_digest = |change: &str| {
        let mut rig = start(&format!("(global (mut i32) (i32.const 0)) {}", update(change)));
        rig.digest() != rig.wait(1).digest()
    };
    assert!(changes.into_iter().all(changes_digest) && !changes_digest("nop"));
}

#[test]
fn the_disk_is_kept_as_progress_and_is_there_in_the_next_game() {
    let mut first = start(SAVER);
    assert_eq!((screen(first.wait(1))[0x10], first.progress()), (0, None));
    assert_eq!(screen(first.tap("a").tap("a"))[0x14], 2);
    assert_eq!(first.progress(), Some(json!({ "disk": "0200" })));

    let mut next = Rig::new(setup_of(module(SAVER)).with_progress(first.progress().unwrap())).unwrap();
    let shown = screen(next.wait(1));
    assert_eq!((shown[0], shown[0x10]), (2, 2));
}

#[test]
fn the_disk_takes_1024_bytes_and_may_be_written_in_start() {
    let write = "(i32.store (i32.const 0xa0) (call $diskw (i32.const 0x2000) (i32.const 5000)))";
    let rig = start(&format!(r#"(func (export "start") {write})"#));
    assert_eq!(screen(&rig)[..4], 1024_u32.to_le_bytes());
    assert_eq!(rig.progress(), Some(json!({ "disk": "00".repeat(1024) })));
}

#[test]
fn progress_that_is_no_disk_is_refused() {
    for progress in [json!({ "level": 3 }), json!({ "disk": "xy" }), json!({ "disk": "00".repeat(1025) })] {
        let refusal = Rig::<Wasm4Game>::new(setup_of(module(SAVER)).with_progress(progress)).err().unwrap();
        assert!(refusal.to_string().starts_with("its progress is no WASM-4 disk"));
    }
}

#[test]
fn a_new_build_starts_again_with_the_same_disk() {
    let edited = setup_of(module(&format!("(global (mut i32) (i32.const 0)) {SAVER}")));
    assert_eq!(screen(start(SAVER).tap("a").reloaded(edited).unwrap().wait(1))[0], 1);
}
