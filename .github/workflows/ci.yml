name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_TARGET_DIR: target
  RUST: 1.95.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      # Pinned, since each new clippy brings new lints.
      - run: rustup toolchain install "$RUST" --profile default && rustup default "$RUST"
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        # The runner has Chrome, Chromium and Firefox as ordinary programs, and Go for actionlint.
        run: |
          sudo apt-get update
          sudo apt-get install --yes webkit2gtk-driver
          GOBIN=$HOME/.cargo/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
      - if: runner.os == 'Linux'
        # Ubuntu keeps ordinary users from making the namespaces in which the network tests run.
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          CARGO_TARGET_DIR="$PWD/target" .ci/run
      - if: runner.os != 'Linux'
        run: scripts/test

  package:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        include:
          # An older Linux, so that the binaries ask for an older C library.
          - os: ubuntu-24.04
            container: rust:1-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - if: runner.os == 'Windows'
        # Or the .exe would need Microsoft's C runtime to be installed first.
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
