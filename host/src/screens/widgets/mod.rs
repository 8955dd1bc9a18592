//! The parts that screens are made of.

mod dialog;
mod form;
mod hints;
pub mod icons;
mod row;
mod score_table;
mod toasts;

pub use dialog::Dialog;
pub use form::{Change, Form};
pub(super) use hints::draw_bar;
pub use hints::{Hint, cap, cap_width};
pub use row::{Row, Value};
pub use score_table::{ScoreTable, format_score};
pub(super) use toasts::{Toasts, Tone};
