//! `multicart`, `multicart FILE` and `multicart play`: the window.

use std::{
    fs,
    path::{self, Path},
};

use anyhow::{Context as _, Result};
use clap::Args;
use multicart_engine::{
    play::{Choices, Plan},
    store::Home,
};
use multicart_shell::screens::{
    choices::{chosen, filled_in},
    game::Launch,
};

use super::{
    WrongCall,
    setup::{NetworkFlags, SetupFlags, announce},
    show, show_opening,
};
use crate::{
    desktop::{self, Opening},
    net::{Link, screens},
    system,
};

/// Open the window straight into a game. With no setup, a game that waits is continued
#[derive(Debug, Args)]
pub struct PlayArgs {
    /// An id, or the path of a cartridge folder, a .cart, a library, a .wasm or a .lua file
    game: String,
    /// Play today's challenge, which has the same seed for everyone and a table of its own
    #[arg(long, conflicts_with_all = ["seed", "side"])]
    daily: bool,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    network: NetworkFlags,
}

pub fn open_shelf(home: &Home) -> Result<()> {
    desktop::run(system::context(home), Opening::Shelf)?;
    Ok(())
}

/// Opens a cartridge or a replay, as a double click on it does.
pub fn open_file(home: &Home, file: &Path) -> Result<()> {
    fs::metadata(file).with_context(|| format!("{} cannot be opened", file.display()))?;
    show_opening(system::context(home), Opening::File(path::absolute(file)?))
}

impl PlayArgs {
    pub fn run(self, home: &Home) -> Result<()> {
        let (bundle, cx) = (super::open_game(home, &self.game)?, system::context(home));
        let daily = self.daily.then(|| cx.system.now().date());
        let (manifest, asked) = (bundle.manifest().clone(), Choices { daily, ..self.setup.choices() });
        let plain = self.setup == SetupFlags::default() && !self.daily;
        if let Some((role, address, code)) = self.network.meeting()? {
            let entrant = screens::Entrant::new(&manifest, role, asked, &cx);
            let offer = entrant.offer(&bundle).map_err(WrongCall::of)?;
            let link = Link::open(address, code.clone(), offer)?;
            announce(&link);
            return show(cx, Box::new(screens::Lobby::new(bundle, Ok((link, code)))));
        }
        let choices = if plain {
            chosen(&manifest, &cx)
        } else {
            filled_in(&manifest, asked, &cx).map_err(WrongCall::of)?
        };
        Plan::new(&manifest, &choices, 0).map_err(WrongCall::of)?;
        let launch = Launch::new(bundle, choices);
        // The worker starts here, while the window opens.
        let first = if plain { launch.resume_or_start(&cx) } else { Box::new(launch.start(&cx)) };
        show(cx, first)
    }
}
