//! The only code that names sdl2: window, renderer, devices and the audio device.

mod gpu;
mod input;
mod keys;
mod pads;
mod queue;
mod raw;
mod screensaver;
mod size;
mod speaker;
mod virtual_pads;
mod window;

use std::{
    cell::RefCell,
    env, mem,
    rc::Rc,
    time::{Duration, Instant},
};

use input::Translator;
use multicart_media::{audio::Audio, render};
use multicart_sdk::{HEIGHT, WIDTH, console::Picture};
use render::{Damage, Scene, Viewport};
use sdl2::{Sdl, VideoSubsystem, rect::Rect, video::FullscreenType};
use window::Window;

pub use input::{Pump, Waker};
pub use keys::key_label;
pub use multicart_media::input::{
    Button, Event, PadId, PadKind, PointerButton, is_key_name, key_name, short_key_label,
};
pub use render::{DrawProblem, Image, Load, Offscreen, check_image};
pub use size::WindowSize;
pub use speaker::Speaker;
pub use window::RendererChoice;

/// The player's own environment overrules each of these.
const HINTS: [(&str, &str); 7] = [
    ("SDL_APP_NAME", "Multicart"),
    // South is south on a Nintendo pad too.
    ("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0"),
    // See `Pads::interval`.
    ("SDL_AUTO_UPDATE_JOYSTICKS", "0"),
    // See `Platform::set_in_play`.
    ("SDL_VIDEO_ALLOW_SCREENSAVER", "1"),
    // Else SDL 3, under sdl2-compat, labels the keys of a Russian keyboard in Latin letters.
    ("SDL_KEYCODE_OPTIONS", "none"),
    ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
    // Else a desktop turns its effects off even for a console in a window.
    ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
];

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum PlatformError {
    #[error(
        "there is no display to open a window on. Start Multicart from a desktop, or use `multicart run`, which needs none"
    )]
    NoDisplay,
    #[error("the window failed: {0}")]
    Window(SdlError),
}

impl From<SdlError> for PlatformError {
    fn from(why: SdlError) -> Self {
        Self::Window(why)
    }
}

/// A failure in SDL's own words.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct SdlError(String);

impl From<String> for SdlError {
    fn from(why: String) -> Self {
        Self(why)
    }
}

/// The window, the player's devices and the sound. A process has one, on its main thread.
///
/// Pads and sound can be slow to start, so they start in the first [`wait`](Self::wait) after a frame is shown.
pub struct Platform {
    // The input is dropped first, so that no other thread wakes a window that has gone.
    input: Pump,
    window: Window,
    size: WindowSize,
    /// The size that the window opened with.
    first_size: WindowSize,
    scene: Scene,
    damage: Damage,
    stage: Stage,
    speaker: Option<Speaker>,
    /// Pad mappings that wait for the pads to start.
    mappings: Vec<String>,
    notices: Vec<String>,
    video: VideoSubsystem,
    sdl: Sdl,
}

#[derive(PartialEq)]
enum Stage {
    Blank,
    FirstFrameShown,
    Running,
}

impl Platform {
    /// Opens the window, at the size that was `kept` if that fits. If the GPU fails, now or later, the processor draws instead and there is a notice.
    pub fn open(
        renderer: RendererChoice,
        full_screen: bool,
        kept: Option<WindowSize>,
    ) -> Result<Self, PlatformError> {
        for (name, value) in HINTS {
            sdl2::hint::set(name, value);
        }
        let sdl = sdl2::init().map_err(SdlError)?;
        // With no display SDL picks a driver that shows nothing, or fails if it was built with none.
        let named = env::var_os("SDL_VIDEODRIVER").is_some_and(|driver| !driver.is_empty());
        let video =
            sdl.video().map_err(|why| if named { SdlError(why).into() } else { PlatformError::NoDisplay })?;
        if !named && matches!(video.current_video_driver(), "offscreen" | "dummy" | "evdev") {
            return Err(PlatformError::NoDisplay);
        }
        video.text_input().stop();
        let (whole, room) = desktop(&video);
        let size = WindowSize::wanted(kept, whole.size()).within(room.size());
        let mut notices = Vec::new();
        let gpu =
            renderer.wants_gpu().then(|| Window::gpu(&video, size).map_err(|why| notices.push(no_gpu(&why))));
        let window = gpu.and_then(Result::ok).map_or_else(|| Window::software(&video, size), Ok)?;
        let input =
            Pump(Rc::new(RefCell::new(Translator::new(&sdl, Viewport::new(WIDTH as u32, HEIGHT as u32))?)));
        let (scene, damage) = Default::default();
        let mut platform = Self {
            input,
            window,
            size,
            first_size: size,
            scene,
            damage,
            stage: Stage::Blank,
            speaker: None,
            mappings: Vec::new(),
            notices,
            video,
            sdl,
        };
        platform.reveal(full_screen);
        platform.first_size = platform.size;
        Ok(platform)
    }

    fn reveal(&mut self, full_screen: bool) {
        self.set_full_screen(full_screen);
        if self.size.maximized {
            self.window.sdl_mut().maximize();
        }
        self.window.sdl_mut().show();
        // A new window is reported as uncovered. To hear that now saves painting the first frame twice.
        self.input.pump();
        if !full_screen && !self.size.maximized {
            self.size = self.window.fit(self.size, desktop(&self.video).1);
        }
    }

    /// The size to keep for next time, if the player has changed it.
    pub fn changed_size(&self) -> Option<WindowSize> {
        (self.size != self.first_size).then_some(self.size)
    }

    fn note_size(&mut self) {
        let window = self.window.sdl();
        if !self.is_full_screen() && !window.is_minimized() {
            self.size.maximized = window.is_maximized();
            if !self.size.maximized {
                (self.size.width, self.size.height) = window.size();
            }
        }
    }

    /// Shows a picture, and says whether that took any drawing: it takes none if the picture is already on the screen
    /// or the window is minimised. With a GPU, drawing waits for the display's next refresh.
    pub fn present(&mut self, picture: &Picture, load: Load<'_>) -> Result<bool, PlatformError> {
        match self.draw(picture, load) {
            Err(why) if self.uses_gpu() => {
                self.notices.push(no_gpu(&why));
                let full_screen = self.is_full_screen();
                self.window = Window::software(&self.video, self.size)?;
                self.reveal(full_screen);
                self.damage.forget();
                Ok(self.draw(picture, load)?)
            }
            drawn => Ok(drawn?),
        }
    }

    /// Where the canvas lay in the window when it was last drawn.
    pub fn viewport(&self) -> Viewport {
        self.input.0.borrow().layout.0
    }

    /// Whether the window has lost or changed what it showed, and needs its picture again.
    pub fn is_exposed(&self) -> bool {
        self.input.0.borrow().exposed
    }

    fn draw(&mut self, picture: &Picture, load: Load<'_>) -> Result<bool, SdlError> {
        let mut input = self.input.0.borrow_mut();
        if input.minimized {
            return Ok(false);
        }
        if mem::take(&mut input.exposed) {
            self.damage.forget();
        }
        let (width, height) = self.window.pixels(&input.pump)?;
        let viewport = Viewport::new(width, height);
        input.layout = (viewport, width as f32 / self.window.sdl().size().0.max(1) as f32);
        let primitives = self.scene.compose(picture, viewport, load);
        let runs = self.damage.update(primitives, viewport.window);
        if !runs.is_empty() {
            self.window.show(primitives, &runs, &input.pump)?;
        }
        if self.stage == Stage::Blank {
            self.stage = Stage::FirstFrameShown;
        }
        Ok(!runs.is_empty())
    }

    /// Sleeps until something happens, a [`Waker`] is used or the timeout is over, and gives all that has happened
    /// since the last call. It may overrun the timeout by a millisecond.
    pub fn wait(&mut self, timeout: Option<Duration>) -> Vec<Event> {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        if self.stage == Stage::FirstFrameShown {
            self.stage = Stage::Running;
            self.audio();
            if let Err(why) = self.input.0.borrow_mut().start_pads(&self.sdl, &mem::take(&mut self.mappings))
            {
                self.notices.push(format!("Gamepads cannot be used: {why}."));
            }
        }
        let events = self.input.0.borrow_mut().wait(deadline, self.speaker.as_mut());
        self.note_size();
        events
    }

    /// The sounds and music, which [`wait`](Self::wait) keeps playing. To ask for this before the first frame starts
    /// the sound system early, and so delays that frame.
    pub fn audio(&mut self) -> &mut Audio {
        self.speaker.get_or_insert_with(|| Speaker::new(&self.sdl)).audio()
    }

    /// Sentences for the player about devices that do not work. Each is given once.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.extend(self.speaker.as_mut().and_then(Speaker::take_notice));
        if let Some(pads) = &mut self.input.0.borrow_mut().pads {
            self.notices.append(&mut pads.notices);
        }
        mem::take(&mut self.notices)
    }

    /// What could not be drawn since the last call. Each problem is given once.
    pub fn take_problems(&mut self) -> Vec<DrawProblem> {
        self.scene.problems.take()
    }

    pub fn waker(&self) -> Waker {
        self.input.0.borrow().waker()
    }

    pub fn pump(&self) -> Pump {
        self.input.clone()
    }

    pub fn uses_gpu(&self) -> bool {
        matches!(self.window, Window::Gpu(_))
    }

    /// The time from one refresh of the window's display to the next: a sixtieth of a second if it does not say.
    pub fn refresh_interval(&self) -> Duration {
        let mode =
            self.window.sdl().display_index().and_then(|display| self.video.current_display_mode(display));
        let rate = mode.ok().map(|mode| mode.refresh_rate).filter(|rate| (20..=1000).contains(rate));
        Duration::from_secs(1) / rate.unwrap_or(60) as u32
    }

    pub fn is_full_screen(&self) -> bool {
        self.window.sdl().fullscreen_state() != FullscreenType::Off
    }

    /// Fills the display at its own resolution, or goes back to a window.
    pub fn set_full_screen(&mut self, on: bool) {
        if on != self.is_full_screen() {
            let state = if on { FullscreenType::Desktop } else { FullscreenType::Off };
            if let Err(why) = self.window.sdl_mut().set_fullscreen(state) {
                self.notices.push(format!("The window could not change to or from full screen: {why}."));
            }
        }
    }

    /// Whether typing gives [`Event::Text`]. It is off to begin with, so that a held letter opens no accent menu.
    pub fn set_text_input(&mut self, on: bool) {
        let text_input = self.video.text_input();
        match (text_input.is_active(), on) {
            (false, true) => text_input.start(),
            (true, false) => text_input.stop(),
            _ => {}
        }
    }

    /// In play the screensaver is held off, since a pad's buttons do not count as activity, and the sound device is
    /// kept through longer silences.
    pub fn set_in_play(&mut self, on: bool) {
        screensaver::hold_off(self.window.sdl(), on);
        if let Some(speaker) = &mut self.speaker {
            speaker.in_play = on;
        }
    }

    /// Whether pads give [`Event::RawPad`] too.
    pub fn set_raw_pads(&mut self, on: bool) {
        if let Translator { pads: Some(pads), events, .. } = &mut *self.input.0.borrow_mut() {
            pads.set_raw(on, events);
        }
    }

    /// Takes in pad mappings in SDL's format. A pad that gains one is added.
    pub fn add_mappings(&mut self, mappings: Vec<String>) {
        match &mut *self.input.0.borrow_mut() {
            Translator { pads: Some(pads), events, .. } => pads.add_mappings(&mappings, events),
            _ => self.mappings.extend(mappings),
        }
    }

    pub fn show_cursor(&mut self, shown: bool) {
        self.sdl.mouse().show_cursor(shown);
    }

    /// How far a stick must move to count, as a share of its travel. It is 0.4 to begin with.
    pub fn set_dead_zone(&mut self, share: f32) {
        self.input.0.borrow_mut().dead_zone = share;
    }

    /// Whether the left stick acts as the d-pad, as it does to begin with.
    pub fn set_stick_steering(&mut self, on: bool) {
        let input = &mut *self.input.0.borrow_mut();
        if let Some(pads) = &mut input.pads {
            pads.set_steering(on, &mut input.events);
        }
    }

    /// Shakes a pad, if it can shake, with a strength from 0 to 1.
    pub fn rumble(&mut self, pad: PadId, strength: f32, millis: u32) {
        if let Some(pads) = &mut self.input.0.borrow_mut().pads {
            pads.rumble(pad, strength, millis);
        }
    }
}

/// SDL's name for this operating system, as pad mappings spell it.
pub fn system_name() -> &'static str {
    sdl2::get_platform()
}

/// The main display, and the part of it that panels leave free.
fn desktop(video: &VideoSubsystem) -> (Rect, Rect) {
    let whole = video.display_bounds(0).unwrap_or(Rect::new(0, 0, WIDTH as u32, HEIGHT as u32));
    (whole, video.display_usable_bounds(0).unwrap_or(whole))
}

fn no_gpu(why: &SdlError) -> String {
    format!("The graphics card cannot be used ({why}), so the processor draws instead.")
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
