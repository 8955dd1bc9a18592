//! Consoles with no hardware, on loopback.

use std::fs;

use multicart::{
    catalog,
    net::{Code, Link, Role, screens},
};
use multicart_engine::{
    play::{Choices, journal::Journal},
    store::saves,
};
use multicart_media::input::{Button, Event, PadKind, StickSide};
use multicart_shell::screens::Console;

use crate::{
    screens::sofa::{PAD, Sofa},
    support::eventually,
};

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

/// A host in its lobby, and guests on the Join screen with the address typed.
fn host_and_guests<const N: usize>(game: &str) -> [Sofa; N] {
    let mut sofas = [(); N].map(|()| Sofa::with(&[("cartridges/tug.lua", game)]));
    let (host, guests) = sofas.split_first_mut().unwrap();
    let (bundle, mut cx) =
        (catalog::open(&host.home, "tug").unwrap(), multicart::system::context(&host.home));
    cx.settings.change(|settings| settings.game_mut("tug").first_to = Some(2));
    let entrant = screens::Entrant::new(bundle.manifest(), Role::Host, Choices::default(), &cx);
    let (offer, code) = (entrant.offer(&bundle).unwrap().open_to_all(), "114411".parse::<Code>().unwrap());
    let link = Link::open(([127, 0, 0, 1], 0).into(), code.clone(), offer).unwrap();
    let address = link.address().to_string();
    host.console = Console::new(cx, Some(Box::new(screens::Lobby::new(bundle, Ok((link, code))))));
    host.wait_for(&format!("Address {address}"));
    host.expect("114 411");

    for guest in guests {
        guest.choose("tug");
        guest.tap("Return");
        guest.wait_for("Host");
        guest.click("Join");
        guest.send(Event::Text(address.clone()));
        guest.tap("Return");
    }
    sofas
}

fn enter_code(guest: &mut Sofa) {
    guest.send(Event::Text("114411".into()));
    guest.tap("Return");
}

/// Lets time pass on all until each shows its words.
#[track_caller]
fn until<const N: usize>(sofas: &mut [Sofa; N], words: [&str; N]) {
    eventually(&format!("{words:?}"), || {
        sofas.iter_mut().for_each(|sofa| {
            sofa.run(50);
            sofa.advance();
        });
        sofas.iter().zip(words).all(|(sofa, words)| sofa.shows(words)).then_some(())
    });
}

fn in_a_match() -> [Sofa; 2] {
    let mut sofas = host_and_guests(GAME);
    enter_code(&mut sofas[1]);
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
    let mut sofas = host_and_guests(GAME);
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
fn a_rematch_takes_one_press_each_and_both_keep_the_tally_and_each_replay() {
    let mut sofas = in_a_match();
    let finish = |sofas: &mut [Sofa; 2], row| {
        sofas[0].tap("Z");
        until(sofas, [row; 2]);
        sofas.iter_mut().for_each(|sofa| sofa.run(500));
    };
    finish(&mut sofas, "Next game");
    sofas[1].expect("Player 1 wins");
    sofas[1].expect("Player 2");
    sofas[0].tap("Return");
    until(&mut sofas, ["Waiting for the other player", "The other player is ready"]);
    sofas[1].photograph("net-result");
    sofas[1].tap("Return");
    until(&mut sofas, ["Ping"; 2]);
    finish(&mut sofas, "New match");
    // The host chose first to 2, and both have counted.
    sofas.iter().for_each(|sofa| sofa.expect("Player 1 takes the match"));
    sofas[1].tap("Escape");
    until(&mut sofas, ["The other player left", "Games"]);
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

#[test]
fn nobody_moves_before_the_countdown_ends() {
    let mut sofas = host_and_guests(GAME);
    enter_code(&mut sofas[1]);
    until(&mut sofas, ["ticks 0 free Get ready"; 2]);
    sofas[0].tap("Z");
    sofas[1].key("Left", true);
    sofas[0].photograph("net-countdown");
    sofas.iter_mut().for_each(|sofa| sofa.run(1000));
    sofas.iter().for_each(|sofa| sofa.expect("ticks 0 free Get ready"));
    // A key that is still down acts from the start, and the tap that would have won was never given.
    until(&mut sofas, ["held"; 2]);
    assert!(sofas.iter().all(|sofa| !sofa.shows("wins")) && sofas[0].count("ticks") < 30);
    until(&mut sofas, ["ticks 4"; 2]);
}

/// Player 1 gains a level with B, which the game keeps, and wins with A. It shows what player 3 holds.
const PARTY: &str = r##"--[=[cartridge
console = "1.1"
mode = [{ id = "party", players = [1, 4], rank = "none" }]
]=]
local level, held = 0, false
function init(setup) level = setup.progress or 0 end
function update(input)
  held = input.player(3).held("left")
  if input.pressed("b") then level = level + 1 console.set_progress(level) end
  if input.pressed("a") then console.finish(1) end
end
function draw(canvas) canvas.text("level " .. level .. (held and " held" or " free"), 64, 64, 32, "#ffffff") end
"##;

#[test]
fn three_play_on_the_hosts_progress_and_two_go_on_when_one_leaves() {
    let mut sofas: [Sofa; 3] = host_and_guests(PARTY);
    enter_code(&mut sofas[1]);
    until(&mut sofas, ["Start with 2 players", "Waiting for the host to start", ""]);
    enter_code(&mut sofas[2]);
    until(&mut sofas, ["Start with 3 players", "Player 3", "Player 3"]);
    sofas[0].photograph("net-host-of-three");
    sofas[2].photograph("net-guest-of-three");
    sofas[0].click("Start with 3 players");
    until(&mut sofas, ["Ping"; 3]);
    sofas[2].key("Left", true);
    sofas[0].tap("X");
    until(&mut sofas, ["level 1 held"; 3]);
    let stored = |sofa: &Sofa| sofa.home.progress().join("tug").read_dir().map_or(0, Iterator::count);
    eventually("the host's progress", || {
        until(&mut sofas, [""; 3]);
        (stored(&sofas[0]) == 1).then_some(())
    });

    sofas[2].send(Event::Quit);
    let [host, guest, leaver] = sofas;
    assert_eq!((stored(&leaver), replays(&leaver).len()), (0, 1));
    drop(leaver);
    let mut sofas = [host, guest];
    until(&mut sofas, ["Player 3 left, and the match goes on"; 2]);
    until(&mut sofas, ["level 1 free"; 2]);
    sofas[0].tap("Z");
    until(&mut sofas, ["Next game"; 2]);
    sofas.iter_mut().for_each(|sofa| sofa.run(500));
    sofas[1].photograph("net-result-of-three");
    sofas.iter_mut().for_each(|sofa| sofa.tap("Return"));
    until(&mut sofas, ["Ping"; 2]);
    sofas[0].tap("X");
    until(&mut sofas, ["level 2"; 2]);
    assert_eq!(stored(&sofas[1]), 0);
}

#[test]
fn a_guests_typing_and_stick_reach_the_host() {
    let mut sofas = host_and_guests(
        r##"--[=[cartridge
console = "1.1"
mode = [{ id = "versus", players = 2, rank = "none" }]
axis = [{ id = "move", stick = "left" }]
]=]
local line, x = "", 0
function init() console.set_typing(true) end
function update(input)
  line, x = line .. input.player(2).text(), input.player(2).axis("move")
  console.set_typing(line == "")
end
function draw(canvas) canvas.text("[" .. line .. "] at " .. x, 64, 64, 32, "#ffffff") end
"##,
    );
    enter_code(&mut sofas[1]);
    until(&mut sofas, ["Ping"; 2]);
    assert!(sofas[1].console.takes_text());
    sofas[1].tap("P");
    sofas[1].send(Event::Text("pære".into()));
    until(&mut sofas, ["[pære] at 0"; 2]);
    sofas[1].plug_in(PadKind::default());
    sofas[1].send(Event::PadStick { pad: PAD, side: StickSide::Left, x: -1.0, y: 0.0 });
    until(&mut sofas, ["[pære] at -1"; 2]);
}

#[test]
fn the_hosts_cpu_fills_a_seat_that_the_mode_needs() {
    let mut sofas = host_and_guests(
        r##"--[=[cartridge
console = "1.1"
bots = ["keen"]
mode = [{ id = "trio", players = 3, rank = "none" }]
]=]
function update(input) if input.player(3).pressed("a") then console.finish(3) end end
function bot() return function(controls) controls.tap("a") end end
"##,
    );
    enter_code(&mut sofas[1]);
    until(&mut sofas, ["Start with 2 players", "Waiting for the host to start"]);
    sofas[0].tap("Return");
    until(&mut sofas, ["CPU wins"; 2]);
}
