//! The drawing functions, the palette and the system flags.

use multicart_sdk::json;

use crate::{calls, screen, start, update};

/// At 0x2000 a sprite of 4x2 with two bits a pixel, at 0x2010 one of 8x2 with one bit, and from 0x2020 text.
const DATA: &str = r#"(data (i32.const 0x2000) "\1b\c0") (data (i32.const 0x2010) "\c1\20")
    (data (i32.const 0x2020) "A\n\80\00B") (data (i32.const 0x2030) "A\00\n\00\80\00")"#;

/// Every row of pixels after one update, with `.` for the palette's first colour and 2 to 4 for the others.
fn rows(list: &str) -> Vec<String> {
    let mut rig = start(&format!("{DATA} {}", update(&calls(list))));
    let pixel = |byte: u8, shift: u8| char::from(b".234"[usize::from(byte >> shift & 3)]);
    let row = |bytes: &[u8]| bytes.iter().flat_map(|byte| [0, 2, 4, 6].map(|it| pixel(*byte, it))).collect();
    screen(rig.wait(1)).chunks(40).map(row).collect()
}

/// The top left corner must be this, and the rest of the screen empty.
#[track_caller]
fn draws(list: &str, wanted: &[&str]) {
    let trimmed = |row: &str| row.trim_end_matches('.').to_owned();
    let wanted = wanted.iter().map(|row| trimmed(row)).collect::<Vec<_>>().join("\n");
    let drawn = rows(list).iter().map(|row| trimmed(row)).collect::<Vec<_>>().join("\n");
    assert_eq!(drawn.trim_end(), wanted.trim_end(), "{list}");
}

#[test]
fn a_rectangle_has_a_fill_and_an_outline_and_either_may_be_clear() {
    draws("colors 0x42; rect 1 0 10 3", &[".4444444444", ".4222222224", ".4444444444"]);
    draws("colors 0x40; rect 0 0 3 3", &["444", "4.4", "444"]);
    draws("colors 0x02; rect 0 0 3 2", &["222", "222"]);
    draws("colors 0x42; rect -2 -2 5 4", &["224", "444"]);
}

#[test]
fn lines_take_the_first_draw_colour_and_include_both_ends() {
    draws("hline -1 0 4; colors 4; vline 1 1 2", &["333", ".4.", ".4."]);
    for line in ["line 0 0 5 2", "line 5 2 0 0"] {
        draws(line, &["33....", "..33..", "....33"]);
    }
    draws("line 1 0 0 3", &[".3", ".3", "3.", "3."]);
    draws("colors 0x40; line 0 0 5 5; hline 0 0 5; vline 0 0 5", &[]);
}

#[test]
fn an_oval_touches_each_side_of_its_box() {
    draws("colors 0x42; oval 0 0 7 5", &["..444..", "4422244", "4222224", "4422244", "..444.."]);
    draws("colors 0x42; oval 0 0 2 6", &["44"; 6]);
}

#[test]
fn a_sprite_is_flipped_and_then_turned_anticlockwise() {
    let flags_and_pictures: [(u8, &[&str]); 5] = [
        (1, &[".234", "4..."]),
        (1 | 2, &["432.", "...4"]),
        (1 | 4, &["4...", ".234"]),
        (1 | 8, &["4.", "3.", "2.", ".4"]),
        (1 | 2 | 8, &[".4", "2.", "3.", "4."]),
    ];
    for (flags, picture) in flags_and_pictures {
        draws(&format!("colors 0x4321; blit 0x2000 0 0 4 2 {flags}"), picture);
    }
}

#[test]
fn a_sprite_of_one_bit_may_be_clear_in_places_clipped_or_part_of_a_sheet() {
    draws("hline 0 0 8; colors 0x40; blit 0x2010 0 0 8 2 0", &["44333334", "..4....."]);
    draws("colors 0x42; blit 0x2010 -1 -1 8 2 0", &["2422222"]);
    draws("colors 0x42; blitSub 0x2010 0 0 2 2 1 0 8 0", &["42", "24"]);
}

#[test]
fn the_three_kinds_of_string_draw_the_same_cells_of_eight_pixels() {
    let drawn = rows("colors 0x24; text 0x2020 0 0");
    assert_eq!(drawn, rows("colors 0x24; textUtf8 0x2020 5 0 0"));
    assert_eq!(drawn, rows("colors 0x24; textUtf16 0x2030 6 0 0"));
    assert_eq!([&drawn[0][..9], &drawn[9][..9], &drawn[16][..9]], ["22442222.", "42444242.", "........."]);
}

/// Letters land in a game's memory, so stored replays depend on every pixel of them.
#[test]
fn the_letters_never_change() {
    let codes = (0x20..=0xff).collect::<Vec<u8>>();
    let lines =
        codes.chunks(20).map(|line| line.iter().map(|code| format!("\\{code:02x}")).collect::<String>());
    let data = format!(r#"(data (i32.const 0x2000) "{}")"#, lines.collect::<Vec<_>>().join("\\n"));
    let drawn = screen(start(&format!("{data} {}", update(&calls("text 0x2000 0 0")))).wait(1));
    assert_eq!(
        drawn.iter().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(u32::from(*byte))),
        4_180_228_748
    );
}

#[test]
fn shapes_far_off_the_screen_are_clipped() {
    let (least, most) = (i32::MIN, i32::MAX);
    draws(
        &format!("rect {least} {least} {most} {most}; hline {most} 0 {most}; text 0x2020 {most} {most}"),
        &[],
    );
    draws(&format!("colors 0x40; blitSub 0xffff 0 0 {most} {most} {most} {least} {most} 14"), &[]);
    let diagonal = rows(&format!("line {least} {least} {most} {most}"));
    assert!((0..160).all(|y| diagonal[y].match_indices('3').map(|(x, _)| x).eq([y])));
}

#[test]
fn the_screen_is_cleared_before_each_update_unless_the_game_asks_to_keep_it() {
    let count =
        update("(i32.store8 (i32.const 0xa0) (i32.add (i32.load8_u (i32.const 0xa0)) (i32.const 1)))");
    for (flags, wanted) in [(0, 1), (1, 5), (2, 1), (3, 5)] {
        let mut rig = start(&format!(r#"(data (i32.const 0x1f) "\0{flags}") {count}"#));
        assert_eq!(screen(rig.wait(5))[0], wanted);
    }
}

#[test]
fn the_palette_starts_green_and_its_top_bytes_mean_nothing() {
    let mut rig = start(&update("(i32.store (i32.const 8) (i32.const 0xff123456))"));
    assert_eq!(rig.inspect()["palette"], json!([0xe0f8cf, 0x86c06c, 0x306850, 0x071821]));
    assert_eq!(rig.wait(1).inspect()["palette"], json!([0xe0f8cf, 0x123456, 0x306850, 0x071821]));
}
