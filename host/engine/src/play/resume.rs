//! Coming back to a saved game.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::Timestamp;
use multicart_sdk::View;

use super::{
    Fault, Occupant, OnProgress, Plan, PlayError, Recorder, Session, Snapshot,
    builds::run_on_a_build,
    journal::{
        Journal,
        format::{self, Decoded},
    },
    keyframes::Spread,
    timeline::Timeline,
};
use crate::{
    cartridge::Bundle,
    limits::SNAPSHOT,
    store::{
        Home,
        saves::{self, SaveFile},
    },
    system::System,
};

/// A game that was left before its end.
#[derive(Debug, Clone, PartialEq)]
pub struct Waiting {
    pub path: PathBuf,
    /// `None` if the file cannot be read. Resuming it says why.
    pub plan: Option<Plan>,
    pub played: Option<Timestamp>,
}

/// A cartridge's saved games, the latest played first.
pub fn waiting(home: &Home, id: &str) -> Vec<Waiting> {
    let describe = |path: PathBuf| Waiting {
        plan: Journal::read_header(home, &path).ok().map(|header| header.plan),
        played: home.storage().info(&path).and_then(|info| info.modified),
        path,
    };
    saves::saves_of(home, id).into_iter().map(describe).collect()
}

impl Session {
    /// Takes a saved game over, at its last input, with nothing held. `installed` is its cartridge as it is now.
    ///
    /// A failure changes nothing. If it [is for good](PlayError::is_for_good), the player may want the game set aside.
    pub fn resume(
        system: &System,
        installed: Option<Arc<Bundle>>,
        path: &Path,
        progress: OnProgress,
    ) -> Result<Self, PlayError> {
        let (mut file, bytes) = SaveFile::open(&system.home, path)?;
        let Decoded { journal, sound, .. } = format::decode(&bytes)?;
        let mut timeline = load(system, installed.as_ref(), path, &journal, progress)?;
        let copy = file.drop_tail(&bytes, sound)?;

        let bundle = timeline.machine.bundle().clone();
        let mut recorder = Recorder::new(system, &bundle).continuing(file, &timeline.journal);
        if installed.is_some_and(|installed| installed.hash() != bundle.hash()) {
            recorder.notify(format!(
                "This game goes on in the {} that it began in, as the one installed now plays differently. A new game will use that one.",
                bundle.manifest().title
            ));
        }
        if let Some(copy) = copy {
            recorder.notify(format!(
                "The end of this saved game was damaged. The whole file is kept as {}",
                copy.display()
            ));
        }
        let (before, plan) = (timeline.journal.header.clone(), &timeline.journal.header.plan);
        let local = plan.seats.iter().all(|seat| matches!(seat, Occupant::Person | Occupant::Bot(_)));
        // A match that has ended has only to be filed, as it was played.
        timeline.branch(if local || timeline.journal.ending.is_some() {
            plan.clone()
        } else {
            plan.as_practice()
        });
        if timeline.journal.header != before {
            recorder.rewrite(&timeline.journal);
        }
        Ok(Self::on(timeline, Some(recorder))?)
    }
}

fn load(
    system: &System,
    installed: Option<&Arc<Bundle>>,
    path: &Path,
    journal: &Journal,
    progress: OnProgress,
) -> Result<Timeline, PlayError> {
    let same_build = installed.filter(|bundle| bundle.hash() == journal.header.build);
    let mut run = || match same_build.and_then(|bundle| from_snapshots(system, bundle, path, journal)) {
        Some(timeline) => Ok(timeline),
        None => run_on_a_build(system, installed.cloned(), journal.clone(), Spread::Recent, progress),
    };
    // A game that crashes whenever it is shown has not loaded.
    match drawn(run()?) {
        Err(fault) if fault.deserves_second_try() => Ok(drawn(run()?)?),
        first => Ok(first?),
    }
}

fn drawn(mut timeline: Timeline) -> Result<Timeline, Fault> {
    let mut view = View::default();
    view.clock = timeline.machine.tick().into();
    timeline.machine.draw(&view).map(|_| timeline)
}

/// Resumes quickly, from the snapshots beside the file. With `None`, the journal has to be played from its start.
fn from_snapshots(system: &System, bundle: &Arc<Bundle>, save: &Path, journal: &Journal) -> Option<Timeline> {
    let bytes = system.home.storage().read(&saves::snapshots_path(save), 2 * SNAPSHOT).ok()?;
    let (seal, body) = bytes.split_first_chunk::<32>()?;
    let snapshots: Vec<Snapshot> = postcard::from_bytes(body).ok()?;
    let last = snapshots.first()?.tick;
    if last > journal.ticks() || seal_of(body, journal, last) != *seal {
        return None;
    }
    let machine = system.start(bundle.clone(), journal.header.plan.clone()).ok()?;
    let mut timeline = Timeline::new(machine, journal.clone(), Spread::Recent);
    snapshots.into_iter().for_each(|snapshot| timeline.keyframes.add(snapshot));
    timeline.seek(journal.ticks(), &mut |_| true).ok()?;
    let hash = timeline.machine.hash().ok()?;
    journal.checkpoint_from(journal.ticks()).is_none_or(|last| last.hash == hash).then_some(timeline)
}

/// The file of snapshots that goes beside a saved game, if there are any.
pub(super) fn snapshots_file(timeline: &Timeline) -> Option<Vec<u8>> {
    let snapshots = timeline.keyframes.few();
    let body = postcard::to_stdvec(&snapshots).ok()?;
    Some([&seal_of(&body, &timeline.journal, snapshots.first()?.tick)[..], &body].concat())
}

/// Ties snapshots to the build, the setup and the inputs that led to them.
fn seal_of(body: &[u8], journal: &Journal, tick: u32) -> [u8; 32] {
    let mut history = format::Encoder::start(&journal.header);
    for stroke in journal.strokes_in(0..tick) {
        history.extend(stroke.tick.to_le_bytes());
        history.push(stroke.player.into());
        format::put_signal(stroke.signal, &mut history);
    }
    blake3::Hasher::new().update(&history).update(body).finalize().into()
}
