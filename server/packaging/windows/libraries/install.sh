#!/usr/bin/env bash
# Run by ./dev as: install.sh LINUX_TOOLCHAIN FOLDER, with mingw and that toolchain on PATH. It leaves in FOLDER
# all that the Windows build links, as a prefix for CMake.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
toolchain=$1
prefix=$2
work=$prefix/work
mkdir -p "$work"/apt/{lists,cache}
cd "$work"

# From Debian 13, through the mirror that this machine uses and without touching its configuration.
# shellcheck disable=SC2016 # the variable is apt's
mirror=${SHADELENS_DEBIAN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$' || true)}
if [[ -z $mirror ]]; then
  echo "apt knows no mirror of Debian, which has the sources of glslang: name one in SHADELENS_DEBIAN_MIRROR" >&2
  exit 2
fi
# The checksums are ours, so Debian's key, which other systems lack, is not needed.
echo "deb-src [trusted=yes] $mirror trixie main" >apt/sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source --download-only --tar-only catch2 glslang spirv-headers spirv-tools
sha256sum --check --quiet "$here/sources.sha256"
for archive in *.orig.tar.gz; do
  mkdir "${archive%%_*}"
  tar --extract --file "$archive" --directory "${archive%%_*}" --strip-components=1
done

# Takes a project's folder, then options for CMake.
build() {
  cmake -S "$1" -B build --fresh -G Ninja --log-level=ERROR -Wno-author --toolchain "$here/../toolchain.cmake" \
    --install-prefix "$prefix" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_MESSAGE=NEVER "${@:2}"
  cmake --build build --parallel "$(nproc)" --target install -- --quiet
}
build "$here" -DSOURCES="$work" -DLINUX_TOOLCHAIN="$toolchain" -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG -w"
build catch2 -DCMAKE_CXX_STANDARD=23 -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCATCH_INSTALL_DOCS=OFF

cd "$prefix"
rm -r "$work"
