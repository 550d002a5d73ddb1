# Pushing a tag such as v0.1.0 builds the program for each platform and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - run: cargo test --locked
      - name: Build
        run: |
          # With the C runtime inside, users need no Visual C++ package and no particular glibc.
          if [[ $RUNNER_OS != macOS ]]; then export RUSTFLAGS='-C target-feature=+crt-static'; fi
          cargo build --locked --release --target "$TARGET"
      - name: Pack
        run: |
          name=tiltile-$TARGET
          mkdir "$name" dist
          cp -r README.md README.ko.md LICENSE docs examples "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/tiltile.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/tiltile" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum tiltile-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes tiltile-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
