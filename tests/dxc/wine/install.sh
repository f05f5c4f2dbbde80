#!/usr/bin/env bash
# Run by ./dev as: install.sh DXC_LIBRARY FOLDER, with mingw on PATH. It leaves a `dxc` and a `wine` in FOLDER.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
library=$1
folder=$2

mkdir "$folder"
cp "$library" "$here/dxc" "$here/wine" "$folder"
x86_64-w64-mingw32-g++ -std=c++23 -Wall -Wextra -Werror -O1 -municode -static "$here/driver.cpp" "$library" \
  -o "$folder/dxc.exe"
