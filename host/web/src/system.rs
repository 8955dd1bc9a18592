//! The browser's side of the seams: the date, chance, the player's files and slow work.

use std::{
    collections::VecDeque,
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use jiff::{
    Timestamp,
    tz::{Offset, TimeZone},
};
use multicart_engine::{
    store::Home,
    system::{Change, Memory, Storage, System},
};
use multicart_shell::tasks::{Background, Job};

use crate::{
    boundary::{self, send, send_with},
    messages::Outbound,
    modules::Modules,
};

/// Where a replay from outside lies while it is opened. Nothing in this folder is kept.
pub const VISITING: &str = "visiting";

/// The time since the worker started.
pub fn elapsed() -> Duration {
    Duration::from_secs_f64(boundary::millis() / 1000.0)
}

pub fn date_of(millis: i64) -> Timestamp {
    Timestamp::from_millisecond(millis).unwrap_or_default()
}

pub fn date() -> Timestamp {
    date_of(boundary::date() as i64)
}

pub fn system(files: &Memory, modules: Modules) -> System {
    System {
        home: Home::at(Arc::new(files.clone()), Path::new("")),
        launcher: Arc::new(modules),
        clock: || {
            let offset = Offset::from_seconds(-60 * boundary::minutes_behind_utc()).unwrap_or(Offset::UTC);
            date().to_zoned(TimeZone::fixed(offset))
        },
        random: || u64::from(boundary::random()) << 32 | u64::from(boundary::random()),
    }
}

/// Gives the page all that has been written, for its database. A capture is a download, and is not kept.
pub fn hand_over_changes(files: &Memory, home: &Home) {
    let changes = files.take_changes();
    if changes.is_empty() {
        return;
    }
    for (path, change) in changes {
        match change {
            _ if path.starts_with(VISITING) => {}
            Change::Written { bytes, .. } if path.starts_with(home.captures()) => {
                send_with(
                    &Outbound::Download { name: &path.file_name().unwrap_or_default().to_string_lossy() },
                    &bytes,
                );
                let _ = files.remove_file(&path);
            }
            Change::Written { from, bytes, modified } => {
                send_with(&Outbound::Written { path, from, modified: modified.as_millisecond() }, &bytes);
            }
            Change::Removed => send(&Outbound::Removed { path }),
        }
    }
    send(&Outbound::Settled {});
}

/// A job, until it is done.
type Slot = Arc<Mutex<Option<Job>>>;

/// Keeps slow work for the time between two frames.
#[derive(Default, Clone)]
pub struct BetweenFrames(Arc<Mutex<VecDeque<Slot>>>);

fn finish(slot: &Slot) {
    slot.lock().ok().and_then(|mut job| job.take()).into_iter().for_each(|job| job());
}

impl BetweenFrames {
    /// Does the jobs that are waiting, and says whether there were any.
    pub fn work(&self) -> bool {
        let waiting = self.0.lock().map(|mut waiting| std::mem::take(&mut *waiting)).unwrap_or_default();
        if waiting.is_empty() {
            return false;
        }
        send(&Outbound::Busy { is: true });
        waiting.iter().for_each(finish);
        send(&Outbound::Busy { is: false });
        true
    }
}

impl Background for BetweenFrames {
    fn start(&self, job: Job) -> Job {
        let slot = Arc::new(Mutex::new(Some(job)));
        self.0.lock().into_iter().for_each(|mut waiting| waiting.push_back(slot.clone()));
        Box::new(move || finish(&slot))
    }
}
