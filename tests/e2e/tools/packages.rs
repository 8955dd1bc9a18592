//! `new`, `pack`, `install` and `remove`, off the happy path.

use std::{fs, io::Cursor};

use zip::ZipArchive;

use super::desk::Desk;
use crate::cartridges::zip;

const MANIFEST: &[u8] = b"id = 'game'\ntitle = 'Game'\nscript = 'main.lua'";

#[test]
fn new_takes_any_name_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("Blå \"Bær\" 2/.gitignore", "mine");
    desk.run("multicart new Bl*2 --lang lua; multicart install Bl*2");
    assert!(desk.installed().contains(&"blå-bær-2".into()));
    assert_eq!(desk.read("Blå \"Bær\" 2/.gitignore"), "mine");
    desk.attempt("multicart new Bl*2 --lang rust").fails(1, "not an empty folder");
    desk.attempt("multicart new '?!' --lang lua").fails(1, "letters or digits");
    desk.attempt("multicart new game --lang cobol").fails(2, "lua, rust");
}

#[test]
fn a_package_holds_only_the_game_and_is_the_same_wherever_and_whenever_it_is_made() {
    let desk = Desk::new();
    desk.run(
        "multicart new a/game --lang lua; multicart new b/game --lang lua; touch -t 200101010000 b/game/*",
    );
    desk.run("multicart pack a/game --out a.cart; cd b/game; multicart pack .; multicart pack .");
    let package = fs::read(desk.path("a.cart")).unwrap();
    assert_eq!(package, fs::read(desk.path("b/game/game.cart")).unwrap());
    let archive = ZipArchive::new(Cursor::new(package)).unwrap();
    assert_eq!(archive.file_names().collect::<Vec<_>>(), ["cartridge.toml", "main.lua"]);
    desk.attempt("multicart pack a/game --out a/game/main.lua").fails(2, "ends in .cart");
    desk.run("multicart install a/game; cmp a.cart home/cartridges/game.cart");
}

#[test]
fn a_game_that_does_not_start_is_not_packed() {
    let desk = Desk::new();
    desk.write("game/cartridge.toml", MANIFEST);
    desk.write("game/main.lua", "function draw()\nend end");
    desk.attempt("multicart pack game --out game.cart").fails(1, "does not start: main.lua:2:");
    assert!(!desk.path("game.cart").exists());
}

#[test]
fn a_bad_package_is_refused_with_the_reason_and_the_installed_one_stays() {
    let desk = Desk::new();
    desk.run("multicart new game --lang lua; multicart install game");
    let before = desk.run("cksum home/cartridges/*");
    let whole = zip(&[("cartridge.toml", MANIFEST), ("main.lua", b"")]);
    let mut claims_too_much = whole.clone();
    let directory = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    claims_too_much[directory + 24..directory + 28].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    let for_windows =
        zip(&[("cartridge.toml", b"id = 'game'\ntitle = 'G'\nlibrary = 'game'"), ("game.dll", b"MZ")]);
    for (package, words) in [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (zip(&[("cartridge.toml", MANIFEST), ("main.lua", b""), ("../../out.lua", b"")]), "must stay inside"),
        (claims_too_much, "256 MiB"),
        (for_windows, "another platform"),
        (zip(&[("cartridge.toml", MANIFEST), ("main.lua", b"\nlocal x = = 1")]), "main.lua:2:"),
    ] {
        desk.write("bad.cart", package);
        desk.attempt("multicart install bad.cart").fails(1, words);
        assert_eq!(desk.run("cksum home/cartridges/*"), before);
    }
    assert_eq!(desk.run("find . -name out.lua"), "");
}

#[test]
fn removing_a_game_keeps_its_scores_and_a_bundled_one_can_be_put_back() {
    let desk = Desk::new();
    desk.write("old.csv", "name,score\nAAA,120\n");
    desk.run("multicart new game --lang lua; multicart install game");
    for id in ["game", "2048"] {
        desk.run(&format!("multicart scores import {id} old.csv; multicart remove {id}"));
        assert!(!desk.installed().contains(&id.into()));
        desk.attempt(&format!("multicart remove {id}")).fails(2, "is installed");
        assert!(desk.run(&format!("multicart install {id}; multicart scores {id}")).contains("AAA"));
    }
}

#[test]
fn installing_a_script_destroys_neither_another_game_nor_an_edited_copy() {
    let desk = Desk::new();
    for id in ["one", "two"] {
        desk.write(&format!("{id}/main.lua"), format!("--[[cartridge\nid = '{id}'\n]]\nfunction draw() end"));
        desk.run(&format!("multicart install {id}/main.lua"));
    }
    assert!(desk.installed().ends_with(&["one".into(), "two".into()]), "{:?}", desk.installed());
    desk.run("echo '-- my only copy' >> home/cartridges/main.lua; multicart install one/main.lua");
    assert!(desk.read("home/removed/1-main.lua").contains("my only copy"));
    assert_eq!(desk.read("home/cartridges/main.lua"), desk.read("one/main.lua"));
}

#[test]
fn an_author_is_told_when_the_installed_copy_plays_and_not_their_folder() {
    let desk = Desk::new();
    let said = |game: &str| desk.run(&format!("multicart run {game} 2>&1 >/dev/null"));
    desk.run("multicart new game --lang lua");
    assert_eq!(said("game"), "");
    desk.run("multicart install game");
    assert!(said("game").contains("write ./game"));
    assert_eq!(said("./game"), "");
}
