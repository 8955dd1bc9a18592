//! Keys, pads, sound, new cartridges, crashes, replays and captures.

use std::{
    fs::{self, File},
    io::BufReader,
    thread,
    time::Duration,
};

use multicart_media::audio::RATE;
use multicart_sdk::Color;
use multicart_shell::screens::theme::{DANGER, PINK};
use serde_json::Value;

use super::desktop::{A, BEACON, BEACON_ACCENT, Desktop, beacon_score};
use crate::support::{Console, eventually};

#[test]
fn keys_lead_from_the_shelf_to_a_game_over_with_a_proven_score_on_disk() {
    let desktop = Desktop::new();
    let window = desktop.open("");
    window.keys(&format!("{} Return Return", "Right ".repeat(desktop.place_of("tetris"))));
    eventually("a score", || {
        window.keys("space");
        desktop.console.path("home/scores/tetris.csv").exists().then_some(())
    });
    window.close();
    let rows: Value =
        serde_json::from_str(&desktop.console.call("scores tetris --json", "").success()).unwrap();
    assert_eq!((&rows[0]["name"], &rows[0]["verified"]), (&"Player 1".into(), &true.into()), "{rows}");
    assert!(rows[0]["score"].as_i64() > Some(100), "{rows}");
}

#[test]
fn a_pad_alone_leads_from_the_shelf_into_each_game() {
    let games = Console::new().list();
    assert!(games.len() >= 3);
    for (place, game) in games.iter().enumerate() {
        let desktop = Desktop::new();
        let (window, id) = (desktop.start(""), game["id"].as_str().unwrap());
        window.buttons(&format!("{} south south", "dpad-right ".repeat(place)));
        eventually(&format!("a move in {id}"), || {
            // It stays down, since a stick that is back at rest by the next tick has not moved.
            window.device("release dpad-left\npress dpad-left");
            desktop.has_recorded(id, "left").then_some(())
        });
    }
}

#[test]
fn typing_finds_a_game_and_the_last_tile_opens_the_games_folder() {
    let desktop = Desktop::with_beacon();
    let opener = desktop.console.write("bin/xdg-open", "#!/bin/sh\nprintf %s \"$1\" >opened\n");
    fs::set_permissions(opener, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let window = desktop.open("");
    eventually("the beacon on the shelf", || window.shows(BEACON_ACCENT).then_some(()));
    window.keys("End Return Return");
    let folder = desktop.console.home().cartridges().display().to_string();
    eventually("the folder", || {
        fs::read_to_string(desktop.console.path("opened")).ok().filter(|it| *it == folder)
    });
    window.keys("Escape b e a c o n Return Return");
    window.wait_for_beacon(0);
}

#[test]
fn a_game_is_heard_and_does_not_clip() {
    let desktop = Desktop::new();
    desktop.console.write("home/settings.toml", "[sound]\nmusic_volume = 100\neffects_volume = 100\n");
    let window = desktop.start("play tetris --mode zen");
    let bytes = eventually("two seconds of sound", || {
        window.buttons("east dpad-up");
        fs::read(desktop.console.path("sound")).ok().filter(|bytes| bytes.len() >= 2 * RATE as usize * 8)
    });
    let samples: Vec<_> = bytes.as_chunks().0.iter().map(|bytes| f32::from_ne_bytes(*bytes)).collect();
    let level = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
    assert!(level > 0.01, "{level}");
    assert!(samples.iter().all(|sample| sample.abs() < 1.0));
}

#[test]
fn cartridges_dragged_onto_the_window_or_put_in_the_folder_reach_the_running_shelf() {
    let desktop = Desktop::new();
    let window = desktop.open("");
    let go_to_the_last = |accent| {
        eventually("the new cartridge", || {
            window.keys("Next");
            window.shows(accent).then_some(())
        });
        window.keys("Next");
    };
    window.device(&format!("drop {}", desktop.console.write("dragged here.lua", BEACON).display()));
    go_to_the_last(BEACON_ACCENT);
    desktop.console.write("home/cartridges/put.lua", BEACON.replace("#12fe9a", "#fe9a12"));
    go_to_the_last(Color::hex(0xfe9a12));
    window.keys("p");
    window.wait_for_beacon(0);
    window.keys(A);
    window.wait_for_beacon(1);
    assert!(desktop.has_recorded("put", "a"));
}

#[test]
fn after_a_crash_has_had_its_screen_other_games_work_and_the_exit_status_tells_of_it() {
    let desktop = Desktop::new();
    desktop.console.add_fixture("faulty");
    let window = desktop.open("play faulty --option fault=segfault");
    eventually("the crash screen", || {
        window.keys(A);
        window.shows(DANGER).then_some(())
    });
    eventually("the shelf", || {
        // The screen takes no press that comes hard on the heels of another.
        thread::sleep(Duration::from_millis(600));
        // Only the shelf has the logo.
        let stopped = !window.shows(PINK);
        if stopped {
            window.keys("Escape");
        }
        (!stopped).then_some(())
    });
    // One Escape too many has put the focus on Exit, and the shelf stands at the game that was played last.
    window.keys(&format!("Home {} p", "Right ".repeat(desktop.place_of("2048"))));
    eventually("a move in 2048", || {
        window.keys("Left");
        desktop.has_recorded("2048", "left").then_some(())
    });
    window.end().fails(1, "segmentation fault");
}

#[test]
fn a_replay_opens_in_the_viewer_and_plays_to_its_end() {
    let desktop = Desktop::with_beacon();
    desktop.console.play("beacon --record game.replay", "tap a;wait 10;tap a;wait 10;tap a;tap b");
    let window = desktop.open("replay game.replay");
    window.wait_for_beacon(3);
    window.keys("Left Left");
    window.wait_for_beacon(2);
    window.close();
}

#[test]
fn a_pad_finds_a_finished_game_in_the_history_and_watches_it() {
    let desktop = Desktop::with_beacon();
    fs::create_dir_all(desktop.console.home().replays().join("beacon")).unwrap();
    desktop.console.play("beacon --record home/replays/beacon/game.replay", "tap a;wait 10;tap a;tap b");
    let window = desktop.start("");
    window.buttons("right-shoulder");
    eventually("the logo", || window.shows(PINK).then_some(()));
    eventually("the replay", || {
        window.buttons("south");
        (!window.shows(PINK)).then_some(())
    });
    // One press too many has paused it, so skip to its end.
    window.buttons("right-shoulder");
    window.wait_for_beacon(2);
}

#[test]
fn the_capture_keys_save_a_png_and_a_gif_even_if_the_player_leaves_at_once() {
    let desktop = Desktop::with_beacon();
    let window = desktop.open("play beacon");
    window.wait_for_beacon(0);
    window.keys(A);
    window.wait_for_beacon(1);
    window.keys(&format!("F12 {A}"));
    window.wait_for_beacon(2);
    window.keys(&format!("F9 {A}"));
    window.wait_for_beacon(3);
    window.close();

    let files: Vec<_> = fs::read_dir(desktop.console.home().captures()).unwrap().flatten().collect();
    let open = |extension: &str| {
        let file = files.iter().map(|file| file.path()).find(|path| path.extension().unwrap() == extension);
        BufReader::new(File::open(file.unwrap()).unwrap())
    };
    assert_eq!(files.len(), 2);

    let (mut png, mut rgb) = (png::Decoder::new(open("png")).read_info().unwrap(), vec![0; 1280 * 720 * 3]);
    png.next_frame(&mut rgb).unwrap();
    assert_eq!(png.info().size(), (1280, 720));
    assert!(rgb.as_chunks().0.iter().all(|pixel| beacon_score(*pixel) == Some(1)));

    let scores = crate::gifs::corner_colors(open("gif")).into_iter().filter_map(|(rgb, _)| beacon_score(rgb));
    assert!(Vec::from_iter(scores).ends_with(&[1, 2]));
}
