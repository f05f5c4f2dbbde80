# Everything that the server's own process runs. It needs no compiler library.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER core_sources EXCLUDE REGEX /core/backends/)
list(FILTER core_sources EXCLUDE REGEX /core/languages/bundled/)
add_library(core STATIC ${core_sources})
target_sources(core INTERFACE languages/bundled/bundled.cpp)
target_link_libraries(core PRIVATE nlohmann_json::nlohmann_json)
compile_by_folder(core PRECOMPILED product_headers)

find_package(SPIRV-Headers CONFIG REQUIRED)
find_package(SPIRV-Tools CONFIG REQUIRED)
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)

# Slang has no CMake package that both its SDK and its Python wheel provide.
set(SLANG_ROOT "" CACHE PATH "A Slang SDK, or the slangpy folder of Slang's wheel")
find_path(SLANG_HEADERS slang.h HINTS ${SLANG_ROOT}/include PATH_SUFFIXES slang shader-slang REQUIRED)
file(GLOB versioned_slang RELATIVE "${SLANG_ROOT}/" "${SLANG_ROOT}/libslang-compiler.so.*")
find_library(SLANG_LIBRARY NAMES slang-compiler ${versioned_slang} HINTS ${SLANG_ROOT}/lib ${SLANG_ROOT} REQUIRED)
add_library(slang SHARED IMPORTED GLOBAL)
set_target_properties(slang PROPERTIES
  IMPORTED_LOCATION ${SLANG_LIBRARY}
  INTERFACE_INCLUDE_DIRECTORIES ${SLANG_HEADERS})

# What workers run.
file(GLOB_RECURSE compilers_sources CONFIGURE_DEPENDS backends/*.cpp)
add_library(compilers STATIC ${compilers_sources})
target_link_libraries(compilers PUBLIC
  core slang glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits
  SPIRV-Tools-opt SPIRV-Headers::SPIRV-Headers ${CMAKE_DL_LIBS})
compile_by_folder(compilers PRECOMPILED product_headers)
