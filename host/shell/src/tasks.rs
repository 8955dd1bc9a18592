//! Slow work, kept off the window's thread.

use std::sync::{Arc, Mutex, OnceLock};

pub type Job = Box<dyn FnOnce() + Send>;

/// Where slow work runs: on the desktop, in threads.
pub trait Background: Send + Sync {
    /// Starts a job, and gives a function that returns when the job is done.
    fn start(&self, job: Job) -> Job;
}

/// Does each job as it is given, so that a test never has to wait.
pub struct AtOnce;

impl Background for AtOnce {
    fn start(&self, job: Job) -> Job {
        job();
        Box::new(|| {})
    }
}

/// Starts [`Task`]s.
#[derive(Clone)]
pub struct Tasks {
    background: Arc<dyn Background>,
    /// It rings as each task is done.
    pub alarm: Alarm,
}

impl Tasks {
    pub fn new(background: impl Background + 'static) -> Self {
        Self { background: Arc::new(background), alarm: Alarm::default() }
    }

    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let (result, post) = Mailbox::new(&self.alarm);
        Task { result, wait: self.background.start(Box::new(move || post(work()))) }
    }
}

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

/// Holds the latest value that was posted to it, until that is taken.
pub struct Mailbox<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Mailbox<T> {
    /// Also gives the function that posts to it from any thread and wakes the console.
    pub fn new(alarm: &Alarm) -> (Self, impl Fn(T) + Send + use<T>) {
        let mailbox = Self(Arc::default());
        let (slot, alarm) = (Arc::downgrade(&mailbox.0), alarm.clone());
        let post = move |value| {
            if let Some(slot) = slot.upgrade() {
                _ = slot.lock().map(|mut slot| slot.replace(value));
                alarm.ring();
            }
        };
        (mailbox, post)
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}

/// A job that runs in the background. It owns all that it needs, and never waits for the console. If this is
/// dropped, so is the job's result.
pub struct Task<T> {
    result: Mailbox<T>,
    wait: Job,
}

impl<T: Send + 'static> Task<T> {
    /// The result, once.
    pub fn take(&self) -> Option<T> {
        self.result.take()
    }

    /// Waits for the result. It is for a console that is closing.
    pub fn finish(self) -> Option<T> {
        (self.wait)();
        self.result.take()
    }
}
