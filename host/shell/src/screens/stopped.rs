//! What the player sees when a cartridge fails.

use multicart_media::input::Event;
use multicart_sdk::{Color, Weight};

use super::{
    Context, Go, MenuInput, Nav, Screen, Ui,
    calm::Calm,
    icons,
    theme::{BODY, DANGER, MUTED, SMALL, TEXT, TITLE, area},
    widgets::{Hint, Menu, MenuRow},
};

const LEFT: f32 = 192.0;
const WIDTH: f32 = 896.0;

pub struct Stopped {
    title: String,
    cause: String,
    advice: String,
    menu: Menu,
    calm: Calm,
}

/// An error's text, with a capital letter.
pub fn sentence(cause: &str) -> String {
    // A cause may also start with a file's name, which must stay as it is.
    let first_word = cause.split(' ').next().unwrap_or_default();
    let mut cause = cause.to_owned();
    if first_word.bytes().all(|letter| letter.is_ascii_lowercase()) {
        cause.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    cause
}

impl Stopped {
    /// `cause` is an error's text, which starts in lower case.
    pub fn new(title: String, cause: &str) -> Self {
        let cause = sentence(cause);
        let advice = "The console and your other games are fine.".into();
        Self { title, cause, advice, menu: Menu::default(), calm: Calm::default() }
    }

    /// With a sentence or two on what has become of the game.
    #[must_use]
    pub fn advice(self, advice: String) -> Self {
        Self { advice, ..self }
    }

    fn rows() -> [MenuRow<()>; 1] {
        [MenuRow::button((), "Back to the shelf")]
    }
}

impl Screen for Stopped {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        ui.backdrop();
        let mut cause = area(LEFT + 24.0, 0.0, WIDTH - 48.0, 280.0);
        let size = if ui.paragraph_height(&self.cause, cause, BODY) > 160.0 { SMALL } else { BODY };
        let height = ui.paragraph_height(&self.cause, cause, size).round();
        let top = (184.0 - height / 2.0).round();
        cause.y = top + 96.0;
        ui.group(|canvas| icons::warning(canvas, 0.0, 0.0, DANGER))
            .scale(2.0, 0.0, 0.0)
            .offset(LEFT + 22.0, top + 24.0);
        ui.label(&self.title, (LEFT + 64.0, top + 24.0), WIDTH - 64.0, TITLE, Weight::Bold, TEXT);
        ui.panel(area(LEFT, top + 72.0, WIDTH, height + 44.0));
        ui.paragraph(&self.cause, cause, size, TEXT);
        let advice = ui
            .paragraph(&self.advice, area(LEFT, cause.y + height + 44.0, WIDTH, 80.0), SMALL, MUTED)
            .round();
        ui.active &= self.calm == Calm::Reached;
        self.menu.draw(ui, &Self::rows(), area(LEFT, cause.y + height + advice + 68.0, 320.0, 48.0));
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        self.calm.event(event, cx)
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let pressed = self.menu.input(&Self::rows(), input, cx).is_some();
        if pressed || input == MenuInput::Nav(Nav::Back) { Go::Shelf } else { Go::Stay }
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.calm.update(cx);
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.failure = Some(format!("{}. {}", self.title, self.cause));
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        vec![Hint::new(Nav::Confirm, "Back to the shelf")]
    }

    fn accent(&self) -> Option<Color> {
        Some(DANGER)
    }
}
