//! A compiler's or a script's error, over the last good frame.

use multicart_sdk::{WIDTH, Weight};
use multicart_shell::screens::{
    Ui,
    theme::{BACK, BODY, DANGER, FOOT, MARGIN, MUTED, SMALL, TEXT, area},
};

const PADDING: f32 = 28.0;
const MOST_DETAIL_HEIGHT: f32 = 280.0;

pub fn draw(ui: &mut Ui, problem: &str) {
    let (headline, detail) = split(problem);
    let (x, width) = (MARGIN + PADDING, WIDTH - 2.0 * (MARGIN + PADDING));
    let headline_height = ui.paragraph_height(&headline, area(x, 0.0, width, 128.0), BODY);
    let detail_height = ui.paragraph_height(&detail, area(x, 0.0, width, MOST_DETAIL_HEIGHT), SMALL);
    let height = 40.0 + headline_height + if detail.is_empty() { 0.0 } else { 8.0 + detail_height };
    let top = (FOOT - 24.0 - PADDING - height).round();

    ui.clear(BACK.alpha(0.45));
    let panel = area(MARGIN, top - PADDING, WIDTH - 2.0 * MARGIN, height + 2.0 * PADDING);
    ui.panel(panel);
    ui.fill(panel, DANGER.alpha(0.7)).radius(16.0).outline(2.0);
    ui.label("Mend this and save, and the game goes on", (x, top + 12.0), width, SMALL, Weight::Bold, DANGER);
    ui.paragraph(&headline, area(x, top + 40.0, width, 128.0), BODY, TEXT);
    ui.paragraph(&detail, area(x, top + 48.0 + headline_height, width, MOST_DETAIL_HEIGHT), SMALL, MUTED);
}

/// The first thing that is wrong, and the rest. A compiler's rules and underlines are left out, since they line up
/// only in a terminal.
fn split(problem: &str) -> (String, String) {
    let is_decoration = |letter: char| letter.is_whitespace() || "|^-_~+".contains(letter);
    let from_error = problem.find("\nerror").map_or(problem, |at| &problem[at + 1..]);
    let mut lines =
        from_error.lines().map(|line| line.trim_start_matches(is_decoration).trim_start_matches("> "));
    let headline = lines.next().unwrap_or_default().to_owned();
    let squeezed = lines
        .filter(|line| !line.is_empty())
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    (headline, squeezed.collect::<Vec<_>>().join("\n"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_compile_error_leads_with_the_compilers_words_and_keeps_its_place() {
        let error = "it does not compile\nerror: mismatched types\n --> src/lib.rs:7:20\n  |\n7 |     x = 9.5;\n  |  ^^^ expected `i64`";
        let (headline, detail) = super::split(error);
        assert_eq!(headline, "error: mismatched types");
        assert_eq!(detail, "src/lib.rs:7:20\n7 | x = 9.5;\nexpected `i64`");
    }
}
