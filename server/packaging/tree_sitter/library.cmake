# tree-sitter and its grammars as one static library, from the sources that fetch.sh unpacks.
set(TREE_SITTER_ROOT "" CACHE PATH "The folder that server/packaging/tree_sitter/fetch.sh has filled")
set(runtime ${TREE_SITTER_ROOT}/tree-sitter/vendor/tree-sitter/lib)
if(NOT EXISTS ${runtime}/src/lib.c)
  message(FATAL_ERROR "Run server/packaging/tree_sitter/fetch.sh FOLDER, and set TREE_SITTER_ROOT to that folder.")
endif()

add_library(tree_sitter STATIC ${runtime}/src/lib.c)
set_source_files_properties(${runtime}/src/lib.c PROPERTIES INCLUDE_DIRECTORIES ${runtime}/src)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include)
target_compile_definitions(tree_sitter PRIVATE NDEBUG TREE_SITTER_HIDE_SYMBOLS)
target_compile_options(tree_sitter PRIVATE -w)
set_target_properties(tree_sitter PROPERTIES
  C_STANDARD 11 COMPILE_WARNING_AS_ERROR OFF C_COMPILER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}")

set(licenses share/doc/shadelens/licenses)
install(FILES ${TREE_SITTER_ROOT}/tree-sitter/LICENSE DESTINATION ${licenses}/tree-sitter)
install(FILES ${runtime}/src/unicode/LICENSE DESTINATION ${licenses}/icu)
foreach(grammar tree-sitter-cpp tree-sitter-rust tree-sitter-c-sharp tree-sitter-toml)
  set(folder ${TREE_SITTER_ROOT}/${grammar})
  target_sources(tree_sitter PRIVATE ${folder}/src/parser.c ${folder}/src/scanner.c)
  if(NOT MSVC)
    # Nearly all tables.
    set_source_files_properties(${folder}/src/parser.c PROPERTIES COMPILE_OPTIONS -O0)
  endif()
  install(FILES ${folder}/LICENSE DESTINATION ${licenses}/${grammar})
endforeach()
