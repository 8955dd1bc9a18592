//! From a game's description in Markdown to the plain words that the shelf and its page show.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// In characters.
const DESCRIPTION_LENGTH: usize = 160;
const HELP_LENGTH: usize = 1000;

#[derive(Debug, PartialEq, Eq)]
pub struct Blurb {
    /// The first paragraph, and the author.
    pub description: String,
    /// A line for each paragraph, list item and table row.
    pub help: String,
}

impl Blurb {
    pub fn of(markdown: &str) -> Self {
        let (front_matter, lines) = plain_text(markdown);
        let first = lines.first().map(|line| shortened(line, DESCRIPTION_LENGTH));
        let credit = author(&front_matter).map(|name| format!("By {}.", shortened(name, DESCRIPTION_LENGTH)));
        let description = match (first, credit) {
            (Some(first), Some(credit)) if first.ends_with(char::is_alphanumeric) => {
                format!("{first}. {credit}")
            }
            (Some(first), Some(credit)) => format!("{first} {credit}"),
            (first, credit) => first.or(credit).unwrap_or_default(),
        };
        Self { description, help: shortened(&lines.join("\n"), HELP_LENGTH) }
    }
}

/// The front matter, and the lines of text. Headings, code and pictures are left out.
fn plain_text(markdown: &str) -> (String, Vec<String>) {
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_TABLES;
    let (mut front_matter, mut text, mut in_front_matter) = (String::new(), String::new(), false);
    let is_left_out = |tag: &TagEnd| {
        matches!(tag, TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Image | TagEnd::TableHead)
    };
    // How many of the open tags are left out.
    let mut hidden = 0;
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(tag) => {
                if matches!(tag, Tag::Paragraph | Tag::Item | Tag::TableRow) {
                    text.push('\n');
                }
                hidden += usize::from(is_left_out(&tag.to_end()));
                in_front_matter = matches!(tag, Tag::MetadataBlock(_));
            }
            Event::End(tag) => {
                if tag == TagEnd::TableCell {
                    text.push(' ');
                }
                hidden -= usize::from(is_left_out(&tag));
            }
            Event::Text(words) if in_front_matter => front_matter += &words,
            Event::Text(words) | Event::Code(words) if hidden == 0 => text += &words,
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    let tidy =
        |line: &str| line.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    (front_matter, text.lines().map(tidy).filter(|line| !line.is_empty()).collect())
}

/// The gallery writes `author: Name <account>`.
fn author(front_matter: &str) -> Option<&str> {
    let value = front_matter.lines().find_map(|line| line.strip_prefix("author:"))?;
    Some(value.split('<').next()?.trim().trim_matches(['"', '\''])).filter(|name| !name.is_empty())
}

/// Cuts after a whole word, where there is one.
fn shortened(text: &str, length: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(length) else { return text.to_owned() };
    format!("{}…", text[..end].rsplit_once(char::is_whitespace).map_or(&text[..end], |(words, _)| words))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRONT: &str = "---\nauthor: Pond Games <pond>\ndate: 2024-01-02\n---\n\n# Pond\n\n";

    #[test]
    fn the_first_paragraph_describes_the_game_and_all_the_prose_is_its_help() {
        let body = "![A shot](shot.png)\n\nFeed the *fish*\nin a [pond](https://example.org)\n\n## Controls\n\n\
                    - `X` feeds\n- Arrows swim\n\n```c\nint fish;\n```\n\n| Key | Does |\n|---|---|\n| Z | Dives |\n";
        let blurb = Blurb::of(&format!("{FRONT}{body}"));
        assert_eq!(blurb.description, "Feed the fish in a pond. By Pond Games.");
        assert_eq!(blurb.help, "Feed the fish in a pond\nX feeds\nArrows swim\nZ Dives");
    }

    #[test]
    fn either_the_author_or_the_prose_may_be_missing() {
        let description = |text: &str| Blurb::of(text).description;
        assert_eq!(description(FRONT), "By Pond Games.");
        assert_eq!(description("Just \"fish\".\n\nAnd more."), "Just \"fish\".");
        assert_eq!(description(""), "");
    }

    #[test]
    fn a_long_paragraph_is_cut_after_a_word() {
        assert_eq!(Blurb::of(&"fiskø ".repeat(99)).description, format!("{}…", ["fiskø"; 26].join(" ")));
        assert_eq!(Blurb::of(&"ø".repeat(999)).description, "ø".repeat(160) + "…");
    }
}
