//! Waiting for the key, or the pad's chord, that is to start a game anew.

use multicart_engine::{cartridge::is_reserved_key, clash::BindingKind};
use multicart_media::{
    audio::Cue,
    input::{Button, Event, PadId},
};
use multicart_sdk::{HEIGHT, WIDTH, Weight};

use crate::screens::{
    Context, Go, Layer, MenuInput, Nav, Screen, Ui,
    theme::{BACK, BODY, DANGER, HEADING, MUTED, TEXT, area},
    widgets::Hint,
};

/// The function keys that do nothing else.
const FREE_KEYS: [&str; 9] = ["F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F10"];

pub struct AgainCapture {
    kind: BindingKind,
    /// The buttons that have gone down since this opened. The first release makes them the chord.
    chord: Vec<(PadId, Button)>,
    /// Why the last press would not do.
    refusal: Option<&'static str>,
}

impl AgainCapture {
    pub fn new(kind: BindingKind) -> Self {
        Self { kind, chord: Vec::new(), refusal: None }
    }

    fn refuse(&mut self, why: &'static str, cx: &mut Context) -> Go {
        (self.refusal, self.chord) = (Some(why), Vec::new());
        cx.cue(Cue::Refuse);
        cx.redraw();
        Go::Stay
    }

    fn take_chord(&mut self, cx: &mut Context) -> Go {
        match self.chord[..] {
            [(_, button)] if button == Nav::Back.button(cx.settings.get().pad.swap_confirm) => {
                return Go::back(cx);
            }
            [(_, button)] if button != Button::North => {
                return self.refuse("That one alone is taken. Hold two together.", cx);
            }
            _ => {}
        }
        let names = self.chord.iter().map(|(_, button)| button.name().into());
        cx.settings.change(|settings| settings.again.buttons = names.collect());
        cx.cue(Cue::Confirm);
        Go::Pop
    }
}

impl Screen for AgainCapture {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        let place = area(320.0, 208.0, 640.0, 200.0);
        let (middle, width, accent) = (WIDTH / 2.0, place.width - 48.0, ui.accent);
        let (ask, advice) = match self.kind {
            BindingKind::Key => ("Press a key for", "A game that uses the same key keeps it"),
            BindingKind::Button if cx.pads().is_empty() => {
                ("Hold buttons together for", "Plug in a pad first")
            }
            BindingKind::Button => ("Hold buttons together for", "Then let go"),
        };
        let (line, color) = self.refusal.map_or((advice, MUTED), |refusal| (refusal, DANGER));
        ui.clear(BACK.alpha(0.8));
        ui.panel(place);
        ui.label(ask, (middle, place.y + 48.0), width, BODY, Weight::Medium, TEXT).center();
        ui.label("Start again", (middle, place.y + 92.0), width, HEADING, Weight::Bold, accent).center();
        ui.label(line, (middle, place.y + 152.0), width, BODY, Weight::Regular, color).center();
        ui.shortcut(area(0.0, 0.0, WIDTH, HEIGHT), Nav::Back);
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        Some(match (self.kind, event) {
            (BindingKind::Key, &Event::Key { key, pressed: true }) if key != "Escape" => {
                if Nav::has_key(key) || (is_reserved_key(key) && !FREE_KEYS.contains(&key)) {
                    return Some(self.refuse("The console uses that key. Try another.", cx));
                }
                cx.settings.change(|settings| settings.again.key = key.into());
                cx.cue(Cue::Confirm);
                Go::Pop
            }
            (BindingKind::Button, &Event::PadButton { pad, button, pressed: true }) => {
                self.chord.retain(|(other, _)| *other == pad);
                self.chord.push((pad, button));
                Go::Stay
            }
            (BindingKind::Button, &Event::PadButton { pad, button, .. })
                if self.chord.contains(&(pad, button)) =>
            {
                self.take_chord(cx)
            }
            _ => return None,
        })
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        if input == MenuInput::Nav(Nav::Back) { Go::back(cx) } else { Go::Stay }
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        vec![Hint::new(Nav::Back, "Cancel")]
    }

    fn layer(&self) -> Layer {
        Layer::Over
    }
}
