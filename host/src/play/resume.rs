//! Coming back to a saved game.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use multicart_sdk::{View, console::Signal};

use super::{
    Machine, Plan, PlayError, Progress, Recorder, Seat, Session, Snapshot,
    builds::run_on_a_build,
    journal::{
        Journal,
        format::{self, Decoded, FormatError},
    },
    keyframes::Spread,
    timeline::Timeline,
};
use crate::{
    catalog::Bundle,
    limits::SNAPSHOT,
    store::{
        Home, Log, disk,
        saves::{self, SaveFile},
    },
};

/// A torn tail is part of one write. More than this is damage, and worth keeping.
const LONGEST_TEAR: usize = 128;

/// A game that was left before its end.
#[derive(Debug, Clone, PartialEq)]
pub struct Waiting {
    pub path: PathBuf,
    /// `None` if the file cannot be read. Resuming it says why.
    pub plan: Option<Plan>,
    pub played: Option<SystemTime>,
}

/// A cartridge's saved games, the latest played first.
pub fn waiting(home: &Home, id: &str) -> Vec<Waiting> {
    let describe = |path: PathBuf| Waiting {
        plan: Journal::read_header(&path).ok().map(|header| header.plan),
        played: fs::metadata(&path).and_then(|metadata| metadata.modified()).ok(),
        path,
    };
    saves::saves_of(home, id).into_iter().map(describe).collect()
}

impl Session {
    /// Takes a saved game over, at its last input, with nothing held. `installed` is its cartridge as it is now.
    ///
    /// A game that is damaged, or that no build can load, is [set aside](PlayError::SetAside).
    pub fn resume(
        home: &Home,
        installed: Option<Arc<Bundle>>,
        path: &Path,
        progress: Progress,
    ) -> Result<Self, PlayError> {
        let unreadable = |error: std::io::Error| PlayError::Unreadable(error.to_string());
        let (mut file, bytes) = SaveFile::open(path).map_err(unreadable)?;
        let (mut timeline, sound) = match load(home, installed, path, &bytes, progress) {
            Ok(loaded) => loaded,
            Err(cause) if is_for_good(&cause) => {
                return Err(PlayError::SetAside {
                    cause: cause.into(),
                    path: file.set_aside().map_err(unreadable)?,
                });
            }
            Err(error) => return Err(error),
        };
        let tail = &bytes[sound..];
        let damaged = tail.iter().filter(|byte| **byte != 0).count() > LONGEST_TEAR;
        let copy = damaged.then(|| file.copy_aside(&bytes)).transpose().map_err(unreadable)?;
        if !tail.is_empty() {
            file.cut(sound).map_err(unreadable)?;
        }

        let bundle = timeline.machine.bundle().clone();
        let mut recorder = Recorder::continuing(home, &bundle, file, &timeline.journal);
        if let Some(copy) = copy {
            recorder.notify(format!(
                "The end of this saved game was damaged. The whole file is kept as {}",
                copy.display()
            ));
        }
        let (before, plan) = (timeline.journal.header.clone(), &timeline.journal.header.plan);
        let local = plan.seats.iter().all(|seat| matches!(seat, Seat::Person | Seat::Bot(_)));
        timeline.branch(if local { plan.clone() } else { plan.as_practice() });
        if timeline.journal.header != before {
            recorder.rewrite(&timeline.journal);
        }
        Ok(Self::on(timeline, Some(recorder))?)
    }
}

fn is_for_good(error: &PlayError) -> bool {
    match error {
        PlayError::Fault(fault) => fault.is_the_cartridges(),
        PlayError::Format(FormatError::Newer(_)) | PlayError::Missing { .. } | PlayError::Unreadable(_) => {
            false
        }
        _ => true,
    }
}

fn load(
    home: &Home,
    installed: Option<Arc<Bundle>>,
    path: &Path,
    bytes: &[u8],
    progress: Progress,
) -> Result<(Timeline, usize), PlayError> {
    let Decoded { journal, sound, .. } = format::decode(bytes)?;
    let same_build = installed.clone().filter(|bundle| bundle.hash() == journal.header.build);
    let mut timeline = match same_build.and_then(|bundle| from_snapshots(home, bundle, path, &journal)) {
        Some(timeline) => timeline,
        None => run_on_a_build(home, installed, journal, Spread::Recent, progress)?,
    };
    // A game that crashes whenever it is shown must not wait on the shelf for ever.
    let mut view = View::default();
    view.clock = timeline.machine.tick().into();
    timeline.machine.draw(&view)?;
    Ok((timeline, sound))
}

/// The quick way. If anything is amiss the journal alone will do.
fn from_snapshots(home: &Home, bundle: Arc<Bundle>, save: &Path, journal: &Journal) -> Option<Timeline> {
    let bytes = disk::read_limited(&saves::snapshots_path(save), 2 * SNAPSHOT).ok()?;
    let (seal, body) = bytes.split_first_chunk::<32>()?;
    let snapshots: Vec<Snapshot> = postcard::from_bytes(body).ok()?;
    let last = snapshots.first()?.tick;
    if last > journal.ticks() || seal_of(body, journal, last) != *seal {
        return None;
    }
    let machine =
        Machine::start(bundle, journal.header.plan.clone(), Log::of(home, &journal.header.game)).ok()?;
    let mut timeline = Timeline::new(machine, journal.clone(), Spread::Recent);
    snapshots.into_iter().for_each(|snapshot| timeline.keyframes.add(snapshot));
    timeline.seek(journal.ticks(), &mut |_| true).ok()?;
    let hash = timeline.machine.hash().ok()?;
    journal.checkpoint_from(journal.ticks()).is_none_or(|last| last.hash == hash).then_some(timeline)
}

pub(super) fn write_snapshots(save: &Path, timeline: &Timeline) {
    let snapshots = timeline.keyframes.few();
    if let (Some(last), Ok(body)) = (snapshots.first(), postcard::to_stdvec(&snapshots)) {
        let seal = seal_of(&body, &timeline.journal, last.tick);
        // Without them a resume is only slower.
        let _ = disk::replace_unsynced(&saves::snapshots_path(save), &[&seal[..], &body].concat());
    }
}

/// Ties snapshots to the build, the setup and the inputs that led to them.
fn seal_of(body: &[u8], journal: &Journal, tick: u32) -> [u8; 32] {
    let inputs = journal.strokes_in(0..tick).iter().fold(0, |sum: u64, stroke| {
        let signal = match stroke.signal {
            Signal::Press(action) => u64::from(action),
            Signal::Release(action) => 1 << 8 | u64::from(action),
            Signal::Point(x, y) => 1 << 32 | u64::from(x as u16) << 16 | u64::from(y as u16),
        };
        let word = u64::from(stroke.tick) << 34 | (stroke.player.index() as u64) << 33 | signal;
        (sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    let mut hasher = blake3::Hasher::new();
    hasher
        .update(&format::Encoder::start(&journal.header))
        .update(&inputs.to_le_bytes())
        .update(body)
        .finalize()
        .into()
}
