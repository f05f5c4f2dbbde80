# Included by ../CMakeLists.txt.
add_manifest(shadelens_tests)
# It needs the libraries that are copied beside that one.
add_dependencies(shadelens_tests shadelens)
if(CMAKE_CROSSCOMPILING)
  set_property(TARGET shadelens_tests
    PROPERTY CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/errors_to_file.sh ${CMAKE_CROSSCOMPILING_EMULATOR})
endif()
set(properties TIMEOUT 300 FIXTURES_REQUIRED unpacked SKIP_RETURN_CODE 4)
catch_discover_tests(shadelens_tests TEST_SPEC "~[long]" PROPERTIES ${properties})
catch_discover_tests(shadelens_tests TEST_SPEC "[long]" PROPERTIES ${properties} LABELS long)

set(packaging "The archive, the wheel and the VS Code extension are packaged")
add_test(NAME ${packaging} COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target dist)
set_tests_properties(${packaging} PROPERTIES FIXTURES_SETUP dist TIMEOUT 900)

set(unpacking "The archive is unpacked")
add_test(NAME ${unpacking}
  COMMAND ${CMAKE_COMMAND} -Darchive=${PACKAGE}.zip -Dfolder=${unpacked} -P ${CMAKE_CURRENT_LIST_DIR}/unpack.cmake)
set_tests_properties(${unpacking} PROPERTIES FIXTURES_REQUIRED dist FIXTURES_SETUP unpacked)

set(WINDOWS_TOOLS "" CACHE PATH "A folder with node.exe, for a build that is tested under Wine")
if(WINDOWS_TOOLS)
  set(extension "The VS Code extension's server is driven from Windows' Node.js")
  add_test(NAME ${extension} COMMAND ${CMAKE_CURRENT_LIST_DIR}/extension.sh
    ${CMAKE_CROSSCOMPILING_EMULATOR} ${WINDOWS_TOOLS}/node.exe ${PACKAGE}.vsix)
  set_tests_properties(${extension} PROPERTIES FIXTURES_REQUIRED dist TIMEOUT 300)
endif()

add_executable(shadelens_bench EXCLUDE_FROM_ALL bench/windows/main.cpp bench/figures.cpp bench/samples.cpp
  support/lsp_client.cpp support/scratch_folder.cpp)
target_link_libraries(shadelens_bench PRIVATE server)
target_compile_options(shadelens_bench PRIVATE -O2)
target_compile_definitions(shadelens_bench PRIVATE SHADELENS_EXECUTABLE="${drive}$<TARGET_FILE:shadelens>")
compile_by_folder(shadelens_bench)
add_manifest(shadelens_bench)
add_dependencies(shadelens_bench shadelens)
