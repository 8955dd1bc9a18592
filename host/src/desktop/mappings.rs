//! The player's files of pad mappings, in SDL's format: `GUID,NAME,BUTTON:SOURCE,...` on each line.

use std::{io, path::PathBuf};

use multicart_engine::{limits::MIB, store::Home, text};

/// A list that the player has put there, such as the community's.
const DATABASE: &str = "gamecontrollerdb.txt";
/// The pads that were set up in Options.
const OWN: &str = "pads.txt";
const LONGEST: usize = 16 * MIB;

#[derive(Debug, thiserror::Error)]
pub enum MappingError {
    #[error("{0} cannot be read: {1}.")]
    Unreadable(&'static str, io::Error),
    #[error("{0}, line {1}: it is no pad mapping, which starts with a GUID of 32 digits and a name.")]
    BadLine(&'static str, usize),
}

/// The mappings for this system, the player's own last so that they win, and the first problem of each file.
pub fn read(home: &Home) -> (Vec<String>, Vec<MappingError>) {
    let (mut mappings, mut problems) = (Vec::new(), Vec::new());
    for name in [DATABASE, OWN] {
        let text = contents(home, name).unwrap_or_else(|problem| {
            problems.push(problem);
            String::new()
        });
        let lines = text.lines().map(str::trim).zip(1..);
        let (good, bad): (Vec<_>, Vec<_>) = lines
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#') && is_for_this_system(line))
            .partition(|(line, _)| guid(line).is_some());
        mappings.extend(good.into_iter().map(|(line, _)| line.to_owned()));
        problems.extend(bad.first().map(|&(_, number)| MappingError::BadLine(name, number)));
    }
    (mappings, problems)
}

/// The file of the pads that were set up, and what it should hold once these are added. Each mapping takes the place
/// of any earlier one for the same model of pad.
pub fn own_file_with(home: &Home, added: &[String]) -> Result<(PathBuf, String), MappingError> {
    let old = contents(home, OWN)?;
    let mut lines: Vec<_> = old.lines().collect();
    for mapping in added {
        lines.retain(|line| guid(line.trim()) != guid(mapping));
        lines.push(mapping);
    }
    Ok((home.data().join(OWN), lines.into_iter().flat_map(|line| [line, "\n"]).collect()))
}

/// A file that is not there is empty.
fn contents(home: &Home, name: &'static str) -> Result<String, MappingError> {
    match home.storage().read(&home.data().join(name), LONGEST) {
        Ok(bytes) => Ok(text::decode(&bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(MappingError::Unreadable(name, error)),
    }
}

/// The first field of a line that has a mapping's shape. SDL knows three words that stand for many pads.
fn guid(line: &str) -> Option<&str> {
    let (guid, rest) = line.split_once(',')?;
    let is_guid = guid.len() == 32 && guid.bytes().all(|digit| digit.is_ascii_hexdigit());
    let has_buttons = rest.split_once(',').is_some_and(|(_, buttons)| buttons.contains(':'));
    (has_buttons && (is_guid || ["default", "hidapi", "xinput"].contains(&guid))).then_some(guid)
}

fn is_for_this_system(line: &str) -> bool {
    let system = line.split(',').find_map(|field| field.trim().strip_prefix("platform:"));
    system.is_none_or(|system| system.trim().eq_ignore_ascii_case(crate::platform::system_name()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn line(model: char, rest: &str) -> String {
        format!("{},Pad é,{rest}", model.to_string().repeat(32))
    }

    #[test]
    fn a_database_gives_this_systems_lines_however_it_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let ours = line('1', &format!("a:b0,platform:{},", crate::platform::system_name()));
        let (other, any) = (line('2', "a:b1,platform:Android,"), line('3', "a:b2"));
        let clean = format!("{ours}\n# Comment\n\n{other}\n  {any} ");
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in
            [format!("\u{feff}{clean}").into(), clean.replace('\n', "\r\n").into(), utf16, Vec::from(clean)]
        {
            fs::write(folder.path().join(DATABASE), bytes).unwrap();
            let (mappings, problems) = read(&crate::system::home_at(&folder));
            assert_eq!((mappings, problems.len()), (vec![ours.clone(), any.clone()], 0));
        }
    }

    #[test]
    fn a_bad_line_is_named_and_the_rest_are_used() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(DATABASE), format!("\n<html>\n{}\n123,Pad,a:b0", line('1', "a:b0")))
            .unwrap();
        let (mappings, problems) = read(&crate::system::home_at(&folder));
        assert_eq!(mappings, [line('1', "a:b0")]);
        assert!(matches!(problems[..], [MappingError::BadLine(DATABASE, 2)]), "{problems:?}");
    }

    #[test]
    fn a_pad_that_is_set_up_again_has_one_line_which_follows_the_databases() {
        let folder = tempfile::tempdir().unwrap();
        let home = crate::system::home_at(&folder);
        fs::write(folder.path().join(DATABASE), line('1', "a:b9")).unwrap();
        for mapping in [line('1', "a:b0"), line('2', "a:b1"), line('1', "a:b2")] {
            let (path, text) = own_file_with(&home, &[mapping]).unwrap();
            fs::write(path, text).unwrap();
        }
        assert_eq!(read(&home).0, [line('1', "a:b9"), line('2', "a:b1"), line('1', "a:b2")]);
    }
}
