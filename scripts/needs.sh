# shellcheck shell=bash
# Sourced by the other scripts: finds what this machine lacks, and installs it where apt is at hand.

# Whether the thing that a Debian package provides is here, however it was installed.
has() {
  case $1 in
    build-essential) command -v cc ;;
    libsdl2-dev) pkg-config --exists sdl2 || command -v sdl2-config ;;
    xvfb) command -v Xvfb ;;
    x11-xkb-utils) command -v setxkbmap ;;
    x11-utils) command -v xwininfo ;;
    x11-xserver-utils) command -v xrandr ;;
    libgl1-mesa-dri) compgen -G '/usr/lib*/dri/*_dri.so' || compgen -G '/usr/lib/*/dri/*_dri.so' ;;
    iproute2) PATH=$PATH:/usr/sbin:/sbin command -v ip ;;
    appstream) command -v appstreamcli ;;
    desktop-file-utils) command -v desktop-file-validate ;;
    shared-mime-info) command -v update-mime-database ;;
    wasi-libc) compgen -G "${WASI_SYSROOT:-/usr}/lib/wasm32-wasi*/libc.a" ;;
    xz-utils) command -v xz ;;
    lua-check) command -v luacheck ;;
    gcc-mingw-w64-x86-64-win32) command -v x86_64-w64-mingw32-gcc ;;
    g++-mingw-w64-x86-64-win32) command -v x86_64-w64-mingw32-g++ ;;
    wine64) command -v wineserver ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

# Takes Debian's names for packages, and installs those that are missing.
need() {
  local package missing=() as_root=()
  if ! has cargo; then
    echo "Multicart is built with Rust. Install it from https://rustup.rs and try again." >&2
    exit 1
  fi
  for package in "$@"; do
    has "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ! has apt-get; then
    echo "Install your system's version of these Debian packages, then try again: ${missing[*]}" >&2
    if ! has libsdl2-dev; then
      echo "SDL2 is SDL2-devel on Fedora, sdl2-compat on Arch, and sdl2 in Homebrew." >&2
    fi
    exit 1
  fi
  if (($(id -u) != 0)); then
    if ! has sudo; then
      echo "As root, run this and then try again: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # Standard input and output belong to the command that follows. One unreachable source need not stop us.
  {
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } >&2 </dev/null
}
