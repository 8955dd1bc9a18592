//! `multicart replay --gif`

use std::{
    fs::{self, File},
    io::Read,
};

use crate::support::Console;

/// Red for a second, green for a second, and blue as it ends.
const LIGHTS: &str = r##"
local ticks = 0
function update()
  ticks = ticks + 1
  if ticks == 120 then console.finish() end
end
function draw(canvas) canvas.clear(({"#ff0000", "#00ff00", "#0000ff"})[ticks // 60 + 1]) end
"##;
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// For each frame that changes the top left pixel, its colour and its delay in hundredths of a second.
pub fn corner_colors(file: impl Read) -> Vec<([u8; 3], u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(file).unwrap().into_iter().map(Result::unwrap);
    let in_the_corner = frames.filter(|frame| (frame.left, frame.top) == (0, 0) && frame.buffer[3] > 0);
    in_the_corner.map(|frame| (frame.buffer[..3].try_into().unwrap(), frame.delay)).collect()
}

fn with_replay() -> Console {
    let console = Console::new();
    console.write("home/cartridges/lights.lua", LIGHTS);
    console.play("lights --record game.replay", "wait 120");
    console
}

#[test]
fn a_gif_has_the_range_speed_and_size_that_were_asked_for() {
    let console = with_replay();
    let film = |flags: &str| {
        assert_eq!(
            console.call(&format!("replay game.replay --gif out.gif --size 64x36 {flags}"), "").success(),
            ""
        );
        corner_colors(File::open(console.path("out.gif")).unwrap())
    };
    assert_eq!(film(""), [(RED, 100), (GREEN, 100), (BLUE, 200)]);
    assert_eq!(film("--from 0.5 --to 0:01.2"), [(RED, 50), (GREEN, 20)]);
    assert_eq!(film("--from 1 --to 9:00 --speed 2"), [(GREEN, 50), (BLUE, 200)]);
    assert_eq!(film("--to 1 --speed 0.25"), [(RED, 400)]);
    assert!(fs::read(console.path("out.gif")).unwrap().starts_with(b"GIF89a\x40\0\x24\0"));
}

#[test]
fn a_gif_that_cannot_be_made_says_why_and_spoils_no_file() {
    let console = with_replay();
    let (out, replay) = (console.write("out.gif", "old"), fs::read(console.path("game.replay")).unwrap());
    for (flags, status, words) in [
        ("--gif out.gif --from 3", 2, "lasts 0:02.00"),
        ("--gif out.gif --from 1 --to 1", 2, "--to must come after --from"),
        ("--gif out.gif --from soon", 2, "give seconds"),
        ("--gif out.gif --size 9000x10", 2, "1 to 8192"),
        ("--gif out.gif --speed 0", 2, "0.25 to 16"),
        ("--gif out.gif --verify", 2, "--verify"),
        ("--from 1", 2, "--gif"),
        ("--gif ./game.replay", 2, "another name"),
        ("--gif out.gif/under.gif", 1, "cannot be written"),
    ] {
        console.call(&format!("replay game.replay {flags}"), "").fails(status, words);
    }
    console.write("junk.replay", "junk");
    console.call("replay junk.replay --gif out.gif", "").fails(1, "junk.replay");
    assert_eq!(fs::read(out).unwrap(), b"old");
    assert_eq!(fs::read(console.path("game.replay")).unwrap(), replay);
}
