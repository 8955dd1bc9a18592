use std::{fs, thread};

use multicart_engine::store::Home;
use multicart_sdk::Player;
use multicart_shell::{
    names::{Name, UNNAMED},
    settings::*,
};
use tempfile::TempDir;

use crate::mutation::mutants;

fn home_with(text: impl AsRef<[u8]>) -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = multicart::system::home_at(folder.path());
    fs::write(home.settings(), text).unwrap();
    (folder, home)
}

fn text(home: &Home) -> String {
    fs::read_to_string(home.settings()).unwrap()
}

fn lines(file: &mut SettingsFile) -> Vec<Option<usize>> {
    file.take_notices().iter().map(|notice| notice.line).collect()
}

#[test]
fn a_new_file_spells_out_the_defaults() {
    assert_eq!(toml::from_str::<Settings>(NEW_FILE).unwrap(), Settings::default());
}

#[test]
fn every_kind_of_change_is_there_after_a_restart() {
    let (_folder, home) = home_with("");
    let mut file = SettingsFile::open(&home);
    assert!(file.change(|settings| {
        settings.sound.music = false;
        settings.names.set(ProfileId::SECOND, Name::new("Åse"));
        settings.display.renderer = Renderer::Gpu;
        settings.network.last_address = Some("[::1]:7000".into());
        let game = settings.game_mut("my.game");
        game.mode = Some("zen".into());
        game.set_option(ProfileId::SECOND, "das", 100.into());
        game.keys.of_mut(KeySet::Shared(Player::TWO)).insert("left".into(), vec!["\\".into(), "'".into()]);
        game.buttons.of_mut(KeySet::Own(ProfileId::FIRST)).insert("hold".into(), vec![]);
    }));
    let settings = SettingsFile::open(&home).get().clone();
    assert_eq!(&settings, file.get());
    assert_eq!(settings.names.of(ProfileId::SECOND), "Åse");
    assert_eq!(settings.game("my.game").mode.as_deref(), Some("zen"));
    assert_eq!(settings.game("my.game").option(ProfileId::SECOND, "das"), Some(&100.into()));
    assert_eq!(settings.game("my.game").keys.of(KeySet::Shared(Player::TWO))["left"], ["\\", "'"]);
    assert!(settings.game("my.game").buttons.of(KeySet::Own(ProfileId::FIRST))["hold"].is_empty());
}

#[test]
fn a_change_keeps_comments_unknown_keys_and_line_ends() {
    let before = "# mine\r\nversion = 1\r\n[sound]\r\n# quiet\r\nmusic_volume = 10 # hush\r\nbass = 3\r\n";
    let (_folder, home) = home_with(before);
    SettingsFile::open(&home).change(|settings| settings.sound.music_volume = 35);
    assert_eq!(text(&home), before.replace("10", "35"));
}

#[test]
fn inline_tables_and_dotted_keys_are_edited_in_place() {
    let (_folder, home) = home_with("sound.music = false\ngames = { a = { mode = \"x\" } }\npad = 3\n");
    SettingsFile::open(&home).change(|settings| {
        settings.sound.effects = false;
        settings.pad.rumble = false;
        settings.game_mut("a").set_option(ProfileId::FIRST, "size", 5.into());
    });
    let mut file = SettingsFile::open(&home);
    assert_eq!(lines(&mut file), []);
    let Settings { sound, pad, games, .. } = file.get();
    assert!(!sound.music && !sound.effects && !pad.rumble);
    assert_eq!(games["a"].mode.as_deref(), Some("x"));
    assert_eq!(games["a"].option(ProfileId::FIRST, "size"), Some(&5.into()));
}

#[test]
fn the_comments_of_a_removed_key_survive() {
    let (_folder, home) = home_with("[games.a.keys.alone]\n# my thumb\nleft = [\"Q\"] # sore\n");
    SettingsFile::open(&home)
        .change(|settings| settings.game_mut("a").keys.of_mut(KeySet::Own(ProfileId::FIRST)).clear());
    let text = text(&home);
    assert!(text.contains("# my thumb") && text.contains("# sore") && !text.contains("left"), "{text}");
}

#[test]
fn a_typo_is_named_costs_only_its_line_and_is_never_overwritten() {
    let typo = "[sound]\nmusic = flase\neffects = false\n";
    let (_folder, home) = home_with(typo);
    let mut file = SettingsFile::open(&home);
    assert!(!file.change(|settings| settings.sound.music_volume = 5));
    assert_eq!(lines(&mut file), [Some(2)]);
    assert_eq!(text(&home), typo);
    assert_eq!(
        file.get().sound,
        SoundSettings { music_volume: 5, effects: false, ..SoundSettings::default() }
    );

    fs::write(home.settings(), typo.replace("flase", "false # mended")).unwrap();
    assert!(file.refresh() && file.save());
    let sound = SettingsFile::open(&home).get().sound;
    assert_eq!((sound.music, sound.music_volume), (false, 5));
}

#[test]
fn keys_under_a_broken_heading_do_not_reach_the_table_above() {
    let (_folder, home) = home_with("[games.a]\n[games.b\nmode = 'zen'\n[pad]\nrumble = false\n");
    let file = SettingsFile::open(&home);
    assert_eq!(file.get().game("a").mode, None);
    assert!(!file.get().pad.rumble);
}

#[test]
fn a_bad_value_costs_only_itself() {
    let (_folder, home) =
        home_with("[sound]\nmusic_volume = 900\nmusic = false\n[names]\nplayer1 = \"a;b\"\n");
    let mut file = SettingsFile::open(&home);
    assert_eq!(lines(&mut file), [Some(5), Some(2)]);
    assert_eq!(file.get().sound, SoundSettings { music: false, ..SoundSettings::default() });
    assert_eq!(file.get().names.of(ProfileId::FIRST), UNNAMED);
    assert!(file.change(|settings| settings.pad.rumble = false));
    assert!(text(&home).contains("music_volume = 900"));
}

#[test]
fn a_file_from_a_newer_console_or_over_the_limit_is_left_untouched() {
    for (before, cause) in [("version = 2\n".to_owned(), "newer"), ("#".repeat((1 << 20) + 1), "1 MiB")] {
        let (_folder, home) = home_with(&before);
        let mut file = SettingsFile::open(&home);
        assert!(!file.change(|settings| settings.display.full_screen = true));
        assert!(file.get().display.full_screen);
        assert!(matches!(&file.take_notices()[..], [notice] if notice.message.contains(cause)));
        assert_eq!(text(&home), before);
    }
}

#[test]
fn an_empty_zeroed_or_torn_file_gives_the_defaults() {
    for before in [&b""[..], &[0; 4096], b"[sound]\nmusic_vol", b"[names]\nplayer1 = \"A"] {
        let (_folder, home) = home_with(before);
        assert_eq!(SettingsFile::open(&home).get(), &Settings::default());
    }
}

#[test]
fn two_consoles_keep_each_others_changes() {
    let (_folder, home) = home_with("");
    thread::scope(|scope| {
        for console in ["a", "b"] {
            let mut file = SettingsFile::open(&home);
            scope.spawn(move || {
                for game in 0..10 {
                    assert!(
                        file.change(|settings| settings.game_mut(&format!("{console}{game}")).mode =
                            Some("zen".into()))
                    );
                }
            });
        }
    });
    assert_eq!(SettingsFile::open(&home).get().games.len(), 20);
}

#[test]
fn where_nothing_can_be_written_a_change_applies_and_is_reported_once() {
    let (_folder, blocked) = home_with("");
    let mut file = SettingsFile::open(&multicart::system::home_at(blocked.settings().join("inside-a-file")));
    assert!(!file.change(|settings| settings.sound.music = false));
    assert!(!file.change(|settings| settings.sound.effects = false));
    assert!(!file.get().sound.music && !file.get().sound.effects);
    assert!(matches!(&file.take_notices()[..], [notice] if notice.message.contains("not saved")));
}

const WITH_PLAYERS: &str = include_str!("../../formats/2/settings.toml");
const SAMPLE: &str = include_str!("../../formats/1/settings.toml");

#[test]
fn a_file_of_version_1_opens() {
    let (_folder, home) = home_with(SAMPLE);
    let mut expected = Settings {
        sound: SoundSettings { music: false, music_volume: 35, effects: false, effects_volume: 90 },
        display: Display {
            full_screen: true,
            color_blind: true,
            reduced_motion: true,
            renderer: Renderer::Software,
        },
        pad: PadSettings { dead_zone: 25, rumble: false, swap_confirm: true },
        network: Network { input_delay: 4, last_address: Some("192.0.2.7:7777".into()) },
        seen: Seen { rewind_warning: true },
        ..Settings::default()
    };
    expected.names.set(ProfileId::FIRST, Name::new("Åse!"));
    expected.names.set(ProfileId::SECOND, Name::new("per-7"));

    let game = expected.game_mut("tetris");
    (game.mode, game.opponent) = (Some("versus".into()), Some("hard".into()));
    game.set_option(ProfileId::FIRST, "das", 100.into());
    game.set_option(ProfileId::SECOND, "das", 200.into());
    game.keys
        .of_mut(KeySet::Own(ProfileId::FIRST))
        .insert("hold".into(), vec!["Left Shift".into(), "C".into()]);
    game.keys.of_mut(KeySet::Shared(Player::ONE)).insert("hold".into(), vec![]);
    game.buttons.of_mut(KeySet::Shared(Player::TWO)).insert("hold".into(), vec!["west".into()]);
    assert_eq!(SettingsFile::open(&home).get(), &expected);
}

#[test]
fn the_sample_with_named_players_opens_whole() {
    let (_folder, home) = home_with(WITH_PLAYERS);
    let mut file = SettingsFile::open(&home);
    assert_eq!(lines(&mut file), []);
    let (settings, di) = (file.get(), "player4".parse().unwrap());
    let names: Vec<_> = settings.people(4).into_iter().map(|id| settings.names.of(id)).collect();
    assert_eq!(names, ["Di", "Ann", "Bob", "Player 6"]);
    assert_eq!(
        (&*settings.again.key, settings.again.buttons.join(" ")),
        ("R", "left-trigger right-trigger".into())
    );
    let game = settings.game("party");
    assert_eq!(game.seats, [Seated::Person, Seated::Cpu("easy".into()), Seated::Person]);
    assert_eq!((game.first_to, game.option(di, "speed")), (Some(3), Some(&7.into())));
    assert_eq!(game.keys.of(KeySet::Own(di))["aim:left"], ["H"]);
    assert_eq!(game.buttons.of(KeySet::Own(ProfileId::SECOND))["aim"], ["left-stick"]);
}

#[test]
fn whatever_is_done_to_the_file_a_change_is_either_saved_or_leaves_it_alone() {
    let mut saved = 0;
    for mutant in mutants(&[SAMPLE, WITH_PLAYERS], 120) {
        let (_folder, home) = home_with(&mutant);
        let mut file = SettingsFile::open(&home);
        let mut expected = file.get().clone();
        let change = |settings: &mut Settings| {
            settings.pad.dead_zone = 77;
            settings.game_mut("tetris").set_option(ProfileId::FIRST, "das", 1.into());
        };
        change(&mut expected);
        if file.change(change) {
            saved += 1;
            assert_eq!(SettingsFile::open(&home).get(), &expected, "{}", String::from_utf8_lossy(&mutant));
        } else {
            assert_eq!(fs::read(home.settings()).unwrap(), mutant);
        }
        assert_eq!(file.get(), &expected);
    }
    assert!(saved > 0, "no mutant was still TOML");
}
