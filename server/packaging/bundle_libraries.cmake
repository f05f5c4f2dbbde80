# Runs at install time. install.cmake sets `built`, `slang`, `patchelf` and `strip`.
if(NOT patchelf)
  message(FATAL_ERROR "Installing needs patchelf. Put it on PATH and configure again.")
endif()
get_filename_component(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
set(folder "${prefix}/lib/shadelens")

# The loader is asked, because CMake's own search finds the system's older libstdc++ for Slang.
execute_process(COMMAND ldd ${built} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
if(listing MATCHES "[^\t\n]+ => not found")
  message(FATAL_ERROR "${CMAKE_MATCH_0}")
endif()
string(REGEX MATCHALL "=> [^\n]+ \\(0x" libraries "${listing}")
list(TRANSFORM libraries REPLACE "^=> (.+) \\(0x$" "\\1")
list(FILTER libraries EXCLUDE REGEX "/(lib(c|m|dl|rt|pthread)|ld-linux[^/]*)\\.so[.0-9]*$")

# Slang opens these by itself, and silently makes other code without them.
cmake_path(GET slang PARENT_PATH slang_folder)
file(GLOB modules "${slang_folder}/libslang-glslang*.so" "${slang_folder}/libslang-glsl-module*.so")

# A server that is running keeps the old files.
file(REMOVE_RECURSE "${folder}")
file(MAKE_DIRECTORY "${folder}")
foreach(library IN LISTS libraries modules)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${folder}/${name}")
  if(strip AND name MATCHES "^lib(stdc|gcc)")
    execute_process(COMMAND "${strip}" --strip-unneeded "${folder}/${name}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()

# conda's compilers add their own folder to every RPATH, where it would hide a missing library.
foreach(program IN LISTS built)
  cmake_path(GET program FILENAME name)
  execute_process(COMMAND "${patchelf}" --force-rpath --set-rpath "$ORIGIN/../lib/shadelens" "${prefix}/bin/${name}"
    COMMAND_ERROR_IS_FATAL ANY)
endforeach()
