name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The checks need Debian's browsers.
    container: rust:bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: package-site
          path: target/package-files/sesamoid-site-*
      - uses: actions/upload-artifact@v7
        with:
          name: tested-program
          path: target/package-files/sesamoid-[0-9]*
