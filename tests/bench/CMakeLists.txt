add_executable(shadelens_bench latency.cpp)
target_link_libraries(shadelens_bench PRIVATE driver)
target_compile_options(shadelens_bench PRIVATE -O1)

add_executable(shadelens_corpus corpus.cpp)
target_link_libraries(shadelens_corpus PRIVATE server)
target_compile_options(shadelens_corpus PRIVATE -O1)
