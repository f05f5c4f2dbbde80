# On a tag such as v0.1.0: tests, makes every package, and attaches them to that tag's release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  packages:
    runs-on: ubuntu-24.04
    # The sources of the Windows build's libraries come from Debian.
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git python3 python3-venv
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the project's version
        run: grep --fixed-strings "project(shadelens VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: .ci/run
      - run: ./dev package && ./dev package windows
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist/*
          if-no-files-found: error

  release:
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
