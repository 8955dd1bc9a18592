//! The text of `settings.toml`: reading all of it that makes sense, and editing one key at a time.

use std::{collections::BTreeMap, path::Path};

use toml_edit::{Document, DocumentMut, Item, TableLike};

use super::Settings;
use crate::{
    Notice,
    names::{Name, UNNAMED},
};
use multicart_engine::text::line_at;

const VERSION: i64 = 1;
/// Past this many faults a file is no settings file, and one more notice would not help.
const MAX_FAULTS: usize = 20;

/// Values by their full keys, such as `["sound", "music"]`.
pub type Values = BTreeMap<Vec<String>, toml::Value>;
/// New values by their full keys, where `None` removes one.
pub type Edits = BTreeMap<Vec<String>, Option<toml::Value>>;

/// The result of reading the file's text.
#[derive(Default)]
pub struct Parsed {
    /// Only those that [`Settings`] accepts.
    pub values: Values,
    pub notices: Vec<Notice>,
    /// `None` if the file must be left as it is.
    pub editable: Option<DocumentMut>,
}

/// Reads every value that can be read.
pub fn read(path: &Path, text: &str) -> Parsed {
    let mut reading = Parsed::default();
    let Some(document) = parse_around_typos(path, text, &mut reading.notices) else { return reading };
    let mut intact = reading.notices.is_empty();
    let line_of = |item: &Item| line_at(document.raw(), item.span().map_or(0, |span| span.start));

    if let Some(version) = document.get("version") {
        let problem = match version.as_integer() {
            Some(..=VERSION) => None,
            Some(newer) => Some(format!("version {newer} is from a newer Multicart")),
            None => Some(format!("the version should be {VERSION}")),
        };
        if let Some(problem) = problem {
            let message = format!("{problem}, so the file is left as it is and changes are not saved");
            reading.notices.push(Notice::at(path, line_of(version), message));
            intact = false;
        }
    }

    let whole: toml::Table = document.raw().parse().unwrap_or_default();
    for (key, value) in flatten(whole) {
        let problem = match assemble([(&key, &value)]) {
            Err(error) => Some(format!("{}; its default is used", error.message().trim_end())),
            Ok(_) => {
                let objection = name_objection(&key, &value);
                reading.values.insert(key.clone(), value);
                objection
            }
        };
        if let Some(problem) = problem.filter(|_| reading.notices.len() < MAX_FAULTS) {
            let item = key.iter().fold(document.as_item(), |item, part| item.get(part).unwrap_or(item));
            reading.notices.push(Notice::at(path, line_of(item), format!("{}: {problem}", key.join("."))));
        }
    }
    reading.editable = intact.then(|| document.into_mut());
    reading
}

fn name_objection(key: &[String], value: &toml::Value) -> Option<String> {
    let is_name = matches!(key, [table, _] if table == "names");
    let objection = Name::check(value.as_str().filter(|_| is_name)?).err()?;
    Some(format!("{objection}, so it becomes “{UNNAMED}”"))
}

/// Leaves out each line that is not TOML, so that a typo costs only its own setting.
fn parse_around_typos(path: &Path, text: &str, notices: &mut Vec<Notice>) -> Option<Document<String>> {
    let mut lines: Vec<String> = text.lines().map(Into::into).collect();
    for attempt in 0..MAX_FAULTS {
        let text = lines.join("\n") + "\n";
        let error = match Document::parse(text.clone()) {
            Ok(document) => return Some(document),
            Err(error) => error,
        };
        let reported = line_at(&text, error.span().map_or(0, |span| span.start)).min(lines.len());
        // An unclosed quote or bracket is reported on a later line, which may have been left out already.
        let index = lines[..reported].iter().rposition(|line| !line.trim().is_empty());
        if attempt == 0 {
            let message =
                format!("{}. Changes are not saved until that is mended", error.message().trim_end());
            notices.push(Notice::at(path, index.unwrap_or(0) + 1, message));
        }
        let line = &mut lines[index?];
        // The keys under a broken heading must not fall into the table above.
        let is_heading = line.trim_start().starts_with('[') && !line.starts_with("[unreadable-");
        *line = if is_heading { format!("[unreadable-{attempt}]") } else { String::new() };
    }
    None
}

fn flatten(table: toml::Table) -> Values {
    let mut values = Values::new();
    let mut tables = vec![(Vec::new(), table)];
    while let Some((prefix, table)) = tables.pop() {
        for (name, value) in table {
            let key = [&prefix[..], &[name]].concat();
            match value {
                toml::Value::Table(inner) => tables.push((key, inner)),
                value => drop(values.insert(key, value)),
            }
        }
    }
    values
}

/// The settings that these values give, with defaults for the rest.
pub fn assemble<'a>(
    values: impl IntoIterator<Item = (&'a Vec<String>, &'a toml::Value)>,
) -> Result<Settings, toml::de::Error> {
    let mut root = toml::Table::new();
    for (key, value) in values {
        let Some((name, parents)) = key.split_last() else { continue };
        let table = parents.iter().try_fold(&mut root, |table, parent| {
            table.entry(parent).or_insert_with(|| toml::Table::new().into()).as_table_mut()
        });
        if let Some(table) = table {
            table.insert(name.clone(), value.clone());
        }
    }
    root.try_into()
}

/// The edits that turn `old` into `new`.
pub fn difference(old: &Settings, new: &Settings) -> Edits {
    let [mut old, new] =
        [old, new].map(|settings| flatten(toml::Table::try_from(settings).unwrap_or_default()));
    let changed = new.into_iter().filter(|(key, value)| old.remove(key).as_ref() != Some(value));
    let mut edits: Edits = changed.map(|(key, value)| (key, Some(value))).collect();
    edits.extend(old.into_keys().map(|key| (key, None)));
    edits
}

/// Makes the edits and touches nothing else.
pub fn edit(document: &mut DocumentMut, edits: &Edits) {
    document.entry("version").or_insert(toml_edit::value(VERSION));
    for (key, value) in edits {
        let Some((name, parents)) = key.split_last() else { continue };
        let value = value.as_ref().and_then(|value| value.to_string().parse::<toml_edit::Value>().ok());
        let comments = match (value, table_at(document.as_item_mut(), parents)) {
            (Some(value), Some(table)) => {
                set(table, name, value);
                continue;
            }
            (None, Some(table)) => remove(table, name),
            (_, None) => continue,
        };
        document.set_trailing(format!("{}{comments}", document.trailing().as_str().unwrap_or_default()));
    }
}

fn table_at<'a>(root: &'a mut Item, key: &[String]) -> Option<&'a mut dyn TableLike> {
    let found = key.iter().try_fold(root, |item, name| {
        let empty = if item.is_inline_table() {
            toml_edit::value(toml_edit::InlineTable::new())
        } else {
            let mut table = toml_edit::Table::new();
            table.set_implicit(true);
            Item::Table(table)
        };
        let table = item.as_table_like_mut()?;
        if !table.get(name).is_some_and(Item::is_table_like) {
            table.insert(name, empty);
        }
        table.get_mut(name)
    });
    found?.as_table_like_mut()
}

fn set(table: &mut dyn TableLike, name: &str, mut value: toml_edit::Value) {
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(name, value.into())),
    }
}

/// Removes a key, and gives back the comments that stood above and beside it.
fn remove(table: &mut dyn TableLike, name: &str) -> String {
    let above = table.key(name).and_then(|key| key.leaf_decor().prefix().cloned());
    let beside = table.remove(name).and_then(|item| item.as_value()?.decor().suffix().cloned());
    let texts = [&above, &beside].into_iter().flatten().filter_map(|raw| raw.as_str());
    texts.filter(|text| text.contains('#')).map(|text| format!("{}\n", text.trim())).collect()
}
