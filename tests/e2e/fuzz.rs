//! Seeded mutation of all that the console parses. Each test takes a moment; `FUZZ_SECONDS=180` makes it a long run.
//! A failure prints its seed and input: keep that input as a test of its own.

use std::{
    io::Cursor,
    panic::{AssertUnwindSafe, catch_unwind},
};

use multicart::worker::{
    Processes,
    wire::{self, Message},
};
use multicart_engine::{
    cartridge::{Manifest, unpack},
    play::{
        Choices, Machine, Plan, Session,
        journal::{Journal, format},
        script,
    },
    script::Instruction,
    system::Log,
    worker::Reply,
};
use multicart_media::render::Offscreen;
use multicart_sdk::{Color, Font, TileMap, View};
use multicart_shell::{history::History, scores::ScoreFile, shelf_file::ShelfFile};

use crate::{
    cartridges::{SCRIPT, zip},
    mutation::mutants,
    support::{Console, checkout},
    tile_maps::{CAVE, FILES, files_with, picture},
};

/// `parse` says whether it accepted the input. Some must be accepted and some refused, or the run proved nothing.
fn fuzz(samples: &[Vec<u8>], rounds: u64, mut parse: impl FnMut(&[u8]) -> bool) {
    let mut verdicts = [0; 2];
    for (seed, input) in mutants(samples, rounds).enumerate() {
        let accepted = catch_unwind(AssertUnwindSafe(|| parse(&input)));
        verdicts
            [usize::from(accepted.unwrap_or_else(|_| panic!("seed {seed}: {}", input.escape_ascii())))] += 1;
    }
    println!("refused {}, accepted {}", verdicts[0], verdicts[1]);
    assert!(verdicts[0] > 0 && verdicts[1] > 0);
}

/// Puts right the checksum of each record, so that a mutation reaches the parser behind it.
fn with_true_checksums(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut at = "multicart journal 1\n".len();
    while let Some(&[_, low, high]) = bytes.get(at..at + 3) {
        let (low, high) = (usize::from(low), usize::from(high));
        let end = at + if low < 0x80 { 2 + low } else { 3 + (low & 0x7f) + (high << 7) };
        if end + 4 > bytes.len() {
            break;
        }
        let checksum = crc32fast::hash(&bytes[at..end]);
        bytes[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
        at = end + 4;
    }
    bytes
}

#[test]
fn a_journal_that_opens_is_written_back_the_same() {
    let console = Console::new();
    console.play(
        "x-tetris --mode versus --record r",
        &"point 5 6;tap left;tap drop;wait 99;tap drop 2;".repeat(30),
    );
    let journal = Journal::read(&console.home(), &console.path("r")).unwrap().journal;
    let mut live = format::Encoder::start(&journal.header);
    format::Encoder::default().catch_up(&journal, &mut live);
    let later =
        ["party.journal", "party.replay"].map(|name| std::fs::read(checkout("tests/formats/2").join(name)));
    let [later_live, later_sealed] = later.map(Result::unwrap);
    fuzz(&[live, format::seal(&journal), later_live, later_sealed], 4000, |bytes| {
        let decoded = format::decode(&with_true_checksums(bytes.into()));
        decoded
            .inspect(|it| assert_eq!(format::decode(&format::seal(&it.journal)).unwrap().journal, it.journal))
            .is_ok()
    });
}

#[test]
fn a_journal_with_no_entry_can_be_sealed() {
    let bundle = Console::new().bundle("2048");
    let plan = Plan::new(bundle.manifest(), &Choices::default(), 0).unwrap();
    let journal = Journal::new(multicart_engine::play::journal::Header::new(&bundle, plan));
    assert_eq!(format::decode(&format::seal(&journal)).unwrap().journal, journal);
}

#[test]
fn any_message_from_a_worker_is_refused_or_can_be_drawn() {
    let console = Console::new();
    console.add_fixture("frozen");
    let bundle = console.bundle("frozen");
    let plan = Plan::new(bundle.manifest(), &Choices { seed: Some(0), ..Choices::default() }, 0).unwrap();
    let mut machine = Machine::start(&Processes, bundle.clone(), plan, &Log::Nowhere).unwrap();
    let replies = [
        Reply::Drawn(machine.draw(&View::default()).unwrap()),
        Reply::Drawn(picture(0.0, |canvas| {
            canvas.map_layer(&TileMap::load(&FILES, CAVE).unwrap(), "trees", 0.0, 0.0).turn(9.0, 0.0, 0.0);
            (0..3).for_each(|place| _ = canvas.sprite("tiles/rock.png", place as f32, 0.0, 50.0, 50.0));
            canvas.indexed_pixels(&[0, 1, 1, 0], &[Color::WHITE], 2, 0.0, 0.0, 99.0, 99.0).additive();
            canvas.text("ab", 0.0, 0.0, 80.0, Color::WHITE).font(Font::sheet("tiles/rock.png", 9, 9, "ab"));
        })),
        Reply::Started(machine.status().clone()),
        Reply::Snapshot(machine.snapshot().unwrap().bytes),
    ];
    let samples = replies.map(|reply| wire::frame(&Message::Answer(Ok(vec![reply]))).split_off(4));
    let mut screen = Offscreen::new(160, 90);
    fuzz(&samples, 2000, |bytes| {
        let Ok(Message::Answer(Ok(replies))) = wire::parse_message(bytes) else { return false };
        if let Some(Reply::Drawn(picture)) = replies.first() {
            screen.draw(picture, &|name| bundle.resolve(name).or_else(|| FILES.get(name).map(Vec::from)));
            screen.take_problems();
        }
        true
    });
}

#[test]
fn any_file_from_tiled_is_refused_or_gives_a_map_that_can_be_drawn() {
    let (endless, mut screen) = ("levels/endless.tmx", Offscreen::new(160, 90));
    let files = [(CAVE, CAVE), (endless, endless), ("tiles/rock.tsx", CAVE), ("tiles/prize.tx", CAVE)];
    // The first byte says which file the rest is.
    let samples = Vec::from_iter(
        (0..).zip(files).map(|(index, (file, _))| [&[index], FILES.get(file).unwrap()].concat()),
    );
    fuzz(&samples, 4000, |bytes| {
        let Some((&index, bytes)) = bytes.split_first() else { return false };
        let (file, map) = files[usize::from(index) % files.len()];
        let Ok(map) = TileMap::load(&files_with(file, bytes), map) else { return false };
        screen.draw(&picture(9.0, |canvas| _ = canvas.map(&map, 0.0, 0.0)), &|name| {
            FILES.get(name).map(Vec::from)
        });
        true
    });
}

#[test]
fn a_package_that_opens_names_nothing_outside_itself() {
    let manifest = b"id = 'g'\ntitle = 'G'\nscript = 'a/main.lua'\n";
    let sample = zip(&[("cartridge.toml", manifest), ("a/main.lua", SCRIPT.as_bytes())]);
    fuzz(&[sample], 2000, |bytes| {
        let bundle = unpack(Cursor::new(bytes)).and_then(multicart::catalog::bundle);
        let inside = |name: &str| !name.starts_with('/') && name.split('/').all(|part| part != "..");
        bundle.inspect(|bundle| assert!(bundle.files().all(|(name, _)| inside(name)))).is_ok()
    });
}

#[test]
fn a_manifest_that_opens_has_a_plan_for_each_mode() {
    let later = "id = 'g'\ntitle = 'G'\nscript = 'a.lua'\nresolution = [320, 180]\n[[mode]]\nid = 'x'\nplayers = [1, 4]\n\
        [[axis]]\nid = 'aim'\nstick = 'right'\nkeys = ['J', 'L', 'I', 'K']\nmodes = ['x']\n";
    let first = std::fs::read(checkout("tests/fixtures/frozen/cartridge.toml")).unwrap();
    fuzz(&[first, later.into()], 3000, |bytes| {
        let Ok(manifest) = Manifest::parse(bytes) else { return false };
        for mode in &manifest.modes {
            Plan::new(&manifest, &Choices { mode: Some(mode.id.clone()), ..Choices::default() }, 0).unwrap();
        }
        true
    });
}

#[test]
fn progress_that_opens_starts_a_game_or_is_refused_by_it() {
    let console = crate::party::with_party();
    let (bundle, system) = (console.bundle("party"), console.system());
    let plan = Plan::new(bundle.manifest(), &Choices::default(), 0).unwrap();
    let mut machine = system.start(bundle, plan.clone()).unwrap();
    fuzz(&[include_bytes!("../formats/2/progress.json").into()], 1000, |bytes| {
        console.write("home/progress/party/kim.json", bytes);
        let Ok(plan) = plan.clone().with_progress_of(&system, "party", "kim") else { return false };
        machine.restart(plan).inspect_err(|fault| assert!(!fault.to_string().contains("panicked"))).is_ok()
    });
}

#[test]
fn any_score_file_is_read_or_refused() {
    let console = Console::new();
    let file = ScoreFile::new(&console.home(), &**console.bundle("tetris").manifest());
    let samples = [
        "name;score;mode;options;date\nRød;27 300;marathon;level=1;2026-12-25\n'=x;1:02.35;sprint;;25.12.2026\n",
        "Our games\r\n\r\nScore,Name,Date\r\n\"3,650\",left,12/25/26\r\n40,\"a \"\"b\"\"\",\r\n",
        "left;3650;3-4-2021\nright\t70\n",
    ];
    fuzz(&samples.map(Vec::from), 1000, |bytes| {
        console.write("home/scores/tetris.csv", bytes);
        file.read().is_ok_and(|sheet| sheet.notices.is_empty())
    });
}

#[test]
fn any_history_is_read_or_refused() {
    let console = Console::new();
    fuzz(&[std::fs::read(checkout("tests/formats/2/history.jsonl")).unwrap()], 500, |bytes| {
        console.write("home/history/tetris/2026-12.jsonl", bytes);
        History::read(&console.system(), [("tetris", None)].into_iter()).notices.is_empty()
    });
}

#[test]
fn any_shelf_file_is_read_or_refused() {
    let console = Console::new();
    fuzz(&[std::fs::read(checkout("tests/formats/2/shelf.toml")).unwrap()], 500, |bytes| {
        console.write("home/shelf.toml", bytes);
        ShelfFile::open(&console.home()).take_notice().is_none()
    });
}

#[test]
fn no_script_makes_the_console_or_a_bundled_game_panic() {
    let console = Console::new();
    for (game, mode, position) in [
        (
            "2048",
            "relaxed",
            r#"{"board":[[0,2,0,0],[2,0,0,0],[0,0,4,0],[0,0,0,8]],"won":false,"moves":3,"scores":[8]}"#,
        ),
        (
            "x-tetris",
            "versus",
            r#"{"boards":[[".#########"],[]],"turn":1,"piece":{"kind":"I","rotation":1,"column":0},"stock":{"I":1},"scores":[1,2]}"#,
        ),
        (
            "tetris",
            "versus",
            r#"{"board":["...#######"],"piece":{"kind":"O","rotation":0,"cells":[[0,0],[0,1],[1,0],[1,1]]},"queue":"IT","hold":"L","level":2,"lines":9,"combo":1,"scores":[5,6]}"#,
        ),
    ] {
        let bundle = console.bundle(game);
        let plan =
            Plan::new(bundle.manifest(), &Choices { mode: Some(mode.into()), ..Choices::default() }, 0);
        let presses: String =
            bundle.manifest().actions.iter().map(|action| format!("tap {}\n", action.id)).collect();
        let sample = format!(
            "position {position}\n{presses}point 600 300\npress pointer\ntype é a\ntext \"\\b\" 1\naxis a 0.5 -1 2\nwait 9\nrewind 3\nscreenshot a 9x9\n"
        );
        let mut session =
            console.system().start(bundle, plan.unwrap()).and_then(Session::unrecorded).unwrap();
        fuzz(&[sample.into()], 150, |bytes| {
            script::apply(&Instruction::Position(serde_json::json!({})), &mut session).unwrap();
            let carry_out = |text: &str| {
                let Ok(line) = Instruction::parse(text) else { return false };
                let result = line
                    .filter(|line| line.ticks() < 1000)
                    .map_or(Ok(()), |line| script::apply(&line, &mut session));
                let drawn = result
                    .map_err(|it| it.to_string())
                    .and_then(|()| session.draw(&View::default()).map_err(|it| it.to_string()));
                drawn
                    .inspect_err(|error| {
                        assert!(!error.contains("panicked") && !error.contains("hung"), "{error}")
                    })
                    .is_ok()
            };
            let text = String::from_utf8_lossy(bytes);
            text.lines().map(carry_out).collect::<Vec<_>>().first() == Some(&true)
        });
    }
}
