//! `multicart list`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use multicart_engine::{
    cartridge::MANIFEST,
    store::{Home, builds, saves},
};
use multicart_shell::catalog::Entry;
use serde_json::json;

use crate::{catalog, system::home_at};

/// List what is installed, broken cartridges too
#[derive(Debug, Args)]
pub struct ListArgs {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

impl ListArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let (catalog, mut out) = (catalog::scan(home), io::BufWriter::new(io::stdout().lock()));
        if self.json {
            let games: Vec<_> = catalog.entries().iter().map(|entry| describe(home, entry)).collect();
            writeln!(out, "{:#}", json!(games))?;
        } else {
            let widest = |text: fn(&Entry) -> String| {
                catalog.entries().iter().map(|it| text(it).chars().count()).max()
            };
            let (ids, titles) = (widest(|it| it.id.clone()).unwrap_or(0), widest(Entry::title).unwrap_or(0));
            for entry in catalog.entries() {
                let about = match (&entry.problem, saves::saves_of(home, &entry.id).len()) {
                    (Some(problem), _) => format!("broken: {problem}"),
                    (None, 0) => modes(entry).join(", "),
                    (None, waiting) => format!("{} ({waiting} waiting)", modes(entry).join(", ")),
                };
                writeln!(out, "{:ids$}  {:titles$}  {about}", entry.id, entry.title())?;
            }
        }
        Ok(out.flush()?)
    }
}

fn modes(entry: &Entry) -> Vec<&str> {
    entry.manifest.iter().flat_map(|manifest| &manifest.modes).map(|mode| mode.id.as_str()).collect()
}

fn describe(home: &Home, entry: &Entry) -> serde_json::Value {
    let suspended = saves::saves_of(home, &entry.id);
    json!({
        "id": entry.id,
        "title": entry.title(),
        "version": entry.manifest.as_ref().map_or("", |manifest| &manifest.version),
        "kind": entry.kind(),
        "path": code_on_disk(home, entry).map(|path| path.to_string_lossy().into_owned()),
        "modes": modes(entry),
        "suspended": suspended.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        "problem": entry.problem,
    })
}

/// The library or script of a cartridge, or the file that is broken. A bundled game is unpacked for the purpose,
/// to a temporary folder if need be.
fn code_on_disk(home: &Home, entry: &Entry) -> Option<PathBuf> {
    let code = entry.manifest.as_ref().map(|manifest| manifest.code_file());
    match entry.path() {
        Some(folder) if folder.is_dir() => {
            let files = code.into_iter().chain([MANIFEST.into()]).map(|name| folder.join(name));
            files.chain([folder.into()]).find(|path| path.exists())
        }
        Some(file) => Some(file.into()),
        None => {
            let bundle = entry.open().ok()?;
            let unpack =
                |home: &Home| builds::keep(home, &bundle).ok().map(|()| builds::folder(home, bundle.hash()));
            let temporary =
                || unpack(&home_at(tempfile::Builder::new().prefix("multicart-").tempdir().ok()?.keep()));
            Some(unpack(home).or_else(temporary)?.join(code?))
        }
    }
}
