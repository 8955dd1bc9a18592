//! Cartridges and scripts as everyday tools make them. Each must give the same result as its plain twin.

use std::{
    fs,
    io::{BufRead, BufReader, Cursor, Write},
    process::Stdio,
};

use multicart_media::render::COVER_SIZE;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    cartridges::zip,
    support::{Console, checkout},
};

const MANIFEST: &[u8] = b"id = 'pond'\ntitle = 'Pond'\nscript = 'main.lua'\n";
/// Its score is the number in a file.
const READER: &[u8] = "function update() console.set_score(number) end
                       function init(setup) number = tonumber(setup.files.text('art/café.txt')) end"
    .as_bytes();

fn grey_png(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, width, height).write_header().unwrap();
    writer.write_image_data(&vec![200; (width * height) as usize]).unwrap();
    drop(writer);
    file
}

/// The reader's files, each under the name that `rename` gives it, and some more.
fn zipped(rename: impl Fn(&str) -> String, more: &[(&str, &[u8])]) -> Vec<u8> {
    let names = ["cartridge.toml", "main.lua", "art/café.txt"].map(rename);
    let files = names.iter().map(String::as_str).zip([MANIFEST, READER, b"7"]);
    zip(&more.iter().copied().chain(files).collect::<Vec<_>>())
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn a_zip_is_the_same_game_however_it_was_made() {
    let console = Console::new();
    let in_folder = |name: &str| format!("pond 1.2/{name}");
    let beside: [(&str, &[u8]); 3] = [
        ("README.txt", b"Hello"),
        ("__MACOSX/pond/._cartridge.toml", b"\0"),
        ("old/pond/cartridge.toml", b"?"),
    ];
    let mut bzip2 = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("cartridge.toml", MANIFEST), ("main.lua", READER), ("art/café.txt", b"7")] {
        bzip2
            .start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Bzip2))
            .unwrap();
        bzip2.write_all(bytes).unwrap();
    }
    for (file, package) in [
        ("plain.cart", zipped(str::to_owned, &[])),
        ("named.ZIP", zipped(str::to_owned, &[])),
        ("backslashes.zip", zipped(|name| in_folder(name).replace('/', "\\"), &[("pond 1.2\\art\\", b"")])),
        ("dotted.zip", zipped(|name| format!("./{name}"), &[])),
        ("beside.zip", zipped(in_folder, &beside)),
        ("capitals.zip", zipped(str::to_uppercase, &[])),
        ("decomposed.zip", zipped(|name| name.replace('é', "e\u{301}"), &[])),
        ("unflagged.zip", replaced(zipped(|name| name.replace('é', "~~"), &[]), b"caf~~", "café".as_bytes())),
        ("dos.zip", replaced(zipped(|name| name.replace('é', "~"), &[]), b"caf~", b"caf\x82")),
        ("bzip2.zip", bzip2.finish().unwrap().into_inner()),
    ] {
        console.write(file, package);
        assert_eq!(console.play(file, "wait 1")[0]["scores"][0], 7, "{file}");
    }
    console.call("install beside.zip", "").success();
    assert_eq!(
        console.bundle("pond").hash(),
        console.bundle(console.path("plain.cart").to_str().unwrap()).hash()
    );
}

#[test]
fn a_zip_that_cannot_be_used_says_why() {
    let console = Console::new();
    // The flags are at byte 8 of a file's entry in the zip's directory, and its method at byte 10.
    let with = |offset: usize, value: u8| {
        let mut package = zipped(str::to_owned, &[]);
        let entry = package.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        package[entry + offset] = value;
        package
    };
    for (package, words) in [
        (with(8, 1), "encrypted, which is not supported"),
        (with(10, 14), "rare way, which is not supported"),
        (
            zipped(|name| format!("a/{name}"), &[("b/cartridge.toml", MANIFEST)]),
            "more than one cartridge, in a/ and b/",
        ),
    ] {
        console.write("bad.zip", package);
        console.call("run bad.zip", "").fails(1, words);
    }
}

#[test]
fn a_game_finds_what_it_reads_requires_draws_and_plays_whatever_the_case_accents_or_path() {
    let console = Console::new();
    console.write(
        "g/Cartridge.TOML",
        "id = 'g'\ntitle = 'G'\nscript = 'lib/../Main.lua'\ncover = 'ART\\ship.png'\n",
    );
    console.write(
        "g/main.lua",
        "local points = require('Lib.Points')
         function init(setup) console.set_score(points + tonumber(setup.files.text('./maps/../blå.txt'))) end
         function update(input, effects) effects.sound('sfx/../JUMP.flac') end
         function draw(canvas) canvas.sprite('art/ship.png', 0, 0, 9, 9) end",
    );
    console.write("g/lib/points.lua", "return 40");
    console.write("g/bla\u{30a}.txt", "2");
    console.write("g/assets/Art/Ship.PNG", grey_png(4, 4));
    console.write("g/jump.flac", fs::read(checkout("tests/fixtures/sounds/440.flac")).unwrap());
    let answer = console.call("run ./g", "screenshot a.png");
    assert_eq!(answer.err, "");
    assert_eq!(answer.states()[0]["scores"][0], 42);
    assert!(!console.call("check ./g --ticks 2", "").success().contains("differ only"));
}

#[test]
fn of_two_names_that_differ_only_in_case_the_exact_one_wins_and_check_notes_them() {
    let console = Console::new();
    console.write("twins.zip", zipped(str::to_owned, &[("art/CAFÉ.txt", b"1")]));
    assert_eq!(console.play("twins.zip", "wait 1")[0]["scores"][0], 7);
    let report = console.call("check twins.zip --ticks 2", "").success();
    assert!(report.contains("art/CAFÉ.txt and art/café.txt differ only in case or accents"), "{report}");
}

#[test]
fn a_play_script_may_have_any_line_ends_and_be_utf_16() {
    let console = Console::new();
    let script = "# five\nwait 2\n\nwait 3\nstate\nwiat\n";
    let utf16 = format!("\u{feff}{}", script.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files: [Vec<u8>; 4] =
        [script.into(), script.replace('\n', "\r").into(), script.replace('\n', "\r\n").into(), utf16];
    for file in files {
        console.write("a.script", &file);
        let answer = console.call("run 2048 --script a.script", "").fails(1, "line 6 (wiat)");
        assert!(answer.out.starts_with("{\"tick\":5,"), "{answer:?}");
    }
}

#[test]
fn a_line_that_ends_in_cr_is_answered_before_the_next_is_sent() {
    let console = Console::new();
    let mut child = console.command("run 2048").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut line) = (child.stdin.take().unwrap(), String::new());
    let mut output = BufReader::new(child.stdout.take().unwrap());
    input.write_all(b"wait 4\rstate\r").unwrap();
    output.read_line(&mut line).unwrap();
    drop(input);
    assert!(line.starts_with("{\"tick\":4,") && child.wait().unwrap().success(), "{line}");
}

#[test]
fn a_script_with_a_syntax_error_is_listed_with_it_until_it_is_mended() {
    let console = Console::new();
    console.write("home/cartridges/lone.lua", "\u{feff}#!/usr/bin/lua\nlocal x = = 1\n");
    console.write("home/cartridges/pond/cartridge.toml", MANIFEST);
    console.write("home/cartridges/pond/main.lua", "function draw()\n\nif x then end");
    console.write("home/cartridges/endless.lua", "#!/usr/bin/lua\nwhile true do end");
    let problem = |id| console.listed(id)["problem"].as_str().map(str::to_owned);
    assert_eq!(problem("lone").unwrap(), "lone.lua:2: unexpected symbol near '='");
    assert!(problem("pond").unwrap().starts_with("main.lua:3: 'end' expected"));
    assert_eq!(problem("endless"), None, "listing runs none of a script");
    console.call("run lone", "").fails(1, "lone.lua:2:");

    console.write("home/cartridges/pond/main.lua", "function draw() end");
    assert_eq!(problem("pond"), None);
}

#[test]
fn the_shelf_keeps_a_large_cover_small_and_does_without_one_that_is_over_the_limit() {
    let console = Console::new();
    console.write("home/cartridges/pond/cartridge.toml", [MANIFEST, b"cover = 'cover.png'"].concat());
    console.write("home/cartridges/pond/main.lua", "function draw() end");
    let shelved = |width, height| {
        console.write("home/cartridges/pond/assets/Cover.png", grey_png(width, height));
        let entry = multicart::catalog::scan(&console.home()).find("pond").unwrap().clone();
        assert!(entry.playable().is_some());
        let cover = entry.cover_name().map(|_| entry.cover().unwrap())?;
        let (width, height) = png::Decoder::new(Cursor::new(cover)).read_info().unwrap().info().size();
        Some([width as usize, height as usize])
    };
    assert_eq!(shelved(48, 36), Some([48, 36]));
    assert_eq!(shelved(1000, 750), Some(COVER_SIZE));
    assert_eq!(shelved(8192, 1), None);
    let report = console.call("check pond --ticks 2", "").success();
    assert!(report.contains("8192x1, over the limit of 4096 pixels a side"), "{report}");
}

#[test]
fn a_name_that_no_cartridge_may_have_is_harmless_beside_it_or_in_clutter() {
    let console = Console::new();
    let odd: [(&str, &[u8]); 3] = [
        ("Screenshot 10:30.png", b"?"),
        ("__MACOSX/pond/._a:b", b"?"),
        ("pond/main.lua:Zone.Identifier", b"?"),
    ];
    console.write("pond.zip", zipped(|name| format!("pond/{name}"), &odd));
    assert_eq!(console.play("pond.zip", "wait 1")[0]["scores"][0], 7);
    console.write("pond.zip", zipped(|name| format!("pond/{name}"), &[("pond/a:b", b"?")]));
    console.call("run pond.zip", "").fails(1, "a:b");
}

#[test]
fn a_zip_beside_an_installed_game_gives_way_to_it_and_is_never_deleted() {
    let console = Console::new();
    let backup = console.write("home/cartridges/a-backup.zip", zipped(str::to_owned, &[]));
    console.write("home/cartridges/pond.lua", "function update() console.set_score(1) end");
    assert_eq!(console.list().iter().filter(|game| game["id"] == "pond").count(), 1);
    assert_eq!(console.play("pond", "wait 1")[0]["scores"][0], 1);

    console.write("pond.cart", zipped(str::to_owned, &[]));
    console.call("install pond.cart", "").success();
    assert!(backup.exists());
    console.call("remove pond", "").success();
    assert!(console.list().iter().all(|game| game["id"] != "pond"));
    assert!(console.path("home/removed/1-a-backup.zip").exists());
}
