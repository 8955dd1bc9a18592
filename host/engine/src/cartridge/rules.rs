//! What a manifest must keep to.

use std::collections::BTreeSet;

use multicart_sdk::{
    Color, HEIGHT, Player, WIDTH,
    console::{MOST_AXES, POINTER},
};

use super::{
    Flaw, PlayerCount,
    files::checked_path,
    manifest::{Action, Axis, BUTTONS, Control, Manifest, Rank, is_reserved_key},
};
use crate::limits::{ACTIONS, BINDINGS, BOTS, CHOICE_BYTES, CHOICES, LABELS, MODES, OPTIONS, TABLE_OPTIONS};

impl Manifest {
    pub(super) fn check(&self) -> Result<(), Flaw> {
        // First, because some of the other checks take time in proportion to the product of two lists.
        self.check_lengths()?;
        check_ids("id", [&self.id])?;
        if self.title.trim().is_empty() {
            return Err(Flaw::NoTitle);
        }
        if self.wasm4.is_some() && [&self.library, &self.module, &self.script].iter().any(|it| it.is_some()) {
            return Err(Flaw::BesideWasm4);
        }
        match (&self.library, self.file_for_runner()) {
            (Some(library), None) if library.contains(['/', '\\']) => {
                return Err(Flaw::LibraryPath(library.clone()));
            }
            (Some(library), None) => _ = checked_path(library)?,
            (None, Some(_)) => {}
            (None, None) if self.module.is_some() => {}
            _ => return Err(Flaw::NoCode),
        }
        if let Some(accent) = &self.accent {
            accent.parse::<Color>().map_err(|error| Flaw::Accent(error.to_string()))?;
        }
        check_ids("bot", &self.bots)?;
        check_ids("mode", self.modes.iter().map(|mode| &mode.id))?;
        let is_sound = |PlayerCount { least, most }| 1 <= least && least <= most && most <= Player::MOST;
        if let Some(mode) = self.modes.iter().find(|mode| !is_sound(mode.players)) {
            return Err(Flaw::Players { mode: mode.id.clone(), players: mode.players });
        }
        let [width, height] = self.canvas();
        if !(1..=WIDTH as u32).contains(&width) || !(1..=HEIGHT as u32).contains(&height) {
            return Err(Flaw::Resolution { width, height });
        }
        let of_actions = self.actions.iter().flat_map(|action| &action.modes);
        let of_axes = self.axes.iter().flat_map(|axis| &axis.modes);
        for id in of_actions.chain(of_axes).chain(self.options.iter().flat_map(|option| &option.modes)) {
            self.mode(Some(id)).map_err(Flaw::UnknownMode)?;
        }
        self.check_actions()?;
        self.check_axes()?;
        self.check_options()
    }

    fn check_lengths(&self) -> Result<(), Flaw> {
        let within = |length: usize, limit: usize, list: std::fmt::Arguments| {
            if length <= limit { Ok(()) } else { Err(Flaw::LongList { list: list.to_string(), limit }) }
        };
        within(self.modes.len(), MODES, format_args!("modes"))?;
        within(self.options.len(), OPTIONS, format_args!("options"))?;
        within(self.actions.len(), ACTIONS, format_args!("actions"))?;
        within(self.axes.len(), MOST_AXES, format_args!("axes"))?;
        for Axis { id, modes, .. } in &self.axes {
            within(modes.len(), MODES, format_args!("modes in axis {id}"))?;
        }
        for option in &self.options {
            within(option.labels.len(), LABELS, format_args!("labels in option {}", option.id))?;
        }
        within(self.bots.len(), BOTS, format_args!("bots"))?;
        for Action { id, keys, seat_keys, buttons, modes, .. } in &self.actions {
            for keys in seat_keys.iter().chain([keys]) {
                within(keys.len(), BINDINGS, format_args!("keys in a list of action {id}"))?;
            }
            within(buttons.len(), BINDINGS, format_args!("buttons in action {id}"))?;
            within(modes.len(), MODES, format_args!("modes in action {id}"))?;
        }
        for option in &self.options {
            let (id, choices) = (&option.id, option.choices.as_deref().unwrap_or_default());
            within(choices.len(), CHOICES, format_args!("choices in option {id}"))?;
            for choice in choices {
                within(choice.len(), CHOICE_BYTES, format_args!("bytes in a choice of option {id}"))?;
            }
            within(option.modes.len(), MODES, format_args!("modes in option {id}"))?;
        }
        let with_tables = self.modes.iter().filter(|mode| mode.rank != Rank::None);
        let ranked =
            with_tables.flat_map(|mode| self.options_in(&mode.id)).filter(|option| option.ranked).count();
        if ranked <= TABLE_OPTIONS { Ok(()) } else { Err(Flaw::LargeTables(ranked)) }
    }

    fn check_actions(&self) -> Result<(), Flaw> {
        check_ids("action", self.actions.iter().map(|action| &action.id))?;
        for Action { id, keys, seat_keys, buttons, .. } in &self.actions {
            if id == POINTER {
                return Err(Flaw::PointerAction);
            }
            if ![0, 2].contains(&seat_keys.len()) {
                return Err(Flaw::SeatKeys(id.clone()));
            }
            if let Some(key) = keys.iter().chain(seat_keys.iter().flatten()).find(|key| is_reserved_key(key))
            {
                return Err(Flaw::ReservedKey { action: id.clone(), key: key.clone() });
            }
            if let Some(button) = buttons.iter().find(|button| !BUTTONS.contains(&button.as_str())) {
                return Err(Flaw::UnknownButton { action: id.clone(), button: button.clone() });
            }
        }
        Ok(())
    }

    fn check_axes(&self) -> Result<(), Flaw> {
        check_ids("axis", self.axes.iter().map(|axis| &axis.id))?;
        for Axis { id, keys, seat_keys, .. } in &self.axes {
            let mut lists = seat_keys.iter().chain([keys]);
            let problem = if self.actions.iter().any(|action| action.id == *id) {
                "has the id of an action"
            } else if ![0, 2].contains(&seat_keys.len()) {
                "needs two lists in seat_keys, one for each player"
            } else if lists.clone().any(|keys| ![0, 4].contains(&keys.len())) {
                "needs four keys in a list: left, right, up and down"
            } else if lists.any(|keys| keys.iter().any(|key| is_reserved_key(key))) {
                "uses Escape, P, Backspace or a function key, which the console keeps for itself"
            } else {
                continue;
            };
            return Err(Flaw::Axis { axis: id.clone(), problem });
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), Flaw> {
        check_ids("option", self.options.iter().map(|option| &option.id))?;
        for option in &self.options {
            let is_value = |text: &str| {
                option.range.is_some() && option.parse(text).is_ok_and(|value| value.to_string() == text)
            };
            let problem = match option.control() {
                Control::Range { .. } if option.choices.is_some() => "has both a range and choices",
                Control::Range { low, high, .. } if low > high => "has a range that ends below its start",
                Control::Range { step: ..=0, .. } => "needs a step of 1 or more",
                Control::Choice([]) => "has no choices",
                _ if option.menu_default.as_ref().is_some_and(|value| !option.allows(value)) => {
                    "has a menu_default that is not one of its values"
                }
                _ if option.labels.keys().any(|text| !is_value(text)) => {
                    "has a label for something that is not a number in its range"
                }
                _ if option.allows(&option.default_value()) => continue,
                _ => return Err(Flaw::Default(option.refusal(&option.default_value().to_string()))),
            };
            return Err(Flaw::Control { option: option.id.clone(), problem });
        }
        Ok(())
    }
}

/// Ids become file names and words of a play script.
pub fn is_id(id: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    (1..=64).contains(&id.len()) && id.chars().all(allowed) && !id.starts_with('-')
}

fn check_ids<'a>(kind: &'static str, ids: impl IntoIterator<Item = &'a String>) -> Result<(), Flaw> {
    let mut seen = BTreeSet::new();
    for id in ids {
        if !is_id(id) {
            return Err(Flaw::BadId { kind, id: id.clone() });
        }
        if !seen.insert(id) {
            return Err(Flaw::SecondId { kind, id: id.clone() });
        }
    }
    Ok(())
}
