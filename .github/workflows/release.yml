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
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      # What `make dist` does; Windows has no make.
      - name: Build the source archive, and a wheel from that
        run: |
          python -m pip install -c constraints.txt build
          python -m build --outdir dist
      - uses: actions/upload-artifact@v4
        with:
          name: mousecat-${{ matrix.os }}
          path: dist/

      - name: Install the wheel and what its tests need
        run: |
          python -m pip install -c constraints.txt "$(echo dist/*.whl)[dev]"
          npm ci --prefix web
          npm ci --prefix tests/upstreams --ignore-scripts
          python tests/support/browser.py
      - name: Test
        env:
          # The tests write their files in the default encoding, which on Windows is not UTF-8.
          PYTHONUTF8: "1"
        run: |
          cargo test --locked --package mousecat-media
          python -m pytest --numprocesses=auto --dist=loadfile
