//! The main loop, which joins a console to the window, the devices and the speaker.

mod mappings;
mod window_size;

use std::{
    io::Write,
    mem,
    path::PathBuf,
    time::{Duration, Instant},
};

use multicart_engine::store::Home;
use multicart_media::input::Event;
use multicart_sdk::console::Picture;
use multicart_shell::{
    screens::{Console, Context, HardwareRequest, Screen},
    settings::Renderer,
};

use crate::{
    os::desktop::{alert, close_own_terminal},
    platform::{self, Platform, PlatformError, RendererChoice},
    worker,
};

/// What the window opens on.
pub enum Opening {
    Shelf,
    /// A screen over the shelf.
    Screen(Box<dyn Screen>),
    /// The shelf, with this file dropped on it.
    File(PathBuf),
}

/// Opens the window, and returns when the player leaves. It gives the last failure that they were shown, if any.
pub fn run(mut cx: Context, opening: Opening) -> Result<Option<String>, PlatformError> {
    close_own_terminal();
    let display = cx.settings.get().display;
    let renderer = match display.renderer {
        Renderer::Auto => RendererChoice::Auto,
        Renderer::Software => RendererChoice::Software,
        Renderer::Gpu => RendererChoice::Gpu,
    };
    let home = cx.system.home.clone();
    let platform =
        Platform::open(renderer, display.full_screen, window_size::read(&home)).inspect_err(alert)?;
    let (waker, pump) = (platform.waker(), platform.pump());
    cx.tasks.alarm.connect(move || waker.wake());
    worker::while_waiting(move || pump.pump());
    (cx.key_label, cx.frame_time) = (platform::key_label, platform.refresh_interval());

    let mut console = match opening {
        Opening::Shelf => Console::new(cx, None),
        Opening::Screen(screen) => Console::new(cx, Some(screen)),
        Opening::File(path) => {
            let mut console = Console::new(cx, None);
            console.handle(&Event::FileDropped(path), Duration::ZERO);
            console
        }
    };
    console.offer_matches(crate::net::screens::MATCH_SCREENS);
    let mut window = MainLoop {
        console,
        platform,
        start: Instant::now(),
        picture: None,
        home: home.clone(),
        has_mappings: false,
        pads_set_up: Vec::new(),
        full_screen: display.full_screen,
    };
    let result = window.serve();
    // Whatever went wrong with the window, the game in it is saved.
    window.console.handle(&Event::Quit, window.start.elapsed());
    worker::while_waiting(|| false);
    if let Some(size) = window.platform.changed_size() {
        window_size::write(&home, size);
    }
    last_writes(&mut window.console);
    result.inspect_err(alert).map(|()| window.console.cx.failure.take())
}

/// Gives failed writes a last second, since another console's lock is soon released, and then says what is lost.
fn last_writes(console: &mut Console) {
    let start = Instant::now();
    while let Some(unsaved) = console.retry_writes() {
        if start.elapsed() > Duration::from_secs(1) {
            alert(&format_args!("Not saved: {unsaved}"));
            return drop(writeln!(std::io::stderr(), "multicart: not saved: {unsaved}"));
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct MainLoop {
    console: Console,
    platform: Platform,
    home: Home,
    has_mappings: bool,
    /// The mappings made since the start, which may not have reached the disk yet.
    pads_set_up: Vec<String>,
    start: Instant,
    /// Kept to repaint a window that was covered or resized.
    picture: Option<Picture>,
    /// The setting as it was last applied, so that a desktop that refuses is asked only once.
    full_screen: bool,
}

impl MainLoop {
    fn serve(&mut self) -> Result<(), PlatformError> {
        loop {
            let fresh = self.console.advance(self.start.elapsed());
            let repaint = fresh.is_some() || self.platform.is_exposed();
            self.picture = fresh.or(self.picture.take());
            if self.console.is_closed() {
                return Ok(());
            }
            if let Some(picture) = &self.picture {
                if repaint {
                    self.platform.present(picture, &|name| self.console.cx.assets.load(name))?;
                }
                // These wait for the first frame, so as not to delay it.
                self.carry_out_requests();
                if !mem::replace(&mut self.has_mappings, true) {
                    self.read_mappings();
                }
            }
            self.follow_console();
            let due = if self.pass_on_notices() { Some(Duration::ZERO) } else { self.console.due() };
            for event in self.platform.wait(due.map(|due| due.saturating_sub(self.start.elapsed()))) {
                self.notice(&event);
                self.console.handle(&event, self.start.elapsed());
            }
        }
    }

    fn carry_out_requests(&mut self) {
        let requests = self.console.play_sounds(self.platform.audio());
        let (cx, mut problems, mut mapped) = (&mut self.console.cx, Vec::new(), Vec::new());
        for request in requests {
            match request {
                HardwareRequest::Cue(_) | HardwareRequest::Sound(_) | HardwareRequest::StopChannels => {}
                HardwareRequest::Rumble { pad, strength, millis } => {
                    self.platform.rumble(pad, strength, millis)
                }
                HardwareRequest::MapPad(mapping) => mapped.push(mapping),
                HardwareRequest::OpenFolder(folder) => problems.extend(
                    open::that_detached(&folder)
                        .err()
                        .map(|error| format!("No file manager could be started: {error}")),
                ),
            }
        }
        problems.into_iter().for_each(|problem| cx.warn(problem));
        mapped.into_iter().for_each(|mapping| self.map_pad(mapping));
    }

    fn map_pad(&mut self, mapping: String) {
        let cx = &mut self.console.cx;
        self.platform.add_mappings(vec![mapping.clone()]);
        self.pads_set_up.push(mapping);
        match mappings::own_file_with(&self.home, &self.pads_set_up) {
            Ok((path, text)) => cx.outbox.write("pad set-up", path, text.into()),
            Err(problem) => {
                cx.warn(format!("{problem} The pad’s set-up lasts only until the console closes."))
            }
        }
    }

    fn read_mappings(&mut self) {
        let (mappings, problems) = mappings::read(&self.home);
        self.platform.add_mappings(mappings);
        problems.iter().for_each(|problem| self.console.cx.warn(problem.to_string()));
    }

    fn follow_console(&mut self) {
        let settings = self.console.cx.settings.get();
        if self.full_screen != settings.display.full_screen {
            self.full_screen = settings.display.full_screen;
            self.platform.set_full_screen(self.full_screen);
        }
        self.platform.set_dead_zone(f32::from(settings.pad.dead_zone) / 100.0);
        self.platform.set_in_play(self.console.is_in_play());
        self.platform.set_raw_pads(self.console.takes_raw_pads());
        self.platform.set_stick_steering(!self.console.takes_left_stick());
        self.platform.set_text_input(self.console.takes_text());
    }

    /// Says whether there is one that has yet to be shown.
    fn pass_on_notices(&mut self) -> bool {
        let problems = self.platform.take_problems().into_iter().map(|problem| problem.to_string());
        problems.chain(self.platform.take_notices()).for_each(|notice| self.console.cx.warn(notice));
        self.console.cx.toasts.has_news()
    }

    fn notice(&mut self, event: &Event) {
        self.console.cx.viewport = self.platform.viewport();
        match event {
            Event::PointerMoved { .. } => self.platform.show_cursor(true),
            Event::Key { pressed: true, .. } | Event::PadButton { pressed: true, .. } => {
                self.platform.show_cursor(false)
            }
            // It may have been moved to another display.
            Event::FocusGained | Event::Redraw => {
                self.console.cx.frame_time = self.platform.refresh_interval()
            }
            _ => {}
        }
    }
}
