#!/usr/bin/env bash
# csharp.sh ARG... compiles a program in the current folder with the .NET SDK on PATH, and runs it. It calls the
# compiler itself, which needs no project and no packages.
set -euo pipefail
sdk=$(dirname "$(realpath "$(command -v dotnet)")")
compilers=("$sdk"/sdk/*/Roslyn/bincore)
libraries=("$sdk"/packs/Microsoft.NETCore.App.Ref/*/ref/net*)
references=()
for name in Runtime Runtime.InteropServices Collections Console Numerics.Vectors; do references+=("-r:${libraries[-1]}/System.$name.dll"); done
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0 DOTNET_TieredPGO=0
dotnet exec "${compilers[-1]}/csc.dll" -nologo -unsafe -out:program.dll "${references[@]}" "$@" >&2
dotnet exec --runtimeconfig "${compilers[-1]}/csc.runtimeconfig.json" program.dll
