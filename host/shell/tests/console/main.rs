//! The real screens with no operating system under them: storage is in memory, the game is linked in, and slow work
//! is done at once.

mod again;
mod bad_days;
mod counter;
mod devices;
mod party;
mod players;
mod playing;
mod progress;
mod room;
mod seats;
mod sticks_and_text;
