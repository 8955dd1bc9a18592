//! The parts that screens are made of. None of them knows of a screen.

mod help;
mod hints;
mod keypad;
mod menu;
mod row;
mod score_table;
mod toolbar;

pub use help::draw_help;
pub use hints::Hint;
pub(super) use hints::draw_bar;
pub use keypad::Keypad;
pub use menu::{Menu, RowChange};
pub use row::{MenuRow, Value};
pub use score_table::{ScoreTable, TableAnswer, format_score};
pub use toolbar::{Tool, ToolAnswer, Toolbar};
