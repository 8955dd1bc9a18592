//! A private X server. The end-to-end tests include this file too.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

pub struct Xvfb {
    /// What `DISPLAY` should be.
    pub display: String,
    server: Child,
}

impl Xvfb {
    /// It keeps its screen in a file in this folder, for [`screen`] to read.
    pub fn start(folder: &Path, (width, height): (usize, usize)) -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"])
            .args([format!("{width}x{height}x24").into(), "-fbdir".into(), PathBuf::from(folder)])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("these tests need Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), server }
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Asked politely, the server removes its socket.
        signal("TERM", self.server.id());
        let _ = self.server.wait();
    }
}

/// The screen's pixels from the top left, four bytes each: blue, green, red and one unused.
pub fn screen(folder: &Path, (width, height): (usize, usize)) -> Vec<u8> {
    let mut dump = fs::read(folder.join("Xvfb_screen0")).unwrap();
    dump.split_off(dump.len() - width * height * 4)
}

pub fn signal(name: &str, process: u32) {
    Command::new("sh").args(["-c", &format!("kill -s {name} {process}")]).status().unwrap();
}
