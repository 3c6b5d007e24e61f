# shellcheck shell=bash
# Every check, the quick ones first. `./run test` sources this.

need_build_tools
need_test_tools
# One selection of packages and features throughout, so that each dependency is compiled once.
native=(--release --locked --workspace --features sesamoid/site)

step "Formatting and linting"
cargo fmt --all --check
shellcheck --external-sources run .ci/run scripts/*.sh
ruff check --quiet --no-cache bench crates
tests/node_modules/.bin/eslint --config tests/eslint.config.js --max-warnings 0 public tests bench
for project in tests/types/*.json; do tests/node_modules/.bin/tsc --project "$project"; done
if has actionlint; then actionlint .github/workflows/*.yml; else echo "SKIPPED: actionlint is not installed"; fi
scripts/check-licences.sh

build_site

step "Rust tests"
cargo test "${native[@]}" --no-fail-fast
cargo test "${native[@]}" --test relay -- --ignored nginx
if has llama-server; then
  cargo test "${native[@]}" --test relay -- --ignored llama_server
else
  echo "SKIPPED: the llama-server test needs llama-server or micromamba"
fi

step "Clippy"
cargo clippy "${native[@]}" --all-targets -- -D warnings
cargo clippy --release --locked --target wasm32-unknown-unknown \
  -p sesamoid-site -p sesamoid-worker-data -p sesamoid-worker-lm -- -D warnings

step "Bundled data"
"${program:?}" catalogue --check
sources="${SESAMOID_SOURCES:-../shared/sources}"
if [ -d "$sources" ]; then "$program" bundle "$sources" --check; else echo "SKIPPED: the authors' files are not at hand"; fi

step "Packages"
scripts/package.sh "$program"
scripts/test-install.sh --quick

step "Journeys in Chromium and Firefox"
SESAMOID_PROGRAM="$(realpath "$program")" tests/node_modules/.bin/playwright test --config tests/playwright.config.js

step "All checks passed"
