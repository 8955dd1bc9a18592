//! `multicart export`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, anyhow};
use clap::{Args, builder::NonEmptyStringValueParser};
use multicart_engine::{
    cartridge::{Bundle, Kind},
    store::Home,
};

use super::WrongCall;
use crate::{
    author::{self, Builds},
    catalog,
    export::{ExportError, Site, WebPlayer},
};

/// Write a web site that plays these games
#[derive(Debug, Args)]
pub struct ExportArgs {
    /// Ids, or paths of cartridges. One game opens at once, and several make a shelf
    #[arg(required = true, value_name = "GAME")]
    games: Vec<String>,
    /// The folder to write, or a file whose name ends in .zip
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep scores and saved games under this name, for a site whose address changes [default: the site's address]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    store: Option<String>,
}

impl ExportArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let player = WebPlayer::find(home)?;
        let games =
            self.games.iter().map(|game| portable(home, &player, game)).collect::<Result<Vec<_>>>()?;
        let site = Site::new(&player, &games, self.store.as_deref()).map_err(|error| match error {
            ExportError::SameId(_) => WrongCall::of(error).into(),
            other => anyhow!(other),
        })?;
        site.write(&self.out)?;
        let ids: Vec<_> = games.iter().map(|game| game.manifest().id.as_str()).collect();
        let size = site.size().div_ceil(1024);
        Ok(writeln!(io::stdout(), "Exported {} to {} ({size} KiB)", ids.join(", "), self.out.display())?)
    }
}

/// Reads a GAME in the form that a browser can run, and sees that it starts. A Rust crate is built. As in the
/// author's other tools, a folder comes before an installed game of its name.
fn portable(home: &Home, player: &WebPlayer, game: &str) -> Result<Arc<Bundle>> {
    let bundle = if catalog::manifest_in(Path::new(game)).is_some() {
        author::build(Path::new(game), Builds::Portable)
    } else {
        let bundle = super::open_game(home, game)?;
        let mut files = catalog::files_of(&bundle);
        if bundle.manifest().kind() == Kind::Native && is_bundled(home, &bundle) {
            catalog::add_module(&mut files, player.bundled_module(bundle.manifest())?.into());
        }
        author::choose(catalog::bundle(files)?, Builds::Portable)
    };
    bundle.and_then(author::try_starting).map_err(|problem| anyhow!("{game}: {problem}"))
}

fn is_bundled(home: &Home, bundle: &Bundle) -> bool {
    let own = catalog::bundled(home).find(&bundle.manifest().id).and_then(|entry| entry.open().ok());
    own.is_some_and(|own| own.hash() == bundle.hash())
}
