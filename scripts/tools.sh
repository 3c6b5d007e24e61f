# shellcheck shell=bash
# Finds or installs the tools that `./run` needs. One on PATH is used if its version is right; any other goes into the
# user's cache folder. Only system packages need root.

TOOLS="${SESAMOID_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sesamoid/tools}"
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
ARM=aarch64-unknown-linux-gnu
WORDNET="${SESAMOID_WORDNET:-/usr/share/wordnet}"
WASM_BINDGEN_VERSION=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
WASM_BINDGEN_RELEASES=https://github.com/wasm-bindgen/wasm-bindgen/releases/download
export PATH="$TOOLS/bin:$PATH:$TOOLS/python/bin:/usr/sbin"

step() { printf '\n== %s (%ss)\n' "$1" "$SECONDS" >&2; }
has() { command -v "$1" >/dev/null; }
fail() {
  echo "error: $1" >&2
  exit 1
}

# Whether a program is there, and the first number that `--version` prints is at least this one.
is_at_least() {
  local found
  found=$("$1" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | sed -n 1p)
  [ -n "$found" ] && [ "$(printf '%s\n' "$2" "$found" | sort -V | sed -n 1p)" = "$2" ]
}

# Takes a ready-made program from conda-forge, if micromamba is there.
from_conda() {
  local program=$1 package=$2
  has micromamba || return 1
  step "Installing $program"
  micromamba create --yes --quiet --prefix "$TOOLS/conda/$program" --override-channels --channel conda-forge "$package" || return 1
  mkdir -p "$TOOLS/bin"
  ln -sf "$TOOLS/conda/$program/bin/$program" "$TOOLS/bin/$program"
  hash -r
}

# Takes wasm-bindgen from its makers' release, if there is one for this system and it can be reached.
released_wasm_bindgen() {
  local system name
  case "$(uname -sm)" in
    "Linux x86_64") system=x86_64-unknown-linux-musl ;;
    "Darwin x86_64") system=x86_64-apple-darwin ;;
    "Darwin arm64") system=aarch64-apple-darwin ;;
    *) return 1 ;;
  esac
  name="wasm-bindgen-$WASM_BINDGEN_VERSION-$system"
  mkdir -p "$TOOLS/bin"
  curl --fail --silent --location --connect-timeout 10 "$WASM_BINDGEN_RELEASES/$WASM_BINDGEN_VERSION/$name.tar.gz" |
    tar -xzf - -C "$TOOLS/bin" --strip-components 1 "$name/wasm-bindgen" 2>/dev/null || return 1
  hash -r
  has_wasm_bindgen
}

has_wasm_bindgen() { [[ "$(wasm-bindgen --version 2>/dev/null) " == "wasm-bindgen $WASM_BINDGEN_VERSION "* ]]; }

from_cargo() {
  step "Building $1, which takes a few minutes the first time"
  cargo install --root "$TOOLS" --force "$@"
  hash -r
}

from_debian() {
  local as_root=()
  has apt-get || fail "please install these with your system's package manager: $*"
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  step "Installing $*"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

need_build_tools() {
  has rustup || fail "Sesamoid needs rustup: see https://rustup.rs"
  is_at_least rustc "$RUST_VERSION" || fail "Sesamoid needs Rust $RUST_VERSION or later: run rustup update"
  rustup target list --installed | grep -qx wasm32-unknown-unknown || rustup target add wasm32-unknown-unknown
  [ "$(trunk --version 2>/dev/null)" = "trunk $TRUNK_VERSION" ] ||
    from_conda trunk "trunk=$TRUNK_VERSION" || from_cargo trunk --version "$TRUNK_VERSION" --locked
  # Optimising it would cost more minutes than it saves.
  has_wasm_bindgen || released_wasm_bindgen ||
    CARGO_PROFILE_DEV_DEBUG=false from_cargo wasm-bindgen-cli --version "$WASM_BINDGEN_VERSION" --bin wasm-bindgen --debug
  if ! is_at_least wasm-opt "$BINARYEN_VERSION" && ! from_conda wasm-opt "binaryen>=$BINARYEN_VERSION"; then
    echo "Without wasm-opt $BINARYEN_VERSION or later, the site will be a little larger." >&2
    export SESAMOID_SKIP_WASM_OPT=1
  fi
}

can_emulate_arm() { [ "$(uname -sm)" = "Linux x86_64" ]; }

need_test_tools() {
  local missing=()
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
  has "${CHROMIUM:-chromium}" || missing+=(chromium)
  has "${FIREFOX:-firefox-esr}" || has firefox || missing+=(firefox-esr)
  has "${WEBKIT_DRIVER:-WebKitWebDriver}" || missing+=(webkit2gtk-driver)
  has Xvfb || missing+=(xvfb)
  if can_emulate_arm; then
    rustup target list --installed | grep -qx "$ARM" || rustup target add "$ARM"
    has qemu-aarch64 || missing+=(qemu-user)
    has aarch64-linux-gnu-gcc || missing+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
  fi
  has nginx || missing+=(nginx-light)
  [ -f "$WORDNET/data.noun" ] || missing+=(wordnet-base)
  has zip || missing+=(zip)
  has npm || missing+=(nodejs npm)
  python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
  is_at_least shellcheck 0.9 || from_conda shellcheck shellcheck || missing+=(shellcheck)
  [ ${#missing[@]} = 0 ] || from_debian "${missing[@]}"
  is_at_least node 18 || fail "the tests need Node.js 18 or later"
  is_at_least actionlint 1.7 || from_conda actionlint actionlint || true
  has llama-server || from_conda llama-server 'llama.cpp=*=cpu*' || true
  has ollama || from_conda ollama 'ollama=*=cpu*' || true

  # Python lints the scripts, converts models for llama-server, runs the manual's example and checks our statistics.
  export SESAMOID_PYTHON="$TOOLS/python/bin/python"
  if ! "$SESAMOID_PYTHON" -c 'import gguf, numpy, pandas, ruff, safetensors, scipy' 2>/dev/null; then
    step "Installing Python packages"
    python3 -m venv "$TOOLS/python"
    "$SESAMOID_PYTHON" -m pip install --quiet 'gguf==0.19.*' 'numpy==2.*' 'pandas==3.*' 'ruff==0.17.*' 'safetensors==0.8.*' 'scipy==1.*'
  fi
  [ tests/node_modules/.package-lock.json -nt tests/package-lock.json ] || npm ci --prefix tests --no-audit --no-fund
}
