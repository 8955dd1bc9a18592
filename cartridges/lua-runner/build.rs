//! Compiles Lua as `c/lua.c` arranges it.

use std::{
    env, fs,
    path::PathBuf,
    process::{self, Command},
};

/// The crate that carries Lua's sources, at the version in `Cargo.toml`, and their folder in it.
const SOURCES: &str = r#"lua-src = "=551.0.2""#;
const FOLDER: &str = "lua-5.4.9";

fn main() {
    println!("cargo::rerun-if-changed=c");
    let mut build = cc::Build::new();
    build.file("c/lua.c").include(sources()).define("LUA_COMPAT_5_3", None).opt_level(2).warnings(false);
    build.std("c11");
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        for_webassembly(&mut build);
    } else if env::var_os("CARGO_CFG_UNIX").is_some() {
        build.define("LUA_USE_POSIX", None).flag("-fvisibility=hidden");
    }
    build.compile("lua");
}

/// Rust's target has no C library, so Lua takes its string functions from wasi-libc. None of those calls the system.
///
/// `CC` may name the compiler, and `WASI_SYSROOT` the folder with wasi-libc's `include` and `lib`.
fn for_webassembly(build: &mut cc::Build) {
    println!("cargo::rerun-if-env-changed=WASI_SYSROOT");
    let root = PathBuf::from(env::var_os("WASI_SYSROOT").unwrap_or("/usr".into()));
    let found = ["wasm32-wasi", "wasm32-wasip1"]
        .map(|target| [root.join("include").join(target), root.join("lib").join(target)])
        .into_iter()
        .find(|[_, lib]| lib.join("libc.a").is_file());
    let Some([include, lib]) = found else {
        stop(&format!(
            "wasi-libc, which is not in {}: install it, as with `apt install wasi-libc`, or set WASI_SYSROOT",
            root.display()
        ))
    };
    build.flag("--target=wasm32-wasi").flag("-nostdlibinc");
    build.include("c/wasm").include(include);
    let version =
        build.try_get_compiler().map(|compiler| Command::new(compiler.path()).arg("--version").output());
    if !matches!(version, Ok(Ok(output)) if String::from_utf8_lossy(&output.stdout).contains("clang")) {
        stop("clang: install it, as with `apt install clang`, or name it in CC");
    }
    // The first has the whole of `snprintf`. The usual one would bring in WASI, to report what it lacks.
    for archive in ["libc-printscan-long-double.a", "libc.a"] {
        println!("cargo::rustc-link-arg={}", lib.join(archive).display());
    }
}

fn stop(missing: &str) -> ! {
    eprintln!("error: to build Lua for WebAssembly you need {missing}");
    process::exit(1)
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
