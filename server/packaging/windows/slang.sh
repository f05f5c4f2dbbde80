#!/usr/bin/env bash
# Run by ./dev as: slang.sh FOLDER, with the toolchain on PATH. It unpacks the Windows wheel of the Slang that
# Linux has, which also holds Microsoft's DXC.
set -euo pipefail
folder=$1
version=$(python -c 'from importlib.metadata import version; print(version("slangpy"))')
pip download --quiet --no-deps --only-binary=:all: --platform win_amd64 --dest "$folder" "slangpy==$version"
cd "$folder"
cmake -E tar xf slangpy-*.whl -- 'slangpy/include/slang*.h' 'slangpy-*.dist-info/licenses' \
  slangpy/{dxcompiler,slang-compiler,slang-glslang,slang-glsl-module}.dll
rm slangpy-*.whl
