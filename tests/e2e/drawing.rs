//! The drawing that 1.1 added, from a Lua game in a real worker to the pixels of a screenshot.

use std::{fs, io::Cursor};

use multicart_media::{
    input::{Event, PointerButton},
    render::Viewport,
};
use serde_json::json;

use crate::{
    screens::sofa::{DOUBLE_CLICK, Sofa},
    support::{Console, checkout},
    tile_maps::FILES,
};

const MINER: &str = r##"
    local DIGITS = { image = "tiles/tree.png", width = 12, height = 10, letters = "01", proportional = true }
    local map = console.TileMap.load("levels/cave.tmx")
    function update(input)
      if input.pressed("a") then
        console.set_score(map:properties_of(map:tile("ground", 4, 6)).worth or 0)
        map:set_tile("ground", 4, 6, nil)
      end
    end
    function draw(canvas)
      canvas.clear(0x000040)
      canvas.map(map, 0, 0)
      canvas.pixels({ 1, 2 }, 2, 0, 20, 2, 1, { palette = { 0xff0000, "#0f0" } })
      canvas.rect(0, 20, 1, 1, console.rgb(0, 0, 255), { additive = true })
      canvas.rect(0, 22, canvas.measure_in(DIGITS, "0 ", 10), 1, 0xffff00)
      canvas.rect(0, 23, canvas.measure_in("serif.otf", "Wide", 10) - canvas.measure("Wide", 10, "bold") + 2, 1, 0xffff00)
      canvas.text("10", 60, 20, 10, 0xffffff, { font = DIGITS })
    end"##;

fn with_miner(manifest: &str) -> Console {
    let console = Console::new();
    FILES.names().for_each(|name| _ = console.write(&format!("miner/{name}"), FILES.get(name).unwrap()));
    console.write("miner/serif.otf", fs::read(checkout("assets/fonts/Inter-ExtraBold.otf")).unwrap());
    console.write("miner/main.lua", MINER);
    console.write(
        "miner/cartridge.toml",
        format!("id = 'miner'\ntitle = 'Miner'\nscript = 'main.lua'\n{manifest}"),
    );
    console
}

#[test]
fn a_pixel_art_game_shows_its_map_pixels_and_fonts_and_rewinds_its_changes() {
    let console = with_miner("console = '1.1'\nresolution = [96, 64]");
    let script =
        "wait 2;screenshot before.png;tap a;screenshot after.png;state;rewind 1;screenshot again.png;tap a";
    let states = console.play("miner --record miner.replay", script);
    assert_eq!((&states[0]["scores"], &states[0]), (&json!([5]), &states[1]));
    assert_eq!(console.call("replay miner.replay --verify", "").states(), states[1..]);

    let [before, after, again] = ["before", "after", "again"].map(|name| {
        let file = Cursor::new(fs::read(console.path(&format!("{name}.png"))).unwrap());
        let mut rgb = vec![0; 1280 * 720 * 3];
        png::Decoder::new(file).read_info().unwrap().next_frame(&mut rgb).unwrap();
        rgb
    });
    // Eleven times 96x64, in the middle.
    let at = |rgb: &[u8], x: usize, y: usize| rgb.as_chunks::<3>().0[(8 + y * 11) * 1280 + 112 + x * 11];
    assert_eq!([&before, &after].map(|rgb| at(rgb, 39, 55)), [[0xdd, 0xaa, 0x33], [0, 0, 0x40]]);
    assert!(again == before);
    assert_eq!([0, 1].map(|x| at(&before, x, 20)), [[255, 0, 255], [0, 255, 0]]);
    let bar = |y| (0..96).take_while(|&x| at(&before, x, y) == [255, 255, 0]).count();
    assert!((13..=19).contains(&bar(22)) && bar(23) == 2, "{} and {}", bar(22), bar(23));
}

#[test]
fn check_asks_for_the_newer_console_and_names_a_font_or_tileset_that_cannot_be_used() {
    let console = Console::new();
    for draw in [
        "c.rect(0, 0, 9, 9, '#fff', { additive = true })",
        "c.clear(0xffffff)",
        "c.polygon({ 0, 0, 9, 0, 0, 9 }, '#fff')",
    ] {
        console.write("glow.lua", format!("function draw(c) {draw} end"));
        let said = console.call("check glow.lua", "");
        assert!((said.out + &said.err).contains("add console = \"1.1\""), "{draw}");
    }
    for (file, words) in [
        ("serif.otf", "serif.otf is not a whole TTF"),
        ("assets/tiles/rock.png", "rock.png is not a whole PNG"),
    ] {
        let console = with_miner("console = '1.1'");
        console.write("miner/main.lua", MINER.replace("font = DIGITS", "font = 'serif.otf'"));
        console.write(&format!("miner/{file}"), "broken");
        let said = console.call("check miner", "");
        let said = said.out + &said.err;
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn the_pointer_reaches_a_game_in_its_own_pixels_at_any_window_size() {
    let script = "--[=[ cartridge\nid = 'dots'\ntitle = 'Dots'\nconsole = '1.1'\npointer = true\nresolution = [160, 160]\n]=]
        local x, y = 0, 0
        function update(input) if input.pressed('pointer') then x, y = input.pointer() end end
        function draw(canvas) canvas.text(('at %d,%d.'):format(x, y), 0, 0, 20, '#fff') end";
    let mut sofa = Sofa::with(&[("cartridges/dots.lua", script)]);
    sofa.choose("dots");
    sofa.tap("P");
    sofa.wait_for("at 0,0.");
    sofa.run(DOUBLE_CLICK);
    // The game is 4 times its size in the first window and 6 times in the second.
    for (window, (x, y), words) in
        [((1280, 720), (959.0, 43.0), "at 159,0."), ((1920, 1080), (486.0, 59.0), "at 1,-1.")]
    {
        let viewport = Viewport::new(window.0, window.1);
        let (x, y) = viewport.to_canvas(x, y);
        sofa.console.cx.viewport = viewport;
        for pressed in [true, false] {
            sofa.send(Event::PointerButton { button: PointerButton::Left, pressed, x, y });
        }
        sofa.run(50);
        sofa.expect(words);
    }
}

#[test]
fn a_font_whose_letters_nest_without_end_stops_only_its_game() {
    let console = Console::new();
    console.write("nest/cartridge.toml", "id = 'nest'\ntitle = 'Nest'\nscript = 'main.lua'");
    console.write("nest/nested.ttf", include_bytes!("../fixtures/fonts/nested.ttf"));
    let draw = |letter: &str| {
        let call = format!("canvas.text('{letter}', 0, 0, 20, '#fff', {{ font = 'nested.ttf' }})");
        console.write("nest/main.lua", format!("function draw(canvas) {call} end"));
        console.call("run ./nest", "screenshot shot.png 64x36")
    };
    draw("A").success();
    draw("B").fails(1, "nested.ttf has a letter that is over the limit of 65536 curves");
    draw("C").fails(1, "Nest stopped");
}
