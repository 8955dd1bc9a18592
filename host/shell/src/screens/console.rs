//! The stack of screens. Events and times go in; pictures and requests come out.

use std::{collections::VecDeque, mem, path::Path, time::Duration};

use multicart_media::input::{Event, PointerButton};
use multicart_sdk::console::Picture;

use super::{
    Context, Device, Go, HardwareRequest, Layer, MatchScreens, MenuInput, Pad, Route, Screen, ShownGame, Ui,
    camera::Camera,
    input::{Mouse, Navigator},
    install::Installer,
    open,
    shelf::Front,
    theme,
    unsaved::{self, UnsavedWrites},
    watcher::LibraryFeed,
    widgets,
};

/// A click this soon after a screen opens is the second half of a double click on the screen before.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// The whole console but its hardware.
pub struct Console {
    pub cx: Context,
    /// The shelf is always at the bottom, until the console has closed.
    stack: Vec<Box<dyn Screen>>,
    camera: Camera,
    navigator: Navigator,
    mouse: Mouse,
    watcher: Option<LibraryFeed>,
    matches: Option<MatchScreens>,
    unsaved: UnsavedWrites,
    installer: Installer,
    /// Where dropped files lead. Each opens once the top screen has made way.
    pending: VecDeque<Route>,
    /// When to draw again though nothing has changed but the clock.
    next_frame: Option<Duration>,
    minimized: bool,
}

impl Console {
    /// Opens on the shelf, or on a screen over it.
    pub fn new(cx: Context, first: Option<Box<dyn Screen>>) -> Self {
        let shelf: Box<dyn Screen> = Box::new(Front::new());
        let mut console = Self {
            cx,
            stack: [shelf].into_iter().chain(first).collect(),
            camera: Camera::default(),
            navigator: Navigator::default(),
            mouse: Mouse::default(),
            watcher: None,
            matches: None,
            unsaved: UnsavedWrites::default(),
            installer: Installer::default(),
            pending: VecDeque::new(),
            next_frame: None,
            minimized: false,
        };
        console.enter();
        console
    }

    /// Offers play on the network, on these screens.
    pub fn offer_matches(&mut self, screens: MatchScreens) {
        (self.matches, self.cx.has_network) = (Some(screens), true);
    }

    pub fn handle(&mut self, event: &Event, now: Duration) {
        self.cx.now = now;
        self.note(event);
        let is_click =
            matches!(event, Event::PointerButton { button: PointerButton::Left, pressed: true, .. });
        let is_too_soon = is_click && now < self.cx.opened + DOUBLE_CLICK;
        if !is_too_soon && !self.camera.event(event, &mut self.cx) {
            self.deliver(event);
        }
    }

    fn deliver(&mut self, event: &Event) {
        let (Some(top), now) = (self.stack.last_mut(), self.cx.now) else { return };
        let nav = self.navigator.translate(event, now, self.cx.settings.get().pad.swap_confirm);
        if let Some(go) = top.event(event, &mut self.cx) {
            self.navigator.forget();
            self.go(go);
        } else if let Some(input) = nav.map(MenuInput::Nav).or_else(|| self.mouse.translate(event)) {
            self.input(input);
        }
    }

    /// Lets time pass, and gives a new frame if there is one to show.
    pub fn advance(&mut self, now: Duration) -> Option<Picture> {
        (self.cx.now, self.cx.wake) = (now, None);
        if let Some(nav) = self.navigator.repeat(now) {
            self.input(MenuInput::Nav(nav));
        }
        self.collect();
        self.camera.update(&mut self.cx);
        loop {
            match self.stack.last_mut()?.update(&mut self.cx) {
                Go::Stay if self.pending.is_empty() || !self.stack.last_mut()?.make_way(&mut self.cx) => {
                    break;
                }
                Go::Stay => {
                    let route = self.pending.pop_front()?;
                    self.go(Go::Open(route));
                }
                go => self.go(go),
            }
            mem::take(&mut self.cx.resent).iter().for_each(|event| self.deliver(event));
        }
        self.tend_files();
        self.unsaved.update(&mut self.stack, &mut self.cx);
        self.cx.stale |= self.cx.toasts.update(now) | self.next_frame.take_if(|due| *due <= now).is_some();
        let seen = !self.minimized && self.stack.last()?.layer() != Layer::Unseen;
        (seen && mem::take(&mut self.cx.stale)).then(|| self.draw())
    }

    /// When [`advance`](Self::advance) is next needed. With `None`, not until an event or the alarm.
    pub fn due(&self) -> Option<Duration> {
        [self.cx.wake, self.next_frame, self.navigator.due(), self.cx.toasts.due()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn take_requests(&mut self) -> Vec<HardwareRequest> {
        mem::take(&mut self.cx.requests)
    }

    pub fn takes_text(&self) -> bool {
        self.stack.last().is_some_and(|top| top.takes_text())
    }

    pub fn takes_left_stick(&self) -> bool {
        self.stack.last().is_some_and(|top| top.takes_left_stick())
    }

    pub fn takes_raw_pads(&self) -> bool {
        self.stack.last().is_some_and(|top| top.takes_raw_pads())
    }

    /// Whether a game or a replay is running in view, so that the display must stay on.
    pub fn is_in_play(&self) -> bool {
        !self.minimized && self.stack.last().is_some_and(|top| top.is_in_play())
    }

    /// The game on screen, even behind a question.
    pub fn game(&mut self) -> Option<ShownGame<'_>> {
        self.stack.iter_mut().rfind(|screen| screen.layer() == Layer::Opaque)?.game()
    }

    /// Tries once more each write that has failed, and says in a line what is still unsaved. It is for a console that
    /// has closed: an open one does this by itself.
    pub fn retry_writes(&mut self) -> Option<String> {
        unsaved::retry(&mut self.stack, &mut self.cx);
        unsaved::describe(&self.stack, &self.cx)
    }

    pub fn is_closed(&self) -> bool {
        self.stack.is_empty()
    }

    /// Does what an event means on every screen.
    fn note(&mut self, event: &Event) {
        let cx = &mut self.cx;
        let before = cx.device;
        cx.grips.note(event);
        match event {
            Event::Key { key: "F11", pressed: true } => {
                cx.settings.change(|settings| settings.display.full_screen ^= true);
                cx.redraw();
            }
            Event::Key { pressed: true, .. } | Event::PointerButton { .. } | Event::Touch { .. } => {
                cx.device = Device::Keyboard
            }
            Event::PadButton { pad, pressed: true, .. } => {
                cx.device =
                    cx.pads.iter().find(|known| known.id == *pad).map_or(before, |pad| Device::Pad(*pad));
            }
            Event::PadAdded { pad, kind, name } => {
                cx.pads.push(Pad { id: *pad, kind: *kind });
                // Pads that were plugged in before the console started are not announced.
                if self.watcher.is_some() && cx.now > Duration::from_secs(1) {
                    cx.tell(format!("{name} is ready."));
                }
            }
            Event::PadRemoved(id) => {
                cx.pads.retain(|pad| pad.id != *id);
                if matches!(before, Device::Pad(pad) if pad.id == *id) {
                    cx.device = Device::Keyboard;
                }
                cx.tell("A pad was unplugged.");
            }
            Event::FocusGained => {
                cx.stale |= cx.settings.refresh();
                cx.shelf.refresh();
            }
            Event::Minimized => self.minimized = true,
            Event::Restored => (self.minimized, cx.stale) = (false, true),
            Event::FileDropped(path) => self.receive(path),
            Event::Quit => self.go(Go::Quit),
            _ => {}
        }
        self.cx.stale |= self.cx.device != before;
    }

    fn receive(&mut self, path: &Path) {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay")) {
            self.open_soon(Route::Replay(path.to_owned()));
        } else {
            // A file that comes before the first frame is the one that the console was opened with.
            self.installer.receive(path, self.watcher.is_none());
        }
    }

    fn open_soon(&mut self, route: Route) {
        self.pending.push_back(route);
        if self
            .stack
            .last_mut()
            .is_some_and(|top| top.layer() == Layer::Opaque && !top.make_way(&mut self.cx))
        {
            self.cx.tell("The file will open when you leave this screen.");
        }
    }

    /// Takes in the results of background work.
    fn collect(&mut self) {
        self.watcher.iter().for_each(|watcher| watcher.collect(&mut self.cx));
        for arrival in self.installer.update(&mut self.cx) {
            self.open_soon(Route::Offer(arrival));
        }
    }

    /// Saves the shelf, shows what is wrong with the player's files, and polls a long score file that is still being read.
    fn tend_files(&mut self) {
        let cx = &mut self.cx;
        if cx.scores.is_loading() {
            cx.scores.refresh();
            cx.wake_at(cx.now + Duration::from_millis(50));
        }
        if cx.shelf.is_due() {
            cx.shelf.save();
        }
        let notices = cx.settings.take_notices().into_iter().chain(cx.scores.take_notices());
        for notice in notices.chain(cx.shelf.take_notice()) {
            cx.warn(notice.brief());
        }
    }

    fn input(&mut self, input: MenuInput) {
        if let Some(top) = self.stack.last_mut() {
            self.cx.stale = true;
            let go = top.input(input, &mut self.cx);
            self.go(go);
        }
    }

    fn go(&mut self, go: Go) {
        if !matches!(go, Go::Stay) {
            self.follow(go);
            self.enter();
        }
    }

    fn follow(&mut self, go: Go) {
        let under_top = self.stack.len().saturating_sub(1).max(1);
        match go {
            Go::Stay => {}
            Go::Open(route) => self.stack.push(open::screen(route, self.matches, &mut self.cx)),
            Go::Push(screen) => self.stack.push(screen),
            Go::Pop => self.close_down_to(under_top),
            Go::PopThen(then) => {
                self.close_down_to(under_top);
                self.follow(*then);
            }
            Go::Shelf => self.close_down_to(1),
            Go::OverShelf(route) => {
                self.close_down_to(1);
                self.follow(Go::Open(route));
            }
            Go::Quit => {
                self.close_down_to(0);
                self.camera.finish(&mut self.cx);
                self.retry_writes();
            }
        }
    }

    fn close_down_to(&mut self, height: usize) {
        for mut screen in self.stack.drain(height..).rev() {
            screen.leave(&mut self.cx);
        }
    }

    fn enter(&mut self) {
        self.navigator.forget();
        self.mouse = Mouse::default();
        (self.cx.opened, self.cx.stale) = (self.cx.now, true);
        if let Some(top) = self.stack.last_mut() {
            top.enter(&mut self.cx);
        }
    }

    fn draw(&mut self) -> Picture {
        let mut ui = Ui::new(self.cx.now, self.cx.view(), theme::CYAN);
        let lowest = self.stack.iter().rposition(|screen| screen.layer() == Layer::Opaque).unwrap_or(0);
        let top = self.stack.len() - 1;
        for (index, screen) in self.stack.iter_mut().enumerate() {
            ui.accent = screen.accent().unwrap_or(ui.accent);
            if index >= lowest {
                ui.seal();
                ui.active = index == top;
                screen.draw(&mut ui, &self.cx);
            }
        }
        let hints = self.stack[top].hints(&self.cx);
        widgets::draw_bar(&mut ui, &hints, &self.cx);
        let mut notices = Ui::new(self.cx.now, self.cx.view(), ui.accent);
        let (mut picture, zones) = ui.finish();
        self.mouse.zones = zones;
        self.camera.drawn(&picture, &mut self.cx);
        if !self.is_in_play() {
            self.unsaved.draw(&mut notices);
        }
        self.cx.toasts.draw(&mut notices, !hints.is_empty() && !self.stack[top].has_low_controls());
        let (notices, _) = notices.finish();
        picture.commands.extend(notices.commands);
        self.next_frame = (picture.moving || notices.moving).then_some(self.cx.next_frame());
        self.watch();
        picture
    }

    /// Starts to watch the cartridge folder. That comes after the first frame, which a full shelf would delay.
    fn watch(&mut self) {
        self.watcher.get_or_insert_with(|| LibraryFeed::start(&self.cx));
    }
}
