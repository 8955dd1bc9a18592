//! The one place where a route becomes a screen.

use super::{
    Context, Route, Screen,
    game::{self, Launch, LocalGame},
    install, net,
    options::Controls,
    page::Page,
    viewer,
};

pub fn screen(route: Route, cx: &mut Context) -> Box<dyn Screen> {
    match route {
        Route::Page(manifest) => Box::new(Page::new(manifest)),
        Route::Controls(manifest, people) => Box::new(Controls::new(manifest, people, cx)),
        Route::Play(manifest, choices) => Box::new(game::start(&manifest, choices, cx)),
        Route::PlayBundle(bundle, choices) => Box::new(Launch { bundle, choices }.start(cx)),
        Route::Continue(manifest, save) => Box::new(game::resume(&manifest, save, cx)),
        Route::PlayOn(session, bundle) => {
            let again = Launch::like(bundle, session.plan());
            Box::new(LocalGame::new(*session, again, cx).paused())
        }
        Route::Host(manifest) => Box::new(net::host(&manifest, cx)),
        Route::Join(manifest) => Box::new(net::Join::new(manifest, cx)),
        Route::Replay(path) => Box::new(viewer::open(&path, cx)),
        Route::Offer(arrival) => Box::new(install::offer(arrival, cx)),
        Route::Restore(manifest) => Box::new(install::ask_to_restore(manifest)),
    }
}
