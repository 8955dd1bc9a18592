//! The screen where each pad or keyboard joins and takes a seat.
//!
//! The first seat's device and the keyboard move the focus. Every other pad steers only its own seat.

mod table;
mod view;

use std::sync::Arc;

use multicart_engine::cartridge::Manifest;
use multicart_media::{audio::Cue, input::Event};
use multicart_sdk::Color;
use table::{Seating, Taker};

use super::{
    Context, Device, Go, MenuInput, Nav, Route, Screen, Spot, Ui, choices::chosen, theme::accent_of,
    widgets::Hint,
};
use crate::settings::{MOST_PROFILES, ProfileId};

/// The names of the zones.
const NAME: &str = "seat-name";
const GEAR: &str = "seat-gear";
const BUTTON: &str = "seat-button";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Focus {
    Name(usize),
    Gear(usize),
    Play,
    NewPlayer,
}

pub struct SeatsScreen {
    manifest: Arc<Manifest>,
    seating: Seating,
    focus: Focus,
    /// The seat that was last joined or changed, which a new player gets.
    latest: usize,
    /// The id that the player who is being named will have.
    awaited: Option<ProfileId>,
    is_changed: bool,
}

impl SeatsScreen {
    pub fn new(manifest: Arc<Manifest>, cx: &Context) -> Self {
        let seating = Seating::new(&manifest, cx);
        Self { manifest, seating, focus: Focus::Play, latest: 0, awaited: None, is_changed: false }
    }

    fn change(
        &mut self,
        seat: usize,
        cue: Cue,
        cx: &mut Context,
        change: impl FnOnce(&mut Seating, &Context),
    ) {
        change(&mut self.seating, cx);
        (self.latest, self.is_changed) = (seat, true);
        if self.focus == Focus::Name(seat) && self.seating.seats[seat].profile().is_none() {
            self.focus = Focus::Gear(seat);
        }
        cx.cue(cue);
    }

    fn step(&self, nav: Nav) -> Focus {
        let last = self.seating.seats.len() - 1;
        let name = |seat: usize| match self.seating.seats[seat].profile() {
            Some(_) => Focus::Name(seat),
            None => Focus::Gear(seat),
        };
        match (self.focus, nav) {
            (Focus::Name(seat), Nav::Left) => name(seat.saturating_sub(1)),
            (Focus::Name(seat), Nav::Right) => name(last.min(seat + 1)),
            (Focus::Name(seat), Nav::Down) => Focus::Gear(seat),
            (Focus::Gear(seat), Nav::Left) => Focus::Gear(seat.saturating_sub(1)),
            (Focus::Gear(seat), Nav::Right) => Focus::Gear(last.min(seat + 1)),
            (Focus::Gear(seat), Nav::Up) => name(seat),
            (Focus::Gear(_), Nav::Down) | (Focus::NewPlayer, Nav::Left) => Focus::Play,
            (Focus::Play, Nav::Right) => Focus::NewPlayer,
            (Focus::Play | Focus::NewPlayer, Nav::Up) => Focus::Gear(1),
            (focus, _) => focus,
        }
    }

    fn press(&mut self, steps: isize, cx: &mut Context) -> Go {
        match self.focus {
            Focus::Name(seat) => self.change(seat, Cue::Move, cx, |it, cx| it.turn_name(seat, steps, cx)),
            Focus::Gear(seat) => self.change(seat, Cue::Move, cx, |it, cx| it.turn_gear(seat, steps, cx)),
            Focus::Play => return self.play(cx),
            Focus::NewPlayer if cx.settings.get().names.ids().len() >= MOST_PROFILES => {
                cx.tell(format!("There can be {MOST_PROFILES} players. Remove one in Options."));
            }
            Focus::NewPlayer => {
                self.awaited = Some(cx.settings.get().newcomer());
                return Go::Open(Route::NewPlayer);
            }
        }
        Go::Stay
    }

    fn play(&mut self, cx: &mut Context) -> Go {
        if self.seating.obstacle(cx).is_some() {
            cx.cue(Cue::Refuse);
            return Go::Stay;
        }
        cx.cue(Cue::Confirm);
        self.seating.remember(&self.manifest, cx);
        self.is_changed = false;
        Go::Open(Route::Play(self.manifest.clone(), chosen(&self.manifest, cx))).after_pop()
    }

    fn nav(&mut self, nav: Nav, cx: &mut Context) -> Go {
        let (device, steps) = (cx.device(), if matches!(nav, Nav::Left | Nav::PreviousTab) { -1 } else { 1 });
        let own = self.seating.seat_of(device);
        let is_guest = device != Device::Keyboard && own.is_some_and(|seat| seat > 0);
        let may_join = !cx.is_mouse_in_use() && (device != Device::Keyboard || self.focus == Focus::Play);
        match (nav, own, self.seating.seat_for(device)) {
            (Nav::Confirm, None, Some(seat)) if may_join => {
                self.change(seat, Cue::Confirm, cx, |it, cx| it.give(seat, device.into(), cx));
            }
            (Nav::Start, ..) => return self.play(cx),
            (Nav::PreviousTab | Nav::NextTab, Some(seat), _) => {
                self.change(seat, Cue::Move, cx, |it, cx| it.turn_name(seat, steps, cx));
            }
            (Nav::Left | Nav::Right, Some(seat), _) if is_guest => {
                self.change(seat, Cue::Move, cx, |it, cx| it.turn_name(seat, steps, cx));
            }
            (Nav::Back, Some(seat), _) if is_guest => {
                self.change(seat, Cue::Back, cx, |it, _| it.leave(seat))
            }
            _ if is_guest => {}
            (Nav::Back, ..) => return Go::back(cx),
            (Nav::Confirm, ..) => return self.press(1, cx),
            (Nav::Extra, ..) => {
                if let Some(seat) = self.emptiable() {
                    self.change(seat, Cue::Back, cx, |it, _| it.seats[seat] = Taker::Nobody);
                }
            }
            _ => self.move_to(self.step(nav), cx),
        }
        Go::Stay
    }

    /// The seat that has the focus, if the game can do without whoever is in it.
    fn emptiable(&self) -> Option<usize> {
        let (Focus::Name(seat) | Focus::Gear(seat)) = self.focus else { return None };
        (seat > 0 && self.seating.may_be_empty() && self.seating.seats[seat] != Taker::Nobody).then_some(seat)
    }

    fn move_to(&mut self, focus: Focus, cx: &mut Context) {
        if std::mem::replace(&mut self.focus, focus) != focus {
            cx.cue(Cue::Move);
        }
    }
}

fn focus_at(Spot { name, index, .. }: Spot) -> Focus {
    match name {
        NAME => Focus::Name(index),
        GEAR => Focus::Gear(index),
        _ if index == 0 => Focus::Play,
        _ => Focus::NewPlayer,
    }
}

impl Screen for SeatsScreen {
    fn draw(&mut self, ui: &mut Ui, cx: &Context) {
        view::draw(self, ui, cx);
    }

    fn event(&mut self, event: &Event, cx: &mut Context) -> Option<Go> {
        if matches!(event, Event::PadAdded { .. } | Event::PadRemoved(_)) {
            self.seating.drop_lost_gear(cx);
            cx.redraw();
        }
        None
    }

    fn input(&mut self, input: MenuInput, cx: &mut Context) -> Go {
        match input {
            MenuInput::Nav(nav) => return self.nav(nav, cx),
            MenuInput::Hover(spot) => self.move_to(focus_at(spot), cx),
            MenuInput::Click(spot) => {
                self.focus = focus_at(spot);
                return self.press(if spot.along < 0.2 { -1 } else { 1 }, cx);
            }
            _ => {}
        }
        Go::Stay
    }

    fn enter(&mut self, cx: &mut Context) {
        self.seating.drop_lost_gear(cx);
        if let Some(named) = self.awaited.take().filter(|id| cx.settings.get().names.ids().contains(id)) {
            let seat =
                Some(self.latest).filter(|seat| self.seating.seats[*seat].profile().is_some()).unwrap_or(0);
            self.seating.name(seat, named);
            (self.focus, self.is_changed) = (Focus::Play, true);
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        if self.is_changed && self.seating.obstacle(cx).is_none() {
            self.seating.remember(&self.manifest, cx);
        }
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let (name, play) =
            (Hint::pair(Nav::PreviousTab, Nav::NextTab, "My name"), Hint::new(Nav::Start, "Play"));
        let back = Hint::new(Nav::Back, "Back");
        let verb = if matches!(self.focus, Focus::Name(_) | Focus::Gear(_)) { "Change" } else { "Select" };
        match self.seating.seat_of(cx.device()) {
            Some(1..) if cx.device() != Device::Keyboard => {
                vec![
                    Hint::pair(Nav::Left, Nav::Right, "My name"),
                    play,
                    Hint::new(Nav::Back, "Leave my seat"),
                ]
            }
            None if self.seating.seat_for(cx.device()).is_some() && !cx.is_mouse_in_use() => {
                vec![Hint::new(Nav::Confirm, "Join"), play, back]
            }
            own => {
                let empty = self.emptiable().map(|_| Hint::new(Nav::Extra, "Empty the seat"));
                [Hint::new(Nav::Confirm, verb)]
                    .into_iter()
                    .chain(empty)
                    .chain(own.map(|_| name))
                    .chain([play, back])
                    .collect()
            }
        }
    }

    fn accent(&self) -> Option<Color> {
        Some(accent_of(&self.manifest))
    }
}
