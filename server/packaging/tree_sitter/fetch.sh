#!/usr/bin/env bash
# Run by ./dev as: fetch.sh FOLDER, with the toolchain on PATH. It unpacks the C sources of tree-sitter and its
# grammars, which their makers publish on npm. sources.sha256 names the versions.
set -euo pipefail
sums=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/sources.sha256
mkdir -p "$1"
cd "$1"
mapfile -t archives < <(cut -d' ' -f3 "$sums")
packages=()
for archive in "${archives[@]}"; do
  version=${archive##*-}
  packages+=("${archive%-*}@${version%.tgz}")
done
npm pack --loglevel error --ignore-scripts "${packages[@]}" >/dev/null
sha256sum --check --quiet "$sums"
for archive in "${archives[@]}"; do
  mkdir "${archive%-*}"
  tar --extract --file "$archive" --directory "${archive%-*}" --strip-components 1 --exclude prebuilds --exclude '*.wasm'
  rm "$archive"
done
