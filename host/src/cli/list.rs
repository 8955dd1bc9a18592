//! `multicart list`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::{
    catalog::{Catalog, Entry},
    play,
    store::{Home, saves},
};

/// List what is installed, broken cartridges too
#[derive(Debug, Args)]
pub struct List {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, home: &Home) -> Result<()> {
        let (catalog, mut out) = (Catalog::scan(home), io::BufWriter::new(io::stdout().lock()));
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
        "path": play::code_on_disk(home, entry).map(|path| path.to_string_lossy().into_owned()),
        "modes": modes(entry),
        "suspended": suspended.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        "problem": entry.problem,
    })
}
