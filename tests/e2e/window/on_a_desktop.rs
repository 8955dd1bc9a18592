//! What a desktop expects of a program: a window that fits, full screen, the player's pad mappings,
//! a screensaver that works, and files that open.

use std::{fs, thread, time::Duration};

use multicart_shell::screens::theme::{PINK, TEXT};

use super::desktop::{A, BEACON, Desktop, Window};
use crate::support::eventually;

#[test]
fn the_window_and_its_frame_fit_a_small_desktop() {
    for (width, height) in [(1024, 600), (1280, 720)] {
        let desktop = Desktop::of_size((width, height)).managed();
        let window = desktop.open("");
        eventually("the window to fit", || {
            let [x, y, own_width, own_height] = window.place();
            let is_inside = x > 0 && y > 10 && x + own_width < width as i32 && y + own_height < height as i32;
            (is_inside && own_width > width as i32 * 9 / 10).then_some(())
        });
        window.close();
        assert!(!desktop.console.path("home/window.toml").exists());
    }
}

#[test]
fn the_window_is_large_on_a_dense_desktop_and_keeps_the_size_that_it_is_given() {
    let desktop = Desktop::of_size((2880, 1800)).managed();
    desktop.console.write("home/cartridges/beacon.lua", BEACON);
    desktop.console.write("home/window.toml", "width = 'wide'");
    let window = desktop.open("play beacon");
    window.wait_for_size((1920, 1080));
    window.resize((900, 700));
    window.wait_for_size((900, 700));
    window.keys(A);
    eventually("a key after the new size", || desktop.has_recorded("beacon", "a").then_some(()));
    window.close();
    desktop.open("").wait_for_size((900, 700));
}

#[test]
fn alt_enter_goes_to_full_screen_and_back() {
    let desktop = Desktop::of_size((1400, 800)).managed();
    let window = desktop.open("");
    window.keys("alt+Return");
    window.wait_for_size((1400, 800));
    window.keys("alt+Return");
    window.wait_for_size((1280, 720));
    window.keys("alt+Return");
    window.wait_for_size((1400, 800));
    window.close();
    // Full screen is a setting, and not a size to keep.
    let kept = fs::read_to_string(desktop.console.path("home/window.toml")).unwrap_or_default();
    assert!(!kept.contains("1400"), "{kept}");
    desktop.open("").wait_for_size((1400, 800));
}

#[test]
fn a_database_in_the_players_folder_maps_an_unknown_pad() {
    let desktop = Desktop::with_beacon();
    desktop.console.write("home/gamecontrollerdb.txt", "# Pads\r\ndefault,Any pad,a:b20,\r\n");
    let window = desktop.open("play beacon");
    window.wait_for_beacon(0);
    window.device("attach unknown\nraw button 20 1 2");
    window.wait_for_beacon(1);
}

#[test]
fn the_screensaver_is_held_off_in_play_and_comes_in_a_pause() {
    let desktop = Desktop::with_beacon();
    let window = desktop.open("play beacon");
    window.wait_for_beacon(0);
    // Like a real pad's, these presses are no activity to the desktop.
    window.buttons("south");
    window.wait_for_beacon(1);
    desktop.run("xset s noblank s 1");
    thread::sleep(Duration::from_secs(3));
    assert_eq!(window.beacon(), Some(1));
    window.buttons("start");
    eventually("the screensaver", || window.is_covered().then_some(()));
}

#[test]
fn a_replay_that_is_named_on_the_command_line_is_shown() {
    let desktop = Desktop::with_beacon();
    desktop.console.play("beacon --record game.replay", "tap a;wait 10;tap a;tap b");
    let window = desktop.open("game.replay");
    window.wait_for_beacon(2);
    window.close();
}

#[test]
fn a_cartridge_that_is_named_on_the_command_line_is_offered_and_then_installed() {
    let desktop = Desktop::new();
    desktop.console.write("beacon.lua", BEACON);
    desktop.console.call("pack beacon.lua --out beacon.cart", "").success();
    let is_installed = || desktop.console.list().iter().any(|game| game["id"] == "beacon");
    let window = desktop.open("beacon.cart");
    // The question dims the shelf, whose logo is this colour until then.
    eventually("the question", || (window.shows(TEXT) && !window.shows(PINK)).then_some(()));
    assert!(!is_installed());
    eventually("the cartridge on the shelf", || {
        window.keys("Return");
        is_installed().then_some(())
    });
}

#[test]
fn an_unknown_pad_that_is_set_up_in_options_plays_at_once_and_the_next_time() {
    let desktop = Desktop::with_beacon();
    let window = desktop.open("");
    let tap = |window: &Window, buttons: &[u8]| {
        buttons
            .iter()
            .for_each(|number| window.device(&format!("raw button {number} 1 2\nraw button {number} 0 2")));
    };
    window.device("attach unknown");
    // To the last row of Gamepad, which is the fourth section.
    window.keys("q Next Next Next Down Down Down Return");
    // Only this screen has no header.
    eventually("the set-up screen", || (!window.shows(PINK)).then_some(()));
    // South, East, two that are skipped, and the d-pad. The rest are skipped.
    tap(&window, &[&[20, 21, 20, 20, 1, 2, 3, 4][..], &[20; 10]].concat());
    let kept = eventually("the mapping", || fs::read_to_string(desktop.console.path("home/pads.txt")).ok());
    assert!(kept.ends_with(",a:b20,b:b21,dpup:b1,dpdown:b2,dpleft:b3,dpright:b4,\n"), "{kept}");
    // Up is the switch that swaps confirm and back.
    tap(&window, &[1, 20]);
    eventually("the pad to change a setting", || {
        let settings = fs::read_to_string(desktop.console.path("home/settings.toml")).ok()?;
        settings.lines().any(|line| line.starts_with("swap_confirm = true")).then_some(())
    });
    window.close();

    let window = desktop.open("play beacon");
    window.wait_for_beacon(0);
    window.device("attach unknown");
    tap(&window, &[20]);
    window.wait_for_beacon(1);
}
