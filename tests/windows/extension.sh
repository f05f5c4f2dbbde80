#!/usr/bin/env bash
# Run as: extension.sh WINE NODE VSIX
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d --tmpdir "shadelens é XXXXXX")
trap 'cat "$scratch/log"; rm -rf "$scratch"' EXIT
cmake -E chdir "$scratch" cmake -E tar xf "$3"
# Under Wine, Node.js cannot use a pipe of Linux's.
"$1" "$2" "Z:$here/extension.mjs" "Z:$scratch/extension" </dev/null >"$scratch/log" 2>&1
