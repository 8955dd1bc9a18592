//! Maps as Tiled saves them, beside Tiled's own pictures of them. `tests/fixtures/maps/make` makes both.

use std::{fs, io::Cursor, sync::LazyLock};

use multicart_media::{
    font::measure,
    render::{Image, Offscreen},
};
use multicart_sdk::{
    Canvas, Color, Digest, Effects, Files, Game, Input, ObjectShape, Result, Setup, Status, Tile, TileMap,
    View,
    console::{self, Picture, Shape},
    json,
    testing::Rig,
};
use serde::{Deserialize, Serialize};

use crate::support::checkout;

pub const CAVE: &str = "levels/cave.tmx";

pub static FILES: LazyLock<Files> = LazyLock::new(|| {
    let files = multicart::catalog::read_folder(&checkout("tests/fixtures/maps"), |_| true).unwrap();
    files
        .into_iter()
        .map(|(name, bytes)| (&*format!("assets/{name}").leak(), &*Vec::from(bytes).leak()))
        .collect()
});

/// The files, with other bytes in one.
pub fn files_with(name: &str, bytes: impl Into<Vec<u8>>) -> Files {
    let (name, bytes) = (&*format!("assets/{name}").leak(), &*bytes.into().leak());
    FILES.names().map(|name| (name, FILES.get(name).unwrap())).chain([(name, bytes)]).collect()
}

fn edited(name: &str, old: &str, new: &str) -> Files {
    let text = FILES.text(name).unwrap();
    assert!(text.contains(old), "{name} has no {old}");
    files_with(name, text.replacen(old, new, 1))
}

fn cave() -> TileMap {
    TileMap::load(&FILES, CAVE).unwrap()
}

pub fn picture(clock: f64, draw: impl FnOnce(&mut Canvas)) -> Picture {
    let mut view = View::default();
    view.clock = clock;
    let mut canvas = console::canvas(view, measure);
    draw(&mut canvas);
    console::finish(canvas)
}

fn render(draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut screen = Offscreen::new(1280, 720);
    let image = screen.draw(&picture(0.0, draw), &|name| FILES.get(name).map(Vec::from)).clone();
    assert_eq!(screen.take_problems(), []);
    image
}

#[test]
fn a_map_looks_as_it_does_in_tiled() {
    for name in ["cave", "endless"] {
        let map = TileMap::load(&FILES, &format!("levels/{name}.tmx")).unwrap();
        let theirs = fs::read(checkout(&format!("tests/fixtures/maps/{name}.png"))).unwrap();
        let (width, height) = png::Decoder::new(Cursor::new(theirs)).read_info().unwrap().info().size();
        assert_eq!((map.columns() * map.tile_width(), map.rows() * map.tile_height()), (width, height));
        let (width, height) = (width as f32, height as f32);
        let ours = render(|canvas| _ = canvas.map(&map, 0.0, 0.0).clip(0.0, 0.0, width, height));
        let theirs = render(|canvas| _ = canvas.sprite(&format!("{name}.png"), 0.0, 0.0, width, height));
        let furthest = ours.rgb().iter().zip(theirs.rgb()).map(|(ours, theirs)| ours.abs_diff(*theirs)).max();
        assert!(furthest <= Some(2), "{name} is off by {furthest:?}");
    }
}

#[test]
fn the_rules_can_read_tiles_objects_and_properties() {
    let map = cave();
    let coin = map.tile("ground", 4, 6).unwrap();
    assert_eq!(
        (coin, map.class_of(coin.id), map.properties_of(coin.id)),
        (Tile::new(3), "coin", &json!({ "worth": 5 }))
    );
    assert!(map.tile("ground", 6, 1).is_some_and(|tile| tile.flip_x && !tile.flip_y && tile.flip_diagonal));
    assert_eq!(
        [(0, 0), (-1, 7), (12, 7), (0, i32::MAX)].map(|(column, row)| map.tile("ground", column, row)),
        [None; 4]
    );
    assert_eq!(
        map.properties(),
        &json!({ "gravity": 0.1, "sky": "#112244ff", "story": "one\ntwo", "title": "Blå & grotte", "unset": "" })
    );
    let layers: Vec<_> = map.layers().iter().filter(|layer| layer.visible).map(|layer| &layer.name).collect();
    assert_eq!(layers, ["hills", "ground", "front", "trees", "mist", "things"]);

    let [start, door, prize, path] = map.objects() else { panic!("{:?}", map.objects()) };
    assert_eq!((&*start.class, start.shape, start.x, start.y), ("spawn", ObjectShape::Point, 12.0, 20.0));
    assert_eq!((door.width, door.height, &door.properties["key"]), (8.0, 16.0, &json!(prize.id)));
    assert_eq!((&*prize.name, &*prize.class, prize.tile, prize.y), ("prize", "coin", Some(coin), 24.0));
    assert_eq!(prize.properties, json!({ "rare": true, "worth": 5 }));
    assert_eq!(path.points, [(8.0, 8.0), (24.0, 4.0)]);

    let unset = edited(CAVE, "name=\"unset\"", "name=\"unset\" type=\"color\"");
    assert_eq!(TileMap::load(&unset, CAVE).unwrap().properties(), map.properties());

    let endless = TileMap::load(&FILES, "levels/endless.tmx").unwrap();
    assert_eq!((endless.tile("ground", 16, 16), endless.objects()[0].x), (Some(Tile::new(4)), 128.0));
}

#[test]
fn a_map_reads_the_same_however_its_text_was_saved_or_its_name_is_written() {
    let windows = files_with(CAVE, format!("\u{feff}{}", FILES.text(CAVE).unwrap().replace('\n', "\r\n")));
    let other_case = edited(CAVE, "../tiles/rock.tsx", "..\\Tiles\\Rock.tsx");
    for (files, name) in [
        (&windows, CAVE),
        (&other_case, CAVE),
        (&*FILES, "assets/levels/cave.tmx"),
        (&*FILES, ".\\Levels\\CAVE.tmx"),
    ] {
        let map = TileMap::load(files, name).unwrap();
        assert_eq!(map.objects(), cave().objects());
        assert!(
            render(|canvas| _ = canvas.map(&map, 0.0, 0.0))
                == render(|canvas| _ = canvas.map(&cave(), 0.0, 0.0))
        );
    }
}

#[test]
fn a_map_that_cannot_be_used_is_refused_with_the_cause() {
    let (endless, rock) = ("levels/endless.tmx", "tiles/rock.tsx");
    let nested = format!("{}<objectgroup", "<group>".repeat(9999));
    for (files, name, words) in [
        (FILES.clone(), "gone.tmx", "the cartridge has no file gone.tmx"),
        (files_with(CAVE, "{ \"width\": 3 }"), CAVE, "it is JSON"),
        (files_with(CAVE, &FILES.get(CAVE).unwrap()[..1200]), CAVE, "cannot be used as a map"),
        (edited(CAVE, "orthogonal", "isometric"), CAVE, "it is isometric"),
        (edited(CAVE, "../tiles/rock.tsx", "../../../rock.tsx"), CAVE, "outside the cartridge"),
        (edited(CAVE, "rock.tsx", "sand.tsx"), CAVE, "no file assets/tiles/sand.tsx"),
        (edited(CAVE, "0,0,0,", "0,"), CAVE, "\"ground\" does not have as many tiles"),
        (edited(CAVE, "<data encoding=\"csv\">", "<data><tile gid=\"1\"/>"), CAVE, "Tile Layer Format"),
        (edited(CAVE, "<objectgroup", &nested), CAVE, "limit of 32 deep"),
        (
            edited(CAVE, "\"ground\" width=\"12\"", "\"ground\" width=\"999999\""),
            CAVE,
            "limit of 4194304 cells",
        ),
        (edited(endless, "zlib", "zstd"), endless, "compressed with zstd: in Map Properties"),
        (edited(endless, "<chunk x=\"0\"", "<chunk x=\"900000\""), endless, "limit of 32768 a side"),
        (
            edited(rock, "tilecount=\"4\"", "tilecount=\"999999\""),
            CAVE,
            "rock.tsx: its tilesets have more than the limit",
        ),
        (edited(rock, "source=", "trans=\"ff00ff\" source="), CAVE, "rock.png has a transparent colour"),
        (edited("tiles/prize.tx", "name=", "template=\"prize.tx\" name="), CAVE, "limit of 128 files"),
    ] {
        let error = TileMap::load(&files, name).unwrap_err().to_string();
        assert!(error.starts_with(name) && error.contains(words), "no {words:?} in: {error}");
    }
}

#[derive(Serialize, Deserialize)]
struct Miner(TileMap);

impl Game for Miner {
    fn new(setup: &Setup) -> Result<Self> {
        TileMap::blank(setup.files(), "tiles/hills.png", (8, 8), (2000, 2000)).map(Self)
    }
    fn update(&mut self, input: &Input, _: &mut Effects) {
        self.0.set_tile("tiles", 1999, 3, input.held("a").then_some(Tile::new(6)));
    }
    fn status(&self) -> Status {
        Status::new(0)
    }
    fn draw(&self, _: &mut Canvas) {}
    fn digest(&self, digest: &mut Digest) {
        digest.add(&self.0);
    }
}

#[test]
fn a_snapshot_holds_only_the_tiles_that_have_changed() {
    let mut rig = Rig::<Miner>::new(Setup::new("play", &["a"]).with_files(FILES.clone())).unwrap();
    let (unchanged, form) = (rig.digest(), |rig: &Rig<Miner>| json!(rig.game().0));
    assert_eq!(form(&rig), json!([{ "Blank": ["tiles/hills.png", [8, 8], [2000, 2000]] }, {}]));
    rig = rig.press("a").wait(1).resumed().unwrap();
    assert_eq!(
        (rig.game().0.tile("tiles", 1999, 3), &form(&rig)[1]),
        (Some(Tile::new(6)), &json!({ "tiles": { "198607": 6 } }))
    );
    assert_ne!(rig.digest(), unchanged);
    assert_eq!(rig.release("a").wait(1).digest(), unchanged);
}

#[test]
fn only_the_tiles_in_view_are_sent_and_none_is_missed_however_the_map_is_moved() {
    let mut map = TileMap::blank(&FILES, "tiles/hills.png", (8, 8), (400, 400)).unwrap();
    (0..400 * 400).for_each(|cell| map.set_tile("tiles", cell % 400, cell / 400, Some(Tile::new(1))));
    for (scale, turn) in [(4.0, 0.0), (3.37, 0.0), (4.0, 90.0), (5.1, 31.0)] {
        let draw = |canvas: &mut Canvas| {
            canvas
                .map(&map, -1600.3, -1600.0)
                .scale(scale, 0.0, 0.0)
                .turn(turn, 0.0, 0.0)
                .offset(640.0, 360.0);
        };
        let Shape::Tiles(tiles) = &picture(0.0, draw).commands[0].shape else { panic!("no tiles") };
        assert!(tiles.cells.len() < 2000, "{} cells", tiles.cells.len());
        let holes = render(draw).rgb().as_chunks().0.iter().filter(|pixel| **pixel == [0; 3]).count();
        assert_eq!(holes, 0, "at {scale} and {turn}");
    }
    // A tree is taller and wider than its cell, which is out of view here.
    assert_eq!(
        render(|canvas| _ = canvas.map_layer(&cave(), "trees", -17.0, 670.0)).pixel(1, 719),
        Color::hex(0x22dd88)
    );
}

#[test]
fn a_hidden_layer_is_drawn_only_by_its_own_name() {
    let corner = |layer| render(|canvas| _ = canvas.map_layer(&cave(), layer, 0.0, 0.0)).pixel(7, 7);
    assert_eq!(["front", "secret"].map(corner), [Color::BLACK, Color::hex(0xcc4455)]);
}

#[test]
fn an_animated_tile_follows_the_clock_and_keeps_the_picture_moving_only_while_in_view() {
    let part = |clock| match &picture(clock, |canvas| _ = canvas.tile(&cave(), Tile::new(3), 0.0, 0.0))
        .commands[0]
        .shape
    {
        Shape::Sprite(sprite) => sprite.part.x,
        other => panic!("{other:?}"),
    };
    assert_eq!([0.0, 5.9, 6.0, 17.9, 18.0].map(part), [1.0, 1.0, 11.0, 11.0, 1.0]);
    assert_eq!(
        [0.0, -70.0].map(|x| picture(0.0, |canvas| _ = canvas.map(&cave(), x, 0.0)).moving),
        [true, false]
    );
}

#[test]
fn a_layer_with_parallax_moves_by_its_share() {
    let map =
        TileMap::load(&edited(CAVE, "name=\"ground\"", "name=\"ground\" parallaxx=\"0.25\""), CAVE).unwrap();
    let left =
        |x| match &picture(0.0, |canvas| _ = canvas.map_layer(&map, "ground", x, 0.0)).commands[0].shape {
            Shape::Tiles(tiles) => tiles.at.x,
            other => panic!("{other:?}"),
        };
    assert_eq!([640.0, 240.0].map(left), [640.0, 540.0]);
}
