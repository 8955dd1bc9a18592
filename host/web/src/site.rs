//! Takes in the site's games and the player's files, and then opens the console or verifies a replay.

use std::{error::Error, sync::Arc};

use multicart_engine::{
    play::{self, journal::format, script},
    system::Memory,
    worker::Fault,
};
use multicart_shell::{
    catalog::Library,
    screens::{Context, Screen, choices::chosen, game::Launch, stopped::Stopped, viewer},
    tasks::Tasks,
};

use crate::{
    boundary::send,
    library::Shelf,
    messages::{Ended, Inbound, Opening, Outbound},
    modules::Modules,
    player::{self, Player},
    system::{self, BetweenFrames},
};

pub struct Site {
    shelf: Shelf,
    files: Memory,
    player: Option<Player>,
}

impl Default for Site {
    fn default() -> Self {
        Self { shelf: Shelf::default(), files: Memory::with_clock(system::date), player: None }
    }
}

impl Site {
    pub fn receive(&mut self, message: Inbound, bytes: Vec<u8>) {
        match message {
            Inbound::LuaRunner {} => self.shelf.runners.lua = bytes.leak(),
            Inbound::Wasm4Runner {} => self.shelf.runners.wasm4 = bytes.leak(),
            Inbound::Game {} => {
                if let Err(error) = self.shelf.add(bytes.leak()) {
                    send(&Outbound::Print { line: &format!("One of the site's games is left out: {error}") });
                }
            }
            Inbound::File { path, modified } => self.files.load(path, bytes, system::date_of(modified)),
            Inbound::Verify {} => player::answer(self.verify(&bytes)),
            Inbound::Open(opening) => self.player = Some(self.open(opening, bytes)),
            message => {
                if let Some(player) = &mut self.player {
                    player.receive(message, bytes);
                }
            }
        }
    }

    fn verify(&self, replay: &[u8]) -> Result<String, Box<dyn Error>> {
        let (system, journal) =
            (system::system(&self.files, Modules::default()), format::decode(replay)?.journal);
        let installed = self.shelf.installed(&journal.header.game);
        Ok(script::state_line(&mut play::verify(&system, installed, journal, &mut |_| true)?)?)
    }

    fn open(&self, Opening { replay, ended, no_previews }: Opening, bytes: Vec<u8>) -> Player {
        let (is_first, jobs) = (no_previews.is_empty(), BetweenFrames::default());
        let system = system::system(&self.files, Modules { no_previews });
        let mut cx = Context::new(system, Arc::new(self.shelf.clone()), Tasks::new(jobs.clone()));
        cx.is_in_page = true;
        let first: Option<Box<dyn Screen>> = match (ended, replay) {
            (Some(ended), _) => Some(Box::new(fault_screen(ended, &cx))),
            (None, Some(name)) => {
                Some(Box::new(viewer::open(&player::visit(&self.files, &name, bytes), &cx)))
            }
            // After a preview has hung, the player is still on the shelf.
            (None, None) => is_first.then(|| only_game(&cx)).flatten(),
        };
        Player::new(cx, first, self.files.clone(), jobs)
    }
}

fn only_game(cx: &Context) -> Option<Box<dyn Screen>> {
    let [only] = cx.catalog().entries() else { return None };
    let bundle = only.open().ok()?;
    let choices = chosen(bundle.manifest(), cx);
    Some(Launch::new(bundle, choices).resume_or_start(cx))
}

fn fault_screen(Ended { game, crash }: Ended, cx: &Context) -> Stopped {
    let entry = game.and_then(|id| cx.catalog().find(&id));
    let title = entry.map_or_else(|| "The console".into(), |entry| entry.title());
    let fault = crash.map_or(Fault::Hung, |words| Fault::Crashed(format!("it crashed: {words}")));
    Stopped::new(format!("{title} stopped"), &fault.to_string())
        .advice("A game in progress is kept up to just before this.".into())
}
