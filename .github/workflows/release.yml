# UNTRIED: actionlint passes this workflow, but it has never been run, and neither has any app that it would build.
name: Release (untried)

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
        include:
          - { target: apk, os: ubuntu-24.04 }
          - { target: linux, os: ubuntu-24.04 }
          - { target: macos, os: macos-latest }
          - { target: windows, os: windows-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Flet's command
        run: python -m pip install --constraint constraints.txt "flet[cli]"
      - name: Install what a Linux app is built with
        if: matrix.target == 'linux'
        run: |
          sudo apt-get update
          python -c "from flet_cli.utils.linux_deps import linux_dependencies as names; print(*names)" |
            xargs sudo apt-get install --yes --no-install-recommends
      # Android installs an update only if it has the same signature, and uninstalling deletes the games.
      - name: Unpack the key that signs the APK
        if: matrix.target == 'apk'
        env:
          KEY_STORE: ${{ secrets.ANDROID_KEY_STORE }}
        run: |
          if [ -z "$KEY_STORE" ]; then
            echo "::error::Set the secrets ANDROID_KEY_STORE and ANDROID_KEY_PASSWORD. See docs/building.md."
            exit 1
          fi
          base64 --decode <<< "$KEY_STORE" > "$RUNNER_TEMP/companion.jks"
          echo "FLET_ANDROID_SIGNING_KEY_STORE=$RUNNER_TEMP/companion.jks" >> "$GITHUB_ENV"
      - name: Build
        env:
          FLET_ANDROID_SIGNING_KEY_PASSWORD: ${{ matrix.target == 'apk' && secrets.ANDROID_KEY_PASSWORD || '' }}
        run: >-
          flet build "$TARGET" --python-version 3.12 --yes --no-rich-output
          --build-number "$GITHUB_RUN_NUMBER" --output "build/$TARGET"
      - name: Pack
        run: |
          mkdir dist
          case "$TARGET" in
            apk) cp build/apk/*.apk dist/companion.apk ;;
            windows) python -m zipfile --create dist/companion-windows.zip build/windows/* ;;
            *) tar --create --gzip --file "dist/companion-$TARGET.tar.gz" --directory "build/$TARGET" . ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  # A draft, so that someone opens each app before anyone else can download it.
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
