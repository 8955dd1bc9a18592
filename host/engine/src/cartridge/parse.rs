//! Reading a manifest from its text, and filling in its defaults.

use super::{
    Flaw, ManifestError,
    files::checked_path,
    manifest::{Action, MANIFEST, Manifest, Mode, Rank},
};
use crate::{
    limits::TOML_FILE,
    text::{decode, line_at},
};

impl Manifest {
    /// Reads a `cartridge.toml`.
    pub fn parse(bytes: &[u8]) -> Result<Self, ManifestError> {
        if bytes.len() > TOML_FILE {
            return Err(ManifestError::TooLarge);
        }
        let text = decode(bytes);
        let table: toml::Table = text.parse().map_err(|error| located(MANIFEST, &text, &error, ""))?;
        // Before anything else, since the rest may use what only that console knows.
        check_console(table.get("console"))?;
        let mut manifest: Self = toml::from_str(&text).or_else(|error| {
            let error = located(MANIFEST, &text, &error, "");
            let as_before = Self::as_1_0_read_it(table).filter(|it| !it.needs_console([1, 1]));
            as_before.map(|it| Self { ignored: Some(error.to_string()), ..it }).ok_or(error)
        })?;
        manifest.fill_in()?;
        manifest.check()?;
        Ok(manifest)
    }

    /// Version 1.0 ignored these keys, so a manifest of that time may have used one for something else.
    fn as_1_0_read_it(mut table: toml::Table) -> Option<Self> {
        table.retain(|key, _| !["module", "wasm4", "resolution", "axis"].contains(&key));
        for (list, later) in [("action", ["wheel", "retired"]), ("option", ["labels", "menu_default"])] {
            let items = table.get_mut(list).and_then(toml::Value::as_array_mut).into_iter().flatten();
            for item in items.filter_map(toml::Value::as_table_mut) {
                item.retain(|key, _| !later.contains(&key));
            }
        }
        table.try_into().ok()
    }

    /// Whether it says that no console before this version can run it.
    pub fn needs_console(&self, version: [u32; 2]) -> bool {
        self.console.as_deref().and_then(numbers).is_some_and(|oldest| oldest[..] >= version[..])
    }

    fn fill_in(&mut self) -> Result<(), Flaw> {
        if self.wasm4.is_some() {
            self.fill_in_wasm4();
        }
        if self.modes.is_empty() {
            let (title, description, players) = Default::default();
            self.modes.push(Mode { id: "play".into(), title, description, players, rank: Rank::Score });
        }
        if self.actions.is_empty() {
            self.actions = default_actions();
        }
        let modes = self.modes.iter_mut().map(|mode| (&mode.id, &mut mode.title));
        let actions = self.actions.iter_mut().map(|action| (&action.id, &mut action.title));
        let options = self.options.iter_mut().map(|option| (&option.id, &mut option.title));
        let axes = self.axes.iter_mut().map(|axis| (&axis.id, &mut axis.title));
        for (id, title) in
            modes.chain(actions).chain(axes).chain(options).filter(|(_, title)| title.is_empty())
        {
            *title = title_from(id);
        }
        for file in
            [&mut self.script, &mut self.module, &mut self.wasm4, &mut self.cover].into_iter().flatten()
        {
            *file = checked_path(file)?;
        }
        Ok(())
    }
}

/// The manifest of a lone script: what its name gives, under any TOML in a `--[[cartridge` comment.
pub fn manifest_of_script(file_name: &str, script: &[u8]) -> Result<String, ManifestError> {
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let text = decode(script);
    let header = header_of(&text).unwrap_or_default();
    let mut table: toml::Table = header.parse().map_err(|error| {
        // The `]]` of a table such as `[[mode]]` ends a `--[[` comment.
        let cut_short = header.lines().last().is_some_and(|line| line.trim_start().starts_with("[["));
        let advice = if cut_short { ": write the comment as --[=[cartridge ... ]=]" } else { "" };
        located(file_name, &header, &error, advice)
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

/// The parts of a version such as `1.1`.
fn numbers(version: &str) -> Option<Vec<u32>> {
    version.split('.').map(|part| part.parse().ok()).collect()
}

fn check_console(wanted: Option<&toml::Value>) -> Result<(), ManifestError> {
    let Some(wanted) = wanted else { return Ok(()) };
    let ours = env!("CARGO_PKG_VERSION");
    match wanted.as_str().and_then(|text| Some((text, numbers(text)?))) {
        Some((text, version)) if Some(&version) > numbers(ours).as_ref() => {
            Err(ManifestError::NeedsNewerConsole(text.into()))
        }
        Some(_) => Ok(()),
        None => Err(Flaw::ConsoleVersion(wanted.to_string()).into()),
    }
}

fn located(file: &str, text: &str, error: &toml::de::Error, advice: &str) -> ManifestError {
    ManifestError::Syntax {
        file: file.into(),
        line: error.span().filter(|span| span.end > 0).map(|span| line_at(text, span.start)),
        message: error.message().trim().replace('\n', ", ") + advice,
    }
}

pub(super) fn default_actions() -> Vec<Action> {
    let action = |id: &str, keys: &[&str], seats: [&str; 2], button: &str| Action {
        id: id.into(),
        title: String::new(),
        keys: keys.iter().map(|&key| key.into()).collect(),
        seat_keys: seats.map(|key| vec![key.into()]).into(),
        buttons: vec![button.into()],
        wheel: None,
        modes: Vec::new(),
        retired: false,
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
