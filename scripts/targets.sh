# shellcheck shell=bash
# Sourced after needs.sh: gets what it takes to build for other systems.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/multicart
windows=x86_64-pc-windows-gnu

has_target() {
  compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*" >/dev/null
}

# Takes `build` or `check`, and the targets for which cargo must be able to do that. Where rustup cannot fetch their
# standard libraries, they are made from source in a copy of the toolchain, which then comes first on the PATH.
need_targets() {
  local verb=$1 version toolchain target missing=()
  shift
  for target in "$@"; do
    has_target "$target" || missing+=("$target")
  done
  if ((${#missing[@]} == 0)) || { has rustup && timeout 120 rustup target add "${missing[@]}" >&2; }; then
    return 0
  fi
  version=$(rustc --version | cut -d' ' -f2)
  toolchain=$cache/rust-$version
  [[ -d $toolchain ]] || copy_toolchain "$version" "$toolchain" >&2
  PATH=$toolchain/bin:$PATH
  missing=()
  for target in "$@"; do
    has_target "$target" || missing+=("$target")
  done
  ((${#missing[@]} == 0)) || make_std "$verb" "$toolchain" "${missing[@]}" >&2
}

# Takes Rust's version and a new folder. The copy has the sources of the standard library, from conda-forge.
copy_toolchain() {
  local draft=$2.new sysroot
  if ! has micromamba; then
    echo "rustup cannot fetch Rust's library for another system. Make it able to, or install micromamba."
    exit 1
  fi
  rm -rf "$draft"
  micromamba create --yes --quiet --no-deps --prefix "$draft" --override-channels --channel conda-forge "rust-src=$1"
  sysroot=$(rustc --print sysroot)
  cp -r "$sysroot/bin" "$sysroot/lib" "$draft"
  mv "$draft" "$2"
}

# Takes `build` or `check`, the copy of the toolchain, and targets.
make_std() {
  local verb=$1 rustlib=$2/lib/rustlib crate target object
  shift 2
  crate=$(mktemp -d)
  echo "package = { name = 'empty', edition = '2024' }"$'\n'"lib.path = 'lib.rs'" >"$crate/Cargo.toml"
  touch "$crate/lib.rs"
  RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes" \
    cargo "$verb" --release -Zbuild-std=std,panic_unwind,panic_abort,test "${@/#/--target=}" \
    --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target"
  for target in "$@"; do
    mkdir -p "$rustlib/$target/lib"
    if [[ $target == "$windows" ]]; then
      for object in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rustc --target "$target" --emit=obj -o "$rustlib/$target/lib/$object.o" \
          "$rustlib/src/rust/library/rtstartup/$object.rs"
      done
    fi
    find "$crate/target/$target/release/deps" \( -name '*.rlib' -o -name '*.rmeta' \) ! -name 'libempty-*' \
      -exec cp -t "$rustlib/$target/lib" {} +
  done
  rm -rf "$crate"
}

need_windows_compiler() {
  need build-essential make cmake gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32
  need_targets build $windows
}
