//! Shutting a worker in before it loads a cartridge.
#![allow(unsafe_code)]

use std::{
    cmp::Reverse,
    env,
    fs::{self, File},
    io::{self, Read, Write},
    os::windows::{fs::OpenOptionsExt, io::AsRawHandle},
    path::{Path, PathBuf},
    ptr, thread,
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::STATUS_STACK_OVERFLOW,
    Security::{
        CreateWellKnownSid, SECURITY_MAX_SID_SIZE, SID_AND_ATTRIBUTES, SetTokenInformation,
        TOKEN_ADJUST_DEFAULT, TOKEN_MANDATORY_LABEL, TokenIntegrityLevel, WinLowLabelSid,
    },
    Storage::FileSystem::FILE_SHARE_READ,
    System::{
        Diagnostics::Debug::{
            AddVectoredExceptionHandler, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
            SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
        },
        JobObjects::IsProcessInJob,
        Memory::{MEM_COMMIT, MEM_RELEASE, MEM_RESERVE, PAGE_READWRITE, VirtualAlloc, VirtualFree},
        Threading::{GetCurrentProcess, OpenProcessToken, TerminateProcess},
    },
};

use super::handle::{checked, owned};

/// How many libraries stay in the temporary folder, besides those in use.
const KEPT_LIBRARIES: usize = 16;
const RETRIES: u32 = 60;
const PAUSE: Duration = Duration::from_millis(50);
/// Marks a group in a token as its level of integrity.
const SE_GROUP_INTEGRITY: u32 = 0x20;

/// Call it first. A crash then ends the worker at once, with no dialog.
pub fn begin() {
    // SAFETY: one call only sets flags, and the other is given a function of the type that it wants.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        AddVectoredExceptionHandler(1, Some(end_on_overflow));
    }
}

/// Rust's own handler needs more stack than Wine leaves it, and the worker would then end with no cause.
unsafe extern "system" fn end_on_overflow(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: Windows lends a whole record of the exception.
    unsafe {
        if (*(*exception).ExceptionRecord).ExceptionCode == STATUS_STACK_OVERFLOW {
            TerminateProcess(GetCurrentProcess(), STATUS_STACK_OVERFLOW as u32);
        }
    }
    EXCEPTION_CONTINUE_SEARCH
}

/// A file with these bytes, which nobody can change or delete while the first value lives.
///
/// Windows loads a library only from a file, and that cannot be deleted while it is loaded. So copies are named by their
/// contents and used again, which also spares a virus scanner, and each new one clears the oldest away.
pub fn private_copy(library: &[u8]) -> io::Result<(impl Sized + use<>, PathBuf)> {
    let folder = env::temp_dir().join("multicart-libraries");
    let path = folder.join(format!("{}.dll", &blake3::hash(library).to_hex()[..32]));
    if let Ok(held) = hold(&path, library) {
        return Ok((held, path));
    }
    fs::create_dir_all(&folder)?;
    clear_oldest(&folder);
    let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
    draft.write_all(library)?;
    let (draft, mut retries) = (draft.into_temp_path(), 0..RETRIES);
    // A virus scanner may hold the draft, and another worker may be putting the same library there.
    loop {
        let placed = fs::rename(&draft, &path);
        match hold(&path, library) {
            Ok(held) => return Ok((held, path)),
            Err(error) if retries.next().is_none() => return Err(placed.err().unwrap_or(error)),
            Err(_) => thread::sleep(PAUSE),
        }
    }
}

fn hold(path: &Path, library: &[u8]) -> io::Result<File> {
    let (file, mut bytes) = (File::options().read(true).share_mode(FILE_SHARE_READ).open(path)?, Vec::new());
    bytes.reserve_exact(library.len() + 1);
    (&file).take(library.len() as u64 + 1).read_to_end(&mut bytes)?;
    if bytes == library { Ok(file) } else { Err(io::Error::other("its copy was changed")) }
}

/// One that is in use cannot be deleted, and goes another time.
fn clear_oldest(folder: &Path) {
    let mut copies: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    copies.sort_by_cached_key(|copy| Reverse(copy.metadata().and_then(|it| it.modified()).ok()));
    copies.iter().skip(KEPT_LIBRARIES - 1).for_each(|copy| _ = fs::remove_file(copy.path()));
}

/// Names the protections that are lacking. Each is put to the test, since Wine accepts them and then ignores them.
pub fn confine(memory: usize) -> Option<String> {
    let _ = lower_integrity();
    let lacking = [
        ("no Job Object, so it can outlive the console", !is_in_a_job()),
        ("no memory limit", can_commit(memory)),
        ("no low integrity, so it can change files", tempfile::tempfile().is_ok()),
        ("only Linux keeps a cartridge from reading files and from the network", true),
    ];
    let lacking: Vec<_> = lacking.into_iter().filter_map(|(what, lacks)| lacks.then_some(what)).collect();
    Some(lacking.join("; "))
}

/// A process of low integrity cannot write to the user's files, and cannot raise its level again.
fn lower_integrity() -> io::Result<()> {
    let (mut low, mut size) = ([0_u32; SECURITY_MAX_SID_SIZE as usize / 4], SECURITY_MAX_SID_SIZE);
    let (low, mut token) = (low.as_mut_ptr().cast(), ptr::null_mut());
    // SAFETY: the identifier has room for any, the token's handle is new, and the label has the type that is given.
    unsafe {
        checked(CreateWellKnownSid(WinLowLabelSid, ptr::null_mut(), low, &mut size))?;
        checked(OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_DEFAULT, &mut token))?;
        let token = owned(token)?;
        let label =
            TOKEN_MANDATORY_LABEL { Label: SID_AND_ATTRIBUTES { Sid: low, Attributes: SE_GROUP_INTEGRITY } };
        let size = size_of_val(&label) as u32 + size;
        checked(SetTokenInformation(
            token.as_raw_handle(),
            TokenIntegrityLevel,
            (&raw const label).cast(),
            size,
        ))
    }
}

fn is_in_a_job() -> bool {
    let mut answer = 0;
    // SAFETY: it only writes the answer.
    unsafe { IsProcessInJob(GetCurrentProcess(), ptr::null_mut(), &mut answer) };
    answer != 0
}

/// The pages are never touched, so they take no real memory.
fn can_commit(bytes: usize) -> bool {
    // SAFETY: the pages are new, and are given back unused.
    unsafe {
        let pages = VirtualAlloc(ptr::null(), bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
        !pages.is_null() && VirtualFree(pages, 0, MEM_RELEASE) != 0
    }
}
