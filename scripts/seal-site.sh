#!/usr/bin/env bash
# Trunk's last step: shrinks the WebAssembly, joins the styles, writes the real pages, and names the build's folder after its content.
set -euo pipefail
cd "${TRUNK_STAGING_DIR:?Trunk runs this script}"

digest() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c1-12; }

# Like functions gzip better side by side. The passes left out shrink the file but not its gzipped size.
# The language-model worker is left alone,
# since inlining its kernels slows them.
shrink() {
  local shrunk
  shrunk="$TRUNK_SOURCE_DIR/target/wasm-opt/$(digest <"$1").wasm"
  mkdir -p "$(dirname "$shrunk")"
  if [ ! -f "$shrunk" ]; then
    wasm-opt --reorder-functions-by-name -Oz --one-caller-inline-max-function-size=0 --skip-pass=reorder-functions --skip-pass=merge-similar-functions \
      --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
      --enable-mutable-globals --enable-reference-types --enable-multivalue "$1" -o "$shrunk.part"
    mv "$shrunk.part" "$shrunk"
  fi
  cp "$shrunk" "$1"
}
if command -v wasm-opt >/dev/null && [ -z "${SESAMOID_SKIP_WASM_OPT:-}" ]; then
  for module in app/{sesamoid-*,worker-data,worker-playground,worker-import}_bg.wasm; do shrink "$module"; done
fi

cat app/styles/{base,controls,layout,figures,reading,pages,exercises,chatbot,print}.css >app/styles.css
mv app/root/* .
rm -r app/root app/styles

(cd "$TRUNK_SOURCE_DIR" && "${CARGO_TARGET_DIR:-target}/release/sesamoid-pages" "$TRUNK_STAGING_DIR")

folder="app-$(find . -type f | LC_ALL=C sort | xargs cat | digest)"
# Every page works offline after one visit. Other runs, and the language-model worker, are kept once they are used.
# The small downloads are left out, since the whole site and the whole workbench do all that they do.
first=$(cd app && find . -type f ! -name 'worker-lm*' ! -name '*-figures*' ! -name '*-lab[._]*' ! -name '*-playground*' \
  \( ! -path './data/*/*' -o -path './data/stud*' -o -path './data/answers/*mammal*' \
  -o -name index.json -o -name story.json -o -name gpt2.json -o -name all-minilm-l6-v2.json \) |
  cut -c3- | LC_ALL=C sort | xargs)
pages=$(find . -name index.html | sed 's/index.html$//' | LC_ALL=C sort | xargs)
mv app "$folder"
# Previews and search engines need whole addresses.
address="${SESAMOID_SITE_URL:+${SESAMOID_SITE_URL%/}/}"
find . \( -name index.html -o -name sw.js -o -name sitemap.xml \) -exec sed -i.bak \
  "s|\"app/|\"$folder/|g; s|\"FILES\"|\"$first\"|; s|\"ADDRESSES\"|\"$pages\"|
   s|content=\"preview.png\"|content=\"${address}preview.png\"|; s|<loc>\./|<loc>${address:-./}|" {} +
find . -name '*.bak' -delete
