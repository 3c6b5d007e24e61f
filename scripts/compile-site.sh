#!/usr/bin/env bash
# Trunk's first step. It would link one download at a time, on one core, and it does not build the writer of the real pages.
set -euo pipefail

# Beside the program's package, so that the two share every dependency's build.
cargo build --release --locked -p sesamoid -p sesamoid-pages --bin sesamoid-pages &
pages=$!
for manifest in Cargo.toml crates/worker-data/Cargo.toml; do
  cargo build --profile page --locked --target wasm32-unknown-unknown --manifest-path "$manifest" --bins
done
wait "$pages"
