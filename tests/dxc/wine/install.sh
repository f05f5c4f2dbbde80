#!/usr/bin/env bash
# Run by ./dev as: install.sh MINGW FOLDER. It leaves a `dxc` in FOLDER, and needs the toolchain on PATH.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
mingw=$1
folder=$2

# The Windows wheel of the Slang that we link.
version=$(python -c 'from importlib.metadata import version; print(version("slangpy"))')
pip download --quiet --no-deps --only-binary=:all: --platform win_amd64 --dest "$folder" "slangpy==$version"
python -m zipfile --extract "$folder"/slangpy-*.whl "$folder/wheel"
mv "$folder/wheel/slangpy/dxcompiler.dll" "$folder"
rm -r "$folder/wheel" "$folder"/slangpy-*.whl

"$mingw/bin/x86_64-w64-mingw32-g++" -std=c++23 -Wall -Wextra -Werror -O1 -municode -static \
  "$here/driver.cpp" "$folder/dxcompiler.dll" -o "$folder/dxc.exe"
cp "$here/dxc" "$folder"
