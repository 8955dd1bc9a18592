//! The drawing that 1.1 added: each call draws what the SDK's does, and a map is kept like any other table.

use multicart_sdk::{
    Canvas, Color, Font, Game as _, Tile, TileMap, View,
    console::{self, Command},
    json,
};

use super::{sprites::measure, *};

/// A setup with the project's sample maps.
pub fn with_maps(script: &str) -> Setup {
    macro_rules! samples {
        ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../../tests/fixtures/maps/", $name)))),*] };
    }
    let maps = samples!["levels/cave.tmx", "tiles/rock.tsx", "tiles/prize.tx"];
    setup_of(&[&[("main.lua", script)], &maps[..]].concat())
}

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Vec<Command> {
    let mut canvas = console::canvas(View::default(), measure);
    draw(&mut canvas);
    console::finish(canvas).commands
}

#[test]
fn each_call_draws_what_it_does_in_rust() {
    let setup = with_maps(
        "local map = console.TileMap.load('levels/cave.tmx')
        map:set_tile('ground', 2, 3.9, 4, true)
        map:set_tile('ground', 0, 7, nil)
        function draw(c)
          c.clear(0x102030, { gradient = console.alpha(0xff, 0.5), additive = true })
          c.polygon({ 0, 0, 9, 0, 4, 2, 0, 9 }, console.rgb(255, 0, 300), { outline = 2, additive = true })
          c.sprite('a.png', 1, 2, 3, 4, { tint = 0xff0000, additive = true })
          c.pixels({ 0xff0000, false, '#00f', 0 }, 2, 1, 2, 3, 4, { flip_x = true })
          c.pixels('\\1\\2\\3\\4', 1, 1, 2, 3, 4)
          c.pixels('\\0\\2', 2, 1, 2, 3, 4, { palette = { [0] = 0xff0000, [2] = '#00f' } })
          c.text('a', 1, 2, 8, 0, { font = { image = 'f.png', width = 4, height = 8, letters = 'ab', proportional = true } })
          c.group(function() c.text('a', 1, 2, 8, 0, { font = 'f.ttf' }) end, { offset = { 5, 0 }, turn = { 30, 1, 1 } })
          c.map(map, -9, 0, { scale = { 2, 0, 0 } })
          c.map_layer(map, 'secret', 0, 0)
          c.tile(map, 2, 5, 6, { turn = 9 })
        end",
    );
    let mut map = TileMap::load(setup.files(), "levels/cave.tmx").unwrap();
    let mut flipped = Tile::new(4);
    flipped.flip_x = true;
    map.set_tile("ground", 2, 3, Some(flipped));
    map.set_tile("ground", 0, 7, None);
    let (red, blue, black) = (Color::hex(0xff0000), Color::hex(0xff), Color::BLACK);
    let in_rust = drawn(|canvas| {
        canvas.clear(Color::hex(0x102030)).gradient(blue.alpha(0.5)).additive();
        canvas
            .polygon(&[(0.0, 0.0), (9.0, 0.0), (4.0, 2.0), (0.0, 9.0)], Color::hex(0xff00ff))
            .additive()
            .outline(2.0);
        canvas.sprite("a.png", 1.0, 2.0, 3.0, 4.0).tint(red).additive();
        canvas.pixels(&[red, black.alpha(0.0), blue, black], 2, 1.0, 2.0, 3.0, 4.0).flip_x();
        canvas.pixels(&[Color { r: 1, g: 2, b: 3, a: 4 }], 1, 1.0, 2.0, 3.0, 4.0);
        canvas.indexed_pixels(&[0, 2], &[red, black.alpha(0.0), blue], 2, 1.0, 2.0, 3.0, 4.0);
        canvas.text("a", 1.0, 2.0, 8.0, black).font(Font::sheet("f.png", 4, 8, "ab").proportional());
        let text =
            canvas.group(|canvas| _ = canvas.text("a", 1.0, 2.0, 8.0, black).font(Font::file("f.ttf")));
        text.turn(30.0, 1.0, 1.0).offset(5.0, 0.0);
        canvas.map(&map, -9.0, 0.0).scale(2.0, 0.0, 0.0);
        canvas.map_layer(&map, "secret", 0.0, 0.0);
        canvas.tile(&map, Tile::new(2), 5.0, 6.0).turn(9.0);
    });
    assert_eq!(drawn(|canvas| start_with(setup).game().draw(canvas)), in_rust);
}

#[test]
fn a_faded_or_mixed_colour_is_written_as_the_one_that_it_was_made_from() {
    assert_eq!(
        value_of(
            "return { console.mix(0, '#fff', 1), console.mix('#000', 0xff, 1), console.alpha(console.rgb(0, 0, 1, 0.5), 0) }"
        ),
        json!([0xffffff, "#0000ffff", 0x1_0000_0100_i64])
    );
}

#[test]
fn a_map_that_is_loaded_and_changed_in_play_survives_any_restore() {
    let script = "local map, seen
        function update(input)
          local tick = input.tick()
          if tick == 1 then map = console.TileMap.load('levels/cave.tmx') end
          if map then
            map:set_tile('ground', tick, 0, map:tile('ground', tick, 1))
            seen = { { map:tile('ground', 6, 0) }, map:class_of(map:tile('ground', 4, 6)), map:objects('things')[3] }
          end
        end
        function inspect() return { seen = seen, size = map and { map.columns, map.rows, #map:layers(), map:properties().gravity } } end";
    let end = however_restored(&with_maps(script), 8);
    assert_eq!((&end["seen"][0], &end["seen"][1]), (&json!([2, true, false, true]), &json!("coin")));
    let prize = &end["seen"][2];
    assert_eq!(
        json!([prize["shape"], prize["tile"], prize["y"], prize["properties"]["worth"]]),
        json!(["tile", 3, 24.0, 5])
    );
    assert_eq!(end["size"], json!([12, 8, 7, 0.1]));
}

#[test]
fn a_map_that_is_only_read_adds_nothing_to_a_snapshot() {
    let size = |first: &str, each: &str| {
        snapshot(start_with(with_maps(&format!("{first} function update() {each} end"))).wait(3)).len()
    };
    let with_map = size("local map = console.TileMap.load('levels/cave.tmx')", "map:tile('ground', 4, 6)");
    assert_eq!(with_map, size("", ""));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (call, words) in [
        ("console.TileMap.load('gone.tmx')", "gone.tmx cannot be used as a map"),
        ("map:tile('gruond', 0, 0)", "has no layer \"gruond\", only \"hills\", \"ground\""),
        ("map:tile('things', 0, 0)", "is not a layer of tiles"),
        ("map.tile('ground', 0, 0)", "with a colon"),
        ("map:set_tile('ground', 0, 0, 99)", "has no tile 99"),
        ("c.map_layer(map, 'sky', 0, 0)", "has no layer \"sky\""),
        ("c.clear(0xff0000ff)", "0xff0000ff is not a colour"),
        ("c.polygon({ 1, 2, 3 }, 0)", "an x and a y for each corner"),
        ("c.pixels({ 0, 0, 0 }, 2, 0, 0, 1, 1)", "3 pixels do not make whole rows of 2"),
        ("c.pixels({ 300 }, 1, 0, 0, 1, 1, { palette = {} })", "from 0 to 255"),
        ("c.text('a', 0, 0, 8, 0, { font = { image = 'f.png' } })", "a sheet needs"),
    ] {
        let script =
            format!("local map = console.TileMap.load('levels/cave.tmx')\nfunction draw(c) {call} end");
        assert_has(&failure(|| start_with(with_maps(&script)).texts()), &["main.lua:2:", words]);
    }
    for (call, words) in [
        ("c.pixels(('0'):rep(2049), 1, 0, 0, 1, 1, { palette = {} })", "limit of 2048 a side"),
        (
            "for _ = 1, 5 do c.pixels(('0'):rep(2048 * 2048), 2048, 0, 0, 1, 1, { palette = {} }) end",
            "limit of 16 MiB",
        ),
    ] {
        assert_has(&error_of(&format!("function draw(c) {call} end")), &[words]);
    }
}
