//! A WASM-4 game, from the drop of its file to its next game.

use std::fs;

use multicart_engine::store::saves;
use multicart_media::input::{Button, Event, PadKind, PointerButton};
use serde_json::Value;

use super::sofa::{DOUBLE_CLICK, PAD, Sofa};
use crate::{
    support::Console,
    wasm4::{pond, shown},
};

/// The state of the game that waits, once the console has been closed.
fn saved_state(sofa: &mut Sofa) -> Value {
    sofa.restart();
    let console = Console::new();
    console.write("home/cartridges/pond.wasm", pond());
    console.write("saved", fs::read(&saves::saves_of(&sofa.home, "pond")[0]).unwrap());
    console.call("replay saved --verify", "").states().remove(0)
}

#[test]
fn a_dropped_module_takes_keys_a_pad_and_three_mouse_buttons_and_is_resumed() {
    let mut sofa = Sofa::with(&[("elsewhere/pond.md", "Feed the fish.")]);
    let path = sofa.home.data().join("elsewhere/pond.wasm");
    fs::write(&path, pond()).unwrap();
    sofa.send(Event::FileDropped(path));
    sofa.wait_for("Pond is on the shelf.");
    sofa.run(20 * DOUBLE_CLICK);
    sofa.choose("pond");
    sofa.expect("Feed the fish.");

    sofa.tap("P");
    sofa.wait_until("the game", |sofa| sofa.words().is_empty());
    sofa.run(5000);
    sofa.tap("X");
    sofa.run(50);
    sofa.plug_in(PadKind::Xbox);
    sofa.send(Event::PadButton { pad: PAD, button: Button::East, pressed: true });
    for button in [PointerButton::Left, PointerButton::Right, PointerButton::Middle] {
        sofa.send(Event::PointerButton { button, pressed: true, x: 641.0, y: 41.0 });
    }
    sofa.run(50);
    assert_eq!(shown(&saved_state(&mut sofa)), ["02000000", "5000000007", "01"]);

    sofa.choose("pond");
    sofa.tap("P");
    sofa.wait_for("Paused");
    sofa.tap("Return");
    sofa.run(5000);
    sofa.tap("Space");
    sofa.run(50);
    assert_eq!(shown(&saved_state(&mut sofa))[2], "02");

    // A new game finds the disk as the last one left it.
    saves::saves_of(&sofa.home, "pond").into_iter().for_each(|path| fs::remove_file(path).unwrap());
    sofa.restart();
    sofa.choose("pond");
    sofa.tap("P");
    sofa.wait_until("the game", |sofa| sofa.words().is_empty());
    sofa.run(5000);
    sofa.tap("X");
    sofa.run(50);
    assert_eq!(shown(&saved_state(&mut sofa))[2], "03");
}
