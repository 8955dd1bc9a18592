//! Compiles Lua as `c/lua.c` arranges it.

use std::{env, fs, path::PathBuf, process::Command};

/// The crate that carries Lua's sources, at the version in `Cargo.toml`, and their folder in it.
const SOURCES: &str = r#"lua-src = "=551.0.2""#;
const FOLDER: &str = "lua-5.4.9";

fn main() {
    println!("cargo::rerun-if-changed=c");
    let mut build = cc::Build::new();
    build.file("c/lua.c").include(sources()).define("LUA_COMPAT_5_3", None).opt_level(2).warnings(false);
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        build.define("LUA_USE_POSIX", None).flag("-fvisibility=hidden");
    }
    build.compile("lua");
}

/// lua-src does not say where it keeps the sources, so cargo is asked. It is asked about a package that needs
/// nothing else, since it would first download all that the whole workspace and its tests need.
fn sources() -> PathBuf {
    let var = |name| env::var_os(name).expect("cargo sets this for build scripts");
    let manifest = PathBuf::from(var("OUT_DIR")).join("Cargo.toml");
    let package = "package = { name = 'finder', edition = '2024' }\nlib.path = 'none.rs'\nworkspace = {}";
    fs::write(&manifest, format!("{package}\ndependencies.{SOURCES}")).expect("OUT_DIR can be written to");
    let mut cargo = Command::new(var("CARGO"));
    cargo.args(["metadata", "--offline", "--format-version=1", "--filter-platform"]).arg(var("HOST"));
    let output = cargo.arg("--manifest-path").arg(manifest).output().expect("cargo can be started");
    assert!(
        output.status.success(),
        "cargo cannot find lua-src:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );

    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).expect("cargo writes JSON");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let found =
        packages.find(|package| package["name"] == "lua-src").and_then(|it| it["manifest_path"].as_str());
    PathBuf::from(found.expect("cargo lists lua-src")).with_file_name(FOLDER)
}
