//! Installing a cartridge that arrives at the window, and bringing back a bundled game that one replaced.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use multicart_engine::cartridge::{Bundle, Kind, Manifest};

use super::{Arrival, Context, Go, Loading, Route, Shelved, choices::chosen, dialog::Dialog};
use crate::{
    catalog::{Cause, Library},
    tasks::Task,
};

const MACHINE_CODE: &str =
    " It is machine code, which the console cannot fully contain. Go on only if you trust whoever made it.";

#[derive(Debug, thiserror::Error)]
enum ArrivalError {
    #[error("{} cannot be opened: {}", name(.0), .1)]
    Open(PathBuf, Cause),
    #[error("{} was not installed: {}", name(.0), .1)]
    Install(PathBuf, Cause),
    #[error("The original was not brought back: {0}")]
    Restore(Cause),
}

fn name(path: &Path) -> std::ffi::os_str::Display<'_> {
    path.file_name().unwrap_or_default().display()
}

enum Received {
    Installed(Arc<Manifest>),
    /// The player must decide.
    Undecided(Arrival),
}

type Reception = Result<Received, ArrivalError>;

/// Reads and installs files in the background, one after another, and reports once on all that came together.
#[derive(Default)]
pub struct Installer {
    /// Each with whether the console was opened with it.
    waiting: Vec<(PathBuf, bool)>,
    working: Option<Task<Vec<Reception>>>,
    done: Vec<Reception>,
}

impl Installer {
    /// A dropped cartridge is installed at once, unless it is machine code or would replace another. One that the
    /// console was opened with, `at_launch`, is only offered.
    pub fn receive(&mut self, path: &Path, at_launch: bool) {
        self.waiting.push((path.to_owned(), at_launch));
    }

    /// Reports on the files if all are done, and gives those that the player must be asked about.
    pub fn update(&mut self, cx: &mut Context) -> Vec<Arrival> {
        if let Some(done) = self.working.as_ref().and_then(Task::take) {
            self.working = None;
            self.done.extend(done);
        }
        if self.working.is_none() && !self.waiting.is_empty() {
            let (library, files) = (cx.library.clone(), std::mem::take(&mut self.waiting));
            let work = move || {
                files.into_iter().map(|(path, at_launch)| take_in(&*library, path, at_launch)).collect()
            };
            self.working = Some(cx.spawn(work));
        }
        let (mut installed, mut undecided, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        for reception in if self.working.is_none() { std::mem::take(&mut self.done) } else { Vec::new() } {
            match reception {
                Ok(Received::Installed(manifest)) if installed.contains(&manifest) => {}
                Ok(Received::Installed(manifest)) => installed.push(manifest),
                Ok(Received::Undecided(arrival)) => undecided.push(arrival),
                Err(error) => errors.push(error),
            }
        }
        sum_up(&installed, &errors, cx);
        undecided
    }
}

fn take_in(library: &dyn Library, path: PathBuf, at_launch: bool) -> Reception {
    let failed = if at_launch { ArrivalError::Open } else { ArrivalError::Install };
    let bundle = library.read(&path).map_err(|cause| failed(path.clone(), cause))?;
    let shelved = shelved(library, &bundle);
    match shelved {
        Shelved::Nothing if !at_launch && bundle.manifest().kind() != Kind::Native => {
            install(library, &path).map(Received::Installed)
        }
        Shelved::SameBuild if !at_launch => Ok(Received::Installed(bundle.manifest().clone())),
        _ => Ok(Received::Undecided(Arrival { path, bundle: Arc::new(bundle), shelved })),
    }
}

/// Gives one notice, and has the shelf show what is new on it.
fn sum_up(installed: &[Arc<Manifest>], errors: &[ArrivalError], cx: &mut Context) {
    cx.arrived.extend(installed.iter().map(|manifest| manifest.id.clone()));
    let news = match installed {
        [] => String::new(),
        [manifest] => format!("{} is on the shelf.", manifest.title),
        many => format!("{} games are on the shelf.", many.len()),
    };
    match errors {
        [] if installed.is_empty() => {}
        [] => cx.tell(news),
        [error] if installed.is_empty() => _ = report(error, cx),
        [error] => cx.warn(format!("{news} {error}")),
        [error, ..] => cx.warn(format!("{news} {} files were refused. {error}", errors.len())),
    }
}

fn shelved(library: &dyn Library, bundle: &Bundle) -> Shelved {
    match library.scan().find(&bundle.manifest().id) {
        None => Shelved::Nothing,
        Some(entry) if entry.open().is_ok_and(|old| old.hash() == bundle.hash()) => Shelved::SameBuild,
        Some(entry) => Shelved::Other { title: entry.title(), is_bundled: entry.path().is_none() },
    }
}

fn install(library: &dyn Library, path: &Path) -> Result<Arc<Manifest>, ArrivalError> {
    library.install(path).map_err(|cause| ArrivalError::Install(path.to_owned(), cause))
}

fn announce(manifest: &Manifest, cx: &mut Context) {
    cx.tell(format!("{} is on the shelf.", manifest.title));
}

fn report(error: &ArrivalError, cx: &mut Context) -> Go {
    if matches!(error, ArrivalError::Open(..)) {
        cx.failure = Some(error.to_string());
    }
    cx.warn(error.to_string());
    Go::Stay
}

/// Asks what to do with a cartridge.
pub fn offer(Arrival { path, bundle, shelved }: Arrival, cx: &Context) -> Dialog {
    let manifest = bundle.manifest().clone();
    let (title, file) = (&manifest.title, name(&path).to_string());
    let choices = chosen(&manifest, cx);
    let route = if matches!(shelved, Shelved::Other { .. }) { Route::Try } else { Route::PlayBundle };
    let play = move |_: &mut Context| Go::OverShelf(route(bundle, choices));
    let warning = if manifest.kind() == Kind::Native { MACHINE_CODE } else { "" };
    let is_new = matches!(shelved, Shelved::Nothing);
    let install = move |cx: &mut Context| {
        let library = cx.library.clone();
        let then = move |installed, cx: &mut Context| match installed {
            Ok::<Arc<Manifest>, _>(manifest) => {
                announce(&manifest, cx);
                cx.played = Some(manifest.id.clone());
                if is_new { Go::Open(Route::Page(manifest)) } else { Go::Stay }
            }
            Err(error) => report(&error, cx),
        };
        Go::push(Loading::new("Installing", cx, move |_| install(&*library, &path), then))
    };
    match shelved {
        Shelved::Nothing => {
            Dialog::new(format!("Install {title}?"), format!("{file} is not on the shelf yet.{warning}"))
                .answer("Install it", install)
                .answer("Play it without installing", play)
                .cancel("Cancel")
        }
        Shelved::SameBuild => {
            Dialog::new(title, "It is on the shelf already.").answer("Play", play).cancel("Cancel")
        }
        Shelved::Other { title: old, is_bundled } => {
            let undo = if is_bundled { ", and the game’s page can bring the original back" } else { "" };
            let text = format!(
                "{file} would take its place on the shelf. Your scores and saved games stay{undo}.{warning}"
            );
            Dialog::new(format!("Replace {old}?"), text)
                .cancel(&format!("Keep {old}"))
                .answer("Play the file without installing it", play)
                .danger(&format!("Replace {old}"), install)
        }
    }
}

/// Asks whether to remove an installed game, and so bring back the bundled one with its id.
pub fn ask_to_restore(manifest: Arc<Manifest>) -> Dialog {
    let text = format!(
        "The {} that you installed leaves the shelf, and the game that came with the console returns. Your scores \
         and saved games stay.",
        manifest.title
    );
    Dialog::new("Bring back the original?", text).cancel("Keep this one").danger("Bring it back", move |cx| {
        let library = cx.library.clone();
        let then = |restored, cx: &mut Context| match restored {
            Ok(()) => {
                cx.tell("The original is back on the shelf.");
                Go::Shelf
            }
            Err(error) => report(&error, cx),
        };
        Go::push(Loading::new(
            "Bringing it back",
            cx,
            move |_| library.restore_bundled(&manifest.id).map_err(ArrivalError::Restore),
            then,
        ))
    })
}
