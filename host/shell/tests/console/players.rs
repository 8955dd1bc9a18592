//! Who is playing.

use std::io::ErrorKind::StorageFull;

use multicart_media::input::Button::*;

use crate::{devices::*, party, room::Room};

fn score(room: &mut Room, points: usize) {
    room.count(points);
    room.tap("X");
    room.wait(TO_RESULTS);
}

#[test]
fn someone_alone_is_never_asked() {
    let mut room = Room::on_page(SOLO, "", "", 1);
    room.expect_no("Player");
    room.taps(&["E", "Return"]);
    score(&mut room, 1);
    room.expect_no("Someone else");
    room.tap("E");
    assert_eq!(room.rows(), ["Player 1 1 in seat 1"]);
}

#[test]
fn one_press_chooses_a_player_who_is_remembered_with_their_handling_and_keys() {
    let own = "[games.party.player2_options]\nspeed = 7\n[games.party.keys.own.player2]\na = ['M']";
    let ways: [fn(&mut Room); 3] =
        [|room| room.push(1, &[RightShoulder]), |room| room.tap("E"), |room| room.click("Player")];
    for choose in ways {
        let mut room = Room::on_page(SOLO, "", &format!("{HOUSEHOLD}{own}"), 1);
        choose(&mut room);
        room.reopen();
        room.taps(&["P", "Z", "M", "M"]);
        room.expect("Bob has 2; Bob at 7");
    }
}

#[test]
fn a_game_on_bobs_pad_is_bobs() {
    let mut room = Room::on_page(SOLO, "", HOUSEHOLD, 2);
    room.push(2, &[RightShoulder]);
    room.push(1, &[LeftShoulder]);
    for pad in [2, 1] {
        room.push(pad, &[Start, South, East]);
        room.wait(TO_RESULTS);
        room.push(pad, &[East]);
    }
    assert_eq!(room.rows(), ["Bob 1 in seat 1", "Ann 1 in seat 1"]);
}

#[test]
fn a_game_stays_its_players_when_it_is_continued_or_filed_by_the_next_console() {
    let mut room = Room::on_page(SOLO, "pace = 'turns'", HOUSEHOLD, 0);
    room.taps(&["Q", "Return", "Z"]);
    room.reopen();
    room.taps(&["Return", "E"]);
    room.expect("Cy, Party");
    room.taps(&["Return", "Return"]);
    room.disk.fail_writes(room.home().scores(), StorageFull);
    room.tap("X");
    room.disk.mend();
    room.kill();
    assert_eq!(room.rows(), ["Cy 1 in seat 1"]);
}

#[test]
fn the_results_put_the_name_right_in_the_table_and_for_the_next_game() {
    let ways: [fn(&mut Room); 3] = [
        |room| room.push(1, &[RightShoulder]),
        |room| room.tap("Tab"),
        |room| room.click("Someone else played"),
    ];
    for correct in ways {
        let mut room =
            Room::on_page(SOLO, "", &format!("{HOUSEHOLD}[games.party.player2_options]\nspeed = 7"), 1);
        room.tap("Return");
        score(&mut room, 1);
        room.tap("Return");
        score(&mut room, 2);
        correct(&mut room);
        assert_eq!(room.rows(), ["Bob 2 in seat 1", "Ann 1 in seat 1"]);
        room.tap("F4");
        room.expect("Bob at 7");
    }
}

#[test]
fn a_name_that_is_put_right_outlasts_a_full_disk() {
    for is_full_from_the_start in [true, false] {
        let mut room = Room::on_page(SOLO, "", HOUSEHOLD, 0);
        room.tap("Return");
        if is_full_from_the_start {
            room.disk.fail_writes(room.home().scores(), StorageFull);
        }
        score(&mut room, 1);
        room.disk.fail_writes(room.home().scores(), StorageFull);
        room.taps(&["E", "E", "Escape"]);
        room.disk.mend();
        room.wait(1100);
        assert_eq!(room.rows(), ["Cy 1 in seat 1"]);
    }
}

#[test]
fn two_who_sat_in_each_others_seats_change_names_on_the_results() {
    let mut room = Room::on_page("id = 'duel', players = 2", "", HOUSEHOLD, 0);
    room.taps(&["Return", "Return", "Space", "Left Shift"]);
    room.wait(TO_RESULTS);
    room.taps(&["Tab", "Right", "Escape"]);
    room.expect("Bob wins");
    assert_eq!(room.rows(), ["Bob 1 in seat 1", "Ann 0 in seat 2"]);
}

#[test]
fn each_player_has_a_best_of_their_own_even_below_the_top_ten() {
    let mut room = Room::on_page(SOLO, "", HOUSEHOLD, 0);
    let rows = format!("name;score\n{}Ann;2\n", "Bob;9\n".repeat(10));
    room.write("scores/party.csv", &rows);
    room.tap("Down");
    room.expect("Ann’s best is 2");
    room.tap("P");
    room.expect("best Some(2)");
    score(&mut room, 3);
    room.expect("Your best yet, at number 11 6 behind the best");
}

#[test]
fn a_player_is_added_and_removed_and_the_next_starts_afresh() {
    let mut room = Room::with(party::manifest(SOLO, ""), "");
    let add = |room: &mut Room, name| {
        room.click("Add a player");
        room.type_in(name);
        room.tap("Return");
    };
    ["Options", "Players"].into_iter().for_each(|words| room.click(words));
    add(&mut room, "cy");
    room.expect("Player 3’s name");
    room.taps(&["Delete", "Down", "Return"]);
    add(&mut room, "di");
    room.reopen();
    let names = &room.console.cx.settings.get().names;
    let listed: Vec<_> = names.ids().into_iter().map(|id| format!("{id} {}", names.of(id))).collect();
    assert_eq!(listed, ["player1 Player 1", "player2 Player 2", "player4 di"]);
}

#[test]
fn a_newcomer_is_named_at_the_seats_and_a_guest_picks_a_name_with_their_own_pad() {
    let mut room = Room::on_page(DUEL, "", HOUSEHOLD, 2);
    room.push(1, &[South]);
    room.push(2, &[South, DpadRight]);
    room.expect("Cy");
    room.push(1, &[DpadRight, South, South, Start, Start]);
    room.expect("Ann has 0");
    room.expect(" A has 0");
}

#[test]
fn the_two_players_of_1_0_keep_their_handling_and_their_controls() {
    let settings = "[names]\nplayer1 = 'Ann'\nplayer2 = 'Bob'\n[games.party]\noptions.speed = 3\nplayer2_options.speed = 5
        keys.player2.a = ['M']\nbuttons.alone.a = ['west']\nbuttons.player1.a = ['north']\nbuttons.player2.a = ['left-trigger']";
    let mut room = Room::with(party::manifest(DUEL, ""), settings);
    room.plug_in([1, 2]);
    room.taps(&["P", "M"]);
    room.push(1, &[North, West]);
    room.push(2, &[LeftTrigger, South]);
    room.expect("Ann has 1; Ann at 3");
    room.expect("Bob has 2; Bob at 5");
}
