use crate::room::Room;

#[test]
fn a_game_is_played_saved_resumed_and_rewound() {
    let mut room = Room::playing(3);
    room.expect("counted 3");

    room.kill();
    room.expect("Continue");
    room.tap("P");
    room.expect("Paused");
    room.tap("Return");
    room.count(1);
    room.expect("counted 4");

    room.tap("Backspace");
    room.expect("Rewinding makes it practice");
    room.tap("Return");
    room.hold("Backspace", 3000);
    room.expect("counted 0");
    assert_eq!(room.journals(), (1, 1), "the ranked game stays as a replay");

    room.count(2);
    room.reopen();
    room.tap("P");
    room.tap("Return");
    room.expect("counted 2");
    room.count(3);
    room.wait(2000);
    room.expect("Practice goes in no table");
    assert_eq!((room.journals(), room.scores()), ((0, 2), vec![]));
}

#[test]
fn a_finished_game_has_its_score_and_a_replay_that_plays() {
    let mut room = Room::playing(5);
    room.wait(3000);
    room.expect("A new best!");
    assert_eq!((room.journals(), room.scores()), ((0, 1), vec![5]));
    room.tap("Down");
    room.tap("Return");
    room.wait(2000);
    room.expect("counted 5");
}
