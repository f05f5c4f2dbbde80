add_executable(shadelens_corpus
  against_build.cpp against_dxc.cpp bodies.cpp coverage.cpp editor_answers.cpp main.cpp typos.cpp)
target_link_libraries(shadelens_corpus PRIVATE driver)
compile_by_folder(shadelens_corpus PRECOMPILED test_headers)
