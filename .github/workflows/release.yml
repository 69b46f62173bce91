name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # musl, so that the binary does not depend on the runner's version of glibc.
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { platform: win32-arm64, runner: windows-11-arm, target: aarch64-pc-windows-msvc, suffix: .exe }
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      SHADERLENS_BIN: ${{ github.workspace }}/target/${{ matrix.target }}/release/shaderlens${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - name: Link the C runtime statically
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >>"$GITHUB_ENV"
      - name: Build the server
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          cargo +stable build --release --locked --target "$TARGET"
      - name: Check that it runs
        run: |
          "$SHADERLENS_BIN" check examples/lighting.hlsl examples/blur.frag
      - name: Archive the server
        run: |
          mkdir stage release
          cp "$SHADERLENS_BIN" LICENSE-MIT LICENSE-APACHE README.md stage
          cd stage
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../release/shaderlens-$PLATFORM.zip" .
          else
            tar czf "../release/shaderlens-$PLATFORM.tar.gz" -- *
          fi
      - name: Package the extension
        working-directory: vscode-extension
        run: |
          npm ci
          npm run package -- --target "$PLATFORM" --out "../release/shaderlens-$PLATFORM.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: release/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum shaderlens-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes shaderlens-* SHA256SUMS
