# Most of a compile goes on parsing the libraries' headers and on instantiating their templates, so both are
# shared: the first through a precompiled header, and the second by compiling each folder as one unit.

function(add_precompiled_header target header)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_precompile_headers(${target} PRIVATE ${header})
endfunction()

# Takes a target, then optionally PRECOMPILED and a target of add_precompiled_header with the same flags.
function(compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" PRECOMPILED "")
  if(arg_PRECOMPILED AND NOT SHADELENS_FUZZ)
    target_precompile_headers(${target} REUSE_FROM ${arg_PRECOMPILED})
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    cmake_path(GET name PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

add_precompiled_header(product_headers ${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp)
target_link_libraries(product_headers PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
