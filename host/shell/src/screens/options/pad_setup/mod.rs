//! Teaches the console a pad, by asking for each of its controls in turn.

mod drawing;

use multicart_media::{
    audio::Cue,
    input::{
        Button, Event, RawChange,
        mapper::{Heard, Mapper, PadControl},
    },
};
use multicart_sdk::{WIDTH, Weight};

use crate::screens::{
    Context, Device, Go, HardwareRequest, MenuInput, Nav, Screen, Ui,
    theme::{BODY, CONTENT, DANGER, HEADING, MUTED, SMALL, TEXT},
    widgets::Hint,
};

#[derive(Default)]
pub struct PadSetup {
    mapper: Mapper,
    /// Why the last press would not do.
    refusal: Option<&'static str>,
}

impl PadSetup {
    fn finish(&self, cx: &mut Context) -> Go {
        if let Some(mapping) = self.mapper.mapping() {
            cx.request(HardwareRequest::MapPad(mapping));
            cx.tell(format!("{} is set up.", self.mapper.name().unwrap_or("The pad")));
        } else {
            cx.warn("Nothing was changed: a pad needs its bottom and right buttons, and a d-pad or a stick.");
        }
        Go::Pop
    }

    /// What to do now, and a line under that.
    fn instruction(&self) -> (&'static str, &'static str) {
        match self.mapper.asked() {
            _ if !self.mapper.has_pads() => ("Plug in a pad", "None is plugged in."),
            None => ("Let go of the pad", "That was the last one."),
            Some(control) if self.mapper.answered() == 0 => {
                (wording(control), "On the pad that you want to set up.")
            }
            Some(control) => (wording(control), "If your pad has none, press the bottom button to skip it."),
        }
    }
}

fn wording(control: PadControl) -> &'static str {
    match control {
        PadControl::Button(Button::South) => "Press the bottom button",
        PadControl::Button(Button::East) => "Press the right button",
        PadControl::Button(Button::West) => "Press the left button",
        PadControl::Button(Button::North) => "Press the top button",
        PadControl::Button(Button::DpadUp) => "Press up on the d-pad",
        PadControl::Button(Button::DpadDown) => "Press down on the d-pad",
        PadControl::Button(Button::DpadLeft) => "Press left on the d-pad",
        PadControl::Button(Button::DpadRight) => "Press right on the d-pad",
        PadControl::Button(Button::Select) => "Press Select",
        PadControl::Button(Button::Start) => "Press Start",
        PadControl::Button(Button::LeftShoulder) => "Press the left shoulder button",
        PadControl::Button(Button::RightShoulder) => "Press the right shoulder button",
        PadControl::Button(Button::LeftTrigger) => "Pull the left trigger",
        PadControl::Button(Button::RightTrigger) => "Pull the right trigger",
        PadControl::LeftX => "Push the left stick to the right",
        PadControl::LeftY => "Push the left stick down",
        PadControl::RightX => "Push the right stick to the right",
        PadControl::RightY => "Push the right stick down",
    }
}

impl Screen for PadSetup {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        let (middle, width, (order, advice)) = (WIDTH / 2.0, CONTENT.width - 64.0, self.instruction());
        let (line, color) = self.refusal.map_or((advice, MUTED), |refusal| (refusal, DANGER));
        let step =
            format!("{} of {}", PadControl::ALL.len().min(self.mapper.answered() + 1), PadControl::ALL.len());
        ui.backdrop();
        ui.title("Set up a pad", self.mapper.name().unwrap_or("Teach the console where its buttons are."));
        ui.panel(CONTENT);
        ui.text(step, CONTENT.x + 32.0, CONTENT.y + 40.0, SMALL, MUTED).middle();
        drawing::pad(ui, (middle, CONTENT.y + 208.0), &self.mapper);
        ui.label(order, (middle, CONTENT.y + 424.0), width, HEADING, Weight::Bold, TEXT).center();
        ui.label(line, (middle, CONTENT.y + 468.0), width, BODY, Weight::Regular, color).center();
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        match event {
            Event::RawPad { pad, change } => {
                let heard = self.mapper.hear(*pad, change);
                let refusal = match heard {
                    Heard::Taken => Some("That one has another job already. Try another, or skip it."),
                    Heard::NoStick => Some("That is no stick. Try again, or skip it."),
                    Heard::Nothing | Heard::Learnt | Heard::Skipped => None,
                };
                if heard != Heard::Nothing {
                    cx.cue(if refusal.is_some() { Cue::Refuse } else { Cue::Move });
                    self.refusal = refusal;
                }
                // A stick reports all the time, and most of that changes nothing on the screen.
                if heard != Heard::Nothing || matches!(change, RawChange::Found { .. } | RawChange::Lost) {
                    cx.redraw();
                }
                Some(Go::Stay)
            }
            // What a pad's present mapping makes of a press may be wrong, so it must not work this screen.
            Event::PadButton { .. } => Some(Go::Stay),
            _ => None,
        }
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let moved = match input {
            MenuInput::Nav(Nav::Back) => return Go::back(cx),
            MenuInput::Nav(Nav::Confirm) if self.mapper.asked().is_none() => return self.finish(cx),
            MenuInput::Nav(Nav::Confirm) => self.mapper.skip(),
            MenuInput::Nav(Nav::Left) => self.mapper.undo(),
            _ => false,
        };
        if moved {
            self.refusal = None;
            cx.cue(Cue::Move);
        }
        Go::Stay
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        // A button that was still down would act on the screen that follows.
        if self.mapper.asked().is_none() && self.mapper.is_let_go() { self.finish(cx) } else { Go::Stay }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let key = |(nav, text): (Nav, &str)| match cx.device() {
            Device::Keyboard => Hint::new(nav, text),
            Device::Pad(_) => Hint::named(cx.key_label(nav.key()), text),
        };
        let onward = if self.mapper.asked().is_some() { "Skip" } else { "Finish" };
        let all = [(Nav::Confirm, onward), (Nav::Left, "One back"), (Nav::Back, "Cancel")];
        all.into_iter().filter(|(nav, _)| self.mapper.answered() > 0 || *nav == Nav::Back).map(key).collect()
    }

    fn takes_raw_pads(&self) -> bool {
        true
    }
}
