//! The examples in the authors' manuals, carried out as a reader would.

use multicart_engine::cartridge::Manifest;

use super::desk::Desk;

/// The language and text of each fenced block.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// A side of a diff: the lines that it keeps, and those with this mark.
fn side(diff: &str, mark: char) -> String {
    diff.lines().filter_map(|line| line.strip_prefix([' ', mark])).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn the_rust_tutorial_works_as_written() {
    let desk = Desk::new();
    let mut printed = String::new();
    for (language, text) in blocks(include_str!("../../../docs/rust-tutorial.md")) {
        match language {
            "sh" if desk.path("catch").exists() => printed += &desk.run(&format!("cd catch\n{text}")),
            "sh" => drop(desk.run(text)),
            "diff" => {
                let is_manifest = desk.read("catch/cartridge.toml").contains(&side(text, '-'));
                let file = if is_manifest { "catch/cartridge.toml" } else { "catch/src/lib.rs" };
                desk.edit(file, &side(text, '-'), &side(text, '+'));
            }
            // These open a window, as the journey's tests do.
            "console" => assert!(text.starts_with("$ multicart dev") || text.starts_with("$ multicart play")),
            _ => panic!("no test runs a {language} block"),
        }
    }
    assert!(printed.contains("catch passed every check") && printed.contains("1 passed"), "{printed}");
    let watched =
        &desk.attempt("echo wait 3600 | multicart run catch --bot 1=keen --option lives=1").states()[0];
    assert!(watched["scores"][0].as_i64().unwrap() > 10, "{watched}");
}

#[test]
fn the_reference_works_as_written() {
    let desk = Desk::new();
    for (language, text) in blocks(include_str!("../../../docs/cartridges.md")) {
        match language {
            "sh" => drop(desk.run(text)),
            "toml" => {
                assert_eq!(Manifest::parse(text.as_bytes()).unwrap().options.len(), 3);
                desk.write("drift/cartridge.toml", text);
                desk.write("drift/main.lua", "function update(input) input.held('brake') end");
                assert!(!desk.run("multicart check drift --ticks 9").contains("ignores"));
            }
            _ => panic!("no test runs a {language} block"),
        }
    }
    assert!(desk.installed().contains(&"drift".into()));
}

#[test]
fn a_short_python_program_plays_2048_to_the_end() {
    let (desk, program) = (Desk::new(), include_str!("../../../docs/examples/play_2048.py"));
    assert!(program.lines().count() < 40);
    desk.write("play.py", program);
    let said = desk.run("python3 play.py");
    assert!(said.split(' ').next().unwrap().parse::<u32>().unwrap() > 500, "{said}");
}
