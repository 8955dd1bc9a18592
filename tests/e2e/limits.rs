//! Each limit holds just under itself and refuses by name just past itself, within a cap on memory and time.

use std::{fs, process::Command};

use multicart_engine::{
    limits::*,
    play::journal::{Checkpoint, Journal, format},
};
use multicart_media::limits::IMAGE_SIDE;

use crate::{
    cartridges::{SCRIPT, zip},
    support::{Answer, Console, PROGRAM},
};

/// Calls the console with 1.5 GiB of address space and a minute of processor time.
fn capped(console: &Console, arguments: &str, input: &str) -> Answer {
    let mut command = Command::new("sh");
    command
        .args(["-c", "ulimit -v 1572864 && ulimit -t 60 && exec \"$@\"", "sh", PROGRAM])
        .args(arguments.split(' '));
    command.current_dir(console.path("")).env("MULTICART_HOME", console.path("home"));
    Answer::of(command, input)
}

fn faulty(fault: &str, amount: usize, script: &str) -> Answer {
    let console = Console::new();
    console.add_fixture("faulty");
    capped(&console, &format!("run faulty --option fault={fault} --option amount={amount}"), script)
}

fn sparse(console: &Console, name: &str, length: usize) {
    fs::File::options().write(true).open(console.write(name, "")).unwrap().set_len(length as u64).unwrap();
}

#[test]
fn a_call_may_take_2_s() {
    faulty("slow", 1200, "tap a").success();
    faulty("slow", 2600, "tap a").fails(1, "limit of 2 s");
}

#[test]
fn a_worker_may_use_512_mib() {
    faulty("hoard", 400 * MIB, "").success();
    faulty("hoard", WORKER_MEMORY + 1, "").fails(1, "limit is 512 MiB");
}

#[test]
fn a_frame_may_have_100_000_shapes() {
    faulty("flood", DRAW_COMMANDS, "screenshot a.png").success();
    faulty("flood", DRAW_COMMANDS + 1, "screenshot a.png").fails(1, "limit of 100000 shapes");
}

#[test]
fn a_snapshot_may_be_16_mib() {
    faulty("hoard", SNAPSHOT - 1000, "wait 30\nwait 5\nrewind 1").success();
    faulty("hoard", SNAPSHOT + 1, "wait 30").fails(1, "limit of 16 MiB");
}

#[test]
fn a_manifest_may_be_1_mib() {
    let console = Console::new();
    console.write("g/main.lua", SCRIPT);
    let manifest = "id = 'g'\ntitle = 'G'\nscript = 'main.lua'\n";
    let padded = |length: usize| manifest.to_owned() + &"#".repeat(length - manifest.len());
    console.write("g/cartridge.toml", padded(TOML_FILE));
    capped(&console, "run g", "").success();
    console.write("g/cartridge.toml", padded(TOML_FILE + 1));
    capped(&console, "run g", "").fails(1, "limit of 1 MiB");
}

#[test]
fn settings_past_1_mib_are_refused_and_left_alone() {
    let console = Console::new();
    let path = console.write("home/settings.toml", "#".repeat(TOML_FILE + 1));
    let mut settings = multicart_shell::settings::SettingsFile::open(&console.home());
    settings.change(|settings| settings.pad.rumble = !settings.pad.rumble);
    assert!(settings.take_notices().iter().any(|notice| notice.to_string().contains("limit of 1 MiB")));
    assert_eq!(fs::metadata(path).unwrap().len(), TOML_FILE as u64 + 1);
}

#[test]
fn a_cartridge_may_unpack_to_256_mib_whatever_its_zip_claims() {
    let console = Console::new();
    console.write("g/cartridge.toml", "id = 'g'\ntitle = 'G'\nscript = 'main.lua'\n");
    console.write("g/main.lua", SCRIPT);
    sparse(&console, "g/big", PACKAGE - 1000);
    capped(&console, "run g", "").success();
    sparse(&console, "g/big", PACKAGE + 1);
    capped(&console, "run g", "").fails(1, "limit of 256 MiB");

    let mut bomb = zip(&[("big", &vec![0; PACKAGE + 1])]);
    console.write("bomb.cart", &bomb);
    capped(&console, "install bomb.cart", "").fails(1, "limit of 256 MiB");
    let size = (PACKAGE as u32 + 1).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == size) {
        bomb[at..at + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    console.write("bomb.cart", &bomb);
    capped(&console, "install bomb.cart", "").fails(1, "bomb.cart");
    assert!(!console.path("home/cartridges").exists());
}

#[test]
fn an_image_may_be_8192_px_a_side() {
    let console = Console::new();
    console.write("g/cartridge.toml", "id = 'g'\ntitle = 'G'\nscript = 'main.lua'\n");
    console.write(
        "g/main.lua",
        "function update() end function draw(canvas) canvas.sprite('a.png', 0, 0, 9, 9) end",
    );
    for (width, refused) in [(IMAGE_SIDE, false), (IMAGE_SIDE + 1, true)] {
        let mut png = Vec::new();
        png::Encoder::new(&mut png, width, 1)
            .write_header()
            .unwrap()
            .write_image_data(&vec![0; width as usize])
            .unwrap();
        console.write("g/a.png", png);
        assert_eq!(capped(&console, "run g", "screenshot a.png").err.contains("8192"), refused);
    }
}

#[test]
fn a_score_file_may_be_64_mib() {
    let console = Console::new();
    sparse(&console, "home/scores/2048.csv", SCORE_FILE + 1);
    assert!(capped(&console, "scores 2048", "").err.contains("limit of 64 MiB"));
    capped(&console, "scores import tetris home/scores/2048.csv", "").fails(1, "limit of 64 MiB");
}

#[test]
fn a_game_may_last_24_hours() {
    let console = Console::new();
    let answer = capped(&console, "run 2048 --record r", &format!("wait {GAME_TICKS}\nstate\nwait 1"));
    let states = answer.states();
    assert_eq!(
        (&states[0]["tick"], &states[0]["over"], &states[1]),
        (&GAME_TICKS.into(), &true.into(), &states[0])
    );
    assert_eq!(capped(&console, "replay r --verify", "").states(), states[..1]);
    let mut journal = Journal::read(&console.home(), &console.path("r")).unwrap().journal;
    journal.note(Checkpoint { tick: GAME_TICKS + 1, ..journal.checkpoints[0] });
    console.write("r", format::seal(&journal));
    capped(&console, "replay r --verify", "").fails(1, "24 hours");
}

#[test]
fn a_journal_may_be_128_mib_and_a_script_line_1_mib() {
    let console = Console::new();
    sparse(&console, "r", JOURNAL + 1);
    capped(&console, "replay r --verify", "").fails(1, "limit of 128 MiB");
    capped(&console, "run 2048", &"#".repeat(SCRIPT_LINE)).success();
    capped(&console, "run 2048", &"#".repeat(SCRIPT_LINE + 1)).fails(1, "limit of 1 MiB");
}

#[test]
fn statistics_and_effects_past_their_caps_are_named_once() {
    let console = Console::new();
    let game = |stats: usize, tones: usize| {
        let script = format!(
            "function update(_, effects) for i = 1, {stats} do console.set_stat('s' .. i, i) end
             for i = 1, {tones} do effects.tone(440, 10) end end function draw() end"
        );
        console.write("g.lua", script);
        let answer = console.call("run g.lua", "wait 9\nwait 9");
        assert_eq!(answer.status, Some(0), "{answer:?}");
        ["limit of 12 statistics", "limit of 64 sounds"].map(|cap| answer.err.matches(cap).count())
    };
    assert_eq!([game(12, 64), game(13, 64), game(12, 65)], [[0, 0], [1, 0], [0, 1]]);
}
