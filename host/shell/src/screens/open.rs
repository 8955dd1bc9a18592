//! The one place where a route becomes a screen.

use std::sync::Arc;

use multicart_engine::cartridge::Manifest;

use super::{
    Context, Route, Screen,
    daily::Daily,
    game::{self, Launch, LocalGame},
    history::HistoryScreen,
    install,
    options::{ControlsScreen, NameEntry},
    page::Page,
    seats::SeatsScreen,
    stopped::Stopped,
    viewer,
};

/// Makes the screens of play on the network, which need a socket and so lie outside the shell.
#[derive(Clone, Copy)]
pub struct MatchScreens {
    pub host: fn(Arc<Manifest>, &Context) -> Box<dyn Screen>,
    pub join: fn(Arc<Manifest>, &Context) -> Box<dyn Screen>,
}

pub fn screen(route: Route, matches: Option<MatchScreens>, cx: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Page(manifest) => Box::new(Page::new(manifest)),
        Route::Controls(manifest, set) => Box::new(ControlsScreen::new(manifest, set, cx)),
        Route::Seats(manifest) => Box::new(SeatsScreen::new(manifest, cx)),
        Route::NewPlayer => Box::new(NameEntry::new(cx.settings.get().newcomer(), cx)),
        Route::Play(manifest, choices) => Box::new(game::start(&manifest, choices, cx)),
        Route::PlayBundle(bundle, choices) => Launch::new(bundle, choices).resume_or_start(cx),
        Route::Try(bundle, choices) => Box::new(Launch::trial(bundle, choices).start(cx)),
        Route::Continue(manifest, save) => game::resume(&manifest, save, cx),
        Route::PlayOn(session, bundle) => {
            let again = Launch::like(bundle, session.plan());
            Box::new(LocalGame::new(*session, again, cx).paused())
        }
        Route::Daily(manifest) => Box::new(Daily::new(manifest, cx)),
        Route::History(manifest) => Box::new(HistoryScreen::of(manifest)),
        Route::Host(manifest) => matches.map_or_else(no_network, |screens| (screens.host)(manifest, cx)),
        Route::Join(manifest) => matches.map_or_else(no_network, |screens| (screens.join)(manifest, cx)),
        Route::Replay(path) => Box::new(viewer::open(&path, cx)),
        Route::Offer(arrival) => Box::new(install::offer(arrival, cx)),
        Route::Restore(manifest) => Box::new(install::ask_to_restore(manifest)),
    }
}

fn no_network() -> Box<dyn Screen> {
    Box::new(Stopped::new("The match could not start".into(), "this console has no network play"))
}
