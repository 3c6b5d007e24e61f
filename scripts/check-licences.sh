#!/usr/bin/env bash
# Fails if a crate that ships in the program or the site offers no licence that suits an MIT project.
set -euo pipefail
allowed='MIT|Apache-2\.0|BSD-[23]-Clause|0BSD|ISC|Zlib|Unicode-3\.0|Unlicense|CC0-1\.0|BSL-1\.0|MPL-2\.0|CDLA-Permissive-2\.0'
crates=$(cargo tree --locked --workspace --target all --edges normal --prefix none --format '{l} | {p}')
if grep . <<<"$crates" | grep -Ev "^[^|]*($allowed)"; then
  echo "error: check the licences of the crates above" >&2
  exit 1
fi
