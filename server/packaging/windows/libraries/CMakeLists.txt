# The compiled libraries of the Windows build, from the sources that install.sh has unpacked in SOURCES.
cmake_minimum_required(VERSION 3.25)
project(windows_libraries LANGUAGES C CXX)

include(units.cmake)

# SPIRV-Tools' own install would also build a DLL, a linker, a reducer and more.
set(SPIRV-Headers_SOURCE_DIR ${SOURCES}/spirv-headers)
set(SKIP_SPIRV_TOOLS_INSTALL ON CACHE BOOL "")
set(SPIRV_SKIP_TESTS ON CACHE BOOL "")
set(SPIRV_SKIP_EXECUTABLES ON CACHE BOOL "")
set(SPIRV_WERROR OFF CACHE BOOL "")
add_subdirectory(${SOURCES}/spirv-tools spirv-tools EXCLUDE_FROM_ALL)
compile_in_units(SPIRV-Tools-static ext_inst.cpp opcode.cpp validate_ray_tracing_reorder.cpp)
compile_in_units(SPIRV-Tools-opt)
set_target_properties(SPIRV-Tools-static SPIRV-Tools-opt PROPERTIES EXCLUDE_FROM_ALL OFF)
install(DIRECTORY ${SOURCES}/spirv-tools/include/spirv-tools TYPE INCLUDE)
install(TARGETS SPIRV-Tools-static EXPORT SPIRV-Tools)
install(TARGETS SPIRV-Tools-opt EXPORT SPIRV-Tools-opt)
foreach(package SPIRV-Tools SPIRV-Tools-opt)
  install(EXPORT ${package} FILE ${package}Config.cmake DESTINATION lib/cmake/${package})
endforeach()

set(GLSLANG_ENABLE_INSTALL ON CACHE BOOL "")
set(GLSLANG_TESTS OFF CACHE BOOL "")
set(BUILD_EXTERNAL OFF CACHE BOOL "")
foreach(part OPT SPVREMAPPER GLSLANG_BINARIES)
  set(ENABLE_${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${SOURCES}/glslang glslang)

# conda-forge builds fmt for Windows with MSVC, whose objects mingw cannot link.
add_library(fmt STATIC fmt_library.cpp)
target_include_directories(fmt PRIVATE ${LINUX_TOOLCHAIN}/include INTERFACE $<INSTALL_INTERFACE:include>)
target_compile_features(fmt PRIVATE cxx_std_23)
target_compile_options(fmt PRIVATE -O2)
install(TARGETS fmt EXPORT fmt)
install(EXPORT fmt NAMESPACE fmt:: FILE fmtConfig.cmake DESTINATION lib/cmake/fmt)
install(FILES ${LINUX_TOOLCHAIN}/lib/cmake/fmt/fmt-config-version.cmake
  RENAME fmtConfigVersion.cmake DESTINATION lib/cmake/fmt)

# Headers are shared with Linux.
foreach(folder include/CLI include/boost include/fmt include/nlohmann include/spirv
    share/cmake/CLI11 share/cmake/SPIRV-Headers share/cmake/nlohmann_json)
  install(DIRECTORY ${LINUX_TOOLCHAIN}/${folder}/ DESTINATION ${folder} MESSAGE_NEVER)
endforeach()
