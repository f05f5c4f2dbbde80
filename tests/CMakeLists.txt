find_package(Catch2 3 CONFIG REQUIRED)
include(Catch)

# Runs the real executable, for the tests and the benchmark.
add_library(driver STATIC support/lsp_client.cpp support/processes.cpp support/scratch_folder.cpp)
target_link_libraries(driver PUBLIC server)
target_compile_definitions(driver PUBLIC
  SHADELENS_EXECUTABLE="$<TARGET_FILE:shadelens>" SHADELENS_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(driver shadelens)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(shadelens_tests ${test_sources} fuzz/targets.cpp support/command.cpp support/fixture.cpp)
target_link_libraries(shadelens_tests PRIVATE driver Catch2::Catch2WithMain)
target_compile_options(shadelens_tests PRIVATE -O0)
catch_discover_tests(shadelens_tests PROPERTIES TIMEOUT 300)

add_subdirectory(bench)
add_subdirectory(editors)
add_subdirectory(fuzz)
