//! Waits for SDL's events and turns them into ours.

use std::{
    cell::RefCell,
    mem,
    rc::Rc,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::{Duration, Instant},
};

use sdl2::{
    EventPump, Sdl,
    event::{Event as SdlEvent, EventSender, WindowEvent},
    mouse::MouseButton,
    sys::SDL_EventType,
};

use super::{Event, PointerButton, pads::Pads, render::Viewport, virtual_pads::VirtualPads};

/// SDL notices a signal that went to another thread only when it is next pumped.
const LONGEST_SLEEP: Duration = Duration::from_millis(500);

/// Ends a [`Platform::wait`](super::Platform::wait) from any thread, or the next one if none is under way.
/// Once the window has closed it does nothing.
#[derive(Clone)]
pub struct Waker(Weak<Mutex<Bell>>);

struct Bell {
    /// Gone once SDL is about to stop.
    sender: Option<EventSender>,
    /// An event is on its way already, so that many calls cannot fill SDL's queue.
    rung: bool,
}

impl Waker {
    pub fn wake(&self) {
        let Some(bell) = self.0.upgrade() else { return };
        let mut bell = bell.lock().unwrap_or_else(PoisonError::into_inner);
        if let (Some(sender), false) = (&bell.sender, bell.rung) {
            let (type_, nothing) = (SDL_EventType::SDL_USEREVENT as u32, std::ptr::null_mut());
            let event =
                SdlEvent::User { timestamp: 0, window_id: 0, type_, code: 0, data1: nothing, data2: nothing };
            bell.rung = sender.push_event(event).is_ok();
        }
    }
}

/// Keeps the window answering while the main thread waits for something else.
#[derive(Clone)]
pub struct Pump(pub(super) Rc<RefCell<Input>>);

impl Pump {
    /// Keeps what has happened for the next [`Platform::wait`](super::Platform::wait), and says whether the player
    /// has asked to quit. It does not block.
    pub fn pump(&self) -> bool {
        let mut input = self.0.borrow_mut();
        input.poll();
        input.events.contains(&Event::Quit)
    }
}

pub struct Input {
    /// Where the canvas is, and the pixels to one of the window's own units.
    pub layout: (Viewport, f32),
    pub dead_zone: f32,
    /// What the window showed has been lost.
    pub exposed: bool,
    pub minimized: bool,
    events: Vec<Event>,
    woken: bool,
    pointer: (f32, f32),
    held: Vec<PointerButton>,
    bell: Arc<Mutex<Bell>>,
    virtual_pads: Option<VirtualPads>,
    pub pads: Option<Pads>,
    pub pump: EventPump,
}

impl Input {
    pub fn new(sdl: &Sdl, viewport: Viewport) -> Result<Self, String> {
        let pump = sdl.event_pump()?;
        Ok(Self {
            layout: (viewport, 1.0),
            dead_zone: 0.4,
            exposed: false,
            minimized: false,
            events: Vec::new(),
            woken: false,
            pointer: (0.0, 0.0),
            held: Vec::new(),
            bell: Arc::new(Mutex::new(Bell { sender: Some(sdl.event()?.event_sender()), rung: false })),
            virtual_pads: None,
            pads: None,
            pump,
        })
    }

    pub fn waker(&self) -> Waker {
        Waker(Arc::downgrade(&self.bell))
    }

    pub fn start_pads(&mut self, sdl: &Sdl) -> Result<(), String> {
        let subsystem = sdl.game_controller()?;
        self.virtual_pads = VirtualPads::from_environment(&subsystem, self.waker());
        self.pads = Some(Pads::new(subsystem));
        Ok(())
    }

    /// Sleeps until something happens, a waker is used or the deadline passes. `tend` is called before each nap.
    pub fn wait(&mut self, deadline: Option<Instant>, mut tend: impl FnMut()) -> Vec<Event> {
        loop {
            tend();
            self.poll();
            let left =
                deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
            if mem::take(&mut self.woken) || !self.events.is_empty() || left.is_zero() {
                return mem::take(&mut self.events);
            }
            let nap = left.min(self.pads.as_ref().map_or(LONGEST_SLEEP, Pads::interval));
            if let Some(event) = self.pump.wait_event_timeout(nap.as_micros().div_ceil(1000) as u32) {
                self.handle(event);
            }
        }
    }

    fn poll(&mut self) {
        if let Some(pads) = &self.pads {
            pads.subsystem.update();
        }
        loop {
            // SDL ends a round of polling at a marker, which a timed wait may have left ahead of newer events.
            self.pump.pump_events();
            while let Some(event) = self.pump.poll_event() {
                self.handle(event);
            }
            if !self.virtual_pads.as_mut().is_some_and(VirtualPads::step) {
                break;
            }
        }
    }

    fn handle(&mut self, event: SdlEvent) {
        match event {
            SdlEvent::KeyDown { scancode: Some(key), repeat: false, .. } => self.key(key.name(), true),
            SdlEvent::KeyUp { scancode: Some(key), .. } => self.key(key.name(), false),
            SdlEvent::TextInput { text, .. } => self.events.push(Event::Text(text)),
            // A window that opens under a resting pointer is told so, which must not move a menu's focus.
            SdlEvent::MouseMotion { xrel: 0, yrel: 0, .. } => {}
            SdlEvent::MouseMotion { x, y, .. } => {
                let (x, y) = self.point(x, y);
                self.events.pop_if(|last| matches!(last, Event::PointerMoved { .. }));
                self.events.push(Event::PointerMoved { x, y });
            }
            SdlEvent::MouseButtonDown { mouse_btn, x, y, .. }
            | SdlEvent::MouseButtonUp { mouse_btn, x, y, .. } => {
                self.point(x, y);
                let button = match mouse_btn {
                    MouseButton::Left => PointerButton::Left,
                    MouseButton::Middle => PointerButton::Middle,
                    MouseButton::Right => PointerButton::Right,
                    _ => return,
                };
                self.click(button, matches!(event, SdlEvent::MouseButtonDown { .. }));
            }
            SdlEvent::MouseWheel { y, .. } if y != 0 => self.events.push(Event::Wheel(y)),
            SdlEvent::DropFile { filename, .. } => self.events.push(Event::FileDropped(filename.into())),
            SdlEvent::Window { win_event, .. } => self.window(win_event),
            SdlEvent::Quit { .. } => self.events.push(Event::Quit),
            SdlEvent::User { .. } => {
                self.bell.lock().unwrap_or_else(PoisonError::into_inner).rung = false;
                self.woken = true;
            }
            _ => {
                if let Some(pads) = &mut self.pads {
                    pads.handle(&event, self.dead_zone, &mut self.events);
                }
            }
        }
    }

    fn key(&mut self, key: &'static str, pressed: bool) {
        if !key.is_empty() {
            self.events.push(Event::Key { key, pressed });
        }
    }

    fn point(&mut self, x: i32, y: i32) -> (f32, f32) {
        let (viewport, density) = self.layout;
        self.pointer = viewport.to_canvas(x as f32 * density, y as f32 * density);
        self.pointer
    }

    fn click(&mut self, button: PointerButton, pressed: bool) {
        if self.held.contains(&button) != pressed {
            self.held.retain(|&held| held != button);
            self.held.extend(pressed.then_some(button));
            self.events.push(Event::PointerButton { button, pressed, x: self.pointer.0, y: self.pointer.1 });
        }
    }

    fn window(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::FocusLost => {
                // SDL has released the keys itself.
                while let Some(&button) = self.held.last() {
                    self.click(button, false);
                }
                if let Some(pads) = &mut self.pads {
                    pads.release_all(&mut self.events);
                }
                self.events.push(Event::FocusLost);
            }
            WindowEvent::FocusGained => self.events.push(Event::FocusGained),
            WindowEvent::Minimized if !self.minimized => {
                self.minimized = true;
                self.events.push(Event::Minimized);
            }
            WindowEvent::Restored | WindowEvent::Maximized | WindowEvent::Shown if self.minimized => {
                self.minimized = false;
                self.events.push(Event::Restored);
                self.expose();
            }
            WindowEvent::Exposed | WindowEvent::SizeChanged(..) | WindowEvent::DisplayChanged(_) => {
                self.expose()
            }
            _ => {}
        }
    }

    pub fn expose(&mut self) {
        self.exposed = true;
        if !self.events.contains(&Event::Redraw) {
            self.events.push(Event::Redraw);
        }
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        self.bell.lock().unwrap_or_else(PoisonError::into_inner).sender = None;
    }
}
