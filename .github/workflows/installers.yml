name: Installers

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    # A .deb needs a C library as new as its builder's.
    container: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git python3
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: python3 packaging/build.py
      - run: apt-get install -y ./dist/*.deb && keeper --version
      - uses: actions/upload-artifact@v7
        with:
          name: Keeper-Debian
          path: dist/*
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/build.py
      - uses: actions/upload-artifact@v7
        with:
          name: Keeper-${{ runner.os }}
          path: dist/*
          if-no-files-found: error
