# The development toolchain. ./dev installs it into the user's cache folder.
channels: [conda-forge]
dependencies:
  - cxx-compiler=2
  - sysroot_linux-64=2.34
  - cmake=4
  - ninja=1
  - ccache=4
  - glslang=16.6
  - spirv-tools=2026.2
  - spirv-headers=1.4.350
  - nlohmann_json=3.12
  - libboost-headers=1.91
  - cli11=2.7
  - fmt=12
  - catch2=3.16
  - nvim=0.12
  # For the VS Code extension, its tests and the packages.
  - nodejs=22
  - code-server=4.114.0
  - patchelf=0.17
  - wheel=0.*
  # For the test of the wheel.
  - uv=0.*
  - pre-commit=4
  # For the tests of host structs.
  - libclang13=22
  - glm=1
  # libFuzzer, for ./dev fuzz.
  - compiler-rt=22
  # For ./dev check. clang-tools has no stddef.h of its own; clang-22 brings it.
  - clang-tools=22
  - clang-22=22
  - shellcheck=0.11
  - actionlint=1.7
  - selene=0.29
  - stylua=2.5
  - lua-language-server=3.17
  # Slang's makers ship the compiler in a Python wheel.
  - python=3.12
  - pip
  - pip: [slangpy==0.43.1]
