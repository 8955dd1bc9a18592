//! Two consoles with no hardware, on loopback.

use std::fs;

use multicart::{
    catalog,
    net::{Code, Link, Role, screens},
};
use multicart_engine::{
    play::{Choices, journal::Journal},
    store::saves,
};
use multicart_media::input::{Button, Event, PadKind};
use multicart_shell::screens::Console;

use crate::{screens::sofa::Sofa, support::eventually};

/// It shows what player 2 holds, and ends when player 1 presses A.
const GAME: &str = r##"--[=[cartridge
mode = [{ id = "versus", players = 2, rank = "none" }]
]=]
local ticks, held = 0, false
function update(input)
  ticks, held = ticks + 1, input.player(2).held("left")
  if input.player(1).pressed("a") then console.finish(1) end
end
function draw(canvas) canvas.text("ticks " .. ticks .. (held and " held" or " free"), 64, 64, 32, "#ffffff") end
"##;

/// A host in its lobby, and a guest on the Join screen with the address typed.
fn host_and_guest() -> [Sofa; 2] {
    let [mut host, mut guest] = [(); 2].map(|()| Sofa::with(&[("cartridges/tug.lua", GAME)]));
    let (bundle, cx) = (catalog::open(&host.home, "tug").unwrap(), multicart::system::context(&host.home));
    let offer =
        screens::offer(&bundle, Role::Host, Choices::default(), cx.settings.get().game("tug")).unwrap();
    let code: Code = "114411".parse().unwrap();
    let link = Link::open(([127, 0, 0, 1], 0).into(), code.clone(), offer).unwrap();
    let address = link.address().to_string();
    host.console = Console::new(cx, Some(Box::new(screens::Lobby::new(bundle, Ok((link, code))))));
    host.wait_for(&format!("Address {address}"));
    host.expect("114 411");

    guest.choose("tug");
    guest.tap("Return");
    guest.wait_for("Host");
    guest.click("Join");
    guest.send(Event::Text(address));
    guest.tap("Return");
    [host, guest]
}

/// Lets time pass on both until each shows its words.
#[track_caller]
fn until(sofas: &mut [Sofa; 2], words: [&str; 2]) {
    eventually(&format!("{words:?}"), || {
        sofas.iter_mut().for_each(|sofa| {
            sofa.run(50);
            sofa.advance();
        });
        sofas.iter().zip(words).all(|(sofa, words)| sofa.shows(words)).then_some(())
    });
}

fn in_a_match() -> [Sofa; 2] {
    let mut sofas = host_and_guest();
    sofas[1].send(Event::Text("114411".into()));
    sofas[1].tap("Return");
    until(&mut sofas, ["Ping"; 2]);
    sofas[1].key("Left", true);
    until(&mut sofas, ["held"; 2]);
    sofas
}

fn replays(sofa: &Sofa) -> Vec<Journal> {
    let paths = saves::replays_of(&sofa.home, "tug");
    let mut journals: Vec<_> =
        paths.iter().map(|path| Journal::read(&sofa.home, path).unwrap().journal).collect();
    journals.sort_by_key(|journal| journal.header.plan.seed);
    journals
}

#[test]
fn a_pad_enters_the_code_and_the_address_is_remembered() {
    let mut sofas = host_and_guest();
    sofas[0].photograph("net-host");
    let guest = &mut sofas[1];
    guest.plug_in(PadKind::default());
    // From Join, down wraps round to the key 1.
    for button in [Button::DpadLeft, Button::DpadDown, Button::South, Button::South, Button::DpadDown] {
        guest.push(button);
    }
    [Button::South, Button::South, Button::DpadUp, Button::South].into_iter().for_each(|it| guest.push(it));
    guest.photograph("net-join");
    guest.push(Button::Start);
    until(&mut sofas, ["wrong code", "Wrong code"]);
    sofas[1].photograph("net-wrong-code");
    [Button::East, Button::South, Button::Start].into_iter().for_each(|button| sofas[1].push(button));
    until(&mut sofas, ["ticks"; 2]);
    assert!(fs::read_to_string(sofas[1].home.settings()).unwrap().contains("127.0.0.1:"));
}

#[test]
fn the_menu_and_losing_focus_release_the_keys_while_the_match_goes_on() {
    let mut sofas = in_a_match();
    sofas[1].send(Event::FocusLost);
    until(&mut sofas, ["free"; 2]);
    [false, true].into_iter().for_each(|pressed| sofas[1].key("Left", pressed));
    until(&mut sofas, ["held"; 2]);
    sofas[1].tap("Escape");
    until(&mut sofas, ["free", "The match goes on"]);
    sofas[1].photograph("net-menu");

    // With the guest's clock stopped, the host cannot go on.
    sofas[0].run(2000);
    sofas[0].expect("Waiting for the other player");
    sofas[0].photograph("net-waiting");
    sofas[1].click("Leave the match");
    until(&mut sofas, ["The other player left", "Games"]);
    for sofa in &sofas {
        assert!(replays(sofa).len() == 1 && saves::saves_of(&sofa.home, "tug").is_empty());
    }
}

#[test]
fn a_dropped_file_waits_until_the_match_is_left() {
    let mut sofas = in_a_match();
    sofas[1].write("junk.replay", "junk");
    sofas[1].send(Event::FileDropped(sofas[1].home.data().join("junk.replay")));
    sofas[1].expect("will open when you leave");
    sofas[1].key("Left", false);
    until(&mut sofas, ["free"; 2]);
    sofas[1].taps(&["Escape", "Down", "Return"]);
    sofas[1].wait_for("This replay does not play");
}

#[test]
fn a_rematch_takes_one_press_each_and_both_keep_each_replay() {
    let mut sofas = in_a_match();
    let finish = |sofas: &mut [Sofa; 2]| {
        sofas[0].tap("Z");
        until(sofas, ["Rematch"; 2]);
        sofas.iter_mut().for_each(|sofa| sofa.run(500));
    };
    finish(&mut sofas);
    sofas[1].expect("Opponent wins");
    sofas[1].expect("Player 2");
    sofas[0].tap("Return");
    until(&mut sofas, ["Waiting for the other player", "The other player is ready"]);
    sofas[1].photograph("net-result");
    sofas[1].tap("Return");
    until(&mut sofas, ["Ping"; 2]);
    finish(&mut sofas);
    sofas[1].tap("Escape");
    until(&mut sofas, ["The other player has left", "Games"]);
    sofas[0].run(300);
    sofas[0].photograph("net-left");

    let [hosts, guests] = sofas.each_ref().map(replays);
    assert!(hosts.len() == 2 && guests.len() == 2 && hosts[0].header.plan.seed != hosts[1].header.plan.seed);
    for (host, guest) in hosts.iter().zip(&guests) {
        assert!(
            host.ending.is_some() && host.strokes == guest.strokes && host.checkpoints == guest.checkpoints
        );
    }
}
