//! Builds the games under `cartridges/` and embeds them, since `cargo install` copies nothing but the binary.

use std::{
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const RUNNER: &str = "lua-runner";

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the host is inside the workspace");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for watched in ["cartridges", "sdk/src", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }

    let cartridges = children(&root.join("cartridges"));
    let native: Vec<_> = cartridges.iter().filter(|path| is_native(path)).collect();
    let messages = build(&native, root, &out);

    let mut games = String::new();
    for path in cartridges.iter().filter(|path| !path.ends_with(RUNNER)) {
        let mut files = Vec::new();
        if path.extension().is_some_and(|extension| extension == "lua") {
            files.push((name_of(path), path.clone()));
        } else if path.join("cartridge.toml").exists() {
            collect(path, "", &mut files);
            files.retain(|(name, _)| is_part_of_game(name, is_native(path)));
            files.extend(is_native(path).then(|| library_of(path, &messages)).map(|it| (name_of(&it), it)));
        } else {
            continue;
        }
        let files: Vec<_> =
            files.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?}))")).collect();
        writeln!(games, "&[{}],", files.join(", ")).expect("a string can be written to");
    }
    let runner = library_of(&root.join("cartridges").join(RUNNER), &messages);
    let source = format!(
        "static GAMES: &[Embedded] = &[{games}];\npub static RUNNER: &[u8] = include_bytes!({runner:?});"
    );
    fs::write(out.join("bundled.rs"), source).expect("OUT_DIR can be written to");
}

fn is_native(path: &Path) -> bool {
    path.join("cartridge.toml").exists() && path.join("Cargo.toml").exists()
}

/// Leaves out sources, and the scripts that made the art.
fn is_part_of_game(name: &str, native: bool) -> bool {
    name == "cartridge.toml" || name.starts_with("assets/") || (!native && name.contains('.'))
}

/// Builds all the packages at once, so that they share their dependencies, and gives cargo's JSON messages.
fn build(packages: &[&PathBuf], root: &Path, out: &Path) -> String {
    let var = |name| env::var(name).expect("cargo sets this for build scripts");
    // Beside `build/`, so that `cargo build`, `test` and `clippy` share it.
    let target = out.ancestors().nth(3).expect("OUT_DIR is PROFILE/build/PACKAGE/out").join("cartridges");
    let mut cargo = Command::new(var("CARGO"));
    cargo.current_dir(root).args(["build", "--locked", "--lib", "--message-format=json-render-diagnostics"]);
    cargo.args(packages.iter().map(|package| format!("--package={}", package_name(package))));
    cargo.args((var("PROFILE") == "release").then_some("--release"));
    if var("TARGET") != var("HOST") {
        cargo.args(["--target", &var("TARGET")]);
    }
    // Sharing the outer build's folder would wait for its lock for ever, and under clippy nothing would be linked.
    cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env_remove("CLIPPY_ARGS");
    let output = cargo.output().expect("cargo can be started");
    assert!(
        output.status.success(),
        "a cartridge does not build:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn package_name(package: &Path) -> String {
    let manifest = fs::read_to_string(package.join("Cargo.toml")).expect("the checkout can be read");
    let name = manifest.lines().find_map(|line| line.strip_prefix("name = ")).expect("a package has a name");
    name.trim_matches('"').to_owned()
}

fn library_of(package: &Path, messages: &str) -> PathBuf {
    let manifest = format!("/cartridges/{}/Cargo.toml\"", name_of(package));
    let artifacts =
        messages.lines().filter(|line| line.contains("\"compiler-artifact\"") && line.contains(&manifest));
    let mut fields = artifacts.flat_map(|line| line.split('"'));
    fields
        .find(|field| field.ends_with(".so") || field.ends_with(".dylib"))
        .expect("cargo names the cdylib")
        .into()
}

fn collect(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) {
    for path in children(folder) {
        let name = format!("{prefix}{}", name_of(&path));
        if path.is_dir() {
            collect(&path, &format!("{name}/"), files);
        } else {
            files.push((name, path));
        }
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the checkout can be read").flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| !name_of(path).starts_with('.')).collect();
    paths.sort();
    paths
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
