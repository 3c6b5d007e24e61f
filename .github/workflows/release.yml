name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # Each program holds the very site that was tested.
  programs:
    needs: test
    strategy:
      matrix:
        # A program for Linux needs the C library that it was built with, or a later one. AlmaLinux 8 has glibc 2.28.
        include:
          - { os: ubuntu-latest, container: "almalinux:8" }
          - { os: ubuntu-24.04-arm, container: "almalinux:8" }
          - { os: macos-latest }
          - { os: macos-15-intel }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      PROGRAM: target/release/sesamoid${{ startsWith(matrix.os, 'windows') && '.exe' || '' }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Install the compilers in the container
        if: matrix.container
        run: |
          dnf install --assumeyes binutils gcc gcc-c++ git gzip tar zip
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | HOME=/root sh -s -- -y --profile minimal
          printf '%s\n' RUSTUP_HOME=/root/.rustup CARGO_HOME=/root/.cargo >>"$GITHUB_ENV"
          echo /root/.cargo/bin >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: rustup update stable --no-self-update && cargo build --release --locked -p sesamoid --features site
      - run: scripts/check-portable.sh "$PROGRAM"
      - run: scripts/package.sh "$PROGRAM"
      - run: target/release/sesamoid reproduce >reproduced && grep 0.5473 reproduced
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.os }}
          path: target/package-files/sesamoid-[0-9]*

  publish:
    needs: programs
    runs-on: ubuntu-latest
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
          path: files
      - name: Check that the tag is the program's version
        run: test -f "files/sesamoid-site-${GITHUB_REF_NAME#v}.zip"
      - name: Build and try the relay's image
        run: |
          tar -xzf files/sesamoid-*-x86_64-*-linux-*.tar.gz -C deploy --strip-components 1
          docker build --tag relay deploy
          docker run --detach --publish 127.0.0.1:8080:8080 relay --no-models
          curl --fail --retry 20 --retry-all-errors --retry-delay 1 http://127.0.0.1:8080/api/v1/health
      - name: Publish the image
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for tag in "${GITHUB_REF_NAME#v}" latest; do
            docker tag relay "$image:$tag"
            docker push "$image:$tag"
          done
      - name: Publish the files
        run: |
          (cd files && sha256sum sesamoid-* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" files/* --verify-tag --generate-notes
