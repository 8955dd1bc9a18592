//! What a package tells the desktop and its user: file types, AppStream data, licences and the changelog.

use std::{fs, path::Path, process::Command};

use crate::{
    export::stand_in_player,
    support::{Answer, Console, PROGRAM, checkout},
};

/// Runs a shell command in a folder, with the checkout as `$0`.
fn shell(folder: &Path, script: &str) -> String {
    let mut command = Command::new("sh");
    command.args(["-ec", script]).arg(checkout("")).current_dir(folder);
    command.env("MULTICART_BINARY", PROGRAM).env("CARGO", env!("CARGO"));
    Answer::of(command, "").success()
}

#[test]
fn a_package_claims_its_file_types_and_describes_itself() {
    let console = Console::new();
    stand_in_player(&console);
    shell(
        &console.path(""),
        r#"MULTICART_WEB=player "$0/scripts/package" . && tar -xf ./*.tar.gz --strip-components=1"#,
    );
    let share = console.path("share");

    shell(&share, "desktop-file-validate applications/*; update-desktop-database applications");
    shell(&share, "update-mime-database mime");
    let read = |name: &str| fs::read_to_string(share.join(name)).unwrap();
    for (pattern, kind) in [("*.cart", "cartridge"), ("*.replay", "replay")] {
        let kind = format!("application/x-multicart-{kind}");
        assert!(read("mime/globs2").contains(&format!("{kind}:{pattern}\n")), "{pattern}");
        assert!(read("applications/mimeinfo.cache").contains(&format!("{kind}=multicart.desktop")), "{kind}");
    }
    assert!(read("applications/multicart.desktop").contains("Exec=multicart %f\n"));

    // Its warnings include a missing home page, so only errors count.
    let verdict = shell(&share, "appstreamcli validate --no-net --no-color metainfo/* || true");
    assert!(verdict.contains("Validation") && !verdict.contains("E: "), "{verdict}");
    let release = format!("<release version=\"{}\"", env!("CARGO_PKG_VERSION"));
    assert!(read("metainfo/org.multicart.Multicart.metainfo.xml").contains(&release));
    assert!(shell(&share, "zcat doc/multicart/changelog.gz").contains("## 1.0"));
    assert!(read("doc/multicart/copyright").contains("Lua.org, PUC-Rio"));
}

#[test]
fn the_notices_name_every_crate_that_is_linked() {
    let notices = shell(&checkout(""), "scripts/notices");
    let tree =
        r#""$CARGO" tree --locked -p multicart -p multicart-lua -e normal,no-proc-macro --prefix none"#;
    let tree = shell(&checkout(""), tree);
    // The project's own crates are followed by their path.
    let crates: Vec<_> = tree.lines().filter(|line| !line.is_empty() && !line.contains('(')).collect();
    assert!(crates.len() > 50, "{tree}");
    for name_and_version in crates {
        assert!(
            notices.contains(&format!("\n{} (", name_and_version.replace(" v", " "))),
            "{name_and_version}"
        );
    }
    assert!(!notices.contains("\nproptest "));
}

#[test]
fn a_file_that_is_not_there_is_named_and_a_mistyped_command_is_still_a_wrong_call() {
    let console = Console::new();
    console.call("gone.cart", "").fails(1, "gone.cart cannot be opened");
    console.call("lsit", "").fails(2, "'list'");
    console.write("here.cart", "");
    console.call("here.cart", "").fails(1, "no display");
    // A file does not hide the command of its name.
    console.write("list", "");
    assert!(console.call("list", "").success().contains("tetris"));
}
