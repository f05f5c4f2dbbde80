cmake_minimum_required(VERSION 3.25)
project(shadelens VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(BUILD_TESTING "Build the tests and the benchmark" ON)
option(SHADELENS_FUZZ "Instrument the reader for libFuzzer, which needs Clang" OFF)

if(MSVC)
  add_compile_options(/utf-8 /bigobj /permissive- /Zc:preprocessor)
else()
  set(CMAKE_C_FLAGS_RELEASE "-O2")
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")
  # Designated initializers leave members at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
# GCC's optimiser takes a checked std::optional for an uninitialised one.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-maybe-uninitialized)
endif()

# A folder's code for one system is in the subfolder of that name.
if(WIN32)
  set(SYSTEM_FOLDERS windows)
  include(server/platform/windows/programs.cmake)
else()
  string(TOLOWER "posix;${CMAKE_SYSTEM_NAME}" SYSTEM_FOLDERS)
endif()
if(LINUX)
  add_link_options(LINKER:--as-needed)
endif()
include_directories(${PROJECT_SOURCE_DIR})

include(server/packaging/tree_sitter/library.cmake)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.12 CONFIG REQUIRED)
# Only Boost's headers are used, and they are often installed without its CMake files.
find_path(BOOST_HEADERS boost/asio/readable_pipe.hpp REQUIRED)
include_directories(SYSTEM ${BOOST_HEADERS})
find_package(fmt 12 CONFIG REQUIRED)
link_libraries(fmt::fmt)

include(core/build_speed.cmake)
include(core/layers.cmake)

add_subdirectory(core)
add_subdirectory(protocol)
add_subdirectory(server)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
