//! Which file a name stands for.

use multicart_sdk::{Files, console::FileNames};

/// Each file holds its own name.
fn found(names: &[&'static str], asked: &str) -> Option<&'static str> {
    names.iter().map(|name| (*name, name.as_bytes())).collect::<Files>().text(asked).ok()
}

#[test]
fn case_accents_and_detours_do_not_change_which_file_is_meant() {
    let names = ["assets/Art/Ship.PNG", "bla\u{30a}.txt", "caf\u{e9}.txt", "ΟΔΟΣ"];
    for (asked, file) in [
        ("art/ship.png", 0),
        ("./assets//maps/../ART\\ship.png", 0),
        ("bl\u{e5}.txt", 1),
        ("BL\u{c5}.TXT", 1),
        ("cafe\u{301}.txt", 2),
        ("οδος", 3),
    ] {
        assert_eq!(found(&names, asked), Some(names[file]), "{asked}");
    }
}

#[test]
fn a_path_that_leads_outside_or_has_other_letters_finds_nothing() {
    for asked in ["../a.txt", "b/../../a.txt", "../assets/a.txt", "\u{e5}.txt", "", "."] {
        assert_eq!(found(&["a.txt", "assets/a.txt"], asked), None, "{asked}");
    }
}

#[test]
fn the_closest_match_wins() {
    let names = ["A\u{30a}", "a\u{30a}", "B", "b", "C", "assets/c"];
    for (asked, file) in [("\u{c5}", 0), ("\u{e5}", 1), ("./B", 2), ("./b", 3), ("./c", 5)] {
        assert_eq!(found(&names, asked), Some(names[file]), "{asked}");
    }
    assert_eq!(FileNames::new(names).twins().count(), 2);
}
