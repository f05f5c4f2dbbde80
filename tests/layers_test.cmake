# Builds a project of three folders with core/layers.cmake, and then breaks its order in several ways.
cmake_minimum_required(VERSION 3.25)

function(write_project low_uses)
  file(WRITE ${work}/CMakeLists.txt "
    cmake_minimum_required(VERSION 3.25)
    project(layers CXX)
    include_directories(.)
    function(compile_by_folder)
    endfunction()
    include([[${layers}]])
    add_folder(low ${low_uses})
    add_folder(middle USES low)
    add_folder(high USES middle)")
endfunction()

# `complaint` is empty when the build must pass.
function(expect_build complaint)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${work}/build
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT complaint AND NOT status EQUAL 0)
    message(FATAL_ERROR "The build should have passed:\n${output}")
  elseif(complaint AND (status EQUAL 0 OR NOT output MATCHES "${complaint}"))
    message(FATAL_ERROR "The build should have failed with '${complaint}':\n${output}")
  endif()
endfunction()

file(REMOVE_RECURSE ${work})
write_project("")
foreach(folder low middle high)
  file(WRITE ${work}/${folder}/a.hpp "#pragma once\n")
  file(WRITE ${work}/${folder}/a.cpp "#include <cstddef>\n#include \"a.hpp\"\n#include \"low/a.hpp\"\n")
endforeach()
execute_process(COMMAND ${CMAKE_COMMAND} -S ${work} -B ${work}/build -G ${generator} -DCMAKE_CXX_COMPILER=${compiler}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
expect_build("")

# Each of these compiles, so only the check can object.
foreach(spelling [["high/a.hpp"]] [[<high/a.hpp>]] [["../high/a.hpp"]])
  file(WRITE ${work}/low/a.hpp "#pragma once\n#  include ${spelling}\n")
  expect_build("low/a.hpp includes high/a.hpp, but low does not use high")
endforeach()
file(WRITE ${work}/low/a.hpp "#pragma once\n")
expect_build("")

write_project("USES high")
expect_build("low cannot use high")
