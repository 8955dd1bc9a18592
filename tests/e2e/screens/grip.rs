//! One player who uses only the keyboard, only a pad or only the mouse, and goes by what the screen shows.

use multicart_media::input::{Button, Event, PadKind, PointerButton};
use multicart_sdk::console::Shape;
use multicart_shell::screens::Nav;

use super::sofa::{DOUBLE_CLICK, Sofa};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    Keyboard,
    Pad,
    Mouse,
}

impl Grip {
    pub const ALL: [Self; 3] = [Self::Keyboard, Self::Pad, Self::Mouse];

    /// Takes up the device, on a shelf with these files once all of them are on it.
    pub fn sofa(self, files: &[(&str, &str)]) -> Sofa {
        let mut sofa =
            Sofa::with(&[files, &[("settings.toml", "[display]\nreduced_motion = true\n")]].concat());
        self.settle(&mut sofa);
        sofa
    }

    pub fn restart(self, sofa: &mut Sofa) {
        sofa.restart();
        self.settle(sofa);
    }

    fn settle(self, sofa: &mut Sofa) {
        let count = multicart::catalog::scan(&sofa.home).entries().len();
        sofa.wait_until("catalog", |sofa| sofa.console.cx.catalog().entries().len() == count);
        if self == Self::Pad {
            sofa.plug_in(PadKind::Xbox);
            sofa.push(Button::Select);
        }
    }

    /// A menu button. The mouse clicks its hint, which has these words.
    #[track_caller]
    pub fn press(self, sofa: &mut Sofa, nav: Nav, hint: &str) {
        match self {
            Self::Keyboard => sofa.tap(nav.key()),
            Self::Pad => sofa.push(nav.button(false)),
            Self::Mouse => sofa.click(hint),
        }
    }

    /// Moves the focus toward the first of these words on the screen until it is on them.
    #[track_caller]
    pub fn point(self, sofa: &mut Sofa, words: &str) {
        for _ in 0..40 {
            let (x, y) = place_of(sofa, words);
            if self == Self::Mouse {
                return sofa.send(Event::PointerMoved { x, y });
            }
            let ring = sofa.picture.commands.iter().rev().find_map(|command| match &command.shape {
                Shape::Rect(rect)
                    if rect.outline >= 3.0 && rect.color.a == 255 && rect.area.width > rect.radius * 2.0 =>
                {
                    Some(rect.area)
                }
                _ => None,
            });
            let ring = ring.unwrap_or_else(|| panic!("nothing has the focus in {:?}", sofa.words()));
            let nav = match () {
                () if y < ring.y => Nav::Up,
                () if y > ring.y + ring.height => Nav::Down,
                () if x < ring.x => Nav::Left,
                () if x > ring.x + ring.width => Nav::Right,
                () => return,
            };
            self.press(sofa, nav, "");
        }
        panic!("the {self:?} cannot reach {words:?} in {:?}", sofa.words());
    }

    /// Points at these words, and selects them.
    #[track_caller]
    pub fn pick(self, sofa: &mut Sofa, words: &str) {
        self.point(sofa, words);
        if self == Self::Mouse {
            let (x, y) = place_of(sofa, words);
            click_at(sofa, x, y);
        } else {
            self.press(sofa, Nav::Confirm, "");
        }
    }
}

pub fn click_at(sofa: &mut Sofa, x: f32, y: f32) {
    sofa.run(DOUBLE_CLICK);
    for pressed in [true, false] {
        sofa.send(Event::PointerButton { button: PointerButton::Left, pressed, x, y });
    }
}

/// What a dialog or a list has dimmed is passed over, and so are the initials on a cover.
#[track_caller]
pub fn place_of(sofa: &Sofa, words: &str) -> (f32, f32) {
    let shapes = || sofa.picture.commands.iter().map(|command| &command.shape);
    let dims = |shape: &Shape| matches!(shape, Shape::Rect(rect) if rect.color.a < 255 && rect.area.width >= 1280.0 && rect.area.height > 500.0);
    let at = shapes().skip(shapes().rposition(dims).unwrap_or(0)).find_map(|shape| match shape {
        Shape::Text(text) if text.text == words && text.size < 40.0 => Some((text.at.x, text.at.y)),
        _ => None,
    });
    at.unwrap_or_else(|| panic!("no {words:?} in {:?}", sofa.words()))
}
