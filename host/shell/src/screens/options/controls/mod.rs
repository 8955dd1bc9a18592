//! The Controls screen: a game's actions against their keys and buttons, for each player and each half of the keyboard.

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
        Context, Device, Go, MenuInput, Nav, Screen, Spot, Ui, dialog::Dialog, input::bindable,
        theme::accent_of, widgets::Hint,
    },
    settings::{GameSettings, KeySet, ProfileId},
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

pub struct ControlsScreen {
    manifest: Arc<Manifest>,
    bindable: Vec<Action>,
    /// Every set that can be shown.
    sets: Vec<KeySet>,
    /// The player whose name is on the first tab.
    owner: ProfileId,
    seat: KeySet,
    /// The tool at the top that has the focus. It is `None` while an action has it.
    tool: Option<ControlsTool>,
    row: usize,
    /// In [`PLACES`]. The focus is on the nearest that the row has.
    column: usize,
    /// The first row in view.
    first: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum ControlsTool {
    KeySet(KeySet),
    Reset,
}

impl ControlsScreen {
    /// Opens on this set.
    pub fn new(manifest: Arc<Manifest>, seat: KeySet, cx: &Context) -> Self {
        let first_button = PLACES.iter().position(|(kind, _)| *kind == BindingKind::Button);
        let column = first_button.filter(|_| cx.device() != Device::Keyboard).unwrap_or(0);
        let owner = if let KeySet::Own(owner) = seat { owner } else { cx.player() };
        let is_shared = manifest.modes.iter().any(|mode| mode.players.most > 1);
        let mut people =
            if is_shared || cx.is_household() { cx.settings.get().names.ids() } else { Vec::new() };
        people.extend((!people.contains(&owner)).then_some(owner));
        let halves = Player::BOTH.map(KeySet::Shared).into_iter().filter(|_| is_shared);
        let sets = people.into_iter().map(KeySet::Own).chain(halves).collect();
        Self {
            bindable: bindable(&manifest),
            manifest,
            sets,
            owner,
            seat,
            tool: None,
            row: 0,
            column,
            first: 0,
        }
    }

    fn scheme(&self) -> Scheme<'_> {
        Scheme { manifest: &self.manifest, bindable: &self.bindable, seat: self.seat }
    }

    fn settings<'a>(&self, cx: &'a Context) -> &'a GameSettings {
        cx.settings.get().game(&self.manifest.id)
    }

    /// The sets that have a tab. All the players have one between them.
    fn seats(&self) -> Vec<KeySet> {
        let has_tab =
            |set: &KeySet| self.sets.len() > 1 && !matches!(set, KeySet::Own(id) if *id != self.owner);
        self.sets.iter().copied().filter(has_tab).collect()
    }

    fn tools(&self) -> Vec<ControlsTool> {
        self.seats().into_iter().map(ControlsTool::KeySet).chain([ControlsTool::Reset]).collect()
    }

    /// The columns that an action has: those that are filled, and one of each kind to add to.
    fn columns(&self, action: &Action, cx: &Context) -> Vec<usize> {
        let filled = |kind| self.scheme().bound(action, kind, self.settings(cx)).len();
        let has = |(kind, place)| match self.scheme().axis(action) {
            Some(_) => (kind, place) == (BindingKind::Button, 0),
            None => self.scheme().has(kind) && place <= filled(kind),
        };
        (0..PLACES.len()).filter(|&column| has(PLACES[column])).collect()
    }

    /// The action and column that have the focus.
    fn focused(&self, cx: &Context) -> Option<(&Action, usize)> {
        let action = self.scheme().actions().nth(self.row).filter(|_| self.tool.is_none())?;
        let columns = self.columns(action, cx);
        Some((action, *columns.iter().rfind(|column| **column <= self.column).or(columns.first())?))
    }

    fn show(&mut self, seat: KeySet) {
        self.seat = seat;
        if let KeySet::Own(owner) = seat {
            self.owner = owner;
        }
        self.row = self.row.min(self.scheme().actions().count().saturating_sub(1));
        if let Some(ControlsTool::KeySet(_)) = self.tool {
            self.tool = Some(ControlsTool::KeySet(seat));
        }
    }

    fn turn_seat(&mut self, steps: isize) {
        let seats = self.sets.clone();
        let round = if steps > 0 { seats.first() } else { seats.last() };
        self.show(neighbour(&seats, self.seat, steps).or(round.copied()).unwrap_or(self.seat));
    }

    fn step_down(&mut self, steps: isize) {
        let last = self.scheme().actions().count().saturating_sub(1);
        match self.tool {
            Some(_) if steps > 0 => (self.tool, self.row) = (None, 0),
            None if steps < 0 && self.row == 0 => {
                self.tool = Some(if self.seats().is_empty() {
                    ControlsTool::Reset
                } else {
                    ControlsTool::KeySet(self.seat)
                });
            }
            _ => self.row = self.row.saturating_add_signed(steps).min(last),
        }
    }

    fn step_right(&mut self, steps: isize, cx: &Context) {
        if let Some((action, column)) = self.focused(cx) {
            self.column = neighbour(&self.columns(action, cx), column, steps).unwrap_or(column);
        } else if let Some(tool) = self.tool.and_then(|tool| neighbour(&self.tools(), tool, steps)) {
            self.tool = Some(tool);
            if let ControlsTool::KeySet(seat) = tool {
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
            let scheme = Scheme { manifest: &manifest, bindable: &bindable(&manifest), seat };
            cx.settings
                .change(|settings| scheme.bind(&action, kind, place, name, settings.game_mut(&manifest.id)));
        })
    }

    fn confirm(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        cx.cue(Cue::Confirm);
        match (self.tool, self.focused(cx).zip(self.binder(cx))) {
            (Some(ControlsTool::KeySet(seat @ KeySet::Own(_))), _) if seat == self.seat => {
                let next = neighbour(&self.sets, seat, 1).filter(|next| matches!(next, KeySet::Own(_)));
                self.show(next.unwrap_or(self.sets[0]));
            }
            (Some(ControlsTool::KeySet(seat)), _) => self.show(seat),
            (None, Some(((action, _), bind))) if self.scheme().axis(action).is_some() => {
                bind(self.scheme().other_stick(action, self.settings(cx)), cx);
            }
            (Some(ControlsTool::Reset), _) => return Go::push(self.ask_to_reset(cx)),
            (None, Some(((action, column), bind))) => {
                let (kind, clicked) = (PLACES[column].0, matches!(input, MenuInput::Click(_)));
                let removable =
                    self.focused_name(cx).filter(|_| clicked).map(|name| view::label(kind, name, cx));
                return Go::push(Capture::new(kind, &action.title, removable, bind));
            }
            (None, None) => {}
        }
        Go::Stay
    }

    fn ask_to_reset(&self, cx: &Context) -> Dialog {
        let (id, seat) = (self.manifest.id.clone(), self.seat);
        let whose = match seat {
            KeySet::Own(_) if self.sets.len() == 1 => "The keys and buttons".into(),
            KeySet::Own(id) => format!("{}’s keys and buttons", cx.settings.get().names.of(id)),
            KeySet::Shared(_) => "These shared keys".into(),
        };
        let text = format!("{whose} go back to those that {} came with.", self.manifest.title);
        Dialog::new("Reset the controls?", text).cancel("Keep mine").danger("Reset", move |cx| {
            cx.settings.change(|settings| scheme::reset(seat, settings.game_mut(&id)));
            Go::Stay
        })
    }

    /// An axis always has a stick.
    fn may_remove(&self, cx: &Context) -> bool {
        self.focused_name(cx).is_some()
            && self.focused(cx).is_some_and(|(action, _)| self.scheme().axis(action).is_none())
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
pub(super) fn pad_kind(cx: &Context) -> PadKind {
    match cx.device() {
        Device::Pad(pad) => pad.kind,
        Device::Keyboard => cx.pads().first().map(|pad| pad.kind).unwrap_or_default(),
    }
}

impl Screen for ControlsScreen {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        view::draw(self, ui, cx);
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        let before = (self.seat, self.tool, self.row, self.column);
        match input {
            MenuInput::Nav(Nav::Up) => self.step_down(-1),
            MenuInput::Nav(Nav::Down) => self.step_down(1),
            MenuInput::Nav(Nav::PageUp) => self.step_down(-6),
            MenuInput::Nav(Nav::PageDown) => self.step_down(6),
            MenuInput::Wheel(notches) => self.step_down(notches.saturating_neg() as isize),
            MenuInput::Nav(Nav::Left) => self.step_right(-1, cx),
            MenuInput::Nav(Nav::Right) => self.step_right(1, cx),
            MenuInput::Nav(Nav::PreviousTab) => self.turn_seat(-1),
            MenuInput::Nav(Nav::NextTab) => self.turn_seat(1),
            MenuInput::Hover(spot) => self.point_at(spot),
            MenuInput::Click(spot) => {
                self.point_at(spot);
                return self.confirm(input, cx);
            }
            MenuInput::Nav(Nav::Confirm) => return self.confirm(input, cx),
            MenuInput::Nav(Nav::Extra) => {
                if let Some(bind) = self.binder(cx).filter(|_| self.may_remove(cx)) {
                    bind(None, cx);
                    cx.cue(Cue::Back);
                }
            }
            MenuInput::Nav(Nav::Back) => return Go::back(cx),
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
            (None, Some(_)) if !self.may_remove(cx) => vec![Hint::new(Nav::Confirm, "Other stick")],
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
