# Pushing a tag such as v0.1.0 drafts a release with a wheel and an archive for each platform, and
# publishes the playground. For that, the repository's Pages must have GitHub Actions as their source,
# and its github-pages environment must allow those tags.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # Users of Windows then need no Visual C++ package. Linux is linked as in the benchmarks.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out wheels
      - name: Try the wheel, and pack its program
        run: |
          name=tiltile-$TARGET
          mkdir "$name" dist
          cp wheels/*.whl dist
          cp -r README.md README.ko.md LICENSE src/cli/fonts/OFL.txt docs examples "$name"
          PIPX_BIN_DIR=installed pipx install dist/*.whl
          cp -L installed/tiltile* "$name"
          [[ $("$name/tiltile" solve -p 15653 examples/puzzles/deep-79.txt) == 79 ]]
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: tiltile-${{ matrix.target }}
          path: dist

  playground:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - run: sudo apt-get update && sudo apt-get install -y clang llvm
      - run: npm --prefix web run build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  pages:
    if: github.ref_type == 'tag'
    needs: [test, playground]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: tiltile-*
          merge-multiple: true
      - run: sha256sum tiltile-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes tiltile-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
