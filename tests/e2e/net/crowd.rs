//! Matches of three and four, with sticks, typing and progress.

use std::{fs, net::SocketAddr};

use serde_json::{Value, json};

use super::{Side, answers, last_state, relay::Relay};
use crate::{party::with_party, support::Console};

/// A host and its guests, who join one after another by the way that `through` gives. Each has its own flags.
fn gather<const N: usize>(
    console: &Console,
    game: &str,
    flags: [&str; N],
    mut through: impl FnMut(SocketAddr) -> SocketAddr,
) -> [Side; N] {
    let (host, address) =
        Side::host(console, &format!("{game} --players {N} {} --record 1.replay", flags[0]));
    let mut sides = vec![host];
    for (seat, flags) in (2..).zip(&flags[1..]) {
        sides.push(Side::join(console, &format!("{game} {flags} --record {seat}.replay"), through(address)));
        assert_eq!(sides[0].notice(), format!("multicart: {seat} of {N} players are here\n"));
    }
    sides.try_into().ok().unwrap()
}

fn verified(console: &Console, seat: usize) -> Value {
    console.call(&format!("replay {seat}.replay --verify"), "").states().remove(0)
}

#[test]
fn four_finish_through_a_bad_network_as_if_on_one_machine() {
    let (console, mut relays) = (with_party(), Vec::new());
    console.write("progress.json", json!({ "level": 6, "map": "x".repeat(30_000) }).to_string());
    let mut sides = gather(&console, "party", ["--progress progress.json", "", "", ""], |host| {
        relays.push(Relay::to(host));
        relays[relays.len() - 1].address
    });
    // Every player moves a stick at every step, and types more than a tick can hold.
    let step = |step: usize, seat: usize, suffix: &str| {
        let (x, y) = ((step * seat % 9) as f32 / 8.0, -((step + seat) as f32) / 32.0);
        format!(r#"axis move {x} {y}{suffix};text "{seat}: å語\b{step} and more\n"{suffix};"#)
    };
    let (mut together, ending) = (String::new(), "tap a;tap b;wait 9");
    for number in 0..20 {
        for (seat, side) in (1..).zip(&mut sides) {
            side.say(&(step(number, seat, "") + "wait 7"));
            together += &step(number, seat, &format!(" {seat}"));
        }
        together += "wait 7;";
    }
    sides[0].say(ending);
    let last = last_state(sides);
    assert!(last["over"] == true && last["progress"]["level"] == 7 && last["places"] == json!([4, 3, 2, 1]));
    assert!(last["game"]["players"][3]["line"].as_str().unwrap().ends_with("4: å語<19 and more/"));
    assert!(last == console.play("party --players 4 --progress progress.json", &(together + ending))[0]);
    assert!((1..=4).all(|seat| verified(&console, seat) == last));
    assert!(!console.home().progress().exists());
}

#[test]
fn each_guest_can_be_a_bot() {
    let console = with_party();
    let mut sides = gather(&console, "party", ["", "--bot 2=walker", "--bot 3=walker"], |host| host);
    sides[0].say("wait 40");
    let last = last_state(sides);
    assert!(last["tick"] == 40 && last["scores"] == json!([0, 20, 20]), "{last}");
}

/// Four who have played 10 ticks with their sticks pushed up.
fn under_way(console: &Console, game: &str) -> [Side; 4] {
    let mut sides = gather(console, game, [""; 4], |host| host);
    sides.iter_mut().for_each(|side| side.say("axis move 0 -1;wait 10;state"));
    assert!(sides.each_mut().map(Side::state).iter().all(|state| state["game"]["players"][3]["y"] == -10.0));
    sides
}

#[test]
fn the_cpu_takes_the_place_of_a_guest_who_leaves_or_is_lost_and_nobody_loses_input() {
    let console = with_party();
    let [mut host, mut leaver, mut guest, lost] = under_way(&console, "party");
    // These ticks are played on a guess before the others go, and so are taken back and played again.
    [&mut host, &mut guest].into_iter().for_each(|side| side.say("type abc;wait 5;type def;wait 45"));
    leaver.say("rewind 1");
    leaver.answer().fails(1, "no position or rewind");
    drop(lost);
    let [host, guest] = answers([host, guest]);
    for answer in [&host, &guest] {
        assert!(answer.err.contains("Player 2 left, and the CPU plays on in their place"), "{answer:?}");
        assert!(answer.err.contains("Player 4 lost the connection, and the CPU"), "{answer:?}");
    }
    let [last, guests] = [host, guest].map(|answer| answer.states().pop().unwrap());
    assert!(last == guests && last == verified(&console, 1) && last == verified(&console, 3));
    let players = &last["game"]["players"];
    assert!(
        last["tick"] == 60
            && [0, 2].iter().all(|it| players[it] == json!({ "x": 0.0, "y": -60.0, "line": "abcdef" })),
        "{last}"
    );
    assert!(
        [1, 3].iter().all(|it| players[it]["y"] == -10.0 && players[it]["x"].as_f64() > Some(10.0)),
        "{last}"
    );
    assert_eq!(verified(&console, 2)["tick"], 10);
}

#[test]
fn a_match_ends_for_everyone_when_the_host_leaves_or_a_seat_that_takes_turns_is_left_empty() {
    let console = with_party();
    let rules = fs::read_to_string(console.path("home/cartridges/party.lua")).unwrap();
    console.write("turns.lua", rules.replace(r#"bots = ["walker"]"#, r#"pace = "turns""#));
    for (game, leaver, why) in
        [("party", 0, "the host left the match"), ("turns.lua", 2, "Player 3 left the match")]
    {
        let mut sides = under_way(&console, game);
        sides[leaver].say("rewind 1");
        for (seat, side) in sides.iter_mut().enumerate() {
            side.answer().fails(1, if seat == leaver { "no position or rewind" } else { why });
            assert_eq!(verified(&console, seat + 1)["tick"], 10);
        }
    }
}

#[test]
fn everyone_hears_of_one_guests_desync() {
    let console = with_party();
    let rules = fs::read_to_string(console.path("home/cartridges/party.lua")).unwrap();
    console.write("other/party.lua", rules.replace("it.x + x", "it.x + 2 * x"));
    let (mut host, address) = Side::host(&console, "party --players 3");
    host.say("axis move 1 0;wait 100000");
    let [second, third] = ["party", "other/party.lua"].map(|game| Side::join(&console, game, address));
    for answer in answers([host, second, third]) {
        answer.fails(1, "desync").fails(1, "different builds");
    }
}
