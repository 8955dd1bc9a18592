//! Ending a process by its id, and seeing whether it has ended.

pub use system::{end, has_ended};

#[cfg(unix)]
mod system {
    use std::process::Command;

    pub fn end(id: u32) {
        assert!(Command::new("sh").args(["-c", &format!("kill -TERM {id}")]).status().unwrap().success());
    }

    pub fn has_ended(id: u32) -> bool {
        let stat = std::fs::read_to_string(format!("/proc/{id}/stat")).ok();
        stat.is_none_or(|stat| stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('Z')))
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use windows_sys::Win32::{
        Foundation::{CloseHandle, WAIT_TIMEOUT},
        System::Threading::{
            OpenProcess, PROCESS_SYNCHRONIZE, PROCESS_TERMINATE, TerminateProcess, WaitForSingleObject,
        },
    };

    /// As the Task Manager does.
    pub fn end(id: u32) {
        // SAFETY: Windows checks the id and the handle.
        unsafe {
            let process = OpenProcess(PROCESS_TERMINATE, 0, id);
            assert_ne!(TerminateProcess(process, 1), 0);
            CloseHandle(process);
        }
    }

    pub fn has_ended(id: u32) -> bool {
        // SAFETY: Windows checks the id and the handle.
        unsafe {
            let process = OpenProcess(PROCESS_SYNCHRONIZE, 0, id);
            let is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
            CloseHandle(process);
            !is_running
        }
    }
}
