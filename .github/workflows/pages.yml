# UNTRIED: actionlint passes this workflow, but it has never been run. See docs/pocket.md for the setting that it needs.
name: Pocket edition on GitHub Pages (untried)

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python run.py pocket --out build/pocket
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/pocket

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
