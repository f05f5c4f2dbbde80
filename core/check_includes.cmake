# Fails if a file in `folders` includes one of the project's from a folder that is not in `allowed`. The build
# runs it from the project's root; see layers.cmake.
cmake_minimum_required(VERSION 3.25)

foreach(folder IN LISTS folders)
  list(APPEND patterns ${folder}/*.cpp ${folder}/*.hpp ${folder}/*.inc)
endforeach()
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
set(directive "^[ \t]*#[ \t]*include[ \t]*[\"<]([^\">]+)")
foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH folder)
  file(STRINGS ${file} lines REGEX "${directive}" ENCODING UTF-8)
  foreach(line IN LISTS lines)
    string(REGEX MATCH "${directive}" match "${line}")
    # The compiler looks beside the file, and then from the root.
    foreach(header IN ITEMS ${folder}/${CMAKE_MATCH_1} ${CMAKE_MATCH_1})
      cmake_path(NORMAL_PATH header)
      cmake_path(GET header PARENT_PATH owner)
      if(owner AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${header} AND NOT owner IN_LIST allowed)
        message(SEND_ERROR " ${file} includes ${header}, but ${folder} does not use ${owner}.\n"
                           " Move what both need into a lower folder. If ${owner} is lower, add it to USES.")
      endif()
    endforeach()
  endforeach()
endforeach()
