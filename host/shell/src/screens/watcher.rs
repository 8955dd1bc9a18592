//! Following the library while the console runs.

use std::sync::Arc;

use super::Context;
use crate::{archive::Outbox, catalog::Catalog, tasks::Mailbox};

pub struct LibraryFeed {
    _watching: Box<dyn Send>,
    catalogs: Mailbox<Catalog>,
    leftovers: Mailbox<Outbox>,
}

impl LibraryFeed {
    /// As soon as the cartridges are known, it also files the games that an earlier console left unfiled.
    pub fn start(cx: &Context) -> Self {
        let (catalogs, post_catalog) = Mailbox::new(&cx.tasks.alarm);
        let (leftovers, post_leftovers) = Mailbox::new(&cx.tasks.alarm);
        let mut unfiled = Some((Outbox::new(&cx.system, &cx.library), cx.settings.get().clone()));
        let deliver = move |catalog| {
            if let Some((mut outbox, settings)) = unfiled.take() {
                outbox.file_leftovers(&catalog, &settings);
                post_leftovers(outbox);
            }
            post_catalog(catalog);
        };
        Self { _watching: cx.library.watch(Box::new(deliver)), catalogs, leftovers }
    }

    /// Takes in what has come since the last call.
    pub fn collect(&self, cx: &mut Context) {
        self.leftovers.take().into_iter().for_each(|outbox| cx.outbox.merge(outbox));
        if let Some(catalog) = self.catalogs.take() {
            cx.assets.catalog = Arc::new(catalog);
            cx.redraw();
        }
    }
}
