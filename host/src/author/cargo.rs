//! Runs cargo on a Rust cartridge.

use std::{
    env, fs,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use serde::Deserialize;

const MODULE_TARGET: &str = "wasm32-unknown-unknown";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Native,
    Module,
}

/// A line of `--message-format=json` that tells of something built.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum CargoError {
    #[error("cargo is not installed: get Rust from https://rustup.rs")]
    NotInstalled,
    #[error("cargo cannot be started: {0}")]
    NoStart(io::Error),
    #[error("cargo failed: {0}")]
    Failed(io::Error),
    #[error("it does not compile\n{0}")]
    Compiler(String),
    #[error("cargo built no library")]
    NoLibrary,
    #[error("Rust's WebAssembly target is not installed: run `rustup target add {MODULE_TARGET}`")]
    NoTarget,
}

/// Builds the crate in `folder` and gives its library or module. Cargo's words go to the terminal, and its errors
/// come back.
///
/// It is always a release build: what is played and checked is what is shared, and dependencies compile once.
pub fn build(folder: &Path, target: Target) -> Result<PathBuf, CargoError> {
    let mut cargo = Command::new("cargo");
    cargo.args(["rustc", "--release", "--lib", "--crate-type", "cdylib"]);
    if target == Target::Module {
        if !has_module_target(folder) {
            return Err(CargoError::NoTarget);
        }
        cargo.args(["--target", MODULE_TARGET]);
    }
    cargo.args(["--message-format=json-render-diagnostics", "--color=never"]).current_dir(folder);
    let mut child =
        cargo.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(
            |error| match error.kind() {
                io::ErrorKind::NotFound => CargoError::NotInstalled,
                _ => CargoError::NoStart(error),
            },
        )?;
    let words = child.stderr.take().map(BufReader::new);
    let listener = thread::spawn(|| {
        let lines = words.into_iter().flat_map(|words| words.lines().map_while(Result::ok));
        lines
            .inspect(|line| eprintln!("{line}"))
            .skip_while(|line| !line.starts_with("error"))
            .collect::<Vec<_>>()
    });
    let output = child.wait_with_output().map_err(CargoError::Failed)?;
    let errors = listener.join().unwrap_or_default();
    if !output.status.success() {
        return Err(CargoError::Compiler(errors.join("\n")));
    }
    // The crate itself is the last thing built.
    let messages = String::from_utf8_lossy(&output.stdout);
    let artifact = messages.lines().rev().find_map(|line| serde_json::from_str::<Artifact>(line).ok());
    let wanted = if target == Target::Module { "wasm" } else { env::consts::DLL_EXTENSION };
    let is_library = |file: &PathBuf| file.extension().is_some_and(|ending| ending == wanted);
    artifact.and_then(|it| it.filenames.into_iter().find(is_library)).ok_or(CargoError::NoLibrary)
}

/// It asks in the crate's folder, which may choose a toolchain of its own.
fn has_module_target(folder: &Path) -> bool {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", MODULE_TARGET]).current_dir(folder);
    let libraries =
        rustc.output().map(|output| String::from_utf8_lossy(&output.stdout).trim_end().to_owned());
    libraries.and_then(fs::read_dir).is_ok_and(|mut files| files.next().is_some())
}
