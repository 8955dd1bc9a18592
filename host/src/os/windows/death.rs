//! Why a worker's process ended.

use std::process::ExitStatus;

use multicart_engine::worker::Fault;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_CONTROL_C_EXIT, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

/// The status that the Task Manager and `taskkill` give, and that of PowerShell's `Stop-Process`.
const ENDED: [i32; 2] = [1, -1];
/// The bits that make a status an error of the system's.
const ERROR: u32 = 0xc000_0000;

/// Rust aborts for several reasons, which only the last of what the process printed tells apart.
pub fn cause(status: Option<ExitStatus>, last_words: &str) -> Fault {
    Fault::Crashed(match status.and_then(|status| status.code()) {
        Some(STATUS_STACK_OVERFLOW) => return Fault::stack_overflow(),
        Some(STATUS_STACK_BUFFER_OVERRUN) if last_words.contains("memory allocation of") => {
            return Fault::out_of_memory();
        }
        Some(STATUS_STACK_BUFFER_OVERRUN) => "it aborted".into(),
        Some(STATUS_ACCESS_VIOLATION) => {
            "it crashed on memory that is not its own (a segmentation fault)".into()
        }
        Some(code) if code == STATUS_CONTROL_C_EXIT || ENDED.contains(&code) => return Fault::Killed,
        Some(code) if code as u32 & ERROR == ERROR => format!("it crashed with the exception {code:#x}"),
        Some(code) => format!("it quit by itself, with status {code}"),
        None => "its process is gone".into(),
    })
}
