//! The tarball and the .deb, unpacked away from the checkout and run by someone who is not root.

use std::{
    fs,
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        process::CommandExt,
    },
    process::Command,
};

use crate::{
    export::stand_in_player,
    support::{Answer, Console, PROGRAM, chance::every_mode, checkout},
};

const NOBODY: u32 = 65534;

#[test]
fn each_package_has_its_desktop_files_and_web_player_and_plays_every_game() {
    let console = Console::new();
    fs::set_permissions(console.path(""), fs::Permissions::from_mode(0o777)).unwrap();
    let mut package = Command::new(checkout("scripts/package"));
    package.arg(console.path("out")).env("MULTICART_BINARY", PROGRAM);
    package.env("MULTICART_WEB", stand_in_player(&console));
    let packages = Answer::of(package, "").success();
    assert!(packages.contains(".tar.gz"));

    for (index, file) in packages.lines().enumerate() {
        let folder = console.path(&index.to_string());
        fs::create_dir(&folder).unwrap();
        let mut unpack = Command::new(if file.ends_with(".deb") { "dpkg-deb" } else { "tar" });
        if file.ends_with(".deb") { unpack.args(["-x", file, "."]) } else { unpack.args(["-xf", file]) }
            .current_dir(&folder);
        Answer::of(unpack, "").success();

        let tree = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
        for (file, words) in [
            ("applications/multicart.desktop", "Exec=multicart"),
            ("icons/hicolor/256x256/apps/multicart.png", "PNG"),
            ("bash-completion/completions/multicart", "--verify"),
            ("doc/multicart/copyright", "Open Font License"),
        ] {
            assert!(
                String::from_utf8_lossy(&fs::read(tree.join("share").join(file)).unwrap()).contains(words),
                "{file}"
            );
        }
        let mut man = Command::new("zcat");
        man.arg(tree.join("share/man/man6/multicart.6.gz"));
        assert!(Answer::of(man, "").success().contains(".SH MULTICART SCORES IMPORT"));

        let mut export = Command::new(tree.join("bin/multicart"));
        export.args(["export", "snake", "--out", "site"]).current_dir(&folder);
        export.env_clear().env("HOME", console.path("author"));
        Answer::of(export, "").success();

        for (game, mode) in every_mode(&console) {
            let mut run = Command::new(tree.join("bin/multicart"));
            run.args(["run", &game, "--mode", &mode])
                .current_dir("/")
                .env_clear()
                .env("HOME", console.path("user"));
            if fs::metadata(&folder).unwrap().uid() == 0 {
                run.uid(NOBODY).gid(NOBODY);
            }
            let script = format!("tap {}\nwait 30", console.bundle(&game).manifest().actions[0].id);
            assert_eq!(Answer::of(run, &script).states()[0]["tick"], 31, "{game} {mode}");
        }
    }
}
