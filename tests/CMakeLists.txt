find_package(Catch2 3 CONFIG REQUIRED)
include(Catch)

# The code under test is optimised, so the tests need not be.
add_compile_options(-O0)
add_precompiled_header(test_headers precompiled.hpp)
target_link_libraries(test_headers PRIVATE Catch2::Catch2 nlohmann_json::nlohmann_json Threads::Threads)

# What the tests share with the corpus tool. It needs no Catch2.
add_library(driver STATIC
  support/command.cpp support/lsp_client.cpp support/processes.cpp support/scratch_folder.cpp
  dxc/answers.cpp dxc/comparison.cpp dxc/listing.cpp dxc/mutants.cpp dxc/random_shader.cpp dxc/verdicts.cpp
  corpus/changes.cpp corpus/compiled_code.cpp)
target_link_libraries(driver PUBLIC server)
target_compile_definitions(driver PUBLIC
  SHADELENS_EXECUTABLE="$<TARGET_FILE:shadelens>" SHADELENS_ROOT="${PROJECT_SOURCE_DIR}")
compile_by_folder(driver PRECOMPILED test_headers)

# Those that also run under the sanitizers.
file(GLOB reader_test_sources CONFIGURE_DEPENDS fuzz/*_test.cpp syntax/*_test.cpp sema/*_test.cpp)
add_library(reader_tests STATIC ${reader_test_sources} fuzz/targets.cpp support/fixture.cpp)
target_link_libraries(reader_tests PUBLIC driver Catch2::Catch2WithMain)
compile_by_folder(reader_tests PRECOMPILED test_headers)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp */*/*_test.cpp)
list(REMOVE_ITEM test_sources ${reader_test_sources})
add_executable(shadelens_tests ${test_sources})
target_link_libraries(shadelens_tests PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,reader_tests>)
target_compile_definitions(shadelens_tests PRIVATE SHADELENS_CORPUS="$<TARGET_FILE:shadelens_corpus>")
compile_by_folder(shadelens_tests PRECOMPILED test_headers)
catch_discover_tests(shadelens_tests PROPERTIES TIMEOUT 300)

add_test(NAME "A wrong-way include fails the build"
  COMMAND ${CMAKE_COMMAND} -Dlayers=${PROJECT_SOURCE_DIR}/core/layers.cmake -Dwork=${CMAKE_CURRENT_BINARY_DIR}/layers
          -Dgenerator=${CMAKE_GENERATOR} -Dcompiler=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.cmake)

add_subdirectory(bench)
add_subdirectory(corpus)
add_subdirectory(editors)
add_subdirectory(fuzz)
