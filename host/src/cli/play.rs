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
    choices::{choices_in, chosen},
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
    /// An id, or the path of a cartridge folder, a .cart, a library or a .lua file
    game: String,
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
        let (manifest, asked) = (bundle.manifest().clone(), self.setup.choices());
        let (settings, plain) = (cx.settings.get().game(&manifest.id), self.setup == SetupFlags::default());
        if let Some((role, address, code)) = self.network.meeting()? {
            let offer = screens::offer(&bundle, role, asked, settings).map_err(WrongCall::of)?;
            let link = Link::open(address, code.clone(), offer)?;
            announce(&link);
            return show(cx, Box::new(screens::Lobby::new(bundle, Ok((link, code)))));
        }
        let choices = if plain {
            chosen(&manifest, settings)
        } else {
            // The player's own handling and other options hold wherever the flags are silent.
            let own =
                choices_in(&manifest, manifest.mode(asked.mode.as_deref()).map_err(WrongCall::of)?, settings);
            Choices { options: [own.options, asked.options].concat(), ..asked }
        };
        Plan::new(&manifest, &choices, 0).map_err(WrongCall::of)?;
        let launch = Launch::new(bundle, choices);
        // The worker starts here, while the window opens.
        let first = if plain { launch.resume_or_start(&cx) } else { Box::new(launch.start(&cx)) };
        show(cx, first)
    }
}
