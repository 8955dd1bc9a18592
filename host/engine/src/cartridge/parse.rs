//! Reading a manifest: its text, its defaults and its rules.

use std::collections::BTreeSet;

use multicart_sdk::{Color, console::POINTER};

use super::{
    files::check_name,
    manifest::{Action, BUTTONS, Control, MANIFEST, Manifest, Mode, Rank, is_reserved_key},
};
use crate::{
    limits::{MIB, TOML_FILE},
    text::{decode, line_at},
};

/// One bit of 64 is for the pointer's button.
const MOST_ACTIONS: usize = 63;

impl Manifest {
    /// Reads a `cartridge.toml`. The error is one line.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > TOML_FILE {
            return Err(format!("{MANIFEST} is over the limit of {} MiB", TOML_FILE / MIB));
        }
        let text = decode(bytes);
        let table: toml::Table = text.parse().map_err(|error| located(MANIFEST, &text, &error))?;
        // Before anything else, since the rest may use what only that console knows.
        check_console(table.get("console"))?;
        let mut manifest: Self = toml::from_str(&text).map_err(|error| located(MANIFEST, &text, &error))?;
        manifest.fill_in();
        manifest.check().map_err(|problem| format!("{MANIFEST}: {problem}"))?;
        Ok(manifest)
    }

    fn fill_in(&mut self) {
        if self.modes.is_empty() {
            let (title, description) = Default::default();
            self.modes.push(Mode { id: "play".into(), title, description, players: 1, rank: Rank::Score });
        }
        if self.actions.is_empty() {
            self.actions = default_actions();
        }
        let modes = self.modes.iter_mut().map(|mode| (&mode.id, &mut mode.title));
        let actions = self.actions.iter_mut().map(|action| (&action.id, &mut action.title));
        let options = self.options.iter_mut().map(|option| (&option.id, &mut option.title));
        for (id, title) in modes.chain(actions).chain(options).filter(|(_, title)| title.is_empty()) {
            *title = title_from(id);
        }
        for file in self.script.iter_mut().chain(&mut self.cover) {
            *file = file.trim_start_matches("./").to_owned();
        }
    }

    fn check(&self) -> Result<(), String> {
        check_ids("id", [&self.id])?;
        if self.title.trim().is_empty() {
            return Err("the title is empty".into());
        }
        match (&self.library, &self.script) {
            (Some(library), None) if library.contains('/') => {
                return Err(format!(
                    "library {library:?} is a path: give its bare name, and put it beside the manifest"
                ));
            }
            (Some(_), None) | (None, Some(_)) => {}
            _ => return Err("give exactly one of library and script".into()),
        }
        self.library.iter().chain(&self.script).chain(&self.cover).try_for_each(|name| check_name(name))?;
        if let Some(accent) = &self.accent {
            accent.parse::<Color>().map_err(|error| format!("accent: {error}"))?;
        }
        check_ids("bot", &self.bots)?;
        check_ids("mode", self.modes.iter().map(|mode| &mode.id))?;
        if let Some(mode) = self.modes.iter().find(|mode| !(1..=2).contains(&mode.players)) {
            return Err(format!("mode {} has {} players, but a mode has 1 or 2", mode.id, mode.players));
        }
        let limited = self
            .actions
            .iter()
            .map(|action| &action.modes)
            .chain(self.options.iter().map(|option| &option.modes));
        limited.flatten().try_for_each(|id| self.mode(Some(id)).map(drop))?;
        self.check_actions()?;
        self.check_options()
    }

    fn check_actions(&self) -> Result<(), String> {
        check_ids("action", self.actions.iter().map(|action| &action.id))?;
        if self.actions.len() > MOST_ACTIONS {
            return Err(format!("there are more than the limit of {MOST_ACTIONS} actions"));
        }
        for Action { id, keys, seat_keys, buttons, .. } in &self.actions {
            if id == POINTER {
                return Err(format!(
                    "action {POINTER} is the mouse button: leave it out and set pointer = true"
                ));
            }
            if ![0, 2].contains(&seat_keys.len()) {
                return Err(format!("action {id} needs two lists in seat_keys, one for each player"));
            }
            if let Some(key) = keys.iter().chain(seat_keys.iter().flatten()).find(|key| is_reserved_key(key))
            {
                return Err(format!("action {id} uses the key {key}, which the console keeps for itself"));
            }
            if let Some(button) = buttons.iter().find(|button| !BUTTONS.contains(&button.as_str())) {
                return Err(format!(
                    "action {id} uses the button {button:?}, but games have {}",
                    BUTTONS.join(", ")
                ));
            }
        }
        Ok(())
    }

    fn check_options(&self) -> Result<(), String> {
        check_ids("option", self.options.iter().map(|option| &option.id))?;
        for option in &self.options {
            let problem = match option.control() {
                Control::Range { .. } if option.choices.is_some() => "has both a range and choices",
                Control::Range { low, high, .. } if low > high => "has a range that ends below its start",
                Control::Range { step: ..=0, .. } => "needs a step of 1 or more",
                Control::Choice([]) => "has no choices",
                _ if option.allows(&option.default_value()) => continue,
                _ => {
                    return Err(format!(
                        "the default of {}",
                        option.refusal(&option.default_value().to_string())
                    ));
                }
            };
            return Err(format!("option {} {problem}", option.id));
        }
        Ok(())
    }
}

/// The manifest of a lone script: what its name gives, under any TOML in a `--[[cartridge` comment.
pub fn manifest_of_script(file_name: &str, script: &[u8]) -> Result<String, String> {
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let text = decode(script);
    let header = header_of(&text).unwrap_or_default();
    let mut table: toml::Table = header.parse().map_err(|error| {
        // A table such as `[[mode]]` ends the plainer comment, for Lua as well.
        let cut_short = header.lines().last().is_some_and(|line| line.trim_start().starts_with("[["));
        let advice = if cut_short { ": write the comment as --[=[cartridge ... ]=]" } else { "" };
        located(file_name, &header, &error) + advice
    })?;
    table.entry("id").or_insert_with(|| id_from(stem).into());
    table.entry("title").or_insert_with(|| title_from(stem).into());
    table.insert("script".into(), file_name.into());
    Ok(table.to_string())
}

/// What the first `--[[cartridge` comment holds. Blank lines stand in for all before it, so that an error has the
/// script's own line number.
fn header_of(script: &str) -> Option<String> {
    let starts = std::iter::once(0).chain(script.match_indices('\n').map(|(place, _)| place + 1));
    starts.enumerate().find_map(|(lines_before, start)| {
        let bracket = script[start..].trim_start_matches([' ', '\t']).strip_prefix("--[")?;
        let level = &bracket[..bracket.find(|letter| letter != '=')?];
        let comment = bracket[level.len()..].strip_prefix('[')?;
        let body = comment.trim_start_matches(' ').strip_prefix("cartridge")?;
        // After a space, it may be the first word of a sentence.
        let is_prose = comment.starts_with(' ') && !body.lines().next()?.trim().is_empty();
        let body = body.split(&format!("]{level}]")).next().filter(|_| !is_prose)?;
        Some("\n".repeat(lines_before) + body)
    })
}

/// An id from a file or folder name, such as `my-game` from `My Game`.
pub fn id_from(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    words.join("-")
}

/// A title from an id or a name, such as `My game` from `my-game`.
pub fn title_from(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '-' || c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Ids become file names and words of a play script.
pub fn is_id(id: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    (1..=64).contains(&id.len()) && id.chars().all(allowed) && !id.starts_with('-')
}

fn check_ids<'a>(what: &str, ids: impl IntoIterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    for id in ids {
        if !is_id(id) {
            return Err(format!("{what} {id:?} must be 1 to 64 letters, digits, - and _"));
        }
        if !seen.insert(id) {
            return Err(format!("{what} {id} is there twice"));
        }
    }
    Ok(())
}

fn check_console(wanted: Option<&toml::Value>) -> Result<(), String> {
    let Some(wanted) = wanted else { return Ok(()) };
    let numbers =
        |version: &str| version.split('.').map(|part| part.parse::<u32>().ok()).collect::<Option<Vec<_>>>();
    let ours = env!("CARGO_PKG_VERSION");
    match wanted.as_str().and_then(|text| Some((text, numbers(text)?))) {
        Some((text, version)) if Some(&version) > numbers(ours).as_ref() => {
            Err(format!("it needs Multicart {text} or later, and this is {ours}"))
        }
        Some(_) => Ok(()),
        None => Err(format!("{MANIFEST}: console = {wanted} is not a version in quotes, such as \"1.0\"")),
    }
}

fn located(file: &str, text: &str, error: &toml::de::Error) -> String {
    let message = error.message().trim().replace('\n', ", ");
    match error.span().filter(|span| span.end > 0) {
        Some(span) => format!("{file}, line {}: {message}", line_at(text, span.start)),
        None => format!("{file}: {message}"),
    }
}

fn default_actions() -> Vec<Action> {
    let action = |id: &str, keys: &[&str], seats: [&str; 2], button: &str| Action {
        id: id.into(),
        title: String::new(),
        keys: keys.iter().map(|&key| key.into()).collect(),
        seat_keys: seats.map(|key| vec![key.into()]).into(),
        buttons: vec![button.into()],
        modes: Vec::new(),
    };
    vec![
        action("up", &["Up", "W"], ["W", "Up"], "dpad-up"),
        action("down", &["Down", "S"], ["S", "Down"], "dpad-down"),
        action("left", &["Left", "A"], ["A", "Left"], "dpad-left"),
        action("right", &["Right", "D"], ["D", "Right"], "dpad-right"),
        action("a", &["Space", "Z", "Return"], ["Space", "Return"], "south"),
        action("b", &["X", "Left Shift"], ["Left Shift", "Right Shift"], "east"),
    ]
}
