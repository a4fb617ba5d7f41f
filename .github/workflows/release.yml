# A tag such as v1.2.3 builds the downloads, publishes them as a release, and publishes the page.
# In the repository's settings, Pages must have GitHub Actions as its source, and the environment github-pages must
# allow tags that match v*.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: The tag is the package's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  package:
    needs: version
    strategy:
      matrix:
        include:
          - { system: windows, runner: ubuntu-24.04 }
          # The oldest runner, since the program needs a C library as new as the one it was built with.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package-${{ matrix.system }}
      - name: The program converts a model
        if: matrix.system != 'windows'
        run: |
          program=$(find dist -type f -name xplay | head -n 1)
          "$program" convert data/knight.x -o "$RUNNER_TEMP/knight.glb"
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.system }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error

  try-on-windows:
    needs: package
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v5
        with:
          name: download-windows
          path: dist
      - run: python -m pip install pillow
      - run: python -m unittest discover --verbose --start-directory tests/windows --pattern test_commands.py

  page:
    needs: version
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/web --build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  publish-downloads:
    needs: [package, try-on-windows, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: download-*
          merge-multiple: true
      - run: sha256sum -- *.zip *.tar.gz >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *.zip *.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  publish-page:
    needs: publish-downloads
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
