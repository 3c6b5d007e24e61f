# shellcheck shell=bash
# Every check, the quick ones first. `./run test` sources this.

need_build_tools
need_test_tools
# One selection of packages and features throughout, so that each dependency is compiled once.
native=(--release --locked --workspace --features sesamoid/site)

skipped=()
list_skipped() {
  [ ${#skipped[@]} = 0 ] && echo "Nothing was skipped." || printf 'SKIPPED: %s\n' "${skipped[@]}"
}
trap list_skipped EXIT

# For a check whose input could have been installed. CI must not pass without it.
skip() {
  [ -z "${CI:-}" ] || fail "CI may not skip $1"
  skipped+=("$1")
}

step "Formatting and linting"
cargo fmt --all --check
shellcheck --external-sources run .ci/run scripts/*.sh
ruff check --quiet --no-cache bench crates scripts
tests/node_modules/.bin/eslint --config tests/eslint.config.js --max-warnings 0 public tests bench
for project in tests/types/*.json; do tests/node_modules/.bin/tsc --project "$project"; done
if has actionlint; then actionlint .github/workflows/*.yml; else skip "the workflows' lint, which needs actionlint or micromamba"; fi
scripts/check-imports.py
scripts/check-licences.sh

build_site

step "Rust tests"
cargo test "${native[@]}" --no-fail-fast
cargo test "${native[@]}" --test relay -- --ignored nginx
if has llama-server; then
  cargo test "${native[@]}" --test relay -- --ignored llama_server
else
  skip "the llama-server test, which needs llama-server or micromamba"
fi
if has ollama; then
  cargo test "${native[@]}" --test relay -- --ignored ollama
else
  skip "the Ollama test, which needs ollama or micromamba"
fi

if can_emulate_arm; then
  step "The kernels on NEON, under emulation"
  # Only these two are optimised: ours for speed, and candle's gemm-f16 since it does not assemble otherwise.
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc CARGO_PROFILE_DEV_DEBUG=false \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
    cargo test --locked --target "$ARM" -p sesamoid-lm --lib kernels \
    --config profile.dev.package.sesamoid-lm.opt-level=1 --config profile.dev.package.gemm-f16.opt-level=3
fi

step "Clippy"
cargo clippy "${native[@]}" --all-targets -- -D warnings
cargo clippy --release --locked --target wasm32-unknown-unknown \
  -p sesamoid-site -p sesamoid-worker-data -p sesamoid-worker-lm -- -D warnings

step "Released fixtures"
sha256sum --check --quiet tests/released/fixtures.sha256

step "Bundled data"
# The tests built it. `cargo xtask` would choose other features, and compile the dependencies again.
xtask="$(dirname "${program:?}")/xtask"
"$xtask" catalogue --check
sources="${SESAMOID_SOURCES:-../shared/sources}"
if [ -d "$sources" ]; then
  "$xtask" bundle "$sources" --check
else
  skipped+=("rebuilding the bundled tables, since the authors' files may not be shared; SESAMOID_SOURCES names their folder")
fi
"$xtask" everyday "$WORDNET" --check
"$xtask" features "$WORDNET" --check
"$xtask" word-classes "$WORDNET" --check

step "Statistics, beside SciPy"
"$SESAMOID_PYTHON" scripts/check-statistics.py "$program"

step "Packages"
scripts/package.sh "$program"
scripts/test-install.sh --quick

step "Journeys in Chromium, Firefox and WebKit"
SESAMOID_PROGRAM="$(realpath "$program")" tests/node_modules/.bin/playwright test --config tests/playwright.config.js

step "All checks passed"
