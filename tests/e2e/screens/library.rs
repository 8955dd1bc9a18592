//! Finding, keeping, adding and removing games on the shelf.

use std::fs;

use multicart::catalog;
use multicart_media::input::{Button, Event};
use multicart_shell::screens::{HardwareRequest, Nav};

use super::{
    grip::{Grip, click_at, place_of},
    looks::look,
    sofa::{PROBE, Sofa},
};
use crate::support::{Console, checkout};

const FIRST: [&str; 15] = [
    "amber", "brave", "comet", "dusty", "ember", "frost", "glide", "hyper", "jelly", "lunar", "maple",
    "orbit", "river", "tower", "zippy",
];
const SECOND: [&str; 10] = ["ball", "cave", "dash", "farm", "golf", "hop", "maze", "quest", "run", "wars"];

/// With 15 first words and this many second ones.
fn crowded(grip: Grip, seconds: usize) -> Sofa {
    let names = FIRST.iter().flat_map(|first| SECOND[..seconds].iter().map(move |second| (first, second)));
    let names: Vec<_> = names.map(|(first, second)| format!("cartridges/{first}-{second}.lua")).collect();
    grip.sofa(&names.iter().map(|name| (name.as_str(), PROBE)).collect::<Vec<_>>())
}

/// With these files, and none of the bundled games.
fn alone_with(grip: Grip, files: &[(&str, &str)]) -> Sofa {
    let marks = catalog::bundled(&Console::new().home());
    let marks: Vec<_> =
        marks.entries().iter().map(|entry| format!("cartridges/.removed-{}", entry.id)).collect();
    grip.sofa(&marks.iter().map(|mark| (mark.as_str(), "")).chain(files.iter().copied()).collect::<Vec<_>>())
}

/// The titles in the grid, in order.
fn grid(sofa: &Sofa) -> Vec<&str> {
    let is_title = |size: f32| size == 18.0 || size == 20.0;
    let texts = sofa.texts().filter(|text| text.at.x < 890.0 && (160.0..656.0).contains(&text.at.y));
    let texts = texts.filter(|text| is_title(text.size) && text.align == multicart_sdk::Align::Center);
    texts.map(|text| text.text.as_str()).collect()
}

fn more(grip: Grip, sofa: &mut Sofa, title: &str) {
    grip.point(sofa, title);
    if grip == Grip::Mouse {
        let (x, y) = place_of(sofa, title);
        click_at(sofa, x - 68.0, y - 138.0);
    } else {
        grip.press(sofa, Nav::Extra, "");
    }
}

#[test]
fn a_search_finds_a_game_among_many_and_opens_it() {
    for grip in Grip::ALL {
        let mut sofa = crowded(grip, 2);
        grip.press(&mut sofa, Nav::Search, "/");
        if grip == Grip::Keyboard {
            // P and D would otherwise play a game and move the choice.
            for (key, text) in
                [("P", "p"), ("D", "d"), ("Backspace", ""), ("L", "l"), ("Space", " "), ("C", "c")]
            {
                sofa.tap(key);
                sofa.send(Event::Text(text.into()));
            }
        } else {
            if grip == Grip::Mouse {
                grip.pick(&mut sofa, "|");
            }
            ["p", "d", "Erase", "l", "Space", "c", "Done"].iter().for_each(|key| grip.pick(&mut sofa, key));
        }
        assert_eq!(grid(&sofa), ["Maple cave"], "{grip:?}");
        grip.pick(&mut sofa, "Maple cave");
        sofa.expect("How to play");
        grip.press(&mut sofa, Nav::Back, "Shelf");
        grip.press(&mut sofa, Nav::Back, "Back");
        assert_eq!((sofa.chosen(), grid(&sofa).len()), ("Maple cave", 15), "{grip:?}");
        assert!(!sofa.console.takes_text());
    }
}

#[test]
fn typing_starts_a_search_that_ignores_case_accents_and_hyphens() {
    let mut sofa = Grip::Keyboard.sofa(&[("cartridges/Crème brûlée.lua", PROBE)]);
    // These come before the window has been asked for text.
    for key in ["X", "T", "E"] {
        sofa.console.handle(&Event::Key { key, pressed: true }, sofa.now);
    }
    sofa.advance();
    assert_eq!(grid(&sofa)[0], "X-Tetris");
    sofa.taps(&["Escape", "/"]);
    sofa.send(Event::Text("BRULEE".into()));
    assert_eq!(grid(&sofa), ["Crème brûlée"]);
    sofa.send(Event::Text("q".into()));
    sofa.taps(&["Return", "Delete", "Down", "End"]);
    sofa.expect("No game matches “BRULEEq”");
    look(&mut sofa, "library-no-match");
}

#[test]
fn a_letter_leads_to_its_games() {
    for grip in Grip::ALL {
        let mut sofa = crowded(grip, 2);
        grip.pick(&mut sofa, "A–Z");
        grip.pick(&mut sofa, "T");
        assert_eq!(sofa.chosen(), "Tower ball", "{grip:?}");
        if grip == Grip::Pad {
            let jumps = [Button::RightTrigger, Button::LeftTrigger, Button::LeftTrigger].map(|trigger| {
                sofa.push(trigger);
                sofa.chosen().to_owned()
            });
            assert_eq!(jumps, ["Zippy ball", "Tower ball", "River ball"]);
        }
    }
}

#[test]
fn favourites_are_kept_and_shown_together() {
    for grip in Grip::ALL {
        let mut sofa = alone_with(grip, &[("cartridges/one.lua", PROBE), ("cartridges/two.lua", PROBE)]);
        grip.pick(&mut sofa, "Favourites");
        sofa.expect("No favourites yet");
        look(&mut sofa, "library-no-favourites");
        grip.pick(&mut sofa, "All games");
        more(grip, &mut sofa, "Two");
        look(&mut sofa, "library-more");
        grip.pick(&mut sofa, "Add to favourites");
        grip.restart(&mut sofa);
        grip.pick(&mut sofa, "Favourites");
        assert_eq!(grid(&sofa), ["Two"], "{grip:?}");
        Grip::Mouse.point(&mut sofa, "Two");
        let (x, y) = place_of(&sofa, "Two");
        click_at(&mut sofa, x + 68.0, y - 138.0);
        sofa.expect("No favourites yet");
    }
}

#[test]
fn it_opens_on_the_last_game_played_and_knows_the_recent_and_the_most_played() {
    let files = ["cartridges/one.lua", "cartridges/two.lua", "cartridges/zed.lua", "cartridges/Far/deep.lua"];
    for grip in Grip::ALL {
        let mut sofa = alone_with(grip, &files.map(|name| (name, PROBE)));
        for (id, then) in [("zed", "ticks 0"), ("zed", "Paused"), ("two", "ticks 0"), ("deep", "ticks 0")] {
            sofa.tap("/");
            sofa.send(Event::Text(id.into()));
            sofa.taps(&["Return", "Return"]);
            sofa.wait_for(then);
            grip.restart(&mut sofa);
            assert_eq!(sofa.chosen().to_lowercase(), id);
        }
        grip.pick(&mut sofa, "Recent");
        assert_eq!(grid(&sofa), ["Deep", "Two", "Zed"], "{grip:?}");
        grip.pick(&mut sofa, "Bundled first");
        grip.pick(&mut sofa, "Most played");
        grip.restart(&mut sofa);
        grip.pick(&mut sofa, "All games");
        assert_eq!(grid(&sofa), ["Far", "Zed", "Two", "One", "Add games"], "{grip:?}");
    }
}

#[test]
fn it_sorts_by_title_and_by_the_date_of_the_file() {
    let mut sofa = Grip::Mouse.sofa(&[("cartridges/0-old.lua", PROBE), ("cartridges/new.lua", PROBE)]);
    let old = fs::File::open(sofa.home.cartridges().join("0-old.lua")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    ["Bundled first", "By title"].iter().for_each(|words| Grip::Mouse.pick(&mut sofa, words));
    assert_eq!(grid(&sofa)[..2], ["0 old", "2048"]);
    ["By title", "Newest"].iter().for_each(|words| Grip::Mouse.pick(&mut sofa, words));
    assert_eq!(grid(&sofa)[..2], ["New", "0 old"]);
}

#[test]
fn subfolders_are_folders_on_the_shelf() {
    let files = [
        ("cartridges/Puzzles/Words/hangman.lua", PROBE),
        ("cartridges/Puzzles/blocks/cartridge.toml", "id = 'blocks'\ntitle = 'Blocks'\nscript = 'a.lua'"),
        ("cartridges/Puzzles/blocks/a.lua", PROBE),
        ("cartridges/Puzzles/notes/read-me.txt", ""),
        ("cartridges/Empty/.hidden", ""),
        ("cartridges/lost/main.lua", PROBE),
    ];
    for grip in Grip::ALL {
        let mut sofa = alone_with(grip, &files);
        assert_eq!(grid(&sofa), ["Puzzles", "lost", "Add games"]);
        look(&mut sofa, "library-folder");
        grip.pick(&mut sofa, "Puzzles");
        assert_eq!(grid(&sofa), ["Words", "Blocks"]);
        grip.pick(&mut sofa, "Words");
        assert_eq!(grid(&sofa), ["Hangman"]);
        for folder in ["Words", "Puzzles"] {
            grip.press(&mut sofa, Nav::Back, "Back");
            assert_eq!(sofa.chosen(), folder, "{grip:?}");
        }
    }
}

#[test]
fn the_commands_find_a_game_in_a_subfolder_and_upgrade_it_there() {
    let console = Console::new();
    let installed = console.write("home/cartridges/Mine/probe.lua", PROBE);
    console.call("install home/cartridges/Mine/probe.lua", "").success();
    console.write("probe.lua", format!("{PROBE}-- newer"));
    console.call("install probe.lua", "").success();
    assert_eq!(console.listed("probe")["path"], installed.to_str().unwrap());
    assert!(fs::read_to_string(&installed).unwrap().ends_with("newer"));
    console.call("remove probe", "").success();
    assert!(!installed.exists());
}

#[test]
fn a_game_is_removed_only_when_the_player_agrees_and_a_bundled_one_comes_back() {
    for grip in Grip::ALL {
        let mut sofa = alone_with(grip, &[("cartridges/one.lua", PROBE), ("scores/one.csv", "Kim;5\n")]);
        for answer in ["Keep it", "Remove it"] {
            assert!(catalog::scan(&sofa.home).find("one").is_some());
            more(grip, &mut sofa, "One");
            grip.pick(&mut sofa, "Remove from the shelf");
            look(&mut sofa, "library-remove");
            grip.pick(&mut sofa, answer);
        }
        sofa.wait_until("removal", |sofa| grid(sofa) == ["Add games"]);
        assert_eq!(fs::read_to_string(sofa.home.removed().join("1-one.lua")).unwrap(), PROBE);
        assert!(sofa.home.scores().join("one.csv").exists());

        let first = catalog::removed(&sofa.home).entries()[0].title();
        grip.pick(&mut sofa, "Add games");
        sofa.run(5000);
        look(&mut sofa, "library-add");
        grip.pick(&mut sofa, "Open the games folder");
        assert!(sofa.requests.contains(&HardwareRequest::OpenFolder(sofa.home.cartridges())));
        grip.pick(&mut sofa, &format!("Bring back {first}"));
        sofa.wait_until("the game", |sofa| sofa.chosen() == first);
        sofa.run(5000);
        look(&mut sofa, "library-one");
        more(grip, &mut sofa, &first);
        ["Remove from the shelf", "Remove it"].iter().for_each(|words| grip.pick(&mut sofa, words));
        sofa.wait_until("removal", |sofa| grid(sofa) == ["Add games"]);
    }
}

#[test]
fn removing_a_broken_copy_leaves_the_game_with_its_id() {
    let console = Console::new();
    let files =
        ["home/cartridges/probe.lua", "home/cartridges/Old/probe.lua"].map(|name| console.write(name, PROBE));
    let shelf = catalog::scan(&console.home());
    let copy = shelf.entries().iter().find(|entry| entry.problem.is_some()).unwrap();
    catalog::remove_entry(&console.home(), copy).unwrap();
    assert_eq!(files.map(|file| file.exists()), [true, false]);
}

#[test]
fn many_dropped_files_give_one_notice_and_are_shown() {
    let files =
        [("in/c.lua", PROBE), ("in/a.lua", PROBE), ("in/cut.cart", "PK\x03\x04"), ("in/b.lua", PROBE)];
    let mut sofa = Grip::Mouse.sofa(&files);
    for (name, _) in files {
        sofa.console.handle(&Event::FileDropped(sofa.home.data().join(name)), sofa.now);
    }
    sofa.wait_for(
        "3 games are on the shelf. cut.cart was not installed: the package is cut short or damaged",
    );
    sofa.wait_until("the games", |sofa| grid(sofa) == ["A", "B", "C"]);
    look(&mut sofa, "library-dropped");
    sofa.run(sofa.console.cx.toasts.due().unwrap().as_millis() as u64 - sofa.now.as_millis() as u64 + 1);
    assert!(sofa.shows("Just added") && sofa.console.cx.toasts.due().is_none());
}

#[test]
fn a_broken_package_says_what_is_wrong_in_plain_words() {
    let console = Console::new();
    for (bytes, words) in
        [("PK\x03\x04 and no more", "cut short"), ("", "is empty"), ("<html>", "other kind of file")]
    {
        console.write("game.cart", bytes);
        assert!(!console.call("install game.cart", "").fails(1, words).err.contains("EOCD"));
    }
}

#[test]
fn the_shelfs_file_opens_however_it_was_saved_and_a_faulty_one_is_left_alone() {
    let sample = fs::read_to_string(checkout("tests/formats/2/shelf.toml")).unwrap();
    let mut sofa = Grip::Mouse.sofa(&[("shelf.toml", &format!("\u{feff}{}", sample.replace('\n', "\r\n")))]);
    assert_eq!((sofa.chosen(), &grid(&sofa)[..2]), ("Snake", &["Tetris", "Snake"][..]));
    Grip::Mouse.pick(&mut sofa, "Favourites");
    assert_eq!(grid(&sofa), ["2048"]);
    for (text, words) in
        [("\nfavourites = 7", "shelf.toml, line 2"), ("version = 2", "from a newer Multicart")]
    {
        sofa.write("shelf.toml", text);
        sofa.restart();
        sofa.expect(words);
        sofa.taps(&["Delete", "Return"]);
        assert_eq!(sofa.console.cx.shelf.get().favourites.len(), 1);
        assert_eq!(fs::read_to_string(sofa.home.config().join("shelf.toml")).unwrap(), text);
    }
}

#[test]
fn a_shelf_of_150_is_legible_and_every_device_gets_to_its_end() {
    let mut sofa = crowded(Grip::Pad, 10);
    Grip::Pad.point(&mut sofa, "Tetris");
    look(&mut sofa, "library-150");
    Grip::Pad.pick(&mut sofa, "Bundled first");
    look(&mut sofa, "library-sort");
    sofa.push(Button::East);
    Grip::Pad.pick(&mut sofa, "A–Z");
    look(&mut sofa, "library-letters");
    Grip::Pad.pick(&mut sofa, "M");
    sofa.push(Button::North);
    ["g", "o"].iter().for_each(|key| Grip::Pad.pick(&mut sofa, key));
    look(&mut sofa, "library-search");
    sofa.taps(&["Escape", "Escape", "End", "Left"]);
    assert_eq!(sofa.chosen(), "Zippy wars");
    sofa.tap("Home");
    sofa.send(Event::Wheel(-100));
    Grip::Mouse.point(&mut sofa, "Zippy run");
    assert_eq!(sofa.chosen(), "Zippy run");
    look(&mut sofa, "library-150-mouse");
}
