//! The interface that `docs/modules.md` specifies, and what a module that breaks it is told.

use std::fs;

use multicart::worker::Processes;
use multicart_engine::{
    play::{Choices, Machine, Plan, Step},
    system::Log,
};
use multicart_sdk::{
    Align, View, Wave, Weight,
    console::{Effect, Shape, Signal},
};
use serde_reflection::{ContainerFormat, Format, Named, Registry, Tracer, TracerConfig, VariantFormat};

use super::tally;
use crate::support::Console;

/// A white line from (0, 0) to (0, 0), 0 wide.
const LINE: &str = r"\01\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\ff\ff\ff\ff";

fn machine(console: &Console, edits: &[(&str, &str)]) -> Machine {
    let bundle = console.bundle(console.write("game.wasm", tally(edits)).to_str().unwrap());
    let plan = Plan::new(bundle.manifest(), &Choices::default(), 0).unwrap();
    Machine::start(&Processes, bundle, plan, &Log::Nowhere).unwrap()
}

#[test]
fn whatever_a_module_does_wrong_gets_one_plain_line() {
    let console = Console::new();
    let starve = "(if (i32.lt_s (memory.grow (i32.const 8192)) (i32.const 0)) (then unreachable))";
    let flood = format!("(loop $ever (call $shape `{LINE}`) (br $ever))");
    for (code, words) in [
        ("unreachable", "it aborted (a WebAssembly trap)"),
        ("(loop $ever (br $ever))", "it hung: one call took more than the limit of 2 s"),
        (starve, "it ran out of memory: the limit is 512 MiB"),
        ("(drop (call $update))", "it overflowed its stack"),
        ("(drop (i32.load (i32.const -8)))", "memory that is not its own"),
        ("(drop (i32.div_s (i32.const 1) (i32.const 0)))", "it crashed: integer divide by zero"),
        ("(call $panic `on purpose`)", "it panicked: on purpose"),
        ("(call $fail `no such level`)", ": no such level"),
        ("(call $later)", "it needs a newer Multicart: this one has no function invented_later"),
        ("(call $answer (i32.const 65535) (i32.const 2))", "an address outside its memory"),
        ("(call $print (i32.const -1) (i32.const -1))", "an address outside its memory"),
        (r"(call $shape `\01\00`)", "it gave a shape that is cut short"),
        (&flood, "it drew more than the limit of 100000 shapes"),
    ] {
        console.write("game.wasm", tally(&[("(;update;)", code)]));
        let said = console.call("run game.wasm", "wait 1").fails(1, words).fails(1, "Tally").err;
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[test]
fn a_game_goes_on_from_a_snapshot_after_a_trap() {
    let trap = "(if (i32.eq (i32.load (i32.const 4)) (i32.const 3)) (then unreachable))";
    let mut machine = machine(&Console::new(), &[("(;update;)", trap)]);
    let start = machine.snapshot().unwrap();
    let fault = machine.step(Step { ticks: 5, ..Step::default() }).unwrap_err();
    assert_eq!(machine.snapshot(), Err(fault));
    machine.restore(&start).unwrap();
    machine.step(Step { ticks: 2, ..Step::default() }).unwrap();
    assert_eq!(machine.snapshot().unwrap().bytes, [0, 0, 0, 0, 2, 0, 0, 0]);
}

#[test]
fn shapes_and_fields_from_a_later_interface_are_skipped() {
    let draw = format!(r"(call $shape `\7f\01\02`) (call $shape `{LINE}\01\02`)");
    let picture = machine(&Console::new(), &[("(;draw;)", &draw)]).draw(&View::default()).unwrap();
    assert!(matches!(&picture.commands[..], [only] if matches!(only.shape, Shape::Line(_))), "{picture:?}");
}

#[test]
fn a_loop_whose_volume_is_no_number_does_not_stop_the_game() {
    let sound = |volume| multicart_sdk::Loop::new("c4").volume(volume);
    let loops = multicart_sdk::json!({ "sound": sound(0.5), "wild": sound(f32::NAN) });
    let loops = format!(r"\22loops\22: {}", loops.to_string().replace('"', r"\22"));
    let machine = machine(&Console::new(), &[(r"\22lives\22: 3", &loops)]);
    assert_eq!(machine.status().loops.keys().collect::<Vec<_>>(), ["sound"]);
}

#[test]
fn a_module_reads_its_setup_and_files_with_no_parser() {
    let console = Console::new();
    let show = |function: &str, name: &str| {
        format!("(call $print (i32.const 8) (call ${function} `{name}` (i32.const 8) (i32.const 99)))")
    };
    let demand =
        |test: &str| format!("(if (i32.eqz ({test})) (then (call $fail `{}`)))", test.replace('`', ""));
    let start = [
        show("text", "/mode"),
        show("text", "/progress/best"),
        show("text", "/actions/4"),
        "(drop (call $file `Cartridge.TOML` (i32.const 8) (i32.const 12))) (call $print (i32.const 8) (i32.const 12))".into(),
        demand("i64.eq (call $integer `/seed`) (i64.const -1)"),
        demand("i64.eq (call $integer `/options`) (i64.const 1)"),
        demand("i64.eq (call $integer `/progress/won`) (i64.const 1)"),
        demand("f64.eq (call $number `/progress/best/1`) (f64.const 2.5)"),
        demand("i32.eq (call $text `/position` (i32.const 0) (i32.const 0)) (i32.const -1)"),
    ];
    console.write("game.wasm", tally(&[("(;start;)", &start.concat())]));
    console.write("kept.json", r#"{"best": [1, 2.5], "won": true}"#);
    console.play(&format!("game.wasm --seed {} --progress kept.json", u64::MAX), "");
    assert_eq!(
        fs::read_to_string(console.path("home/logs/tally.log")).unwrap(),
        "play\n[1,2.5]\na\nid = 'tally'\n"
    );
}

fn type_name(format: &Format) -> String {
    match format {
        Format::TypeName(name) => name.clone(),
        Format::Str => "text".into(),
        Format::Seq(item) => format!("[{}]", type_name(item)),
        Format::TupleArray { content, size } => format!("[{}; {size}]", type_name(content)),
        plain => format!("{plain:?}").to_lowercase(),
    }
}

fn fields(format: &Format, types: &Registry) -> String {
    let Format::TypeName(name) = format else { return type_name(format) };
    let field = |Named { name, value }: &Named<Format>| format!("{name}: {}", type_name(value));
    match &types[name] {
        ContainerFormat::Struct(fields) => fields.iter().map(field).collect::<Vec<_>>().join(", "),
        ContainerFormat::Enum(kinds) => kinds
            .iter()
            .map(|(number, kind)| format!("{number} {}", kind.name))
            .collect::<Vec<_>>()
            .join(", "),
        other => panic!("the page has no way to write {other:?}"),
    }
}

/// Released modules depend on the page's tables. So add the row of a new kind, and never change an old one.
#[test]
fn the_page_gives_every_record_as_it_is_encoded() {
    let mut tracer = Tracer::new(TracerConfig::default());
    macro_rules! trace {
        ($($type:ty),*) => { $(tracer.trace_simple_type::<$type>().unwrap();)* };
    }
    trace!(Weight, Align, Wave, Signal, Shape, Effect);
    let (types, mut rows) = (tracer.registry().unwrap(), Vec::new());
    let mut parts: Vec<_> = types.keys().collect();
    for record in ["Signal", "Shape", "Effect"] {
        let ContainerFormat::Enum(kinds) = &types[record] else { panic!("{record} is an enum") };
        for (number, Named { name, value }) in kinds {
            let fields = match value {
                VariantFormat::NewType(format) => fields(format, &types),
                VariantFormat::Tuple(formats) => formats.iter().map(type_name).collect::<Vec<_>>().join(", "),
                other => panic!("the page has no way to write {other:?}"),
            };
            rows.push(format!("| {number} | `{name}` | `{fields}` |"));
            parts.retain(|part| *part != record && (*part != name || record == "Signal"));
        }
    }
    rows.extend(
        parts
            .into_iter()
            .map(|name| format!("| `{name}` | `{}` |", fields(&Format::TypeName(name.clone()), &types))),
    );
    let page = include_str!("../../../docs/modules.md").replace("One byte: ", "");
    assert!(rows.len() > 15);
    rows.retain(|row| !page.contains(row));
    assert!(rows.is_empty(), "docs/modules.md lacks:\n{}", rows.join("\n"));
}
