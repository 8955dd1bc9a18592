# shellcheck shell=bash
# Sourced after needs.sh, at the top of the checkout: what the scripts that build for the browser share.

wasm=wasm32-unknown-unknown

# Arguments go to `cargo build`. The modules come out in `target/wasm/$wasm/PROFILE`.
build_modules() {
  cargo build --locked --lib --target $wasm --target-dir target/wasm "$@"
}

# Installs the packages that build, check and test the page.
need_page_tools() {
  need npm
  if [[ host/web/package-lock.json -nt host/web/node_modules/.package-lock.json ]]; then
    npm ci --prefix host/web --no-audit --no-fund >&2
  fi
}
