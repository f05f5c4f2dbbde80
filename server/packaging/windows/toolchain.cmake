# Builds for Windows with the mingw on PATH.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# PATH leads to the Linux toolchain's libraries.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST CMAKE_PROGRAM_PATH)
