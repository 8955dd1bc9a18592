//! The gamepads and the mouse.

use multicart_sdk::{Player, testing::Rig};
use multicart_wasm4::Wasm4Game;

use crate::{module, screen, setup_of, update};

/// A game that shows its input registers.
fn mirror() -> Rig<Wasm4Game> {
    let copy = update("(memory.copy (i32.const 0xa0) (i32.const 0x16) (i32.const 9))");
    Rig::new(setup_of(module(&copy)).with_players(4)).unwrap()
}

#[test]
fn each_player_has_a_gamepad_and_a_tap_lasts_one_update() {
    let mut rig = mirror();
    let held = [&["a", "up"][..], &["b"], &["left", "down"], &["right"]];
    for (player, actions) in Player::ALL.into_iter().zip(held) {
        rig.queue(player, |controls| actions.iter().for_each(|action| controls.press(action)));
    }
    assert_eq!(screen(rig.tap("b"))[..4], [1 + 2 + 64, 2, 16 + 128, 32]);
    assert_eq!(screen(rig.wait(1))[..4], [1 + 64, 2, 16 + 128, 32]);
}

#[test]
fn the_mouse_is_player_ones_has_three_buttons_and_may_leave_the_screen() {
    let mut rig = mirror();
    rig.queue(Player::TWO, |controls| controls.point(1, 1));
    assert_eq!(screen(rig.wait(1))[4..9], [0xff, 0x7f, 0xff, 0x7f, 0]);
    rig.queue(Player::ONE, |controls| controls.point(-2, 300));
    assert_eq!(screen(rig.tap("pointer"))[4..9], [0xfe, 0xff, 44, 1, 1]);
    assert_eq!(screen(rig.tap("pointer-right"))[8], 2);
    assert_eq!(screen(rig.tap("pointer-middle"))[8], 4);
}
