//! Consoles as processes on loopback.

mod channels;
mod crowd;
mod relay;
mod screens;

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, UdpSocket},
    process::{Child, ChildStderr, ChildStdout, Stdio},
};

use multicart::worker::Processes;
use multicart_engine::{
    play::{Choices, Machine, Plan, Rollback},
    system::Log,
};
use multicart_sdk::{
    Player, Rng,
    console::{Signal, Signals},
};
use relay::Relay;
use serde_json::Value;

use crate::support::{Answer, Console, checkout, eventually};

/// A `multicart run` that reads its script from a pipe.
pub struct Side {
    child: Child,
    out: BufReader<ChildStdout>,
    err: BufReader<ChildStderr>,
}

impl Side {
    fn start(console: &Console, arguments: &str) -> Self {
        let mut command = console.command(&format!("run {arguments}"));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (out, err) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        Self { child, out: BufReader::new(out), err: BufReader::new(err) }
    }

    pub fn host(console: &Console, arguments: &str) -> (Self, SocketAddr) {
        let mut host = Self::start(console, &format!("{arguments} --listen 127.0.0.1:0 --code plum"));
        let line = host.notice();
        let address = line.trim().strip_prefix("multicart: listening on ").expect(&line).parse().unwrap();
        (host, address)
    }

    pub fn join(console: &Console, arguments: &str, host: SocketAddr) -> Self {
        Self::start(console, &format!("{arguments} --join {host} --code PLUM"))
    }

    /// Gives it lines, with `;` for a line break.
    pub fn say(&mut self, script: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", script.replace(';', "\n")).unwrap();
    }

    pub fn state(&mut self) -> Value {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("no state line: {}", self.notice()))
    }

    fn notice(&mut self) -> String {
        let mut line = String::new();
        self.err.read_line(&mut line).unwrap();
        line
    }

    /// Waits for it to exit, whether or not its script has ended.
    fn answer(&mut self) -> Answer {
        let status = eventually("a console to exit", || self.child.try_wait().unwrap()).code();
        let (mut out, mut err) = (String::new(), String::new());
        self.out.read_to_string(&mut out).and(self.err.read_to_string(&mut err)).unwrap();
        Answer { status, out, err }
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Ends every script.
fn answers<const N: usize>(mut sides: [Side; N]) -> [Answer; N] {
    sides.iter_mut().for_each(|side| side.child.stdin = None);
    sides.each_mut().map(Side::answer)
}

/// Ends every script, and gives the last state line, which all must share.
fn last_state<const N: usize>(sides: [Side; N]) -> Value {
    let states = answers(sides).map(|answer| answer.states().pop().unwrap());
    assert!(states.iter().all(|state| *state == states[0]), "{states:#?}");
    states[0].clone()
}

fn with_duel() -> Console {
    let console = Console::new();
    console.write("duel.lua", fs::read(checkout("tests/fixtures/duel.lua")).unwrap());
    console
}

/// Two sides that have played 10 ticks, and whose scripts have not ended.
fn under_way(console: &Console, game: &str) -> ([Side; 2], SocketAddr) {
    let (host, address) = Side::host(console, &format!("{game} --record host.replay"));
    let mut sides = [host, Side::join(console, game, address)];
    sides.iter_mut().for_each(|side| side.say("press up;wait 10;state"));
    assert_eq!(sides[0].state(), sides[1].state());
    (sides, address)
}

fn finishes_through_a_bad_network(game: &str, seats: [(&str, String); 2]) {
    let console = with_duel();
    let (host, address) = Side::host(&console, &format!("{game} {} --record host.replay", seats[0].0));
    let relay = Relay::to(address);
    let guest = Side::join(&console, &format!("{game} {} --record guest.replay", seats[1].0), relay.address);
    let mut sides = [host, guest];
    sides.iter_mut().zip(seats).for_each(|(side, (_, script))| side.say(&script));
    let last = last_state(sides);
    assert!(last["over"] == true && !last["winner"].is_null(), "{last}");
    for replay in ["host.replay", "guest.replay"] {
        assert_eq!(
            console.call(&format!("replay {replay} --verify"), "").states(),
            std::slice::from_ref(&last)
        );
    }
}

#[test]
fn tetris_versus_finishes_through_a_bad_network() {
    let script = "tap left;wait 7;tap rotate-cw;wait 9;tap hard-drop;wait 11;".repeat(60);
    finishes_through_a_bad_network("tetris", [("--bot 1=hard", String::new()), ("--option das=100", script)]);
}

#[test]
fn x_tetris_finishes_through_a_bad_network() {
    let script = "tap drop;wait 19;".repeat(400);
    finishes_through_a_bad_network("x-tetris", [("", script), ("--bot 2=classic", String::new())]);
}

#[test]
fn a_lua_game_finishes_through_a_bad_network() {
    finishes_through_a_bad_network(
        "duel.lua",
        [("--bot 1=hard", String::new()), ("--bot 2=easy", String::new())],
    );
}

#[test]
fn scripts_on_two_machines_play_as_one_script_on_one() {
    let console = Console::new();
    let (mut host, address) = Side::host(&console, "tetris --seed 5 --option das=50");
    let relay = Relay::to(address);
    let mut guest = Side::join(&console, "tetris --option das=200", relay.address);
    host.say("wait 200;press left;wait 8;state;tap hard-drop;wait 20");
    guest.say("wait 200;press right;wait 8;state;wait 4;tap hard-drop;wait 100");
    let alone = console.play(
        "tetris --mode versus --seed 5 --option 1:das=50 --option 2:das=200",
        "wait 200;press left;press right 2;wait 8;state;tap hard-drop;wait 3;tap hard-drop 2;wait 100",
    );
    assert_eq!([host.state(), guest.state()], [alone[0].clone(), alone[0].clone()]);
    assert_eq!(last_state([host, guest]), alone[1]);
}

#[test]
fn a_bot_with_no_script_plays_as_long_as_the_other_side() {
    let console = with_duel();
    let (host, address) = Side::host(&console, "duel.lua --bot 1=hard");
    let mut guest = Side::join(&console, "duel.lua --bot 2=hard", address);
    guest.say("wait 50");
    let last = last_state([host, guest]);
    assert!(last["tick"] == 50 && last["game"]["runners"][0]["x"] != 320, "{last}");
}

#[test]
fn a_wrong_code_and_another_cartridge_are_turned_away_and_the_host_waits_on() {
    let console = with_duel();
    let (mut host, address) = Side::host(&console, "duel.lua");
    console.call(&format!("run duel.lua --join {address} --code pear"), "").fails(1, "wrong code");
    assert!(host.notice().contains("tried to join with a wrong code"));
    let difference = "the cartridge is duel for the host and tetris for the guest";
    Side::join(&console, "tetris", address).answer().fails(1, difference);
    assert!(host.notice().contains(difference));
    assert_eq!(last_state([host, Side::join(&console, "duel.lua", address)])["tick"], 0);
}

#[test]
fn a_third_party_and_stray_packets_change_nothing() {
    let console = with_duel();
    let (mut sides, address) = under_way(&console, "duel.lua");
    Side::join(&console, "duel.lua", address).answer().fails(1, "already has all its players");
    let (stranger, mut rng) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Rng::new(1));
    for length in [0, 1, 17, 50, 200, 4096, 60_000].repeat(7) {
        let noise = (0..length).map(|_| rng.below(6) as u8);
        stranger.send_to(&b"multicart".iter().copied().chain(noise).collect::<Vec<_>>(), address).unwrap();
    }
    sides[0].say("wait 20");
    assert_eq!(last_state(sides), console.play("duel.lua", "press up;press up 2;wait 30")[0]);
}

#[test]
fn a_killed_peer_ends_the_match_and_what_was_confirmed_is_kept() {
    let console = with_duel();
    let ([mut host, guest], _) = under_way(&console, "duel.lua");
    drop(guest);
    host.say("wait 500");
    host.answer().fails(1, "the connection was lost");
    assert_eq!(console.call("replay host.replay --verify", "").states()[0]["tick"], 10);
}

#[test]
fn a_side_that_breaks_off_says_goodbye() {
    let console = with_duel();
    for (line, why) in [("rewind 5", "no position or rewind"), ("tap up 1", "player 1 is at another console")]
    {
        let ([mut host, mut guest], _) = under_way(&console, "duel.lua");
        guest.say(line);
        guest.answer().fails(1, why);
        host.answer().fails(1, "the other player left");
    }
}

#[test]
fn both_sides_report_a_desync() {
    let console = with_duel();
    let rules = fs::read_to_string(console.path("duel.lua")).unwrap();
    console.write("other/duel.lua", rules.replace("runner.y + SPEED *", "runner.y + 1 *"));
    for script in ["press up;wait 5", "press up;wait 100000"] {
        let (mut host, address) = Side::host(&console, "duel.lua");
        host.say(script);
        for answer in answers([host, Side::join(&console, "other/duel.lua", address)]) {
            answer.fails(1, "desync").fails(1, "different builds");
        }
    }
}

#[test]
fn a_call_that_cannot_make_a_match_is_a_wrong_call() {
    let console = Console::new();
    for (arguments, why) in [
        ("tetris --listen 127.0.0.1:0", "--code"),
        ("tetris --code 1", "--listen"),
        ("tetris --code 1 --listen 127.0.0.1:0 --join 127.0.0.1:1", "cannot be used with"),
        ("tetris --code 1 --listen 127.0.0", "is no address"),
        ("2048 --code 1 --listen 127.0.0.1:0", "no mode for two players"),
        ("tetris --code 1 --listen 127.0.0.1:0 --players 3", "is for 2 players, not 3"),
        ("tetris --code 1 --listen 127.0.0.1:0 --bot 2=easy", "player 2 is at another console"),
    ] {
        console.call(&format!("run {arguments}"), "").fails(2, why);
    }
}

#[test]
fn a_wasm4_game_gives_each_machine_a_gamepad() {
    let console = Console::new();
    console.write("pond.wasm", crate::wasm4::pond());
    let (sides, _) = under_way(&console, "pond.wasm");
    assert_eq!(crate::wasm4::shown(&last_state(sides))[0], "40400000");
}

#[test]
fn a_rollback_gives_the_sounds_that_it_brings_and_repeats_none() {
    let console = with_duel();
    let rules = fs::read_to_string(console.path("duel.lua")).unwrap();
    let beep = r#"if own.pressed("a") then effects.tone(100 * player, 50) end runner.x ="#;
    let path = console.write("beep.lua", rules.replacen("runner.x =", beep, 1));
    let bundle = console.bundle(path.to_str().unwrap());
    let (plan, mut press) =
        (Plan::new(bundle.manifest(), &Choices::default(), 0).unwrap(), Signals::default());
    press.push(Signal::Press(plan.action("a").unwrap()));
    let mut game = Rollback::new(Machine::start(&Processes, bundle, plan, &Log::Nowhere).unwrap()).unwrap();

    let start = game.moment(0).clone();
    let mut play = |from, presses: &[(usize, Player)]| {
        let mut ticks = [[Signals::default(); Player::MOST]; 9];
        presses.iter().for_each(|(tick, player)| ticks[*tick][player.index()] = press);
        game.play(from, &ticks).unwrap()
    };
    let first = play(None, &[(8, Player::ONE)]);
    let second = play(Some(start.clone()), &[(8, Player::ONE), (3, Player::TWO)]);
    assert!(first.len() == 1 && second.len() == 1 && first != second, "{first:?} {second:?}");
    // Both sounds are played again, one of them at another tick.
    assert_eq!(play(Some(start), &[(1, Player::ONE), (3, Player::TWO)]), []);
}
