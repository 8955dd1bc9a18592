//! Switching games leaves nothing behind.

use std::{fs, process::Command};

use multicart_engine::play::{self, Session};

use crate::support::{
    Answer, Console,
    chance::{start, tap},
    eventually,
};

const ALONE: &str = "MULTICART_TEST_ALONE";

/// This process's descriptors, threads and children, and the bytes that it has allocated and not freed.
fn holdings() -> ([usize; 3], usize) {
    let count = |folder: &str| fs::read_dir(folder).unwrap().count();
    let is_ours = |stat: String| {
        stat.rsplit_once(") ").unwrap().1.split(' ').nth(1) == Some(&std::process::id().to_string())
    };
    let processes = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|it| fs::read_to_string(it.path().join("stat")).ok());
    let children = processes.filter(|stat| stat.contains(") ") && is_ours(stat.clone())).count();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kib =
        status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap().trim().trim_end_matches(" kB");
    ([count("/proc/self/fd"), count("/proc/self/task"), children], kib.parse::<usize>().unwrap() << 10)
}

#[test]
fn a_thousand_switches_leak_no_memory_descriptor_thread_or_process() {
    if std::env::var_os(ALONE).is_none() {
        // Other tests' files and workers would spoil the count.
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone
            .args(["--exact", std::thread::current().name().unwrap()])
            .env(ALONE, "1")
            .env("MALLOC_ARENA_MAX", "1");
        return assert!(Answer::of(alone, "").success().contains(" 1 passed"));
    }
    let console = Console::new();
    let games = ["2048", "x-tetris"].map(|game| console.bundle(game));
    games.iter().for_each(|game| drop(start(&console, &game.manifest().id, None, 1)));
    let switch = |times: usize| {
        for game in games.iter().cycle().take(times) {
            let waiting = play::waiting(&console.home(), &game.manifest().id).remove(0);
            let mut session =
                Session::resume(&console.system(), Some(game.clone()), &waiting.path, &mut |_| true).unwrap();
            tap(&mut session, "left", 1);
            session.suspend().unwrap();
        }
        // The test's two threads and the one that starts workers stay. Those that sync a file end by themselves.
        eventually("threads to end", || Some(holdings()).filter(|([_, threads, _], _)| *threads <= 3))
    };
    let ((things, memory), (things_after, memory_after)) = (switch(50), switch(1000));
    assert_eq!((things_after, things[2]), (things, 0));
    assert!(memory_after < memory + (4 << 20), "{memory} bytes grew to {memory_after}");
}
