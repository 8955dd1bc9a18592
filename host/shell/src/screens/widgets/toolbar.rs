//! A row of buttons above a grid or a list. A button can drop down a list of choices.

use multicart_media::audio::Cue;
use multicart_sdk::{Canvas, Color, HEIGHT, WIDTH, Weight, console::Area};

use super::{Hint, Menu, MenuRow, Value};
use crate::screens::{
    Context, MenuInput, Nav, Spot, Ui, icons,
    theme::{BACK, LINE, MARGIN, MUTED, PANEL, SMALL, TEXT, area, inset},
};

const TOOL: &str = "tool";
const OUTSIDE: &str = "outside-the-list";
const TOOL_HEIGHT: f32 = 40.0;
const WIDEST: f32 = 400.0;
const LIST_WIDTH: f32 = 560.0;
const LIST_ROWS: usize = 8;

/// `K` is the screen's own name for the button.
pub struct Tool<K> {
    pub key: K,
    pub label: String,
    pub icon: Option<fn(&mut Canvas, f32, f32, Color)>,
    /// What it stands for is in force.
    pub is_on: bool,
    /// What it drops down, and which of those is chosen.
    pub choices: Option<(Vec<String>, usize)>,
    /// It stands at the right. Such buttons come last.
    pub at_right: bool,
    /// With `None`, what its label needs.
    pub width: Option<f32>,
}

impl<K> Tool<K> {
    pub fn new(key: K, label: impl Into<String>) -> Self {
        Self {
            key,
            label: label.into(),
            icon: None,
            is_on: false,
            choices: None,
            at_right: false,
            width: None,
        }
    }

    /// One that is labelled with the chosen of its choices.
    pub fn chooser(key: K, choices: Vec<String>, chosen: usize) -> Self {
        let label = choices.get(chosen).cloned().unwrap_or_default();
        Self { choices: Some((choices, chosen)), ..Self::new(key, label) }
    }

    /// The room beside its label, at the left and at the right.
    fn padding(&self) -> (f32, f32) {
        (if self.icon.is_some() { 44.0 } else { 16.0 }, if self.choices.is_some() { 40.0 } else { 16.0 })
    }

    fn rows(&self) -> Vec<MenuRow<usize>> {
        let Some((names, chosen)) = &self.choices else { return Vec::new() };
        let mark = |index| if index == *chosen { "Chosen".into() } else { String::new() };
        names
            .iter()
            .enumerate()
            .map(|(index, name)| MenuRow::new(index, name, Value::Button(mark(index))))
            .collect()
    }

    fn draw(&self, ui: &mut Ui, place: Area, has_focus: bool) {
        let (y, (left, right)) = (place.y + place.height / 2.0, self.padding());
        let (fill, edge, ink) =
            if self.is_on { (PANEL.mix(TEXT, 0.16), MUTED, TEXT) } else { (PANEL, LINE.alpha(0.6), MUTED) };
        ui.fill(place, fill);
        ui.fill(place, edge).outline(1.0);
        if has_focus {
            ui.focus(place);
        }
        let ink = if has_focus && ui.active { TEXT } else { ink };
        if let Some(icon) = self.icon {
            icon(ui, place.x + 24.0, y, ink);
        }
        ui.label(
            &self.label,
            (place.x + left, y),
            place.width - left - right + 1.0,
            SMALL,
            Weight::Medium,
            ink,
        );
        if self.choices.is_some() {
            icons::drop_down(ui, place.x + place.width - 22.0, y, ink);
        }
    }
}

/// What a toolbar made of an input.
pub enum ToolAnswer<K> {
    /// The input is the screen's to handle.
    Ignored,
    Handled,
    Pressed(K),
    Chose(K, usize),
}

/// Keeps only the focus, which it gives up once a button has done its work. The screen makes the buttons anew for each
/// call.
#[derive(Debug, Default)]
pub struct Toolbar {
    at: usize,
    has_focus: bool,
    /// The focused button's choices, while they are dropped down.
    list: Option<Menu>,
}

impl Toolbar {
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    pub fn has_list_open(&self) -> bool {
        self.list.is_some()
    }

    pub fn focus(&mut self) {
        self.has_focus = true;
    }

    pub fn release(&mut self) {
        (self.has_focus, self.list) = (false, None);
    }

    /// Offer it each input first.
    pub fn input<K: Copy>(&mut self, tools: &[Tool<K>], input: MenuInput, cx: &mut Context) -> ToolAnswer<K> {
        let Some(last) = tools.len().checked_sub(1) else { return ToolAnswer::Ignored };
        self.at = self.at.min(last);
        if let Some(list) = &mut self.list {
            if let Some((index, _)) = list.input(&tools[self.at].rows(), input, cx) {
                self.release();
                return ToolAnswer::Chose(tools[self.at].key, index);
            }
            if matches!(input, MenuInput::Nav(Nav::Back) | MenuInput::Click(Spot { name: OUTSIDE, .. })) {
                cx.cue(Cue::Back);
                self.list = None;
            }
            return ToolAnswer::Handled;
        }
        let before = (self.at, self.has_focus);
        match (input, self.has_focus) {
            (MenuInput::Hover(Spot { name: TOOL, index, .. }), _) => {
                (self.at, self.has_focus) = (index, true)
            }
            (MenuInput::Click(Spot { name: TOOL, index, .. }), _) => {
                return self.press(tools, index.min(last), cx);
            }
            (MenuInput::Nav(Nav::Confirm), true) => return self.press(tools, self.at, cx),
            (MenuInput::Nav(Nav::Left), true) => self.at = self.at.saturating_sub(1),
            (MenuInput::Nav(Nav::Right), true) => self.at = last.min(self.at + 1),
            (MenuInput::Nav(Nav::Down | Nav::Back), true) => self.has_focus = false,
            (MenuInput::Nav(Nav::Up) | MenuInput::Drag(_) | MenuInput::Drop, true) => {}
            _ => {
                self.has_focus = false;
                return ToolAnswer::Ignored;
            }
        }
        if (self.at, self.has_focus) != before {
            cx.cue(Cue::Move);
        }
        ToolAnswer::Handled
    }

    /// Its hints while it has the focus, but for Back.
    pub fn hints(&self) -> Option<Vec<Hint>> {
        let (one, other) = if self.list.is_some() { (Nav::Up, Nav::Down) } else { (Nav::Left, Nav::Right) };
        self.has_focus.then(|| vec![Hint::pair(one, other, "Choose"), Hint::new(Nav::Confirm, "Select")])
    }

    /// Draws it between the margins. Call it last, since a list covers what lies below.
    pub fn draw<K>(&mut self, ui: &mut Ui, tools: &[Tool<K>], top: f32) {
        let width_of = |tool: &Tool<K>| {
            let (text, (left, right)) = (ui.width_of(&tool.label, SMALL, Weight::Medium), tool.padding());
            tool.width.unwrap_or((text + left + right).ceil().min(WIDEST))
        };
        let widths: Vec<_> = tools.iter().map(width_of).collect();
        let (mut x, mut focused) = (MARGIN, None);
        for (index, tool) in tools.iter().enumerate() {
            if tool.at_right {
                x = WIDTH - MARGIN + 8.0 - widths[index..].iter().map(|width| width + 8.0).sum::<f32>();
            }
            let place = area(x, top, widths[index], TOOL_HEIGHT);
            let has_focus = self.has_focus && index == self.at.min(tools.len() - 1);
            tool.draw(ui, place, has_focus && self.list.is_none());
            ui.zone(place, TOOL, index);
            focused = focused.or(has_focus.then_some((tool, x)));
            x += place.width + 8.0;
        }
        if let (Some(list), Some((tool, x))) = (&mut self.list, focused) {
            let (rows, below) = (tool.rows(), top + TOOL_HEIGHT + 8.0);
            let width = if rows.iter().all(|row| row.label.len() < 20) { 360.0 } else { LIST_WIDTH };
            let height = Menu::height(rows.len().clamp(1, LIST_ROWS)) + 40.0;
            let card = area(x.min(WIDTH - MARGIN - width), below, width, height);
            ui.rect(0.0, below - 4.0, WIDTH, HEIGHT - below, BACK.alpha(0.7));
            ui.zone(area(0.0, 0.0, WIDTH, HEIGHT), OUTSIDE, 0);
            ui.panel(card);
            list.draw(ui, &rows, inset(card, 20.0));
        }
    }

    fn press<K: Copy>(&mut self, tools: &[Tool<K>], index: usize, cx: &mut Context) -> ToolAnswer<K> {
        cx.cue(Cue::Confirm);
        (self.at, self.has_focus) = (index, tools[index].choices.is_some());
        let Some((_, chosen)) = tools[index].choices else { return ToolAnswer::Pressed(tools[index].key) };
        self.list.insert(Menu::default()).set_focus(chosen);
        ToolAnswer::Handled
    }
}
