//! Files as people and spreadsheets write them.

use super::*;

#[test]
fn every_dialect_gives_the_same_scores_imported_or_in_place() {
    let utf16: Vec<u8> = "\u{feff}PLAYER\tPOINTS\r\nSølvi\t21500\r\nper-7\t90\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        "Sølvi;21500\r\nper-7;90\r\n",
        "Sølvi;21500\r\r\nper-7;90",
        "Sølvi;21500;a note\nper-7;90;\"two\nlines\"\n",
        "Sølvi;21500;30-1-2021\nper-7;90;2-3-2021\n",
        "21500|Sølvi\n90|per-7\n",
        "\u{feff}Name,Score\r\nSølvi,\"21,500\"\r\nper-7,90\r\n",
        "\"name\", \"score\"\n\"Sølvi\", \"21500\"\n\"per-7\", \"90\"\n",
        "sep=;\nCabin cup, 2021\n\n Score ; Name \n 21 500 ; Sølvi \n;\n 90 ; per-7 \n\n",
        "Cabin cup\nSølvi;21.500\nper-7;90\nTotal;21590\n",
        ";;\n;Rank;Player name;High score (pts)\n;1;Sølvi;21500,00\n;2;per-7;90,00\n",
        "# exported\nname;score\nSølvi;2.15E+04\nscore;name\n+90;per-7\n",
    ];
    let files = texts
        .iter()
        .map(|text| text.as_bytes())
        .chain([&utf16[..], b"name;score\nS\xf8lvi;21500\nper-7;90\n"]);
    for file in files {
        let context = String::from_utf8_lossy(file);
        let console = Console::new();
        assert_eq!(console.import(file, &classic(4)).unwrap().notices, [], "{context}");
        assert_eq!(console.ranking(&classic(4)), ["Sølvi 21500", "per-7 90"], "{context}");

        let console = Console::with(file);
        assert_eq!(console.file.add(&classic(4), &row("Åse", 500)), Ok(2), "{context}");
        console.file.add(&classic(5), &row("Five", 7)).unwrap();
        assert_eq!(
            console.ranking(&classic(4)),
            ["Sølvi 21500", "Åse 500", "per-7 90"],
            "{}",
            console.text()
        );
        let sheet = console.file.read().unwrap();
        assert_eq!(
            (sheet.rows(&classic(5)), &sheet.notices[..]),
            (&[row("Five", 7)][..], &[][..]),
            "{context}"
        );
    }
}

#[test]
fn the_names_of_the_original_x_tetris_are_kept_whatever_they_hold() {
    let names = ["a;b", "\"open", "\"Ace\"", "x;5", "=1+1", "'-x", "@home", "# one", "12", "a,b,1", "name"];
    let text: String = names.iter().map(|name| format!("{name};7;9-8-2022\n")).collect();
    let console = Console::new();
    assert_eq!(console.import(&text, &classic(4)).unwrap().notices, []);
    let expected = names.map(|name| Row { date: "2022-08-09".parse().ok(), ..row(name, 7) });
    assert_eq!(console.file.read().unwrap().rows(&classic(4)), expected);
    assert_eq!(console.import(&text, &classic(4)).unwrap().added, 0);
}

#[test]
fn times_are_read_as_people_write_them() {
    for time in [
        "1:02.35",
        "01:02,350",
        "0:01:02.35",
        "62350",
        "62 350",
        "62.35",
        "62.350",
        "62.35 s",
        "62350.00",
        "6.235E+04",
    ] {
        let console = Console::new();
        console.import(format!("name;time\nAda;{time}\n"), &sprint()).unwrap();
        assert_eq!(console.ranking(&sprint()), ["Ada 62350"], "{time}");
    }
}

#[test]
fn dates_are_read_as_people_write_them() {
    let date_of = |text: String| Console::with(text).file.read().unwrap().rows(&classic(4))[0].date;
    let spellings = "2022-08-09|2022/8/9|9.8.2022|09-08-22|9 Aug 2022|August 9th, 2022|9-Aug-22|20220809|44782\
                     |2022-08-09T21:30:00Z|09.08.2022 21:30|Tue, 9 Aug 2022";
    for date in spellings.split('|') {
        assert_eq!(date_of(format!("name;score;date\nAda;1;{date}\n")), "2022-08-09".parse().ok(), "{date}");
    }
    for dates in ["9/8/2022\nBo;0;13/8/2022", "8/9/2022\nBo;0;8/13/2022"] {
        assert_eq!(date_of(format!("Ada;1;{dates}\n")), "2022-08-09".parse().ok(), "{dates}");
    }
}

#[test]
fn what_is_ambiguous_or_wrong_is_left_out_with_its_line_and_cause() {
    for (text, cause) in [
        ("name;score;date\nAda;5;9/8/2022\n", "could be 2022-08-09 or 2022-09-08"),
        ("name;score;date\nAda;5;31.2.2022\n", "not a date"),
        ("name;score\nAda;15.000\n", "could be 15 or 15000"),
        ("name;score\nAda;12,5\n", "not a whole number"),
        ("name;score\nAda;1:02.35\n", "not a whole number"),
        ("name;score\nAda;99999999999999999999\n", "too large"),
        ("name;score\nAda;\n", "no score"),
        ("name,score\nAda,27,300\n", "thousands separator"),
        ("name;score;mode\nAda;5;chess\n", "no ranked mode"),
        ("name;score;options\nAda;5;size=big\n", "size cannot be"),
        ("Cup\nSeason;2021\nname;score\n", "above the header"),
    ] {
        let imported = Console::new().import(text, &classic(4)).unwrap();
        assert_eq!((imported.added, lines(&imported.notices)), (0, vec![2]), "{text}");
        assert!(imported.notices[0].message.contains(cause), "{}", imported.notices[0]);
    }
    for text in ["1;Ada;500\n2;Bo;400\n", "name;score;Score\nAda;1;2\n", "PK\x03\x04", "Dear diary\n"] {
        assert!(Console::new().import(text, &classic(4)).is_err(), "{text}");
    }
}

#[test]
fn other_scores_settle_what_three_zeros_mean() {
    assert_eq!(Console::with("Ada;15.000\nBo;40\n").ranking(&classic(4)), ["Ada 15000", "Bo 40"]);
    assert_eq!(Console::with("Ada;15.000\nBo;1240.000\n").ranking(&classic(4)), ["Bo 1240", "Ada 15"]);
}

#[test]
fn own_rows_are_understood_with_their_header_moved_or_gone() {
    let console = Console::new();
    console.file.add(&sprint(), &row("Ada", 9000)).unwrap();
    let text = console.text();
    let (header, line) = text.split_once('\n').unwrap();
    for text in [line.to_owned(), format!("{}{header}\n", line.repeat(150))] {
        let sheet = Console::with(&text).file.read().unwrap();
        assert_eq!(sheet.rows(&sprint()), vec![row("Ada", 9000); text.matches("Ada").count()]);
    }
}

#[test]
fn rows_outlive_a_change_in_the_games_ranked_options() {
    let console = Console::with("name;score;mode;options\nAda;2;classic;\nBo;1;Classic;size=4 speed=9\n");
    assert_eq!(console.ranking(&classic(4)), ["Ada 2", "Bo 1"]);
}

#[test]
fn a_name_is_the_same_however_its_accents_and_spaces_are_encoded() {
    let console = Console::with("A\u{30a}se\u{a0}B;2\n\"Åse\nB\";1\n-----\n");
    assert_eq!(console.ranking(&classic(4)), ["Åse B 2", "Åse B 1"]);
    assert_eq!(console.file.read().unwrap().notices, []);
}

#[test]
fn no_other_column_is_taken_for_missing_names() {
    assert_eq!(Console::with(";5;1-2-2020\n").ranking(&classic(4)), ["Unnamed player 5"]);
    assert_eq!(Console::with("nme;score;multicart format 1\nAda;5\n").ranking(&classic(4)), ["Ada 5"]);
    let notice = Console::with("score;nme;multicart format 1\n5;Ada\n").file.read().unwrap_err();
    assert!(notice.message.contains("no \"name\" column"), "{notice}");
}

#[test]
fn scores_with_no_column_of_names_are_an_unnamed_players() {
    for text in [
        "score,date\n100,2022-08-19\n200,2022-08-19\n300,\n",
        "High scores\n\nDate;Points\n19.8.2022;100\n19.8.2022;200\nDate;Points\n19.8.2022;300\n",
        "Rank\tScore\tLevel\n3\t100\t1\n2\t200\t1\n1\t300\t2\n",
        "100;2022-08-19\n200;2022-08-19\n300;2022-08-19\n",
        "score\n100\n200\n300\n",
        "100\n200\n300\n",
        "score;mode;multicart format 1\n100;classic\n200;classic\n300;classic\n",
    ] {
        let expected = ["Unnamed player 300", "Unnamed player 200", "Unnamed player 100"];
        let console = Console::new();
        assert_eq!(console.import(text, &classic(4)).unwrap().notices, [], "{text}");
        assert_eq!(console.ranking(&classic(4)), expected, "{text}");

        let console = Console::with(text);
        assert_eq!(console.file.add(&classic(4), &row("Åse", 500)), Ok(1), "{text}");
        assert_eq!(
            console.ranking(&classic(4)),
            [&["Åse 500"][..], &expected].concat(),
            "{}",
            console.text()
        );
    }
}

#[test]
fn names_are_kept_under_a_title_or_heading_that_speaks_only_of_scores() {
    for text in [
        "Scores\nAda;5\n",
        "Scores\n5;Ada\n",
        "Scores\n5,Ada\n",
        "who;score\nAda;5\n",
        "Score\nname;score\nAda;5\n",
    ] {
        assert_eq!(Console::with(text).ranking(&classic(4)), ["Ada 5"], "{text}");
    }
}

#[test]
fn a_mode_that_the_game_lacks_is_named_once() {
    let sheet = Console::with("name;score;mode\nAda;2;clasic\nBo;1;clasic\n").file.read().unwrap();
    assert_eq!((lines(&sheet.notices), sheet.tables().count()), (vec![2], 1));
}
