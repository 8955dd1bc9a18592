//! A private X server whose pixels can be read, and the programs on it.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    os::unix::fs::FileExt,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;

/// A process that ends when this is dropped.
pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        let _ = self.0.wait();
    }
}

impl Running {
    /// Sums a figure from `/proc` over each thread or process of this program and its children.
    fn sum(&self, figure: impl Fn(&Path) -> Option<u64>) -> u64 {
        let ours = self.0.id().to_string();
        let processes = fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.path());
        let family = processes.filter(|process| {
            let stat = fs::read_to_string(process.join("stat")).unwrap_or_default();
            process.ends_with(&ours)
                || stat.rsplit_once(") ").and_then(|it| it.1.split(' ').nth(1)) == Some(&ours)
        });
        family.filter_map(|process| figure(&process)).sum()
    }

    pub fn cpu_seconds(&self) -> f64 {
        let nanoseconds = |thread: fs::DirEntry| field(&thread.path().join("schedstat"), 0);
        self.sum(|process| {
            Some(fs::read_dir(process.join("task")).ok()?.flatten().filter_map(nanoseconds).sum())
        }) as f64
            / 1e9
    }

    pub fn resident_mib(&self) -> f64 {
        self.sum(|process| field(&process.join("statm"), 1)) as f64 / 256.0
    }
}

fn field(file: &Path, index: usize) -> Option<u64> {
    fs::read_to_string(file).ok()?.split_whitespace().nth(index)?.parse().ok()
}

pub struct Xvfb {
    keyboard: Running,
    _server: Running,
    display: String,
    pixels: File,
    _folder: tempfile::TempDir,
}

impl Xvfb {
    pub fn start() -> Result<Self> {
        let (folder, mut server) = (tempfile::tempdir()?, Command::new("Xvfb"));
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
        ]);
        let mut server = Running(
            server.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?,
        );
        let number = BufReader::new(server.0.stdout.take().context("it was piped")?).lines().next();
        let display = format!(":{}", number.context("Xvfb did not start")??);
        let keyboard =
            Running(Command::new("xdotool").arg("-").env("DISPLAY", &display).stdin(Stdio::piped()).spawn()?);
        let pixels = File::open(folder.path().join("Xvfb_screen0"))?;
        Ok(Self { keyboard, _server: server, display, pixels, _folder: folder })
    }

    /// Some rows of pixels, from the top of the screen to its bottom.
    pub fn glimpse(&self) -> Result<Vec<[u8; 4]>> {
        let (first, mut rows) =
            (self.pixels.metadata()?.len() - (WIDTH * HEIGHT * 4) as u64, vec![[0; 4]; WIDTH * 9]);
        for (index, row) in rows.chunks_mut(WIDTH).enumerate() {
            self.pixels
                .read_exact_at(row.as_flattened_mut(), first + ((40 + index * 80) * WIDTH * 4) as u64)?;
        }
        Ok(rows)
    }

    pub fn wait_for(&self, mut seen: impl FnMut(&[[u8; 4]]) -> bool) -> Result<()> {
        let start = Instant::now();
        while !seen(&self.glimpse()?) {
            ensure!(start.elapsed() < Duration::from_secs(20), "the screen never changed");
            thread::sleep(Duration::from_micros(500));
        }
        Ok(())
    }

    /// Starts a program on a blank screen. Gives it and the milliseconds until three colours showed.
    pub fn launch(&self, command: &mut Command) -> Result<(Running, f64)> {
        let colors =
            |pixels: &[[u8; 4]]| pixels.iter().step_by(7).collect::<std::collections::HashSet<_>>().len();
        self.wait_for(|pixels| colors(pixels) < 3)?;
        let start = Instant::now();
        let program = Running(
            command.env("DISPLAY", &self.display).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?,
        );
        self.wait_for(|pixels| colors(pixels) >= 3)?;
        Ok((program, start.elapsed().as_secs_f64() * 1000.0))
    }

    /// An xdotool command, such as `key Left`.
    pub fn send(&self, line: &str) -> Result<()> {
        Ok(writeln!(self.keyboard.0.stdin.as_ref().context("it was piped")?, "{line}")?)
    }
}
