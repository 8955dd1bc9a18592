//! What every screen shares: the player's files, the devices, the time, and a way to ask for effects.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc, time::Duration};

use multicart_engine::{
    play::{self, Waiting},
    system::System,
};
use multicart_media::{
    audio::Cue,
    input::{Event, PadId, short_key_label},
    render::Viewport,
};
use multicart_sdk::{HEIGHT, Loop, Status, View, WIDTH, console::Effect};

use super::{
    Assets, Device, Nav, Pad,
    input::{Gear, Grips, REWIND_BUTTON, REWIND_KEY},
    toasts::{Severity, Toasts},
};
use crate::{
    archive::Outbox,
    catalog::{Catalog, Library},
    scores::TopTens,
    settings::{ProfileId, SettingsFile},
    shelf_file::ShelfFile,
    tasks::{Task, Tasks},
};

/// What the screens want of the hardware. They perform nothing themselves, so they run in tests with none.
#[derive(Debug, Clone, PartialEq)]
pub enum HardwareRequest {
    Cue(Cue),
    /// A cartridge's sound or tone.
    Sound(Effect),
    /// End the sounds on channels, since the game that would have ended them has jumped in time or gone.
    StopChannels,
    Rumble {
        pad: PadId,
        strength: f32,
        millis: u32,
    },
    /// Use and keep this mapping, which is a line of SDL's format.
    MapPad(String),
    /// Show this folder in the desktop's file manager.
    OpenFolder(PathBuf),
}

/// The music that should be playing, and the sounds that should be looping with it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Music {
    pub name: Option<String>,
    pub speed: Option<f32>,
    /// In milliseconds.
    pub intro: Option<f64>,
    pub loops: BTreeMap<String, Loop>,
    pub paused: bool,
}

impl Music {
    /// What a game asks for. Its loops end when it does.
    pub fn of(status: &Status, paused: bool) -> Self {
        Self {
            name: status.music.as_deref().map(str::to_owned),
            speed: status.music_speed,
            intro: status.music_intro,
            loops: if status.outcome.is_over() { BTreeMap::new() } else { status.loops.clone() },
            paused,
        }
    }
}

pub struct Context {
    pub system: System,
    pub library: Arc<dyn Library>,
    pub tasks: Tasks,
    /// Writes that have failed. The console tries them again, and shows them meanwhile.
    pub outbox: Outbox,
    /// A change applies at once: the window follows volumes, full screen and dead zone by itself.
    pub settings: SettingsFile,
    pub scores: TopTens,
    pub shelf: ShelfFile,
    pub assets: Assets,
    /// A screen that sets the music must call [`end_sound`](Self::end_sound) as it leaves.
    pub music: Music,
    /// What the keyboard's layout prints on a key.
    pub key_label: fn(&str) -> String,
    pub(super) now: Duration,
    /// The time between two frames of the display.
    pub frame_time: Duration,
    /// Where the canvas lies among the window's pixels, which decides how large a game with a `resolution` is shown.
    pub viewport: Viewport,
    /// Whether games can be hosted and joined here.
    pub(super) has_network: bool,
    /// Whether it is part of a web page. Its games are then fixed, it has no folders to show, and it is never exited.
    pub is_in_page: bool,
    /// While on-screen controls are in use: what is written on each, by the id of its action or axis.
    pub touch_labels: BTreeMap<String, String>,
    pub(super) device: Device,
    pub(super) pads: Vec<Pad>,
    pub(super) grips: Grips,
    /// What each player has played with since the console started.
    pub(super) gear: BTreeMap<ProfileId, Gear>,
    pub toasts: Toasts,
    pub(super) requests: Vec<HardwareRequest>,
    /// The id of the game just played, for the shelf to turn to.
    pub played: Option<String>,
    /// The ids of the games just added, for the shelf to show.
    pub(super) arrived: Vec<String>,
    /// The last failure that took a game, a match or a replay off the screen.
    pub failure: Option<String>,
    /// Events that came while a screen was loading, for that screen.
    pub(super) resent: Vec<Event>,
    /// When the top screen opened, or changed so much that it counts as new.
    pub opened: Duration,
    pub(super) wake: Option<Duration>,
    pub(super) stale: bool,
}

impl Context {
    pub fn new(system: System, library: Arc<dyn Library>, tasks: Tasks) -> Self {
        let assets = Assets::new(library.bundled());
        Self {
            settings: SettingsFile::open(&system.home),
            scores: TopTens::new(&system.home, &tasks),
            shelf: ShelfFile::open(&system.home),
            outbox: Outbox::new(&system, &library),
            system,
            library,
            tasks,
            has_network: false,
            is_in_page: false,
            touch_labels: BTreeMap::new(),
            assets,
            key_label: str::to_owned,
            now: Duration::ZERO,
            frame_time: Duration::from_secs(1) / 60,
            viewport: Viewport::new(WIDTH as u32, HEIGHT as u32),
            device: Device::Keyboard,
            pads: Vec::new(),
            grips: Grips::default(),
            gear: BTreeMap::new(),
            toasts: Toasts::default(),
            requests: Vec::new(),
            played: None,
            arrived: Vec::new(),
            failure: None,
            resent: Vec::new(),
            music: Music::default(),
            opened: Duration::ZERO,
            wake: None,
            stale: true,
        }
    }

    /// The time since the console started.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// When the display's next frame is due. Frames lie on a fixed grid, so waking late for one does not delay the
    /// rest.
    pub fn next_frame(&self) -> Duration {
        let step = self.frame_time.as_nanos().max(1);
        Duration::from_nanos(((self.now.as_nanos() / step + 1) * step) as u64)
    }

    /// What is installed. It changes while the console runs.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.assets.catalog
    }

    /// A cartridge's saved games that can be continued, the latest played first.
    pub fn waiting(&self, id: &str) -> Vec<Waiting> {
        let mut waiting = play::waiting(&self.system.home, id);
        waiting.retain(|game| !self.outbox.is_filing(&game.path));
        waiting
    }

    /// The device last used.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Whether the last press was a click.
    pub fn is_mouse_in_use(&self) -> bool {
        self.grips.has_clicked
    }

    /// The pads that are plugged in, oldest first.
    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    /// Ends a game's music, loops and channels. Its other sounds ring out.
    pub fn end_sound(&mut self) {
        self.music = Music::default();
        self.request(HardwareRequest::StopChannels);
    }

    /// Asks for a new frame. One follows every [`MenuInput`](super::Input) without asking.
    pub fn redraw(&mut self) {
        self.stale = true;
    }

    /// Asks for an `update` no later than this. Each `update` must ask anew.
    pub fn wake_at(&mut self, time: Duration) {
        self.wake = Some(self.wake.map_or(time, |wake| wake.min(time)));
    }

    /// Runs slow work in the background, and wakes the console when it is done.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        self.tasks.spawn(work)
    }

    pub fn request(&mut self, request: HardwareRequest) {
        self.requests.push(request);
    }

    pub fn cue(&mut self, cue: Cue) {
        self.request(HardwareRequest::Cue(cue));
    }

    /// Says for a moment that something was done.
    pub fn tell(&mut self, news: impl Into<String>) {
        self.toasts.push(Severity::News, news.into());
    }

    /// Says for a moment that something went wrong.
    pub fn warn(&mut self, problem: impl Into<String>) {
        self.toasts.push(Severity::Warning, problem.into());
    }

    /// What is printed on the key at this position.
    pub fn key_label(&self, key: &str) -> String {
        short_key_label(key).map_or_else(|| (self.key_label)(key), str::to_owned)
    }

    /// What is printed on a menu button of the device last used.
    pub fn nav_label(&self, nav: Nav) -> String {
        match self.device {
            Device::Keyboard => self.key_label(nav.key()),
            Device::Pad(pad) => pad.kind.label(nav.button(self.settings.get().pad.swap_confirm)).into(),
        }
    }

    /// What is printed on the key or button that rewinds.
    pub fn rewind_label(&self) -> String {
        match self.device {
            Device::Keyboard => self.key_label(REWIND_KEY),
            Device::Pad(pad) => pad.kind.label(REWIND_BUTTON).into(),
        }
    }

    /// The preferences for drawing a game.
    pub fn view(&self) -> View {
        let display = self.settings.get().display;
        let mut view = View::default();
        (view.color_blind, view.reduced_motion) = (display.color_blind, display.reduced_motion);
        view
    }
}
