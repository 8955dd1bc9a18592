//! Starting a worker's process, in a Job Object.
#![allow(unsafe_code)]

use std::{
    io,
    os::windows::{
        io::{AsRawHandle, OwnedHandle},
        process::CommandExt,
    },
    process::{Child, Command},
    ptr,
    time::Duration,
};

pub use std::env::current_exe as own_program;

use windows_sys::Win32::System::{
    JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
        JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
        JobObjectExtendedLimitInformation, SetInformationJobObject,
    },
    Threading::DETACHED_PROCESS,
};

use super::handle::{checked, owned};

/// The variables of the console's environment that a worker needs.
pub const INHERITED: &[&str] = &["SystemRoot", "TEMP", "TMP"];
/// How much longer than a call the start of a worker may take. A virus scanner holds up a library that is new to it.
pub const EXTRA_TIME_TO_START: Duration = Duration::from_secs(8);

/// The only handle to a worker's job. Windows ends the worker when it closes, as it does when the console dies.
pub struct Leash {
    _job: Option<OwnedHandle>,
}

/// The worker is in its job before it is sent any cartridge. Until then it ends by itself if the console hangs up.
pub fn start_worker(mut command: Command, memory: usize) -> io::Result<(Child, Leash)> {
    // With no terminal it opens no window, and Ctrl-C is for the console alone.
    let child = command.creation_flags(DETACHED_PROCESS).spawn()?;
    // Without a job the game still runs, and the worker reports what it lacks.
    let job = put_in_job(&child, memory).ok();
    Ok((child, Leash { _job: job }))
}

fn put_in_job(child: &Child, memory: usize) -> io::Result<OwnedHandle> {
    let mut limits =
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION { ProcessMemoryLimit: memory, ..Default::default() };
    limits.BasicLimitInformation.ActiveProcessLimit = 1;
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_PROCESS_MEMORY
        | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the job's handle is new, the child's is open, and the limits have the type and size that are given.
    unsafe {
        let job = owned(CreateJobObjectW(ptr::null(), ptr::null()))?;
        let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        checked(SetInformationJobObject(job.as_raw_handle(), kind, (&raw const limits).cast(), size))?;
        checked(AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()))?;
        Ok(job)
    }
}
