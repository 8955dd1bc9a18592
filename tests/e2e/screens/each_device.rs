//! The rows of a game's page and the list of players, by each device alone.

use multicart_engine::{
    play::{Plan, journal::Journal},
    store::saves,
};
use multicart_sdk::OptionValue;
use multicart_shell::screens::Nav;

use super::{
    grip::{Grip, click_at, place_of},
    looks::look,
    sofa::Sofa,
};

/// The tests' settings take the place of those that a grip starts with.
fn with_settings(grip: Grip, settings: &str) -> Sofa {
    let mut sofa = grip.sofa(&[]);
    sofa.write("settings.toml", &format!("{settings}\n[display]\nreduced_motion = true"));
    grip.restart(&mut sofa);
    sofa
}

/// Goes down a menu until this row shows, and points at it.
#[track_caller]
fn reach(grip: Grip, sofa: &mut Sofa, row: &str) {
    for _ in 0..30 {
        if sofa.texts().any(|text| text.text == row && (150.0..520.0).contains(&text.at.y)) {
            break;
        }
        match grip {
            Grip::Mouse => sofa.send(multicart_media::input::Event::Wheel(-1)),
            _ => grip.press(sofa, Nav::Down, ""),
        }
        sofa.run(200);
    }
    grip.point(sofa, row);
}

#[track_caller]
fn change(grip: Grip, sofa: &mut Sofa, row: &str) {
    reach(grip, sofa, row);
    match grip {
        Grip::Mouse => {
            click_at(sofa, if row == "DAS cut" { ON_A_SLIDER } else { AT_THE_END }, place_of(sofa, row).1)
        }
        _ => grip.press(sofa, Nav::Right, ""),
    }
}

/// Places along a row. Its switch or its last arrow is at the end.
const ON_A_SLIDER: f32 = 420.0;
const AT_THE_END: f32 = 566.0;

fn on_tetris_page(grip: Grip, settings: &str) -> Sofa {
    let mut sofa = with_settings(grip, &format!("[games.tetris]\n{settings}"));
    grip.pick(&mut sofa, "Tetris");
    sofa.run(200);
    sofa
}

/// The plan of the game that the next console starts from the shelf.
fn next_plan(sofa: &mut Sofa) -> Plan {
    sofa.restart();
    sofa.choose("tetris");
    sofa.tap("P");
    sofa.wait_until("game", |sofa| sofa.console.is_in_play());
    sofa.tap("Space");
    sofa.run(100);
    sofa.restart();
    Journal::read_header(&sofa.home, &saves::saves_of(&sofa.home, "tetris")[0]).unwrap().plan
}

#[test]
fn the_practice_options_of_tetris_reach_the_game() {
    for grip in Grip::ALL {
        let mut sofa = on_tetris_page(grip, "mode = 'sprint'");
        for row in
            ["Rows to clear", "Constant gravity", "Wait for Go", "DAS cut", "Initial rotate", "Initial hold"]
        {
            change(grip, &mut sofa, row);
        }
        look(&mut sofa, "page-practice");
        let options = next_plan(&mut sofa).options.remove(0);
        assert_eq!(options["rows"].to_string(), "100", "{grip:?}");
        assert_ne!(options["das-cut"].to_string(), "0", "{grip:?}");
        for id in ["constant-gravity", "initial-rotate", "initial-hold", "wait-for-go"] {
            assert_eq!(options[id], OptionValue::from(true), "{grip:?}: {id}");
        }
    }
}

#[test]
fn versus_in_the_window_has_a_fair_start_and_can_be_played_to_so_many_wins() {
    for grip in Grip::ALL {
        let mut sofa = on_tetris_page(grip, "mode = 'versus'\nopponent = 'easy'");
        change(grip, &mut sofa, "Match");
        assert_eq!(next_plan(&mut sofa).options[0]["fair-start"], OptionValue::from(true));
        assert!(sofa.console.cx.settings.get().game("tetris").first_to.is_some(), "{grip:?}");
    }
}

#[test]
fn a_player_is_removed_once_that_is_confirmed() {
    for grip in Grip::ALL {
        let mut sofa = with_settings(grip, "[names]\nplayer3 = 'Kim'");
        let players = |sofa: &Sofa| sofa.console.cx.settings.get().names.ids().len();
        if grip == Grip::Mouse {
            ["Options", "Players"].into_iter().for_each(|words| sofa.click(words));
        } else {
            grip.press(&mut sofa, Nav::PreviousTab, "");
            grip.press(&mut sofa, Nav::PageDown, "");
            sofa.run(200);
        }
        for (answer, left) in [("Keep this player", 3), ("Remove this player", 2)] {
            grip.point(&mut sofa, "Player 3’s name");
            look(&mut sofa, "options-players");
            grip.press(&mut sofa, Nav::Extra, "Remove");
            look(&mut sofa, "remove-player");
            grip.pick(&mut sofa, answer);
            assert_eq!(players(&sofa), left, "{grip:?}");
        }
    }
}
