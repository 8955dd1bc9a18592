//! Finding cartridges in all their forms, and saying what is wrong with the broken ones.

use std::{
    fs,
    io::{BufRead, BufReader, Cursor, Write},
    process::Stdio,
    sync::mpsc,
    time::Duration,
};

use multicart::catalog;
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{Answer, Console, fixture, for_another_processor, library};

pub const SCRIPT: &str = "local n = 0\nfunction update(input) if input.pressed('a') then n = n + 1 end console.set_score(n) end\n\
                          function draw(canvas) canvas.rect(n, 0, 9, 9, '#ffffff') end\n";

fn manifest(id: &str, rest: &str) -> String {
    format!("id = \"{id}\"\ntitle = \"A game\"\n{rest}\n")
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A system that this is not, and what it calls a library.
pub fn other_system(library: &str) -> (&'static str, String) {
    if cfg!(windows) { ("linux", format!("lib{library}.so")) } else { ("windows", format!("{library}.dll")) }
}

fn systems_own_library() -> Vec<u8> {
    if cfg!(windows) {
        return fs::read(std::env::var("SystemRoot").unwrap() + r"\System32\bcryptprimitives.dll").unwrap();
    }
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    fs::read(maps.split_whitespace().find(|word| word.contains("/libgcc_s")).unwrap()).unwrap()
}

#[test]
fn every_bundled_game_is_listed_with_its_code_on_disk() {
    let console = Console::new();
    let games = console.list();
    let ids: Vec<_> = games.iter().map(|game| game["id"].as_str().unwrap()).collect();
    assert_eq!(ids, ["x-tetris", "tetris", "afterglow", "2048", "wick", "snake", "bricks"]);
    for game in &games {
        assert_eq!((&game["problem"], &game["suspended"]), (&Value::Null, &json!([])));
        // A bundled library or script is a cartridge like any other.
        let path = game["path"].as_str().unwrap();
        if game["id"] != "bricks" && game["id"] != "wick" {
            assert_eq!(console.play(path, "wait 9"), console.play(game["id"].as_str().unwrap(), "wait 9"));
        }
    }
    assert_eq!(games[3]["modes"], json!(["classic", "relaxed"]));
}

#[test]
fn a_folder_a_package_a_library_and_a_script_all_play() {
    let console = Console::new();
    let hello = fs::read(fixture("hello")).unwrap();
    console.write("home/cartridges/any name.so", &hello);
    console.write("home/cartridges/My Game.lua", SCRIPT);
    console.write("home/cartridges/f/cartridge.toml", manifest("folder", "library = 'hello'"));
    console.write(&format!("home/cartridges/f/{}", library("hello")), &hello);
    let packed = manifest("packed", "script = 'main.lua'");
    console.write(
        "home/cartridges/p.cart",
        zip(&[("p/cartridge.toml", packed.as_bytes()), ("p/main.lua", SCRIPT.as_bytes())]),
    );
    console.write("home/cartridges/notes.txt", "not a cartridge");
    for game in ["hello", "my-game", "folder", "packed", "home/cartridges/f", "home/cartridges/p.cart"] {
        assert_eq!(console.play(game, "tap a;tap a")[0]["scores"], json!([2]), "{game}");
    }
    assert_eq!(console.list().len(), 11);
    assert_eq!(console.listed("my-game")["title"], "My Game");
}

#[test]
fn each_broken_cartridge_is_listed_with_one_plain_line_and_the_others_play() {
    let console = Console::new();
    let hello = fs::read(fixture("hello")).unwrap();
    let (system, its_library) = other_system("w");
    let (elsewhere, gone) =
        (format!("another platform ({system})"), format!("{} is missing", library("gone")));
    let other = manifest("w", "library = 'w'");
    let script = |id, rest| manifest(id, &format!("script = 'main.lua'\n{rest}")).into_bytes();
    let cases: Vec<(&str, Vec<u8>, &str)> = vec![
        ("cut.so", hello[..hello.len() / 2].into(), "cut short"),
        ("text.so", b"hello".into(), "not a library"),
        ("foreign.so", systems_own_library(), "not a Multicart cartridge"),
        ("arm.so", for_another_processor(&hello), "another platform"),
        ("other.cart", zip(&[("cartridge.toml", other.as_bytes()), (&its_library, b"")]), &elsewhere),
        ("half.cart", zip(&[("a", b"a")])[..40].into(), "damaged"),
        ("escape.cart", zip(&[("../cartridge.toml", b"")]), "must stay inside"),
        ("absolute.cart", zip(&[("/tmp/cartridge.toml", b"")]), "must stay inside"),
        ("typo/cartridge.toml", b"id = 'a'\n\ntitle = Oops\n".into(), "cartridge.toml, line 3"),
        ("untitled/cartridge.toml", b"id = 'a'\nscript = 'a.lua'".into(), "title"),
        ("missing/cartridge.toml", manifest("missing", "library = 'gone'").into(), &gone),
        ("empty/notes.txt", b"".into(), "no cartridge.toml"),
        ("up/cartridge.toml", manifest("up", "script = '../up.lua'").into(), "must stay inside"),
        ("root/cartridge.toml", script("root", "cover = '/etc/hostname'"), "must stay inside"),
        ("badid/cartridge.toml", script("../badid", ""), "letters, digits"),
        ("future/cartridge.toml", script("future", "console = '1.99'\npace = 'new'"), "needs Multicart 1.99"),
        ("pause/cartridge.toml", script("pause", "[[action]]\nid = 'x'\nkeys = ['P']"), "keeps for itself"),
        ("crowd/cartridge.toml", script("crowd", "[[mode]]\nid = 'x'\nplayers = 5"), "1 to 4"),
        (
            "laps/cartridge.toml",
            script("laps", "[[option]]\nid = 'x'\nrange = [1, 9]\ndefault = 10"),
            "from 1 to 9",
        ),
        ("header.lua", b"-- Mine\n--[[cartridge\ntitle = Oops\n]]".into(), "header.lua, line 3"),
        ("late.lua", b"local x\n--[[ cartridge\ntitle = Oops\n]]".into(), "late.lua, line 3"),
        ("tables.lua", b"--[[cartridge\n[[mode]]\nid = 'x'\n]]".into(), "--[=[cartridge"),
    ];
    for (file, bytes, _) in &cases {
        console.write(&format!("home/cartridges/{file}"), bytes);
    }
    let games = console.list();
    for (file, _, reason) in cases {
        let name = format!("cartridges{}{}", std::path::MAIN_SEPARATOR, file.split('/').next().unwrap());
        let game = games.iter().find(|game| game["path"].as_str().unwrap().contains(&name)).expect(file);
        let problem = game["problem"].as_str().expect(file);
        assert!(problem.contains(reason) && !problem.contains('\n'), "{file}: {problem}");
    }
    console.call("run missing", "").fails(1, &gone);
    assert_eq!(console.play("2048", "wait 1")[0]["tick"], 1);
}

#[test]
fn a_broken_library_plays_once_it_is_mended() {
    let console = Console::new();
    console.write(&format!("home/cartridges/{}", library("hello")), "not yet");
    console.call("run hello", "").fails(1, "not a library");
    console.add_fixture("hello");
    assert_eq!(console.play("hello", "tap a")[0]["scores"], json!([1]));
}

#[test]
fn of_two_with_one_id_the_first_plays_and_either_replaces_a_bundled_game() {
    let console = Console::new();
    for name in ["a", "b"] {
        console.write(
            &format!("home/cartridges/{name}.lua"),
            format!("--[[cartridge\nid = 'tetris'\n]]\n{SCRIPT}"),
        );
    }
    let games: Vec<_> = console.list().into_iter().filter(|game| game["id"] == "tetris").collect();
    assert_eq!((games.len(), &games[0]["kind"], &games[0]["problem"]), (2, &json!("lua"), &Value::Null));
    assert!(games[1]["problem"].as_str().unwrap().contains("taken by a.lua"));
    assert_eq!(console.play("tetris", "tap a")[0]["scores"], json!([1]));
}

#[test]
fn a_byte_order_mark_and_crlf_change_neither_the_game_nor_its_line_numbers() {
    let console = Console::new();
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    console.write("game/main.lua", windows(SCRIPT));
    console.write("game/cartridge.toml", windows(&manifest("game", "script = 'main.lua'")));
    assert_eq!(console.play("game", "tap a")[0]["scores"], json!([1]));
    console.write("game/cartridge.toml", windows(&manifest("game", "script = main.lua")));
    console.call("run game", "").fails(1, "line 3");
}

#[test]
fn a_library_overwritten_during_play_plays_on() {
    let console = Console::new();
    let library = console.add_fixture("hello");
    let mut run = console.command("run hello").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut states) =
        (run.stdin.take().unwrap(), BufReader::new(run.stdout.take().unwrap()).lines());
    for score in 1..=2 {
        writeln!(input, "tap a\nstate").unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&states.next().unwrap().unwrap()).unwrap()["scores"][0],
            score
        );
        fs::write(&library, "gone").unwrap();
    }
    drop(input);
    assert!(run.wait().unwrap().success());
}

#[test]
fn a_library_that_is_being_copied_in_appears_once_whole() {
    let console = Console::new();
    let (sender, catalogs) = mpsc::channel();
    let _watcher = catalog::watch(console.home(), move |catalog| drop(sender.send(catalog)));
    let wait_for = |playable: bool| loop {
        let catalog = catalogs.recv_timeout(Duration::from_secs(60)).unwrap();
        if catalog.find("hello").is_some_and(|entry| entry.playable().is_some() == playable) {
            break;
        }
    };
    let hello = fs::read(fixture("hello")).unwrap();
    let path = console.write("home/cartridges/libhello.so", &hello[..9000]);
    wait_for(false);
    fs::File::options().append(true).open(path).unwrap().write_all(&hello[9000..]).unwrap();
    wait_for(true);
}

#[test]
#[cfg(unix)]
fn started_through_a_link_from_another_folder_it_has_the_same_games() {
    let console = Console::new();
    std::os::unix::fs::symlink(crate::support::PROGRAM, console.path("link")).unwrap();
    let mut command = std::process::Command::new(console.path("link"));
    command.args(["run", "tetris"]).current_dir("/").env("MULTICART_HOME", console.path("home"));
    assert_eq!(Answer::of(command, "wait 3").states(), console.play("tetris", "wait 3"));
}

#[test]
fn games_are_listed_and_play_when_the_players_folder_cannot_be_made() {
    let console = Console::new();
    console.write("home", "a file is in the way");
    assert_eq!(console.play("snake", "wait 3")[0]["tick"], 3);
    let mut list = console.command("list --json");
    list.envs(["TMPDIR", "TMP"].map(|name| (name, console.path(""))));
    let games: Value = serde_json::from_str(&Answer::of(list, "").success()).unwrap();
    let code = fs::read(games[0]["path"].as_str().unwrap()).unwrap();
    assert!(code == console.bundle("x-tetris").code_and_files().0);
}
