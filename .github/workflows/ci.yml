name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets --all-features -- -D warnings
      - run: cargo test --locked
      - run: cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: tilepilot-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: |
            target/release/tilepilot
            target/release/tilepilot.exe

  browser:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: tests/browser/run

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, browser]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: built
      - name: Pack and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd built
          for name in tilepilot-*; do
            chmod +x "$name"/*
            cp ../README*.md ../LICENSE-* "$name"
            tar -czf "$name.tar.gz" "$name"
          done
          gh release create "$GITHUB_REF_NAME" --generate-notes ./*.tar.gz
