//! `multicart replay`

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use multicart_engine::{
    play::{self, journal::Journal, script},
    store::Home,
};
use multicart_media::capture::GIF_SIZE;
use multicart_sdk::{TICKS_PER_SECOND, format_time, ticks_to_millis};
use multicart_shell::screens::viewer;

use super::{WrongCall, show, warn};
use crate::{
    capture::{Film, FilmError},
    catalog,
    system::{self, disk},
};

/// Show a replay or a suspended game
#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// A .replay or a .journal
    file: PathBuf,
    /// Re-run it with no display, and print the final state line
    #[arg(long, conflicts_with_all = ["gif", "from", "to", "size", "speed"])]
    verify: bool,
    /// Write it as a GIF, with no display
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Where the GIF starts, in seconds or as m:ss [default: the start]
    #[arg(long, value_name = "TIME", value_parser = ticks, requires = "gif")]
    from: Option<u32>,
    /// Where the GIF ends [default: the end]
    #[arg(long, value_name = "TIME", value_parser = ticks, requires = "gif")]
    to: Option<u32>,
    /// The GIF's size in pixels [default: 960x540]
    #[arg(long, value_name = "WxH", value_parser = size, requires = "gif")]
    size: Option<(u32, u32)>,
    /// How fast the GIF plays, from 0.25 to 16 [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = speed, requires = "gif")]
    speed: Option<f64>,
}

impl ReplayArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let name = || self.file.display().to_string();
        let decoded = Journal::read(home, &self.file).with_context(name)?;
        if decoded.torn > 0 {
            warn(format_args!(
                "{}: it is cut short or damaged at byte {}, and ends there",
                name(),
                decoded.sound
            ));
        }
        let journal = decoded.journal;
        let game = journal.header.game.clone();
        let installed = || catalog::installed(home, &game).ok();
        if let Some(out) = &self.gif {
            let film = self.film(out, journal.ticks())?;
            let mut replay =
                play::Replay::open(&system::for_command(home), installed(), journal, &mut |_| true)
                    .with_context(name)?;
            write_gif(&film, &mut replay, out).map_err(|error| match error {
                FilmError::Play(cause) => anyhow!("{}: {cause}", name()),
                FilmError::Write(cause) => anyhow!("{} cannot be written: {cause}", out.display()),
            })
        } else if self.verify {
            let mut machine = play::verify(&system::for_command(home), installed(), journal, &mut |_| true)
                .with_context(name)?;
            Ok(writeln!(io::stdout(), "{}", script::state_line(&mut machine).with_context(name)?)?)
        } else {
            let cx = system::context(home);
            let viewer = viewer::open(&self.file, &cx);
            show(cx, Box::new(viewer))
        }
    }

    /// What the flags ask of a replay that lasts so many ticks.
    fn film(&self, out: &Path, length: u32) -> Result<Film> {
        let ticks = self.from.unwrap_or(0)..self.to.unwrap_or(u32::MAX);
        if ticks.is_empty() {
            bail!(WrongCall("--to must come after --from".into()));
        }
        if ticks.start > length {
            let length = format_time(ticks_to_millis(length));
            bail!(WrongCall(format!("--from is past the end of the replay, which lasts {length}")));
        }
        if fs::canonicalize(out).is_ok_and(|out| fs::canonicalize(&self.file).is_ok_and(|file| file == out)) {
            bail!(WrongCall("the GIF would take the replay's place: give it another name".into()));
        }
        Ok(Film { ticks, speed: self.speed.unwrap_or(1.0), size: self.size.unwrap_or(GIF_SIZE) })
    }
}

/// The bar shows on a terminal only.
fn write_gif(film: &Film, replay: &mut play::Replay, out: &Path) -> Result<(), FilmError> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    let bar = ProgressBar::no_length()
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    disk::replace_with(out, |file| {
        film.write(replay, BufWriter::new(file), |done, frames| {
            bar.set_length(frames);
            bar.set_position(done);
        })
    })
}

/// Reads seconds, m:ss or h:mm:ss, each with a fraction if wanted.
fn ticks(text: &str) -> Result<u32, &'static str> {
    let add = |sum: f64, (index, part): (usize, &str)| {
        let most = if index == 0 { f64::INFINITY } else { 60.0 };
        part.parse().ok().filter(|number| index < 3 && (0.0..most).contains(number)).map(|it| sum * 60.0 + it)
    };
    let seconds = text.split(':').enumerate().try_fold(0.0, add);
    let seconds = seconds.ok_or("give seconds, like 12.5, or minutes and seconds, like 1:30")?;
    Ok((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
}

fn size(text: &str) -> Result<(u32, u32)> {
    Ok(multicart_engine::script::size(text).context("give a width and a height, like 640x360")??)
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.strip_suffix('x').unwrap_or(text).parse().ok();
    speed.filter(|speed| (0.25..=16.0).contains(speed)).ok_or("give a number from 0.25 to 16")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_seconds_or_minutes_and_seconds() {
        assert_eq!(["0", "90", "1:30", "0:00.5", "1:00:00"].map(ticks), [0, 5400, 5400, 30, 216_000].map(Ok));
        for wrong in ["", "-1", "1:60", "1:", "nan", "inf", "1:2:3:4", "soon"] {
            assert!(ticks(wrong).is_err(), "{wrong}");
        }
    }
}
