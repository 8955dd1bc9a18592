//! Asking before a score, a game or a whole table is deleted.

use super::{selection::Selection, words};
use crate::{
    Notice,
    history::{delete_game, delete_rows, score_file},
    scores::{Row, ScoreFile, Table},
    screens::{Context, Go, Loading, dialog::Dialog},
};

/// `None` if no game is chosen.
pub fn ask(selection: &Selection, cx: &Context) -> Option<Dialog> {
    let game = selection.chosen()?.clone();
    let file =
        score_file(&cx.system.home, &game.id, words::manifest_of(&game.id, cx).map(|manifest| &**manifest));
    let fate = match (game.rows.len(), &game.replay) {
        (_, None) => "",
        (0 | 1, _) => " Its replay goes too.",
        _ => " The game and its replay go with its last score.",
    };
    let about =
        format!("{}: {}.\n{}.", words::what(&game, cx), words::result(&game), words::when_and_who(&game, cx));
    let mut dialog = Dialog::new("Delete from the history?", format!("{about}\nThere is no way back.{fate}"))
        .cancel("Keep it");
    for row in &game.rows {
        let label = if game.rows.len() == 1 {
            "Delete this score".into()
        } else {
            format!("Delete {}’s score", row.1.name)
        };
        dialog = dialog.danger(&label, deleter(file.clone(), vec![row.clone()], "The score was deleted."));
    }
    let Some(table) = selection.chosen_table() else {
        return Some(dialog.danger("Delete this game", move |cx| {
            run(move || delete_game(&file, &game), "The game was deleted.", cx)
        }));
    };
    let own = selection.games.iter().filter(|other| other.id == game.id);
    let rows: Vec<_> =
        own.flat_map(|game| game.rows_in(table)).map(|row| (table.clone(), row.clone())).collect();
    let count =
        if rows.len() == 1 { "Its one score".into() } else { format!("All {} of its scores", rows.len()) };
    let text = format!(
        "{}: {}.\n{count} will go for good, replays too. Other tables stay.",
        words::title(&game.id, cx),
        words::table(&game.id, table, cx)
    );
    let whole = Dialog::new("Delete this table?", text)
        .cancel("Keep it")
        .danger("Delete the table", deleter(file, rows, "The table was deleted."));
    Some(dialog.danger("Delete the whole table…", |_| Go::push(whole)))
}

fn deleter(file: ScoreFile, rows: Vec<(Table, Row)>, done: &'static str) -> impl FnOnce(&mut Context) -> Go {
    move |cx| run(move || delete_rows(&file, &rows), done, cx)
}

fn run(work: impl FnOnce() -> Result<(), Notice> + Send + 'static, done: &'static str, cx: &Context) -> Go {
    let then = move |result: Result<(), Notice>, cx: &mut Context| {
        match result {
            Ok(()) => cx.tell(done),
            Err(notice) => cx.warn(notice.brief()),
        }
        Go::Stay
    };
    Go::push(Loading::new("Deleting", cx, |_| work(), then))
}
