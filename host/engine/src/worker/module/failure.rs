//! What goes wrong with a module, in the words that a library would get.

use crate::worker::Fault;

/// Why a file is no module that this console can call.
#[derive(Debug, thiserror::Error)]
pub enum ModuleError {
    #[error("the module is empty, or still being copied")]
    Empty,
    #[error("it is not a WebAssembly module, whatever its name says")]
    NoModule,
    #[error("the module is cut short, or still being copied")]
    CutShort,
    #[error("the module is damaged, or uses a feature of WebAssembly that this console lacks ({0})")]
    Invalid(String),
    #[error("it is a WebAssembly module, but not a Multicart cartridge")]
    Foreign,
    #[error("the module needs {0}, which the console does not offer")]
    Import(String),
    #[error("the module does not export {0}")]
    NoExport(String),
    #[error("the module's {0} has the wrong type")]
    WrongType(String),
    #[error("it was built for version {theirs} of the module interface, and this console has version {ours}")]
    OtherVersion { theirs: u32, ours: u32 },
}

impl From<ModuleError> for Fault {
    fn from(error: ModuleError) -> Self {
        Self::Unloadable(error.to_string())
    }
}

/// Why a runtime ended a call.
#[derive(Debug, serde::Deserialize)]
pub enum Trap {
    OutOfMemory,
    Unreachable,
    StackOverflow,
    OutOfBounds,
    /// In the runtime's own words.
    Other(String),
}

impl From<Trap> for Fault {
    fn from(trap: Trap) -> Self {
        Self::Crashed(match trap {
            Trap::OutOfMemory => return Self::out_of_memory(),
            Trap::StackOverflow => return Self::stack_overflow(),
            Trap::Unreachable => "it aborted (a WebAssembly trap)".into(),
            // Compilers keep a second stack in the module's memory, whose overflow looks like any other bad address.
            Trap::OutOfBounds => {
                format!("{}, or crashed on memory that is not its own", Self::stack_overflow())
            }
            Trap::Other(words) => format!("it crashed: {}", words.lines().next().unwrap_or_default()),
        })
    }
}
