//! How a cartridge says that something is wrong.

use std::{
    fmt,
    num::{ParseFloatError, ParseIntError, TryFromIntError},
    str::Utf8Error,
};

/// A reason, in words for the player or the author. Make one from a string with `.into()`. `?` makes one from a
/// failure to read a number, UTF-8 or JSON:
///
/// ```
/// fn laps(file: &[u8]) -> multicart_sdk::Result<u8> {
///     Ok(std::str::from_utf8(file)?.trim().parse()?)
/// }
///
/// assert_eq!(laps(b"3\n"), Ok(3));
/// assert!(laps(b"many").is_err());
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

/// The result of a call that can give an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self(message)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

macro_rules! from_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new(error)
            }
        }
    )*};
}

from_errors!(ParseIntError, ParseFloatError, TryFromIntError, Utf8Error, serde_json::Error);

/// Ends the game with this message, shown as it is. Unlike a panic, it names no line of Rust.
pub fn fail(message: impl fmt::Display) -> ! {
    // WebAssembly does not unwind, so there the message must pass through the panic hook.
    if cfg!(target_family = "wasm") {
        std::panic::panic_any(Error::new(message))
    }
    std::panic::resume_unwind(Box::new(Error::new(message)))
}
