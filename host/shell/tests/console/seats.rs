//! Joining, CPUs, placings, and passing a pad around.

use multicart_media::input::{Button::*, Event, PadId};

use crate::{devices::*, room::Room};

#[test]
fn four_pads_join_play_their_own_seats_and_are_placed_and_ranked() {
    let mut room = Room::on_page(FOUR, "", "", 4);
    room.push(1, &[DpadDown, DpadDown, South]);
    room.expect("Who is playing?");
    [3, 2, 4].into_iter().for_each(|pad| room.push(pad, &[South]));
    room.expect("Every seat is taken");
    room.push(4, &[Start]);
    for (pad, points) in [(1, 1), (3, 4), (2, 2), (4, 3)] {
        room.push(pad, &vec![South; points]);
    }
    room.push(2, &[East]);
    room.wait(TO_RESULTS);
    room.expect("Player 3 wins");
    room.expect("1 Player 3 1 win 2 2 Player 2 0 wins · 7 sent 4 3 Player 4 0 wins 3 4 Player 1 0 wins 1");
    let rows =
        ["Player 2 4 in seat 2", "Player 4 3 in seat 4", "Player 3 2 in seat 3", "Player 1 1 in seat 1"];
    assert_eq!(room.rows(), rows);
    room.expect("A new best, by Player 2!");
    room.expect("Proven by its replay");
}

#[test]
fn someone_alone_goes_straight_in_and_cpus_fill_the_seats_that_nobody_takes() {
    let mut room = Room::on_page(FOUR, "", "", 0);
    room.tap("Return");
    room.expect("Player 1 has 0");
    room.expect_no("CPU");

    let mut room = Room::on_page(FOUR, "", "", 0);
    room.taps(&["Down", "Return", "Up", "Right", "Return", "Right", "Delete", "P"]);
    room.expect("Easy CPU 2 has 0");
    room.expect("Hard CPU 3 has 0");
    room.expect_no("CPU 4");
    room.reopen();
    room.tap("Return");
    room.expect("1 person, 2 CPUs");
}

#[test]
fn the_mouse_seats_two_at_the_keyboard_who_then_have_half_each() {
    let mut room = Room::on_page(FOUR, "", HOUSEHOLD, 0);
    ["Seats", "Easy CPU", "Hard CPU", "Bob", "Play"].into_iter().for_each(|words| room.click(words));
    room.taps(&["Space", "Return", "Return"]);
    room.expect("Ann has 1");
    room.expect("Cy has 2");
}

#[test]
fn a_guest_leaves_with_back_and_a_mode_does_not_start_short_of_players() {
    let mut room =
        Room::with(crate::party::manifest("id = 'trio', players = [3, 4]", "").replace("bots", "x"), "");
    room.plug_in([1, 2]);
    room.taps(&["Return", "Return"]);
    [1, 2].into_iter().for_each(|pad| room.push(pad, &[South]));
    room.push(2, &[East, Start]);
    room.expect("This mode needs 3 players");
    room.push(2, &[South, Start]);
    room.expect("Player 3 has 0");
}

#[test]
fn two_pads_take_both_seats_though_the_keyboard_opened_them() {
    let mut room = Room::on_page(DUEL, "", HOUSEHOLD, 2);
    room.tap("Return");
    [1, 2].into_iter().for_each(|pad| room.push(pad, &[South]));
    room.push(2, &[South, South]);
    room.expect("Ann has 1");
    room.expect("Bob has 0");
}

#[test]
fn a_pad_that_is_unplugged_pauses_and_the_next_one_takes_its_seat() {
    let mut room = Room::on_page(DUEL, "pace = 'turns'", HOUSEHOLD, 2);
    room.push(1, &[South]);
    room.push(2, &[South, Start]);
    room.send(Event::PadRemoved(PadId(1)));
    room.expect("Paused");
    room.plug_in([5]);
    room.push(5, &[Start, South]);
    room.expect("Ann has 1");
    room.expect("Bob has 0");
}

#[test]
fn one_pad_is_passed_around_in_a_game_of_turns() {
    let mut room = Room::on_page("id = 'turns', players = 3", "pace = 'turns'", HOUSEHOLD, 1);
    room.push(1, &[DpadDown, DpadDown, South, DpadUp, South, South, South, DpadRight, South, South, South]);
    assert_eq!(room.words().matches("Pass it around").count(), 2, "{}", room.words());
    room.push(1, &[Start, South, South, South, South, South]);
    ["Ann has 2", "Bob has 2", "Cy has 1"].into_iter().for_each(|words| room.expect(words));
}

#[test]
fn a_pad_of_ones_own_never_moves_for_another_player() {
    let mut room = Room::on_page("id = 'turns', players = 2", "pace = 'turns'", HOUSEHOLD, 2);
    room.push(1, &[South]);
    room.push(2, &[South, Start, South]);
    room.expect("Ann has 0");
    room.expect("Bob has 1");
}

#[test]
fn a_watched_game_says_so() {
    let mut room = Room::on_page(SOLO, "", "", 0);
    ["Watch the CPU play", "Hard"].into_iter().for_each(|words| room.click(words));
    room.expect("Watching the CPU");
}
