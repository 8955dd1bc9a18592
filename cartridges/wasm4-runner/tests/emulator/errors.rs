//! Modules that do not load, and games that crash.

use std::panic::{AssertUnwindSafe, catch_unwind};

use multicart_sdk::{Error, testing::Rig};

use crate::{Wasm4Game, calls, module, mutation::mutants, screen, setup_of, start, update};

fn refusal(wasm: Vec<u8>) -> Option<String> {
    let refusal = Rig::<Wasm4Game>::new(setup_of(wasm)).err()?.to_string();
    assert!(!refusal.contains('\n'), "{refusal}");
    Some(refusal)
}

#[test]
fn a_module_that_is_cut_anywhere_is_refused() {
    let mut whole = module(&update(&calls("rect 1 2 3 4")));
    // The names come last, and a module is whole without them.
    whole.truncate(whole.windows(5).rposition(|bytes| bytes == b"\x04name").unwrap() - 2);
    assert_eq!(refusal(whole.clone()), None);
    assert!((0..whole.len()).all(|length| refusal(whole[..length].to_vec()).is_some()));
    assert!(refusal(whole[..whole.len() - 1].to_vec()).unwrap().starts_with("its module is cut short"));
}

#[test]
fn a_module_for_something_else_is_told_what_it_lacks() {
    let memory = r#"(import "env" "memory" (memory 1))"#;
    let cases = [
        (format!(r#"{memory} (import "wasi" "exit" (func))"#), r#"it imports "wasi.exit""#),
        (r#"(import "env" "memory" (memory 256))"#.into(), "it does not import WASM-4's memory of 64 KiB"),
        (format!(r#"{memory} (func (export "main"))"#), "it exports neither start nor update"),
        (format!("{memory} (table 99999 funcref) {}", update("")), "over the limit of 16384 entries"),
    ];
    for (fields, words) in cases {
        let refusal = refusal(wat::parse_str(format!("(module {fields})")).unwrap()).unwrap();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_crash_says_where_and_why() {
    let cases = [
        ("unreachable", "it gave up, as on a panic or a failed assertion"),
        ("(drop (i32.load (i32.const 0xffff)))", "it reached outside its 64 KiB of memory"),
        (&calls("textUtf8 0xffff 2 0 0"), "it reached outside its 64 KiB of memory"),
        ("(drop (call $diskw (i32.const -1) (i32.const 9)))", "it reached outside its 64 KiB of memory"),
        ("(drop (i32.div_u (i32.const 1) (i32.const 0)))", "it divided by zero"),
        ("(call_indirect (i32.const 0))", "it used a function pointer that is not valid"),
        ("(call $deeper)", "its calls went too deep"),
    ];
    for (instructions, why) in cases {
        let fields = |name| format!(r#"(table 1 funcref) (func $deeper (export "{name}") {instructions})"#);
        assert_eq!(refusal(module(&fields("start"))).unwrap(), format!("it crashed in start: {why}"));
        let mut rig = start(&fields("update"));
        let failure = catch_unwind(AssertUnwindSafe(|| _ = rig.wait(1))).unwrap_err();
        assert_eq!(failure.downcast_ref(), Some(&Error::new(format!("it crashed in update: {why}"))));
    }
}

#[test]
fn a_function_links_whatever_type_the_module_gives_it() {
    let text = r#"(module (import "env" "memory" (memory 1))
        (import "env" "hline" (func $hline (param f32 i64 i32 i32) (result i32)))
        (func (export "update") (result i32) (call $hline (f32.const 1.5) (i64.const 0) (i32.const 2) (i32.const 9))))"#;
    let mut rig = Rig::new(setup_of(wat::parse_str(text).unwrap())).unwrap();
    assert_eq!(screen(rig.wait(1))[0], 0b00_10_10_00);
}

/// Few mutations leave a module that is valid. The sample has no start function, so none of those can loop.
#[test]
fn a_damaged_module_is_refused_or_can_be_resumed() {
    let fields = format!(
        r#"(global (mut i32) (i32.const 1)) (table 2 funcref) (data (i32.const 0x2000) "{}") {}"#,
        "data".repeat(99),
        update("(table.set (i32.const 0) (ref.null func)) (data.drop 0)")
    );
    let mut verdicts = [0; 2];
    for wasm in mutants(&[module(&fields)], 1000) {
        let started = Rig::<Wasm4Game>::new(setup_of(wasm));
        verdicts[usize::from(started.is_ok())] += 1;
        if let Ok(rig) = started {
            assert_eq!(rig.resumed().unwrap().digest(), rig.digest());
        }
    }
    assert!(verdicts[0] > 0 && verdicts[1] > 0, "{verdicts:?}");
}
