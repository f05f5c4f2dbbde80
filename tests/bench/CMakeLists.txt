add_executable(shadelens_bench
  editor.cpp figures.cpp growth.cpp latency.cpp lint.cpp main.cpp memory.cpp samples.cpp)
target_link_libraries(shadelens_bench PRIVATE driver)
target_compile_options(shadelens_bench PRIVATE -O1)
target_compile_definitions(shadelens_bench PRIVATE SLANG_SERVER="$<TARGET_FILE:slang_server>")

add_executable(slang_server slang_server.cpp)
target_link_libraries(slang_server PRIVATE slang)

add_executable(shadelens_corpus corpus.cpp)
target_link_libraries(shadelens_corpus PRIVATE server)
target_compile_options(shadelens_corpus PRIVATE -O1)
add_dependencies(shadelens_bench slang_server)
