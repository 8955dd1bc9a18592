//! From the console's input to WASM-4's gamepads and mouse.

use multicart_sdk::{Input, Player};

use crate::memory::{InputRegisters, MOUSE_AWAY};

/// Each action with its bit in a register.
const GAMEPAD: [(&str, u8); 6] = [("a", 1), ("b", 2), ("left", 16), ("right", 32), ("up", 64), ("down", 128)];
const MOUSE: [(&str, u8); 3] = [("pointer", 1), ("pointer-right", 2), ("pointer-middle", 4)];

/// WASM-4 has one mouse, which is player 1's.
pub fn registers(input: &Input) -> InputRegisters {
    let narrow = |place: i32| place.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    InputRegisters {
        gamepads: Player::ALL.map(|player| held(&input.player(player), &GAMEPAD)),
        mouse: input.pointer().map_or(MOUSE_AWAY, |(x, y)| (narrow(x), narrow(y))),
        mouse_buttons: held(input, &MOUSE),
    }
}

fn held(input: &Input, buttons: &[(&str, u8)]) -> u8 {
    buttons.iter().filter(|(action, _)| input.held(action)).map(|(_, bit)| bit).sum()
}
