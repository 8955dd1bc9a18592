//! The real screens with no operating system under them: storage is in memory, the game is linked in, and slow work
//! is done at once.

mod bad_days;
mod counter;
mod playing;
mod room;
