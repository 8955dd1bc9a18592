//! What a game's page says of progress, and resetting it.

use multicart_engine::{
    cartridge::Manifest,
    play::Waiting,
    store::progress::{self, Precedence},
};

use crate::{
    screens::{Context, Go, dialog::Dialog},
    settings::ProfileId,
};

/// Whether there is any to reset. A file that cannot be read counts.
pub fn is_kept(manifest: &Manifest, whose: ProfileId, cx: &Context) -> bool {
    !matches!(progress::read(&cx.system.home, &manifest.id, &whose.to_string()), Ok(None))
}

/// Whether the stored progress has changed since a waiting game began, so that it will write none.
pub fn is_overtaken(manifest: &Manifest, waiting: &Waiting, cx: &Context) -> bool {
    let claim = waiting.plan.as_ref().and_then(|plan| plan.progress_owner.as_ref());
    claim.is_some_and(|claim| {
        matches!(claim.precedence(&cx.system.home, &manifest.id), Ok(Precedence::Overtaken))
    })
}

pub fn ask_to_reset(manifest: &Manifest, whose: ProfileId, cx: &Context) -> Dialog {
    let owner = if cx.is_household() { cx.settings.get().names.of(whose) } else { "you".into() };
    let text = format!(
        "All that {} has kept for {owner} will be gone for good. Scores and replays stay.",
        manifest.title
    );
    let id = manifest.id.clone();
    Dialog::new("Reset the progress?", text).cancel("Keep it").danger("Reset it", move |cx| {
        match progress::reset(&cx.system, &id, &whose.to_string()) {
            Ok(()) => cx.tell("The progress is reset."),
            Err(error) => cx.warn(format!("The progress could not be reset: {error}")),
        }
        Go::Stay
    })
}
