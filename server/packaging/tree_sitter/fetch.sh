#!/usr/bin/env bash
# Run by ./dev as: fetch.sh FOLDER, with the toolchain on PATH. It unpacks the C sources of tree-sitter and its
# grammars, which their makers publish on npm. sources.txt has each package's version and SHA-256.
set -euo pipefail
sources=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/sources.txt
mkdir -p "$1"
cd "$1"
while read -r package version sum; do
  archive=$(npm pack --loglevel error --ignore-scripts "$package@$version" </dev/null)
  sha256sum --check --quiet <<<"$sum  $archive"
  mkdir "${package##*/}"
  tar --extract --file "$archive" --directory "${package##*/}" --strip-components 1 --exclude prebuilds --exclude '*.wasm'
  rm "$archive"
done <"$sources"
