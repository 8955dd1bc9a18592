//! Why a worker's process ended.

use std::{os::unix::process::ExitStatusExt, process::ExitStatus};

use multicart_engine::worker::Fault;

/// Rust aborts for several reasons, which only the last of what the process printed tells apart.
pub fn cause(status: Option<ExitStatus>, last_words: &str) -> Fault {
    let (signal, code) = (status.and_then(|status| status.signal()), status.and_then(|status| status.code()));
    Fault::Crashed(match (signal, code) {
        (Some(libc::SIGKILL | libc::SIGTERM | libc::SIGHUP | libc::SIGINT | libc::SIGQUIT), _) => {
            return Fault::Killed;
        }
        (Some(libc::SIGABRT), _) if last_words.contains("overflowed its stack") => {
            return Fault::stack_overflow();
        }
        (Some(libc::SIGABRT), _) if last_words.contains("memory allocation of") => {
            return Fault::out_of_memory();
        }
        (Some(libc::SIGABRT), _) => "it aborted".into(),
        (Some(libc::SIGSEGV | libc::SIGBUS), _) => {
            "it crashed on memory that is not its own (a segmentation fault)".into()
        }
        (Some(signal), _) => format!("it crashed with signal {signal}"),
        (None, Some(code)) => format!("it quit by itself, with status {code}"),
        (None, None) => "its process is gone".into(),
    })
}
