#!/usr/bin/env bash
# Gathers a built program and a zip of the static site.
set -euo pipefail
program=$1
version=$("$program" --version | cut -d' ' -f2)
out="$PWD/target/package-files"
rm -rf "$out"
mkdir -p "$out"
cp "$program" LICENSE NOTICE.md "$out/"
zipped="$out/sesamoid-site-$version.zip"
if command -v zip >/dev/null; then
  (cd dist && zip -qr "$zipped" . && cd .. && zip -q "$zipped" LICENSE NOTICE.md)
else
  python3 -m zipfile -c "$zipped" dist/* LICENSE NOTICE.md
fi
ls -l "$out"
