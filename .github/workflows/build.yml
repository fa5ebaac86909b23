name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      NAME: outflank-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run tests
      - run: cargo build --locked --release --target "$TARGET"
        env:
          # So that the program needs neither Visual C++'s libraries nor a recent glibc.
          RUSTFLAGS: ${{ runner.os != 'macOS' && '-C target-feature=+crt-static' || '' }}
      - name: Try the program, and pack it with its manual
        run: |
          program=target/$TARGET/release/outflank
          if [ "$RUNNER_OS" = Windows ]; then program=$program.exe; fi
          "$program" bench
          mkdir -p "$NAME/completions" dist
          cp -R "$program" README.md CHANGELOG.md LICENSE-* docs "$NAME"
          "$program" man --out "$NAME/man1"
          for shell in bash fish powershell zsh; do
            "$program" completions "$shell" > "$NAME/completions/$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist

  # A version tag makes a draft release, for a person to read and publish.
  release:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum outflank-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes outflank-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
