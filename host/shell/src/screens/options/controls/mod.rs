//! The Controls screen: a game's actions against their keys and buttons, for each seat.

mod capture;
mod scheme;
mod view;

use std::sync::Arc;

use capture::Capture;
use multicart_engine::{
    cartridge::{Action, Manifest},
    clash::BindingKind,
};
use multicart_media::{audio::Cue, input::PadKind};
use multicart_sdk::{Color, Player};
use scheme::Scheme;

use crate::{
    screens::{
        Context, Device, Go, Input, Nav, Screen, Spot, Ui, dialog::Dialog, theme::accent_of, widgets::Hint,
    },
    settings::{GameSettings, KeySet},
};

/// An action's places, from the left.
const PLACES: [(BindingKind, usize); 6] = [
    (BindingKind::Key, 0),
    (BindingKind::Key, 1),
    (BindingKind::Key, 2),
    (BindingKind::Key, 3),
    (BindingKind::Button, 0),
    (BindingKind::Button, 1),
];
/// The names of the zones.
const TOOL: &str = "controls-tool";
const PLACE: &str = "controls-place";

pub struct Controls {
    manifest: Arc<Manifest>,
    seat: KeySet,
    /// The tool at the top that has the focus. It is `None` while an action has it.
    tool: Option<Tool>,
    row: usize,
    /// In [`PLACES`]. The focus is on the nearest that the row has.
    column: usize,
    /// The first row in view.
    first: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Tool {
    KeySet(KeySet),
    Reset,
}

impl Controls {
    /// Opens on the controls of someone alone, or with two `people` on player 1's.
    pub fn new(manifest: Arc<Manifest>, people: usize, cx: &Context) -> Self {
        let seat = if people > 1 { KeySet::Shared(Player::ONE) } else { KeySet::Alone };
        let first_button = PLACES.iter().position(|(kind, _)| *kind == BindingKind::Button);
        let column = first_button.filter(|_| cx.device() != Device::Keyboard).unwrap_or(0);
        Self { manifest, seat, tool: None, row: 0, column, first: 0 }
    }

    fn scheme(&self) -> Scheme<'_> {
        Scheme { manifest: &self.manifest, seat: self.seat }
    }

    fn settings<'a>(&self, cx: &'a Context) -> &'a GameSettings {
        cx.settings.get().game(&self.manifest.id)
    }

    fn seats(&self) -> Vec<KeySet> {
        let shared = self.manifest.modes.iter().any(|mode| mode.players > 1);
        if shared {
            [KeySet::Alone].into_iter().chain(Player::BOTH.map(KeySet::Shared)).collect()
        } else {
            Vec::new()
        }
    }

    fn tools(&self) -> Vec<Tool> {
        self.seats().into_iter().map(Tool::KeySet).chain([Tool::Reset]).collect()
    }

    /// The columns that an action has: those that are filled, and one of each kind to add to.
    fn columns(&self, action: &Action, cx: &Context) -> Vec<usize> {
        let filled = |kind| self.scheme().bound(action, kind, self.settings(cx)).len();
        (0..PLACES.len()).filter(|&column| PLACES[column].1 <= filled(PLACES[column].0)).collect()
    }

    /// The action and column that have the focus.
    fn focused(&self, cx: &Context) -> Option<(&Action, usize)> {
        let action = self.scheme().actions().nth(self.row).filter(|_| self.tool.is_none())?;
        Some((action, self.columns(action, cx).into_iter().rfind(|&column| column <= self.column)?))
    }

    fn show(&mut self, seat: KeySet) {
        self.seat = seat;
        self.row = self.row.min(self.scheme().actions().count().saturating_sub(1));
        if let Some(Tool::KeySet(_)) = self.tool {
            self.tool = Some(Tool::KeySet(seat));
        }
    }

    fn turn_seat(&mut self, steps: isize) {
        let seats = self.seats();
        let round = if steps > 0 { seats.first() } else { seats.last() };
        self.show(neighbour(&seats, self.seat, steps).or(round.copied()).unwrap_or(self.seat));
    }

    fn step_down(&mut self, steps: isize) {
        let last = self.scheme().actions().count().saturating_sub(1);
        match self.tool {
            Some(_) if steps > 0 => (self.tool, self.row) = (None, 0),
            None if steps < 0 && self.row == 0 => {
                self.tool = Some(if self.seats().is_empty() { Tool::Reset } else { Tool::KeySet(self.seat) });
            }
            _ => self.row = self.row.saturating_add_signed(steps).min(last),
        }
    }

    fn step_right(&mut self, steps: isize, cx: &Context) {
        if let Some((action, column)) = self.focused(cx) {
            self.column = neighbour(&self.columns(action, cx), column, steps).unwrap_or(column);
        } else if let Some(tool) = self.tool.and_then(|tool| neighbour(&self.tools(), tool, steps)) {
            self.tool = Some(tool);
            if let Tool::KeySet(seat) = tool {
                self.show(seat);
            }
        }
    }

    fn point_at(&mut self, spot: Spot) {
        self.tool = self.tools().get(spot.index).copied().filter(|_| spot.name == TOOL);
        if spot.name == PLACE {
            (self.row, self.column) = (spot.index / PLACES.len(), spot.index % PLACES.len());
        }
    }

    /// What puts a key or button in the place that has the focus.
    fn binder(&self, cx: &Context) -> Option<impl Fn(Option<&'static str>, &mut Context) + use<>> {
        let (action, column) = self.focused(cx)?;
        let (manifest, seat, action, (kind, place)) =
            (self.manifest.clone(), self.seat, action.clone(), PLACES[column]);
        Some(move |name, cx: &mut Context| {
            let scheme = Scheme { manifest: &manifest, seat };
            cx.settings
                .change(|settings| scheme.bind(&action, kind, place, name, settings.game_mut(&manifest.id)));
        })
    }

    fn confirm(&mut self, input: Input, cx: &mut Context) -> Go {
        cx.cue(Cue::Confirm);
        match (self.tool, self.focused(cx).zip(self.binder(cx))) {
            (Some(Tool::KeySet(seat)), _) => self.show(seat),
            (Some(Tool::Reset), _) => return Go::push(self.ask_to_reset()),
            (None, Some(((action, column), bind))) => {
                let (kind, clicked) = (PLACES[column].0, matches!(input, Input::Click(_)));
                let removable =
                    self.focused_name(cx).filter(|_| clicked).map(|name| view::label(kind, name, cx));
                return Go::push(Capture::new(kind, &action.title, removable, bind));
            }
            (None, None) => {}
        }
        Go::Stay
    }

    fn ask_to_reset(&self) -> Dialog {
        let (id, seat) = (self.manifest.id.clone(), self.seat);
        let whose = match seat {
            KeySet::Alone => "The".into(),
            KeySet::Shared(player) => format!("Player {}’s", player.number()),
        };
        let text =
            format!("{whose} keys and buttons go back to those that {} came with.", self.manifest.title);
        Dialog::new("Reset the controls?", text).cancel("Keep mine").danger("Reset", move |cx| {
            cx.settings.change(|settings| scheme::reset(seat, settings.game_mut(&id)));
            Go::Stay
        })
    }

    /// The key or button in the place that has the focus.
    fn focused_name(&self, cx: &Context) -> Option<&'static str> {
        let (action, column) = self.focused(cx)?;
        let (kind, place) = PLACES[column];
        self.scheme().bound(action, kind, self.settings(cx)).get(place).copied()
    }
}

fn neighbour<T: Copy + PartialEq>(items: &[T], item: T, steps: isize) -> Option<T> {
    items.get(items.iter().position(|other| *other == item)?.checked_add_signed(steps)?).copied()
}

/// Whose names the buttons are shown in: those of the pad last used, or else of the first.
fn pad_kind(cx: &Context) -> PadKind {
    match cx.device() {
        Device::Pad(pad) => pad.kind,
        Device::Keyboard => cx.pads().first().map(|pad| pad.kind).unwrap_or_default(),
    }
}

impl Screen for Controls {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        view::draw(self, ui, cx);
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Go {
        let before = (self.seat, self.tool, self.row, self.column);
        match input {
            Input::Nav(Nav::Up) => self.step_down(-1),
            Input::Nav(Nav::Down) => self.step_down(1),
            Input::Nav(Nav::PageUp) => self.step_down(-6),
            Input::Nav(Nav::PageDown) => self.step_down(6),
            Input::Wheel(notches) => self.step_down(notches.saturating_neg() as isize),
            Input::Nav(Nav::Left) => self.step_right(-1, cx),
            Input::Nav(Nav::Right) => self.step_right(1, cx),
            Input::Nav(Nav::PreviousTab) => self.turn_seat(-1),
            Input::Nav(Nav::NextTab) => self.turn_seat(1),
            Input::Hover(spot) => self.point_at(spot),
            Input::Click(spot) => {
                self.point_at(spot);
                return self.confirm(input, cx);
            }
            Input::Nav(Nav::Confirm) => return self.confirm(input, cx),
            Input::Nav(Nav::Extra) => {
                if let Some(bind) = self.focused_name(cx).and(self.binder(cx)) {
                    bind(None, cx);
                    cx.cue(Cue::Back);
                }
            }
            Input::Nav(Nav::Back) => return Go::back(cx),
            _ => {}
        }
        if before != (self.seat, self.tool, self.row, self.column) {
            cx.cue(Cue::Move);
        }
        Go::Stay
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let mut hints = match (self.tool, self.focused_name(cx)) {
            (Some(_), _) => vec![Hint::new(Nav::Confirm, "Select")],
            (None, Some(_)) => vec![Hint::new(Nav::Confirm, "Change"), Hint::new(Nav::Extra, "Remove")],
            (None, None) => vec![Hint::new(Nav::Confirm, "Add")],
        };
        hints.extend((!self.seats().is_empty()).then(|| Hint::new(Nav::NextTab, "Next player")));
        hints.push(Hint::new(Nav::Back, "Back"));
        hints
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(&self.manifest))
    }
}
