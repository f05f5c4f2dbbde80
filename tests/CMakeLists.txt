find_package(Catch2 3 CONFIG REQUIRED)
include(Catch)

# The code under test is optimised, so the tests need not be.
add_compile_options($<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
add_precompiled_header(test_headers precompiled.hpp)
target_link_libraries(test_headers PRIVATE Catch2::Catch2 nlohmann_json::nlohmann_json Threads::Threads)

if(WIN32)
  set(system windows)
  set(other_system posix)
  # The tests run what users get, from where they might put it.
  set(unpacked "${PROJECT_BINARY_DIR}/un packed é")
  set(executable "${unpacked}/bin/shadelens.exe")
else()
  set(system posix)
  set(other_system windows)
  set(executable $<TARGET_FILE:shadelens>)
endif()
if(CMAKE_CROSSCOMPILING)
  set(drive Z:) # Wine's root folder
endif()

# What the tests share with the corpus tool. It needs no Catch2.
add_library(driver STATIC
  support/${system}/command.cpp support/lsp_client.cpp support/${system}/processes.cpp support/scratch_folder.cpp
  dxc/answers.cpp dxc/comparison.cpp dxc/listing.cpp dxc/mutants.cpp dxc/random_shader.cpp dxc/verdicts.cpp
  corpus/changes.cpp corpus/compiled_code.cpp)
target_link_libraries(driver PUBLIC server)
target_compile_definitions(driver PUBLIC
  SHADELENS_EXECUTABLE="${drive}${executable}" SHADELENS_ROOT="${drive}${PROJECT_SOURCE_DIR}")
if(WIN32)
  target_compile_definitions(driver PUBLIC SHADELENS_WITHOUT_DXC="${drive}${unpacked}/without-dxc/shadelens.exe")
endif()
compile_by_folder(driver PRECOMPILED test_headers)

# Those that also run under the sanitizers.
file(GLOB reader_test_sources CONFIGURE_DEPENDS fuzz/*_test.cpp syntax/*_test.cpp sema/*_test.cpp)
add_library(reader_tests STATIC ${reader_test_sources} fuzz/targets.cpp support/fixture.cpp)
target_link_libraries(reader_tests PUBLIC driver Catch2::Catch2WithMain)
compile_by_folder(reader_tests PRECOMPILED test_headers)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp */*/*_test.cpp)
file(GLOB foreign_sources CONFIGURE_DEPENDS ${other_system}/*_test.cpp)
list(REMOVE_ITEM test_sources ${reader_test_sources} ${foreign_sources})
if(WIN32)
  # It tests a tool for developers, which is built only for Linux.
  list(REMOVE_ITEM test_sources ${CMAKE_CURRENT_SOURCE_DIR}/corpus/corpus_test.cpp)
endif()
add_executable(shadelens_tests ${test_sources})
target_link_libraries(shadelens_tests PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,reader_tests>)
compile_by_folder(shadelens_tests PRECOMPILED test_headers)
if(WIN32)
  include(windows/tests.cmake)
  return()
endif()
target_compile_definitions(shadelens_tests PRIVATE SHADELENS_CORPUS="$<TARGET_FILE:shadelens_corpus>")
catch_discover_tests(shadelens_tests PROPERTIES TIMEOUT 300)

add_test(NAME "A wrong-way include fails the build"
  COMMAND ${CMAKE_COMMAND} -Dlayers=${PROJECT_SOURCE_DIR}/core/layers.cmake -Dwork=${CMAKE_CURRENT_BINARY_DIR}/layers
          -Dgenerator=${CMAKE_GENERATOR} -Dcompiler=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.cmake)

add_subdirectory(bench)
add_subdirectory(corpus)
add_subdirectory(editors)
add_subdirectory(fuzz)
