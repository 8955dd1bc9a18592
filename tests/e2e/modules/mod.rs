//! Cartridges that are WebAssembly modules. Those in `built` need a compiler for it, and the rest are written as text.

#[cfg(unix)]
mod built;
mod interface;
mod loading;

/// A game with the rules of the SDK's example: a point for each press of `a`, and complete at ten.
const GAME: &str = r#"(module
  (import "multicart" "text" (func $text (param i32 i32 i32 i32) (result i32)))
  (import "multicart" "integer" (func $integer (param i32 i32) (result i64)))
  (import "multicart" "number" (func $number (param i32 i32) (result f64)))
  (import "multicart" "snapshot" (func $snapshot (param i32 i32) (result i32)))
  (import "multicart" "signal" (func $signal (param i32 i32 i32 i32) (result i32)))
  (import "multicart" "file" (func $file (param i32 i32 i32 i32) (result i32)))
  (import "multicart" "answer" (func $answer (param i32 i32)))
  (import "multicart" "shape" (func $shape (param i32 i32)))
  (import "multicart" "embed" (func $embed (param i32 i32 i32 i32)))
  (import "multicart" "print" (func $print (param i32 i32)))
  (import "multicart" "fail" (func $fail (param i32 i32)))
  (import "multicart" "panic" (func $panic (param i32 i32)))
  (import "multicart" "invented_later" (func $later))
  (;imports;)
  ;; The points are at 0, the tick at 4, and a buffer at 8.
  (memory (export "memory") 1)
  (func (export "multicart_version") (result i32) (i32.const 1))
  (func (export "multicart_files") (call $embed `cartridge.toml` `id = 'tally'\ntitle = 'Tally'`))
  (func (export "multicart_start") (i64.store (i32.const 0) (i64.const 0)) (;start;))
  (func (export "multicart_restore") (param i32) (drop (call $snapshot (i32.const 0) (i32.const 8))))
  (func (export "multicart_snapshot") (call $answer (i32.const 0) (i32.const 8)))
  (func $add (param $at i32) (i32.store (local.get $at) (i32.add (i32.load (local.get $at)) (i32.const 1))))
  (func $over (result i32) (i32.eq (i32.load (i32.const 0)) (i32.const 10)))
  (func $update (export "multicart_update") (result i32) (local $index i32) (local $pressed i32)
    (loop $next
      (if (i32.ge_s (call $signal (i32.const 1) (local.get $index) (i32.const 8) (i32.const 2)) (i32.const 0)) (then
        (if (i32.eq (i32.load16_u (i32.const 8)) (i32.const 0x0400)) (then (local.set $pressed (i32.const 1))))
        (local.set $index (i32.add (local.get $index) (i32.const 1)))
        (br $next))))
    (if (local.get $pressed) (then (call $add (i32.const 0))))
    (call $add (i32.const 4))
    (;update;)
    (call $over))
  (func (export "multicart_status")
    (if (call $over) (then (call $answer `{\22scores\22: [10], \22outcome\22: \22Completed\22}`) (return)))
    (i32.store8 (i32.const 8) (i32.add (i32.load (i32.const 0)) (i32.const 48)))
    (call $answer `{\22lives\22: 3, \22scores\22: [`) (call $answer (i32.const 8) (i32.const 1)) (call $answer `]}`))
  (func (export "multicart_draw") (param i32) (result i32) (;draw;) (i32.const 0))
  (;data;))"#;

/// That game with some of its text replaced. Text in backticks becomes its address and length.
pub fn tally(edits: &[(&str, &str)]) -> Vec<u8> {
    let source = edits.iter().fold(GAME.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    });
    let (mut code, mut data, mut at) = (String::new(), String::new(), 1024);
    for (index, piece) in source.split('`').enumerate() {
        if index % 2 == 0 {
            code += piece;
            continue;
        }
        let piece = piece.replace("\\n", "\\0a");
        let length = piece.len() - 2 * piece.matches('\\').count();
        code += &format!("(i32.const {at}) (i32.const {length})");
        data += &format!("(data (i32.const {at}) \"{piece}\")");
        at += length;
    }
    wat::parse_str(code.replace("(;data;)", &data)).unwrap()
}
