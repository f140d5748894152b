#!/usr/bin/env bash
# Installs what is missing, or says what to install. `setup.sh rust|build|test|firefox|validate|bench`.
# Rust tools go into .tools, so that nothing of the user's is replaced.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH="$PWD/.tools/bin:$PATH"

has_command() { command -v "$1" >/dev/null; }
fail() { echo "Orgot needs $1" >&2; exit 1; }
is_version_at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

# Installs Debian packages, if that needs no password.
install_system_packages() {
  local sudo_prefix=()
  [ "$(id -u)" = 0 ] || sudo_prefix=(sudo -n)
  has_command apt-get && "${sudo_prefix[@]}" apt-get update && "${sudo_prefix[@]}" apt-get install -y "$@"
}

# Installs a program from conda-forge, if micromamba is available. `install_conda_program PACKAGE PROGRAM`.
install_conda_program() {
  has_command micromamba && micromamba create -y -q -p "$PWD/.tools/conda/$1" -c conda-forge --override-channels "$1" &&
    mkdir -p .tools/bin && ln -sf "../conda/$1/bin/$2" .tools/bin
}

ensure_rust() {
  has_command cargo && is_version_at_least "$(rustc -V | cut -d' ' -f2)" 1.100 || fail "Rust 1.100 or later: see https://rustup.rs"
  has_command cc || install_system_packages gcc libc6-dev || fail "a C linker: install gcc or clang"
}

ensure_build_tools() {
  ensure_rust
  has_command node && is_version_at_least "$(node -p process.versions.node)" 26 || fail "Node.js 26 or later: see https://nodejs.org"
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] ||
    rustup target add wasm32-unknown-unknown || fail "Rust's wasm32-unknown-unknown target"

  has_command wasm-pack && is_version_at_least "$(wasm-pack -V | cut -d' ' -f2)" 0.15 ||
    cargo install wasm-pack@0.15.1 --locked --debug --force --root .tools
  local bindgen
  bindgen=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | cut -s -d'"' -f2 | tail -n 1)
  has_command wasm-bindgen && [ "$(wasm-bindgen -V | cut -d' ' -f2)" = "$bindgen" ] ||
    cargo install "wasm-bindgen-cli@$bindgen" --locked --debug --force --root .tools

  [ www/node_modules/.package-lock.json -nt www/package-lock.json ] || (cd www && npm ci --no-audit --no-fund)
}

ensure_test_tools() {
  ensure_build_tools
  for part in clippy:clippy fmt:rustfmt; do
    cargo "${part%:*}" --version >/dev/null 2>&1 || rustup component add "${part#*:}" || fail "Rust's ${part#*:}"
  done
  has_chromium() { [ -n "${CHROME:-}" ] || has_command chromium || has_command chromium-browser || has_command google-chrome; }
  has_chromium && has_command chromedriver || install_system_packages chromium chromium-driver ||
    fail "Chromium and its driver for the tests: install both, with chromedriver on PATH, and the browser on PATH or in CHROME"
  # The page's tests run without it, but take minutes longer.
  [ -n "${CHROME:-}" ] || has_command chromium-headless-shell || install_system_packages chromium-headless-shell || true
}

ensure_firefox_tools() {
  [ -n "${FIREFOX:-}" ] || has_command firefox || has_command firefox-esr || install_system_packages firefox-esr || fail "Firefox, on PATH or in FIREFOX"
  has_command geckodriver || install_conda_program geckodriver geckodriver || cargo install geckodriver --locked --debug --root .tools
}

ensure_validate_tools() {
  ensure_rust
  [ -n "${SOFFICE:-}" ] || has_command soffice || install_system_packages --no-install-recommends libreoffice-calc ||
    fail "LibreOffice Calc, with soffice on PATH or in SOFFICE"
}

case "${1:-}" in
  rust) ensure_rust ;;
  build) ensure_build_tools ;;
  test) ensure_test_tools ;;
  firefox) ensure_firefox_tools ;;
  validate) ensure_validate_tools ;;
  bench) pkg-config --exists fontconfig || install_system_packages pkg-config libfontconfig1-dev || fail "fontconfig's headers, for krABMaga" ;;
  *) echo "usage: setup.sh rust|build|test|firefox|validate|bench" >&2; exit 2 ;;
esac
