# Puts the tree in `archive` at `folder`, and checks that it has the licences of what it holds.
cmake_minimum_required(VERSION 3.25)
cmake_path(GET archive STEM LAST_ONLY name)
file(REMOVE_RECURSE ${folder} ${folder}.part)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder}.part)
file(RENAME ${folder}.part/${name} ${folder})
file(REMOVE_RECURSE ${folder}.part)

# For the tests of what HLSL gets with no DXC.
file(COPY ${folder}/bin/ DESTINATION ${folder}/without-dxc PATTERN dxcompiler.dll EXCLUDE)

foreach(library dxc slang glslang spirv-tools mingw-w64 gcc tree-sitter tree-sitter-c-sharp icu)
  file(GLOB_RECURSE texts ${folder}/share/doc/shadelens/licenses/${library}/*)
  if(NOT texts)
    message(FATAL_ERROR "The archive lacks the licence of ${library}")
  endif()
endforeach()
