//! A picture of a pad, which shows the control to press and those that are learnt.

use multicart_media::input::{
    Button,
    mapper::{Mapper, PadControl},
};

use crate::screens::{
    Ui,
    theme::{BACK, BODY, GOOD, LINE, RAISED, TEXT, area, inset},
};

/// A control's middle, from the middle of the pad, then its width, its height and the radius of its corners.
fn shape(control: PadControl) -> [f32; 5] {
    match control {
        PadControl::Button(Button::South) => [176.0, 20.0, 36.0, 36.0, 18.0],
        PadControl::Button(Button::East) => [216.0, -20.0, 36.0, 36.0, 18.0],
        PadControl::Button(Button::West) => [136.0, -20.0, 36.0, 36.0, 18.0],
        PadControl::Button(Button::North) => [176.0, -60.0, 36.0, 36.0, 18.0],
        PadControl::Button(Button::DpadUp) => [-176.0, -56.0, 32.0, 36.0, 6.0],
        PadControl::Button(Button::DpadDown) => [-176.0, 16.0, 32.0, 36.0, 6.0],
        PadControl::Button(Button::DpadLeft) => [-212.0, -20.0, 36.0, 32.0, 6.0],
        PadControl::Button(Button::DpadRight) => [-140.0, -20.0, 36.0, 32.0, 6.0],
        PadControl::Button(Button::Select) => [-36.0, -40.0, 44.0, 20.0, 10.0],
        PadControl::Button(Button::Start) => [36.0, -40.0, 44.0, 20.0, 10.0],
        PadControl::Button(Button::LeftShoulder) => [-160.0, -124.0, 112.0, 20.0, 8.0],
        PadControl::Button(Button::RightShoulder) => [160.0, -124.0, 112.0, 20.0, 8.0],
        PadControl::Button(Button::LeftTrigger) => [-160.0, -158.0, 72.0, 28.0, 10.0],
        PadControl::Button(Button::RightTrigger) => [160.0, -158.0, 72.0, 28.0, 10.0],
        PadControl::LeftX | PadControl::LeftY => [-72.0, 48.0, 64.0, 64.0, 32.0],
        PadControl::RightX | PadControl::RightY => [72.0, 48.0, 64.0, 64.0, 32.0],
    }
}

pub fn pad(ui: &mut Ui, (x, y): (f32, f32), mapper: &Mapper) {
    ui.fill(area(x - 264.0, y - 104.0, 528.0, 208.0), RAISED).radius(80.0);
    for left in [x - 264.0, x + 120.0] {
        ui.fill(area(left, y - 64.0, 144.0, 232.0), RAISED).radius(72.0);
    }
    let place = |control| {
        let [across, down, width, height, radius] = shape(control);
        (area(x + across - width / 2.0, y + down - height / 2.0, width, height), radius)
    };
    for (control, _) in PadControl::ALL {
        let (place, radius) = place(control);
        if mapper.has_learnt(control) {
            ui.fill(place, RAISED.mix(GOOD, 0.6)).radius(radius);
        } else {
            ui.fill(place, BACK).radius(radius);
            ui.fill(place, LINE).radius(radius).outline(2.0);
        }
    }
    let Some(asked) = mapper.asked().filter(|_| mapper.has_pads()) else { return };
    let ((place, radius), accent) = (place(asked), ui.accent);
    ui.fill(place, accent).radius(radius);
    ui.fill(inset(place, -7.0), TEXT).radius(radius + 7.0).outline(3.0);
    let arrow = match asked {
        PadControl::LeftX | PadControl::RightX => "→",
        PadControl::LeftY | PadControl::RightY => "↓",
        PadControl::Button(_) => return,
    };
    ui.text(arrow, place.x + place.width / 2.0, place.y + place.height / 2.0, 1.5 * BODY, BACK)
        .bold()
        .center()
        .middle();
}
