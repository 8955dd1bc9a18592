//! A host that listens on every address, in a network namespace that has only loopback.

use std::process::Command;

use crate::support::{Answer, Console, PROGRAM};

/// Its arguments are the program, the address to listen on and the one to join. `timeout` ends a host that nobody joins.
const MATCH: &str = r#"
    PATH=$PATH:/usr/sbin:/sbin
    ip link set lo up && ip address add fd00::2/128 dev lo || exit
    echo wait 30 | timeout 60 "$0" run tetris --listen "$1" --code plum &
    echo wait 30 | "$0" run tetris --join "$2" --code plum || { kill $!; exit 1; }
    wait $!
"#;

fn in_a_namespace(script: &str) -> Command {
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net", "sh", "-c", script]);
    command
}

#[test]
fn a_host_answers_on_whichever_of_its_addresses_is_joined() {
    if Answer::of(in_a_namespace("true"), "").status != Some(0) {
        return eprintln!("Skipped: this system allows no network namespace.");
    }
    let console = Console::new();
    for (listen, join) in [("0.0.0.0", "127.0.0.2"), ("[::]", "127.0.0.2"), ("[::]", "[fd00::2]")] {
        let mut command = in_a_namespace(MATCH);
        command.args([PROGRAM, listen, join]).env("MULTICART_HOME", console.path("home"));
        let states = Answer::of(command, "").states();
        assert!(states[0]["tick"] == 30 && states[0] == states[1], "{listen} {join}: {states:?}");
    }
}
