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
      # For actionlint.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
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
      - run: cargo build --locked --release --target "$TARGET" --package outflank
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
      - name: Pack the C library
        run: |
          cargo build --locked --release --target "$TARGET" --package outflank-c
          folder=outflank-c-$TARGET
          mkdir "$folder"
          cp bindings/c/outflank.h bindings/c/examples/run.c docs/c.md api/types.d.ts LICENSE-* "$folder"
          find "target/$TARGET/release" -maxdepth 1 -name '*outflank_c.*' ! -name '*.d' -exec cp {} "$folder" ';'
          tar czf "dist/$folder.tar.gz" "$folder"
      # On Linux it builds in a manylinux container, so that the wheel needs no recent glibc.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist --target-dir target/wheel
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - name: Try the wheel on the oldest Python
        run: |
          python -m pip install dist/*.whl
          python -c 'import outflank; print(outflank.Engine().analyze(outflank.Position(), depth=8))'
          outflank --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist

  # What is the same for every system: the static site, the npm package and Python's source package.
  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: |
          mkdir dist
          pipx run maturin sdist --out dist
          web/build
          tar czf dist/outflank-site.tar.gz --transform 's/^dist/outflank-site/' -C web dist
          bindings/wasm/build
          cp bindings/wasm/dist/*.tgz dist
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist

  # A version tag makes a draft release, for a person to read and publish.
  release:
    if: github.ref_type == 'tag'
    needs: [check, build, portable]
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
