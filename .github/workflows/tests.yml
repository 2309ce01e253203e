# UNTRIED: actionlint passes this workflow, but it has never been run, and the tests have only ever run on Linux.
name: Tests (untried)

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # Some tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # run.py installs it only as root. On the other systems WebKit's playthrough is skipped.
      - name: Install WebKit
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends webkit2gtk-driver xvfb
      # Each of the runners has Chrome. -rs lists what was skipped, and why.
      - name: Test
        run: python run.py test --long -rs
