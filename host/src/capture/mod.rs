//! GIFs of replays.

mod film;

pub use film::{Film, FilmError};
pub use multicart_media::capture::{GIF_SIZE, Recent};
