# Each folder is one target. It can use only folders that were added before it, so no circle can be written, and
# its build fails if it includes a header from any folder that it does not link.

# add_folder(FOLDER [OBJECT] [USES FOLDER...] [LIBRARIES LIBRARY...]), with folders named from the project's
# root. The target of core/layout is core_layout. A folder also gets all that those in USES have, and its
# subfolders in SYSTEM_FOLDERS are part of it.
function(add_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg OBJECT "" "USES;LIBRARIES")
  string(MAKE_C_IDENTIFIER ${folder} target)
  list(TRANSFORM SYSTEM_FOLDERS PREPEND ${folder}/ OUTPUT_VARIABLE own)
  list(PREPEND own ${folder})
  set(sources "")
  set(parts "")
  foreach(each IN LISTS own)
    file(GLOB found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${each}/*.cpp)
    list(APPEND sources ${found})
    file(GLOB found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${each}/*.hpp ${PROJECT_SOURCE_DIR}/${each}/*.inc)
    list(APPEND parts ${found})
  endforeach()
  if(arg_OBJECT)
    add_library(${target} OBJECT ${sources})
  else()
    add_library(${target} STATIC ${sources})
  endif()
  compile_by_folder(${target} PRECOMPILED product_headers)
  target_link_libraries(${target} PUBLIC ${arg_LIBRARIES})

  set(allowed ${own})
  foreach(used IN LISTS arg_USES)
    string(MAKE_C_IDENTIFIER ${used} used_target)
    if(NOT TARGET ${used_target})
      message(FATAL_ERROR "${folder} cannot use ${used}, which is not below it")
    endif()
    target_link_libraries(${target} PUBLIC ${used_target})
    get_target_property(below ${used_target} ALLOWED_FOLDERS)
    list(APPEND allowed ${below})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES ALLOWED_FOLDERS "${allowed}")
  set_property(GLOBAL APPEND PROPERTY FOLDER_TARGETS ${target})

  set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.checked)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} "-Dfolders=${own}" "-Dallowed=${allowed}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${sources} ${parts} ${check}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Checking the includes of ${folder}" VERBATIM)
  # In a target of its own, since among the sources it would wait for the libraries below to be built.
  add_custom_target(${target}_includes DEPENDS ${stamp})
  add_dependencies(${target} ${target}_includes)
endfunction()
