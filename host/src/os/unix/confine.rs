//! Shutting a worker in before it loads a cartridge.
#![allow(unsafe_code)]

use std::{io, path::PathBuf};

pub use system::{confine, private_copy};

/// Call it first, before anything here has opened a file.
pub fn begin() {
    close_inherited();
    system::die_with_parent();
}

/// Closes all but the standard streams.
///
/// The console's C libraries open descriptors that a child inherits. A cartridge must not have them, and a worker that
/// held the end of a pipe would leave its reader, such as D-Bus within SDL's start, waiting for ever.
fn close_inherited() {
    let listing = std::fs::read_dir("/proc/self/fd").or_else(|_| std::fs::read_dir("/dev/fd"));
    let names = listing.into_iter().flatten().flatten().map(|entry| entry.file_name());
    let open: Vec<libc::c_int> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|descriptor| *descriptor > libc::STDERR_FILENO) {
        // SAFETY: nothing in this process owns these. The listing's own is closed already, and only gives an error.
        unsafe { libc::close(descriptor) };
    }
}

/// Bounds memory, and stops the worker from growing any file or leaving a core dump.
fn limit_resources(address_space: usize) -> io::Result<()> {
    for (resource, most) in
        [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_FSIZE, 0), (libc::RLIMIT_AS, address_space)]
    {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls only read or write the `rlimit` that they are lent.
        let failed = unsafe {
            libc::getrlimit(resource, &mut limit) != 0 || {
                let most = limit.rlim_max.min(most as libc::rlim_t);
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) != 0
            }
        };
        if failed {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

#[cfg(target_os = "linux")]
mod system {
    use std::{
        collections::BTreeMap,
        fs::File,
        io::Write,
        os::fd::{AsRawFd, FromRawFd},
    };

    use landlock::{
        ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
    };
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };

    use super::{PathBuf, io, limit_resources};

    /// A console that died before this call is noticed by its closed socket.
    pub fn die_with_parent() {
        // SAFETY: neither request touches memory, but for reading the name, which ends in NUL.
        unsafe {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            libc::prctl(libc::PR_SET_NAME, c"multicart-game".as_ptr());
        }
    }

    /// A copy in memory that nobody else can change, and its path while the first value lives.
    pub fn private_copy(library: &[u8]) -> io::Result<(impl Sized + use<>, PathBuf)> {
        // SAFETY: the name ends in NUL.
        let descriptor = unsafe { libc::memfd_create(c"cartridge".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, and nothing else owns it.
        let mut file = unsafe { File::from_raw_fd(descriptor) };
        file.write_all(library)?;
        let path = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok((file, path.into()))
    }

    /// Applies every protection that the kernel has, and names those that it lacks.
    pub fn confine(address_space: usize) -> Option<String> {
        let lacking = [
            ("no memory limit", limit_resources(address_space).is_err()),
            ("no Landlock, so it can read files", !hide_files().unwrap_or(false)),
            ("no seccomp, so it can use the network and start programs", filter_calls().is_err()),
        ];
        let lacking: Vec<_> = lacking.into_iter().filter_map(|(what, lacks)| lacks.then_some(what)).collect();
        (!lacking.is_empty()).then(|| lacking.join("; "))
    }

    /// Leaves only the system's libraries readable, for the loader.
    fn hide_files() -> Result<bool, landlock::RulesetError> {
        let libraries =
            ["/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache"];
        let status = Ruleset::default()
            .handle_access(AccessFs::from_all(ABI::V5))?
            .create()?
            .add_rules(path_beneath_rules(libraries, AccessFs::ReadFile))?
            .restrict_self()?;
        Ok(status.ruleset != RulesetStatus::NotEnforced)
    }

    /// Allows computing, threads, and the descriptors that are open already.
    fn filter_calls() -> Result<(), Box<dyn std::error::Error>> {
        use libc::*;
        #[rustfmt::skip]
        let free = [
            SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_recvfrom, SYS_sendto, SYS_lseek, SYS_close,
            SYS_fstat, SYS_newfstatat, SYS_statx, SYS_brk, SYS_mmap, SYS_mremap, SYS_munmap, SYS_mprotect, SYS_madvise,
            SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getrandom,
            SYS_clock_gettime, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep, SYS_restart_syscall, SYS_getpid,
            SYS_gettid, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_exit, SYS_exit_group,
            SYS_ppoll, #[cfg(target_arch = "x86_64")] SYS_poll,
        ];
        let mut rules: BTreeMap<_, _> = free.into_iter().map(|call| (call, Vec::new())).collect();
        for (call, argument, mask, value) in [
            (SYS_openat, 2, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY),
            (SYS_clone, 0, CLONE_THREAD, CLONE_THREAD),
            (SYS_tgkill, 0, !0, std::process::id() as c_int),
        ] {
            let test = SeccompCmpOp::MaskedEq(mask as u32 as u64);
            let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
            rules.insert(call, vec![SeccompRule::new(vec![condition])?]);
        }
        // "No such call" makes libc fall back from clone3, whose flags a filter cannot see, to clone.
        let refuse = SeccompAction::Errno(ENOSYS as u32);
        let filter =
            SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io::Write;

    use super::{PathBuf, io, limit_resources};

    /// Here a worker notices the console's death only at its next read.
    pub fn die_with_parent() {}

    pub fn private_copy(library: &[u8]) -> io::Result<(impl Sized + use<>, PathBuf)> {
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(library)?;
        let path = file.path().to_owned();
        Ok((file, path))
    }

    pub fn confine(address_space: usize) -> Option<String> {
        let memory = if limit_resources(address_space).is_ok() { "" } else { "no memory limit; " };
        Some(format!("{memory}only Linux keeps a cartridge from files, programs and the network"))
    }
}
