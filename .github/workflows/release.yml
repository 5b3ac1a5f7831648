name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A static glibc crashes when it looks up a host name, so these link to an old one instead.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, flags: "" }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, flags: "" }
          - { os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { os: macos-15-intel, target: x86_64-apple-darwin, flags: "" }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      # The bundled libusb would link to libudev if the runner had it.
      LIBUDEV_NO_PKG_CONFIG: 1
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo test --locked --target ${{ matrix.target }}
      - run: .ci/archive ${{ matrix.target }} "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/archives/*
          if-no-files-found: error

  # There is no draft unless the tests passed on every system. A person publishes it.
  draft:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum tilepilot-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes tilepilot-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
