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
    event::{Event as SdlEvent, EventSender},
    sys::SDL_EventType,
};

use super::{
    Event, PointerButton, SdlError,
    pads::Pads,
    queue::{self, RawEvent, WindowReport},
    render::Viewport,
    speaker::{Plug, Speaker},
    virtual_pads::VirtualPads,
};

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
            crate::os::desktop::stop_waiting();
        }
    }
}

/// Keeps the window answering while the main thread waits for something else.
#[derive(Clone)]
pub struct Pump(pub(super) Rc<RefCell<Translator>>);

impl Pump {
    /// Keeps what has happened for the next [`Platform::wait`](super::Platform::wait), and says whether the player
    /// has asked to quit. It does not block.
    pub fn pump(&self) -> bool {
        let mut input = self.0.borrow_mut();
        input.poll();
        input.events.contains(&Event::Quit)
    }
}

pub struct Translator {
    /// Where the canvas is, and the pixels to one of the window's own units.
    pub layout: (Viewport, f32),
    pub dead_zone: f32,
    /// What the window showed has been lost.
    pub exposed: bool,
    pub minimized: bool,
    /// The sound devices that have come or gone, until the speaker is told.
    plugs: Vec<Plug>,
    pub events: Vec<Event>,
    woken: bool,
    /// The Enter key that went down with Alt, and whose release is not passed on.
    alt_enter: Option<&'static str>,
    pointer: (f32, f32),
    held: Vec<PointerButton>,
    bell: Arc<Mutex<Bell>>,
    virtual_pads: Option<VirtualPads>,
    pub pads: Option<Pads>,
    pub pump: EventPump,
}

impl Translator {
    pub fn new(sdl: &Sdl, viewport: Viewport) -> Result<Self, SdlError> {
        let pump = sdl.event_pump()?;
        Ok(Self {
            layout: (viewport, 1.0),
            dead_zone: 0.4,
            exposed: false,
            minimized: false,
            plugs: Vec::new(),
            events: Vec::new(),
            woken: false,
            alt_enter: None,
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

    pub fn start_pads(&mut self, sdl: &Sdl, mappings: &[String]) -> Result<(), SdlError> {
        let mut pads = Pads::new(sdl)?;
        self.virtual_pads = VirtualPads::from_environment(&pads.controllers, self.waker());
        pads.add_mappings(mappings, &mut self.events);
        self.pads = Some(pads);
        Ok(())
    }

    /// Sleeps until something happens, a waker is used, there is a notice or the deadline passes. The speaker is
    /// kept going meanwhile.
    pub fn wait(&mut self, deadline: Option<Instant>, mut speaker: Option<&mut Speaker>) -> Vec<Event> {
        loop {
            self.poll();
            if let Some(speaker) = &mut speaker {
                self.plugs.drain(..).for_each(|plug| speaker.note(plug));
                speaker.update();
                self.woken |= speaker.has_notice();
            }
            self.woken |= self.pads.as_ref().is_some_and(|pads| !pads.notices.is_empty());
            let left =
                deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
            if mem::take(&mut self.woken) || !self.events.is_empty() || left.is_zero() {
                return mem::take(&mut self.events);
            }
            let nap = left.min(self.pads.as_ref().map_or(LONGEST_SLEEP, Pads::interval));
            if let Some(report) = queue::next(&mut self.pump, nap) {
                self.handle(report);
            }
        }
    }

    fn poll(&mut self) {
        if let Some(pads) = &self.pads {
            pads.controllers.update();
        }
        loop {
            // SDL ends a round of polling at a marker, which a timed wait may have left ahead of newer events.
            self.pump.pump_events();
            while let Some(report) = queue::next(&mut self.pump, Duration::ZERO) {
                self.handle(report);
            }
            if !self.virtual_pads.as_mut().is_some_and(|pads| pads.step(&mut self.events)) {
                break;
            }
        }
    }

    fn handle(&mut self, report: RawEvent) {
        match report {
            // Alt+Enter is another way to press F11, which is the console's key for full screen.
            RawEvent::Key { key: key @ ("Return" | "Keypad Enter"), pressed: true, with_alt: true } => {
                self.alt_enter = Some(key);
                self.events.extend([true, false].map(|pressed| Event::Key { key: "F11", pressed }));
            }
            RawEvent::Key { key, pressed: false, .. } if self.alt_enter == Some(key) => self.alt_enter = None,
            RawEvent::Key { key, pressed, .. } => self.events.push(Event::Key { key, pressed }),
            RawEvent::Text(text) => self.events.push(Event::Text(text)),
            RawEvent::PointerMoved(x, y) => {
                let (x, y) = self.point(x, y);
                self.events.pop_if(|last| matches!(last, Event::PointerMoved { .. }));
                self.events.push(Event::PointerMoved { x, y });
            }
            RawEvent::PointerButton { button, pressed, x, y } => {
                self.point(x, y);
                self.click(button, pressed);
            }
            RawEvent::Wheel(notches) => self.events.push(Event::Wheel(notches)),
            RawEvent::FileDropped(path) => self.events.push(Event::FileDropped(path)),
            RawEvent::Window(report) => self.window(report),
            RawEvent::Pad(report) => {
                if let Some(pads) = &mut self.pads {
                    pads.handle(report, self.dead_zone, &mut self.events);
                }
            }
            RawEvent::SpeakerAdded => {
                self.plugs.push(Plug::In);
                self.woken = true;
            }
            RawEvent::SpeakerRemoved => self.plugs.push(Plug::Out),
            RawEvent::Woken => {
                self.bell.lock().unwrap_or_else(PoisonError::into_inner).rung = false;
                self.woken = true;
            }
            RawEvent::Quit => self.events.push(Event::Quit),
            RawEvent::Other => {}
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

    fn window(&mut self, report: WindowReport) {
        match report {
            WindowReport::FocusLost => {
                // SDL has released the keys itself.
                while let Some(&button) = self.held.last() {
                    self.click(button, false);
                }
                if let Some(pads) = &mut self.pads {
                    pads.release_all(&mut self.events);
                }
                self.events.push(Event::FocusLost);
            }
            WindowReport::FocusGained => self.events.push(Event::FocusGained),
            WindowReport::Minimized if !self.minimized => {
                self.minimized = true;
                self.events.push(Event::Minimized);
            }
            WindowReport::Shown if self.minimized => {
                self.minimized = false;
                self.events.push(Event::Restored);
                self.expose();
            }
            WindowReport::Exposed => self.expose(),
            WindowReport::Minimized | WindowReport::Shown => {}
        }
    }

    pub fn expose(&mut self) {
        self.exposed = true;
        if !self.events.contains(&Event::Redraw) {
            self.events.push(Event::Redraw);
        }
    }
}

impl Drop for Translator {
    fn drop(&mut self) {
        self.bell.lock().unwrap_or_else(PoisonError::into_inner).sender = None;
    }
}
