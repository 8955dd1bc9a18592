//! Sends the calls that Lua's C code makes to `pow` to the runner's own: see `src/raw/power.rs`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Apple's linker has no such option.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg=-Wl,--wrap=pow");
    }
}
