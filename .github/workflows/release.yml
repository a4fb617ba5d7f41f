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
          # The program needs a C library nearly as new as the one it was built with, so this outlasts the runner.
          - { system: linux, runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: matrix.system == 'macos'
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/package-${{ matrix.system }}
      - name: The program in the download converts a model
        if: matrix.system != 'windows'
        env:
          SYSTEM: ${{ matrix.system }}
        run: |
          folder=$(mktemp -d)
          tar -xzf "dist/xplay-$SYSTEM.tar.gz" -C "$folder"
          if [[ $SYSTEM == linux ]]; then program=bin/xplay; else program=xplay-macos/xplay; fi
          "$folder/$program" convert data/knight.x -o "$folder/knight.glb"
      - name: The program needs no newer C library than Ubuntu 22.04 has
        if: matrix.system == 'linux'
        run: |
          needed=$(objdump -T dist/xplay-linux/bin/xplay | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
          printf '%s\n' "$needed" GLIBC_2.35 | sort --version-sort --check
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
