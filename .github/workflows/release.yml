# Builds the wheels and the VS Code extension for a tag, and attaches them to a draft of its release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  wheel:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # A wheel needs a C library no older than the one that it was built with.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/wheel dist
      - name: Check the examples with the wheel alone
        run: |
          rm -rf build
          python3 -m venv /tmp/trial
          /tmp/trial/bin/pip install dist/*.whl
          /tmp/trial/bin/kernlint check --exit-zero examples
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist/*.whl
  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/extension dist
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: dist/*.vsix
  release:
    if: github.ref_type == 'tag'
    needs: [wheel, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.whl ./*.vsix
        env:
          GH_TOKEN: ${{ github.token }}
