//! What can be done with a game besides opening it.

use multicart_engine::play::daily;

use crate::{
    catalog::{Cause, Entry},
    screens::{Context, Go, Loading, Route, dialog::Dialog},
};

pub fn menu(entry: &Entry, cx: &Context) -> Dialog {
    let mut dialog = Dialog::new(entry.title(), "");
    if let Some(manifest) = entry.playable().cloned() {
        let (id, is_favourite) = (entry.id.clone(), cx.shelf.get().favourites.contains(&entry.id));
        let label = if is_favourite { "Take out of favourites" } else { "Add to favourites" };
        dialog = dialog.answer(label, move |cx| {
            cx.shelf.set_favourite(&id, !is_favourite);
            Go::Stay
        });
        if manifest.modes.iter().any(daily::is_offered_in) {
            let route = Route::Daily(manifest.clone());
            dialog = dialog.answer("Daily challenge", |_| Go::Open(route));
        }
        dialog = dialog.answer("Its history", |_| Go::Open(Route::History(manifest)));
    }
    if cx.is_in_page {
        return dialog;
    }
    let entry = entry.clone();
    dialog.danger("Remove from the shelf", move |cx| Go::push(ask_to_remove(entry, cx)))
}

fn ask_to_remove(entry: Entry, cx: &Context) -> Dialog {
    let title = entry.title();
    let whither = match entry.path() {
        None => "“Add games” can bring it back.".into(),
        Some(_) => format!("Its file moves to {}.", cx.system.home.removed().display()),
    };
    let text = format!("Your scores, history and saved games stay. {whither}");
    Dialog::new(format!("Remove {title}?"), text).cancel("Keep it").danger("Remove it", move |cx| {
        let library = cx.library.clone();
        let then = move |removed: Result<(), Cause>, cx: &mut Context| {
            match removed {
                Ok(()) => cx.tell(format!("{title} was removed.")),
                Err(cause) => cx.warn(cause.to_string()),
            }
            Go::Stay
        };
        Go::push(Loading::new("Removing", cx, move |_| library.remove(&entry), then))
    })
}
