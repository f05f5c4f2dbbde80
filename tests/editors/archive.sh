#!/usr/bin/env bash
# Run as: archive.sh ARCHIVE NEOVIM
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tree="$(realpath "$scratch")/un packed"
mkdir "$tree"
tar --extract --file "$1" --directory "$tree" --strip-components 1
ln -s "$tree/bin/shadelens" "$scratch/link"
cd "$scratch"

fail() {
  echo "$*" >&2
  exit 1
}
shadelens() { env -i LD_DEBUG=libs LD_DEBUG_OUTPUT="$scratch/loaded" "$scratch/link" "$@"; }

files_before=$(find "$tree" | sort)
shadelens --version | grep -E 'glslang [0-9].*Slang [0-9]|Slang [0-9].*glslang [0-9]'

printf '#version 450\nvoid main() { float x = VALUE; }\n' >a.comp
printf 'RWBuffer<float> b;\n[numthreads(1, 1, 1)] void main() { b[0] = VALUE; }\n' | tee a.hlsl >a.slang
for shader in a.comp a.hlsl a.slang; do
  shadelens lint --no-cache --strict -D VALUE=1.0 "$shader" || fail "$shader should be clean"
  # Only a compiler can find this.
  report=$(shadelens lint --no-cache -D VALUE=undeclared "$shader") && fail "$shader should have an error"
  grep 'compile-error' <<<"$report" || fail "$report"
done

# Of the server and of every worker. Only glibc may come from elsewhere.
loaded=$(sed -n 's/.*calling init: //p' loaded.* | sort -u)
grep -qF "$tree/bin/../lib/shadelens/libslang-compiler" <<<"$loaded" || fail "Slang is not among: $loaded"
if grep -vF "$tree/" <<<"$loaded" | grep -vE '^(/usr)?/lib[^ ]*/(ld-linux|lib(c|m|dl|rt|pthread)\.so)'; then
  fail "those came from outside the archive"
fi
for wanted in 'lib/shadelens/libslang-glslang*' 'lib/shadelens/libslang-glsl-module*' share/doc/shadelens/LICENSE; do
  compgen -G "$tree/$wanted" >/dev/null || fail "the archive lacks $wanted"
done
[[ $(find "$tree" | sort) == "$files_before" ]] || fail "running it wrote into its own folder"

# The Neovim plugin finds the server that it came with.
cat >plugin.lua <<'LUA'
vim.opt.runtimepath:append(arg[1] .. "/share/shadelens/neovim")
assert(vim.lsp.config.shadelens.cmd[1] == arg[1] .. "/bin/shadelens", vim.lsp.config.shadelens.cmd[1])
LUA
env -i HOME="$scratch" PATH="$scratch" "$2" --headless --clean -l plugin.lua "$tree"
