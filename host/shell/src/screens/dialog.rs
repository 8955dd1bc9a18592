//! A question over another screen.

use std::time::Duration;

use multicart_media::input::Event;
use multicart_sdk::{HEIGHT, WIDTH, Weight};

use super::{
    Context, Go, Layer, MenuInput, Nav, Screen, Ui,
    theme::{BACK, BODY, HEADING, MUTED, TEXT, area},
    widgets::{Hint, Menu, MenuRow, Value},
};

const DIALOG_WIDTH: f32 = 608.0;

type OnChoice = Box<dyn FnOnce(&mut Context) -> Go>;

/// The first answer has the focus, so put the harmless one first. Back closes it with no answer. An answer runs
/// as the dialog closes, and its [`Go`] applies to the screen that asked.
pub struct Dialog {
    title: String,
    text: String,
    rows: Vec<MenuRow<usize>>,
    answers: Vec<OnChoice>,
    menu: Menu,
    opened: Duration,
    /// Whether an event is the last answer.
    shortcut: fn(&Event, &Context) -> bool,
}

impl Dialog {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        let (title, text) = (title.into(), text.into());
        Self {
            title,
            text,
            rows: Vec::new(),
            answers: Vec::new(),
            menu: Menu::default(),
            opened: Duration::ZERO,
            shortcut: |_, _| false,
        }
    }

    /// With an answer that does nothing.
    #[must_use]
    pub fn cancel(self, label: &str) -> Self {
        self.answer(label, |_| Go::Stay)
    }

    #[must_use]
    pub fn answer(self, label: &str, then: impl FnOnce(&mut Context) -> Go + 'static) -> Self {
        self.with(label, Value::Button(String::new()), Box::new(then))
    }

    /// With an answer that destroys something.
    #[must_use]
    pub fn danger(self, label: &str, then: impl FnOnce(&mut Context) -> Go + 'static) -> Self {
        self.with(label, Value::Danger, Box::new(then))
    }

    /// With another way to give the last answer.
    #[must_use]
    pub fn shortcut(self, shortcut: fn(&Event, &Context) -> bool) -> Self {
        Self { shortcut, ..self }
    }

    fn with(mut self, label: &str, value: Value, then: OnChoice) -> Self {
        self.rows.push(MenuRow::new(self.answers.len(), label, value));
        self.answers.push(then);
        self
    }
}

impl Screen for Dialog {
    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        let (x, width) = ((WIDTH - DIALOG_WIDTH) / 2.0 + 32.0, DIALOG_WIDTH - 64.0);
        let text_height = ui.paragraph_height(&self.text, area(x, 0.0, width, 260.0), BODY).round();
        let menu_height = Menu::height(self.rows.len());
        let height = 136.0 + text_height + menu_height;
        let top = ((HEIGHT - 56.0 - height) / 2.0).round();
        let risen = ui.progress(self.opened);
        ui.clear(BACK.alpha(0.8 * risen));
        let mark = ui.mark();
        ui.panel(area(x - 32.0, top, DIALOG_WIDTH, height));
        ui.label(&self.title, (x, top + 48.0), width, HEADING, Weight::Bold, TEXT);
        ui.paragraph(&self.text, area(x, top + 80.0, width, 260.0), BODY, MUTED);
        self.menu.draw(ui, &self.rows, area(x, top + 104.0 + text_height, width, menu_height));
        ui.since(mark).offset(0.0, 16.0 * (1.0 - risen));
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        Some(self.answers.pop_if(|_| (self.shortcut)(event, cx))?(cx).after_pop())
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        match (input, self.menu.input(&self.rows, input, cx)) {
            (_, Some((index, _))) => self.answers.swap_remove(index)(cx).after_pop(),
            (MenuInput::Nav(Nav::Back), _) => Go::back(cx),
            _ => Go::Stay,
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        self.opened = cx.now();
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        vec![self.menu.hint(&self.rows), Hint::new(Nav::Back, "Back")]
    }

    fn layer(&self) -> Layer {
        Layer::Over
    }
}
