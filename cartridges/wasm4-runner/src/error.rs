//! Why a game cannot start or go on. Each is one line, which reads well after "Snake stopped: ".

use wasmi::TrapCode;

use crate::{disk::DISK_SIZE, emulator::TABLE_SIZE};

#[derive(Debug, thiserror::Error)]
pub enum Wasm4Error {
    #[error("its WASM-4 module is missing")]
    NoModule,
    /// With the words of the module's reader.
    #[error("its module is cut short or damaged, or uses a WebAssembly feature that is not supported ({0})")]
    Unreadable(String),
    #[error("it is no WASM-4 game: it imports {0:?}, which WASM-4 does not have")]
    UnknownImport(String),
    #[error("it is no WASM-4 game: it does not import WASM-4's memory of 64 KiB")]
    OtherMemory,
    #[error("it is no WASM-4 game: it exports neither start nor update")]
    NoCallback,
    #[error("it has a table over the limit of {TABLE_SIZE} entries")]
    LargeTable,
    #[error("it crashed in {callback}: {crash}")]
    Crashed { callback: &'static str, crash: Crash },
    #[error("its progress is no WASM-4 disk, which is {{\"disk\": HEX}} with up to {DISK_SIZE} bytes")]
    BadDisk,
    #[error("a WASM-4 game takes no start position")]
    Position,
    #[error("the snapshot is not of this module")]
    OtherSnapshot,
}

impl Wasm4Error {
    pub fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(one_line(cause))
    }
}

impl From<wasmparser::BinaryReaderError> for Wasm4Error {
    fn from(error: wasmparser::BinaryReaderError) -> Self {
        Self::unreadable(error)
    }
}

impl From<Wasm4Error> for multicart_sdk::Error {
    fn from(error: Wasm4Error) -> Self {
        Self::new(error)
    }
}

/// What a game's code did wrong.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Crash {
    #[error("it gave up, as on a panic or a failed assertion")]
    Unreachable,
    #[error("it reached outside its 64 KiB of memory")]
    OutsideMemory,
    #[error("it divided by zero")]
    DivisionByZero,
    #[error("a number did not fit in an integer")]
    Overflow,
    #[error("it used a function pointer that is not valid")]
    BadFunctionPointer,
    #[error("its calls went too deep")]
    TooDeep,
    /// In the interpreter's words.
    #[error("{0}")]
    Other(String),
}

impl wasmi::errors::HostError for Crash {}

impl From<wasmi::Error> for Crash {
    fn from(error: wasmi::Error) -> Self {
        match error.as_trap_code() {
            Some(TrapCode::UnreachableCodeReached) => Self::Unreachable,
            Some(TrapCode::MemoryOutOfBounds) => Self::OutsideMemory,
            Some(TrapCode::IntegerDivisionByZero) => Self::DivisionByZero,
            Some(TrapCode::IntegerOverflow | TrapCode::BadConversionToInteger) => Self::Overflow,
            Some(TrapCode::TableOutOfBounds | TrapCode::IndirectCallToNull | TrapCode::BadSignature) => {
                Self::BadFunctionPointer
            }
            Some(TrapCode::StackOverflow) => Self::TooDeep,
            _ => error.downcast_ref().cloned().unwrap_or_else(|| Self::Other(one_line(&error))),
        }
    }
}

/// A reader's message may run over several lines, and may quote names from the module.
fn one_line(message: impl ToString) -> String {
    let message = message.to_string().replace(char::is_control, " ");
    message.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(160).collect()
}
