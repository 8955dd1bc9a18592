//! `multicart export`, with a stand-in for the web player. The real one is tested in a browser, in `host/web/tests`.

use std::{
    fs::{self, File},
    io::Read,
    path::PathBuf,
};

use crate::support::{Answer, Console, checkout, fixture};

const GAME: &str = "function update() end function draw() end";

/// A folder that passes for the one that `scripts/web` writes.
pub fn stand_in_player(console: &Console) -> PathBuf {
    for name in ["player.xz", "player-and-lua.xz", "page.js", "page.css", "icon.png", "licences.txt"] {
        console.write(&format!("player/{name}"), name);
    }
    console.write("player/index.html", fs::read(checkout("host/web/page/index.html")).unwrap());
    console.write("player/version", env!("CARGO_PKG_VERSION"));
    console.path("player")
}

fn export(console: &Console, arguments: &str) -> Answer {
    let mut command = console.command(&format!("export {arguments}"));
    command.env("MULTICART_WEB", console.path("player"));
    Answer::of(command, "")
}

fn parts(console: &Console) -> Vec<String> {
    let entries = fs::read_dir(console.path("site/multicart")).unwrap();
    entries.map(|entry| format!("multicart/{}", entry.unwrap().file_name().display())).collect()
}

#[test]
fn a_console_without_the_player_says_in_one_line_how_to_get_it() {
    let console = Console::new();
    assert_eq!(export(&console, "snake --out site").fails(1, "run `scripts/web").err.lines().count(), 1);
    stand_in_player(&console);
    console.write("player/version", "1.0.0");
    export(&console, "snake --out site").fails(1, "is not that of this Multicart");
    assert!(!console.path("site").exists());
}

#[test]
fn a_zip_has_the_files_of_the_folder() {
    let console = Console::new();
    stand_in_player(&console);
    for out in ["site", "site.ZIP"] {
        export(&console, &format!("snake bricks --out {out}")).success();
    }
    let mut zip = zip::ZipArchive::new(File::open(console.path("site.ZIP")).unwrap()).unwrap();
    assert_eq!(zip.len(), parts(&console).len() + 1);
    for name in parts(&console).into_iter().chain(["index.html".into()]) {
        let mut bytes = Vec::new();
        zip.by_name(&name).unwrap().read_to_end(&mut bytes).unwrap();
        assert!(bytes == fs::read(console.path("site").join(&name)).unwrap(), "{name}");
    }
}

#[test]
fn an_export_replaces_an_earlier_one_and_nothing_else() {
    let console = Console::new();
    stand_in_player(&console);
    export(&console, "snake --out site").success();
    let own = ["site/best.replay", "site/multicart/notes.js"].map(|name| console.write(name, "mine"));
    export(&console, "bricks --out site").success();
    assert!(own.iter().all(|path| path.exists()));
    let index = fs::read_to_string(console.path("site/index.html")).unwrap();
    assert_eq!(
        Vec::from_iter(parts(&console).iter().filter(|it| !index.contains(*it))),
        ["multicart/notes.js"]
    );

    let page = console.write("blog/index.html", "<h1>Mine</h1>");
    export(&console, "snake --out blog").fails(1, "is not from an earlier export");
    assert_eq!(fs::read_to_string(page).unwrap(), "<h1>Mine</h1>");
    export(&console, "snake --out blog/index.html").fails(1, "cannot be written");
}

#[test]
fn an_export_in_the_games_own_folder_does_not_become_part_of_the_game() {
    for out in ["pond/site", "pond/pond.zip"] {
        let console = Console::new();
        stand_in_player(&console);
        console.write("pond/cartridge.toml", "id = 'pond'\ntitle = 'Pond'\nscript = 'main.lua'");
        console.write("pond/main.lua", GAME);
        let exported = || {
            export(&console, &format!("pond --out {out}")).success();
            fs::read(console.path(out)).or_else(|_| fs::read(console.path(out).join("index.html"))).unwrap()
        };
        assert!(exported() == exported(), "{out}");
    }
}

#[test]
fn a_folder_comes_before_the_installed_game_of_its_name() {
    let console = Console::new();
    stand_in_player(&console);
    console.write("snake/cartridge.toml", "id = 'snake'\ntitle = 'My edition'\nscript = 'main.lua'");
    console.write("snake/main.lua", GAME);
    export(&console, "snake --out site").success();
    assert!(fs::read_to_string(console.path("site/index.html")).unwrap().contains("<title>My edition<"));
}

#[test]
fn a_game_that_cannot_run_in_a_browser_is_refused_by_name() {
    let console = Console::new();
    stand_in_player(&console);
    console.write("broken.lua", "function update(");
    console.write("other/snake.lua", GAME);
    export(&console, &format!("{} --out site", fixture("frozen").display())).fails(1, "pack DIR --portable");
    export(&console, "snake broken.lua --out site").fails(1, "broken.lua:1");
    export(&console, "snake other/snake.lua --out site").fails(2, "two of the games have the id snake");
    export(&console, "snek --out site").fails(2, "snek");
    assert!(!console.path("site").exists());
}
