//! Slow work, kept off the window's thread.

use std::{
    sync::{Arc, OnceLock, mpsc},
    thread,
};

/// Wakes the console from any thread, so that the top screen's `update` runs.
#[derive(Clone, Default)]
pub struct Alarm(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Alarm {
    pub fn ring(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }

    /// Work may start before there is a window to wake.
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }
}

/// A result on its way from another thread. If this is dropped, so is the result.
pub struct Task<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub(super) fn spawn(alarm: Alarm, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        thread::spawn(move || {
            if sender.send(work()).is_ok() {
                alarm.ring();
            }
        });
        Self(result)
    }

    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}
