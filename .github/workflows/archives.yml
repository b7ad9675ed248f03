# Builds the Windows and Linux archives, and tries each on its own system. A tag also drafts a release.
name: Archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        system: [windows, linux]
    runs-on: ubuntu-24.04
    # The compilers that the Windows program was tried with, and a C library old enough for most desktops.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add x86_64-pc-windows-gnu
        if: matrix.system == 'windows'
      - run: tools/need python3 && python3 -m tools.package ${{ matrix.system }} --out archives
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: archives/*
          if-no-files-found: error

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: linux, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: archives
      - run: tools/need libasound2-dev
        if: matrix.system == 'linux'
      - run: python -m tools.package.trial archives/*
        shell: bash

  release:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
