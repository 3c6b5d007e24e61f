#!/usr/bin/env bash
# Proves each way to install, from an empty folder with empty caches. That takes a cold build, so with --quick it
# checks only the packaged program, with the usual caches.
set -euo pipefail
project=$PWD
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
export SESAMOID_CACHE="$scratch/answers"

# Runs a program away from the checkout, and expects this text on its front page.
try_program() {
  local program=$1 expected=$2 address=
  cd "$scratch"
  "$program" --version
  printf 'premises,conclusion\nlion + giraffe,rabbit\n' | "$program" score - --model scm | grep 0.400965
  "$program" reproduce >reproduced && grep -c 0.5473 reproduced
  "$program" serve --port 0 >address &
  server=$!
  for _ in $(seq 100); do
    address=$(grep -o 'http://.*' address) && break
    sleep 0.1
  done
  curl -fsS -o health "${address}api/v1/health" -o page "$address"
  grep -c "$expected" page
  kill "$server"
  wait "$server"
  server=
  cd "$project"
}

if [ "${1:-}" = --quick ]; then
  (cd target/package-files && sha256sum --check SHA256SUMS)
  tar -xzf target/package-files/sesamoid-*.tar.gz -C "$scratch" --strip-components 1
  try_program "$scratch/sesamoid" "Do possums"
  exit
fi

# Cargo's own settings are kept, since they may name a mirror.
mkdir "$scratch/cargo"
cp "${CARGO_HOME:-$HOME/.cargo}/config.toml" "$scratch/cargo/" 2>/dev/null || true
export CARGO_HOME="$scratch/cargo" XDG_CACHE_HOME="$scratch/cache" CARGO_TARGET_DIR="$scratch/target"
PATH=$(tr : '\n' <<<"$PATH" | grep -v /sesamoid/tools/ | paste -sd: -)
unset SESAMOID_TOOLS

(cd "$scratch" && git clone --quiet "file://$project" sesamoid && sesamoid/run install)
try_program "$CARGO_HOME/bin/sesamoid" "Do possums"
cargo install --locked --git "file://$project" sesamoid --root "$scratch/plain"
try_program "$scratch/plain/bin/sesamoid" "built without the site"
