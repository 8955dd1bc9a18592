//! Waiting for the key or button that an action is to have.

use multicart_engine::{cartridge::is_reserved_key, clash::BindingKind};
use multicart_media::{
    audio::Cue,
    input::{Button, Event},
};
use multicart_sdk::{HEIGHT, WIDTH, Weight};

use crate::screens::{
    Context, Device, Go, Layer, MenuInput, Nav, Screen, Spot, Ui,
    theme::{BACK, BODY, DANGER, HEADING, MUTED, RAISED, TEXT, area},
    widgets::Hint,
};

/// Given `None`, it empties the place.
type Bind = Box<dyn Fn(Option<&'static str>, &mut Context)>;

const REMOVE: &str = "remove";

pub struct Capture {
    kind: BindingKind,
    /// The action's title.
    action: String,
    bind: Bind,
    /// The label of what is bound now, for a button that removes it. A mouse cannot use the Remove hint, since
    /// moving down to the bar moves the focus.
    removable: Option<String>,
    /// Why the last press would not do.
    refusal: Option<String>,
}

impl Capture {
    pub fn new(
        kind: BindingKind,
        action: &str,
        removable: Option<String>,
        bind: impl Fn(Option<&'static str>, &mut Context) + 'static,
    ) -> Self {
        Self { kind, action: action.into(), bind: Box::new(bind), removable, refusal: None }
    }

    fn refuse(&mut self, label: &str, purpose: &str, cx: &mut Context) -> Go {
        self.refusal = Some(format!("The console keeps {label} for {purpose}. Try another."));
        cx.cue(Cue::Refuse);
        cx.redraw();
        Go::Stay
    }

    fn accept(&self, name: Option<&'static str>, cx: &mut Context) -> Go {
        (self.bind)(name, cx);
        cx.cue(Cue::Confirm);
        Go::Pop
    }
}

impl Screen for Capture {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        let place = area(320.0, 208.0, 640.0, if self.removable.is_some() { 264.0 } else { 200.0 });
        let (middle, width, accent) = (WIDTH / 2.0, place.width - 48.0, ui.accent);
        let (line, color) = match (&self.refusal, self.kind) {
            (Some(refusal), _) => (refusal.as_str(), DANGER),
            (None, BindingKind::Key) => ("Any key on the keyboard", MUTED),
            (None, BindingKind::Button) if cx.pads().is_empty() => ("Plug in a pad first", MUTED),
            (None, BindingKind::Button) => ("Any button, trigger or direction on a pad", MUTED),
        };
        let ask = if self.kind == BindingKind::Key { "Press a key for" } else { "Press a button for" };
        ui.clear(BACK.alpha(0.8));
        ui.panel(place);
        ui.label(ask, (middle, place.y + 48.0), width, BODY, Weight::Medium, TEXT).center();
        ui.label(&self.action, (middle, place.y + 92.0), width, HEADING, Weight::Bold, accent).center();
        ui.label(line, (middle, place.y + 152.0), width, BODY, Weight::Regular, color).center();
        ui.shortcut(area(0.0, 0.0, WIDTH, HEIGHT), Nav::Back);
        if let Some(label) = &self.removable {
            let button = area(middle - 128.0, place.y + 192.0, 256.0, 48.0);
            ui.fill(button, RAISED);
            ui.label(
                &format!("Remove {label}"),
                (middle, button.y + 24.0),
                button.width - 24.0,
                BODY,
                Weight::Medium,
                TEXT,
            )
            .center();
            ui.zone(button, REMOVE, 0);
        }
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        match input {
            MenuInput::Nav(Nav::Back | Nav::Start) => Go::back(cx),
            MenuInput::Click(Spot { name: REMOVE, .. }) => self.accept(None, cx),
            _ => Go::Stay,
        }
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        Some(match (self.kind, event) {
            (_, Event::Key { key: "Escape", .. } | Event::PadButton { button: Button::Start, .. }) => {
                return None;
            }
            (BindingKind::Key, &Event::Key { key, pressed: true }) if is_reserved_key(key) => {
                let purpose = match key {
                    "P" => "pausing",
                    "Backspace" => "rewinding",
                    _ => "itself",
                };
                self.refuse(&cx.key_label(key), purpose, cx)
            }
            (BindingKind::Key, &Event::Key { key, pressed: true }) => self.accept(Some(key), cx),
            (BindingKind::Button, Event::PadButton { button: Button::Select, pressed: true, .. }) => {
                self.refuse(super::pad_kind(cx).label(Button::Select), "rewinding", cx)
            }
            (BindingKind::Button, Event::PadButton { button, pressed: true, .. }) => {
                self.accept(Some(button.name()), cx)
            }
            _ => return None,
        })
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let back_is_wanted = self.kind == BindingKind::Button && cx.device() != Device::Keyboard;
        vec![Hint::new(if back_is_wanted { Nav::Start } else { Nav::Back }, "Cancel")]
    }

    fn layer(&self) -> Layer {
        Layer::Over
    }
}
