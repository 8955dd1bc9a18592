//! What only Windows could get wrong: its reserved names, its files that cannot be replaced, and its libraries.

use std::{
    fs::{self, File},
    os::windows::fs::OpenOptionsExt,
    process::Command,
};

use multicart_engine::{
    play::{self, Session},
    store::builds,
};
use serde_json::json;

use crate::{
    cartridges::{SCRIPT, zip},
    support::{
        Answer, Console,
        chance::{start, tap},
        fixture,
    },
};

#[test]
fn a_game_whose_id_and_files_have_reserved_names_installs_plays_saves_and_keeps_its_build() {
    for id in ["con", "NUL", "com1"] {
        let console = Console::new();
        let manifest = format!("id = '{id}'\ntitle = 'G'\nscript = 'aux.lua'");
        let script = format!("{SCRIPT} function init() print('hello') end");
        let mut files = vec![("cartridge.toml", manifest.as_bytes()), ("aux.lua", script.as_bytes())];
        files.extend(
            ["end", "end.", "end ", "prn/why?", "nul .txt", "100%", "%41"]
                .map(|name| (name, name.as_bytes())),
        );
        if id == "NUL" {
            // The disk takes each pair for one file.
            files.extend(["Hero", "hero", "con", "%63on"].map(|name| (name, name.as_bytes())));
        }
        console.write("g.cart", zip(&files));
        console.call("install g.cart", "").success();

        let mut session = start(&console, id, None, 1);
        tap(&mut session, "a", 1);
        let build = session.bundle().hash().to_owned();
        drop(session);
        assert!(builds::kept(&console.home(), &build).is_some(), "{id}");
        assert_eq!(console.listed(id)["suspended"].as_array().unwrap().len(), 1);
        console.call(&format!("remove {id}"), "").success();
        let save = play::waiting(&console.home(), id).remove(0).path;
        let resumed = Session::resume(&console.system(), None, &save, &mut |_| true).unwrap();
        assert_eq!(resumed.status().scores, [1]);
        let log = fs::read_dir(console.home().logs()).unwrap().next().unwrap().unwrap();
        assert!(fs::read_to_string(log.path()).unwrap().starts_with("hello"));
    }
}

#[test]
fn a_package_cannot_name_a_stream_or_a_drive() {
    let console = Console::new();
    for name in ["main.lua:hidden", "C:/out.lua", r"C:out.lua"] {
        let manifest = b"id = 'g'\ntitle = 'G'\nscript = 'main.lua'";
        console.write(
            "g.cart",
            zip(&[("cartridge.toml", manifest), ("main.lua", SCRIPT.as_bytes()), (name, b"")]),
        );
        console.call("install g.cart", "").fails(1, "is refused");
    }
}

#[test]
fn an_author_and_a_player_can_work_in_folders_with_spaces_and_other_scripts() {
    let console = Console::new();
    let (work, temporary) = (console.path("Мои игры"), console.path("一時 ファイル"));
    fs::create_dir(&work).and(fs::create_dir(&temporary)).unwrap();
    let call = |arguments: &[&str], input| {
        let mut command = console.command("");
        command.args(arguments).current_dir(&work).env("TMP", &temporary);
        command.env("MULTICART_HOME", console.path("Blå bær/ゲーム"));
        Answer::of(command, input)
    };
    assert!(call(&["new", "Моя игра"], "").success().contains("cd \"Моя игра\""));
    call(&["check", "Моя игра", "--ticks", "30"], "").success();
    call(&["pack", "Моя игра", "--out", "α β.cart"], "").success();
    call(&["install", "α β.cart"], "").success();
    let played =
        call(&["run", "моя-игра", "--record", "γ δ.replay"], "wait 30\r\nscreenshot NUL\r\n").states();
    assert_eq!(call(&["replay", "γ δ.replay", "--verify"], "").states(), played);
}

#[test]
fn scores_that_another_program_holds_open_stay_whole_and_the_cause_is_named() {
    let console = Console::new();
    console.write("one.csv", "Ann;10\n");
    console.write("two.csv", "Bo;20\n");
    console.call("scores import 2048 one.csv", "").success();
    let path = console.path("home/scores/2048.csv");
    let before = fs::read(&path).unwrap();
    let spreadsheet = File::options().read(true).share_mode(1).open(&path).unwrap();
    console.call("scores import 2048 two.csv", "").fails(1, "open in another program");
    assert_eq!(fs::read(&path).unwrap(), before);
    assert_eq!(fs::read_dir(console.home().scores()).unwrap().count(), 2, "only the scores and their lock");
    drop(spreadsheet);
    console.call("scores import 2048 two.csv", "").success();
}

#[test]
fn copies_of_libraries_do_not_pile_up_and_a_spoiled_one_is_not_loaded() {
    let console = Console::new();
    let (hello, copies) = (fs::read(fixture("hello")).unwrap(), console.path("multicart-libraries"));
    let play = |edition: u8| {
        console.write("hello.dll", [&hello[..], &[edition]].concat());
        let mut command: Command = console.command("run hello.dll");
        command.env("TMP", console.path(""));
        assert_eq!(Answer::of(command, "tap a").states()[0]["scores"], json!([1]));
    };
    (0..18).for_each(play);
    assert_eq!(fs::read_dir(&copies).unwrap().count(), 16);
    fs::read_dir(&copies).unwrap().for_each(|copy| fs::write(copy.unwrap().path(), "spoiled").unwrap());
    play(17);
}

#[test]
fn check_says_that_a_protection_is_lacking_exactly_when_a_game_gets_past_it() {
    let console = Console::new();
    console.add_fixture("faulty");
    console.add_fixture("hello");
    let said = console.call("check hello --ticks 1", "").success();
    let greedy = console.call("run faulty --option fault=reserve --option amount=600000000", "tap a");
    assert_eq!(greedy.status == Some(0), said.contains("no memory limit"), "{said} {greedy:?}");
    let file = console.write("mine", "mine");
    let escapes =
        &console.play("faulty", &format!("position {}", json!({ "file": file })))[0]["game"]["escapes"];
    assert_eq!(escapes["write"], said.contains("it can change files"), "{said}");
    assert!(!said.contains("no Job Object"), "{said}");
}
