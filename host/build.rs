//! Builds the games under `cartridges/` and embeds them, since `cargo install` copies nothing but the binary.
//! It also tells the linker what Windows and macOS need.

use std::{
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The folders of the runners, which are no games.
const RUNNERS: [&str; 2] = ["lua-runner", "wasm4-runner"];
/// With this variable set, nothing is built or embedded. It makes `cargo check` and `cargo clippy` quick.
const CHECK_ONLY: &str = "MULTICART_CHECK_ONLY";

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the host is inside the workspace");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-env-changed={CHECK_ONLY}");
    match var("CARGO_CFG_TARGET_OS").as_str() {
        "windows" => link_for_windows(root),
        "macos" => link_for_macos(),
        _ => {}
    }
    if env::var_os(CHECK_ONLY).is_some() {
        return write(&out, "", RUNNERS.map(|_| "&[]".into()));
    }
    for watched in ["cartridges", "sdk/src", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }

    let cartridges = children(&root.join("cartridges"));
    let native: Vec<_> = cartridges.iter().filter(|path| is_native(path)).collect();
    let messages = build(&native, root, &out);

    let mut games = String::new();
    for path in cartridges.iter().filter(|path| !RUNNERS.iter().any(|runner| path.ends_with(runner))) {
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
    let runners = RUNNERS.map(|runner| library_of(&root.join("cartridges").join(runner), &messages));
    write(&out, &games, runners.map(|library| format!("include_bytes!({library:?})")));
}

fn var(name: &str) -> String {
    env::var(name).expect("cargo sets this for build scripts")
}

/// Gives the program its icon and manifest, and the stack that it has on Linux, so that the same games fit in it.
fn link_for_windows(root: &Path) {
    let [icon, manifest] =
        ["icon.ico", "multicart.manifest"].map(|name| root.join("assets").join(name).display().to_string());
    println!("cargo::rerun-if-changed={icon}\ncargo::rerun-if-changed={manifest}");
    let mut resources = winresource::WindowsResource::new();
    resources.set("ProductName", "Multicart").set("FileDescription", "Multicart");
    resources.set_icon(&icon).set_manifest_file(&manifest).compile().expect("the icon and manifest compile");
    let stack = 8 << 20;
    if var("CARGO_CFG_TARGET_ENV") == "msvc" {
        println!("cargo::rustc-link-arg=/STACK:{stack}");
    } else {
        // Unless its parts start on pages, Wine reads the whole program for each worker.
        println!("cargo::rustc-link-arg=-Wl,--stack,{stack},--file-alignment,4096");
    }
}

/// The linker does not look in Homebrew's folder, where SDL is.
fn link_for_macos() {
    println!("cargo::rerun-if-env-changed=HOMEBREW_PREFIX");
    let usual = if var("CARGO_CFG_TARGET_ARCH") == "aarch64" { "/opt/homebrew" } else { "/usr/local" };
    println!("cargo::rustc-link-search=native={}/lib", env::var("HOMEBREW_PREFIX").unwrap_or(usual.into()));
}

fn write(out: &Path, games: &str, [lua, wasm4]: [String; 2]) {
    let runners = format!("Runners {{ lua: {lua}, wasm4: {wasm4} }}");
    let source = format!("static GAMES: &[Embedded] = &[{games}];\npub static RUNNERS: Runners = {runners};");
    fs::write(out.join("bundled.rs"), source).expect("OUT_DIR can be written to");
}

fn is_native(path: &Path) -> bool {
    path.join("cartridge.toml").exists() && path.join("Cargo.toml").exists()
}

/// Leaves out sources, and the scripts that made the art.
fn is_part_of_game(name: &str, native: bool) -> bool {
    name == "cartridge.toml" || name.starts_with("assets/") || (!native && name.ends_with(".lua"))
}

/// Builds all the packages at once, so that they share their dependencies, and gives cargo's JSON messages.
fn build(packages: &[&PathBuf], root: &Path, out: &Path) -> String {
    // Beside `build/`, so that `cargo build`, `test` and `clippy` share it.
    let profile = out.ancestors().nth(3).expect("OUT_DIR is PROFILE/build/PACKAGE/out");
    let target = profile.join("cartridges");
    let mut cargo = Command::new(var("CARGO"));
    cargo.current_dir(root).args(["build", "--locked", "--lib", "--message-format=json-render-diagnostics"]);
    cargo.args(packages.iter().map(|package| format!("--package={}", package_name(package))));
    cargo.args((!profile.ends_with("debug")).then(|| format!("--profile={}", name_of(profile))));
    if var("TARGET") != var("HOST") {
        cargo.args(["--target", &var("TARGET")]);
    }
    // Sharing the outer build's folder would wait for its lock for ever, and under clippy nothing would be linked.
    cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER").env_remove("CLIPPY_ARGS");
    // wasmi is built again whenever these differ, and the tests build their fixtures in the same folder without them.
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_CFG_")) {
        cargo.env_remove(name);
    }
    cargo.env_remove("OPT_LEVEL");
    let output = cargo.output().expect("cargo can be started");
    assert!(
        output.status.success(),
        "a cartridge does not build:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    // Windows takes either slash in a path, and this one needs no escape in JSON.
    String::from_utf8_lossy(&output.stdout).replace(r"\\", "/")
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
        .find(|field| [".so", ".dylib", ".dll"].iter().any(|ending| field.ends_with(ending)))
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
