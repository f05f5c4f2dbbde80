# How every program of ours is built for Windows.
enable_language(RC)
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX _CRT_SECURE_NO_WARNINGS)
link_libraries(version ws2_32 mswsock)

# Linux gives each thread 8 MiB, and Windows' frames are larger. It is address space, and not memory.
set(stack_bytes 16777216)
if(MINGW)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  add_link_options(-static LINKER:--stack,${stack_bytes})
else()
  add_link_options(LINKER:/STACK:${stack_bytes})
endif()

function(add_manifest program)
  if(MINGW)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/manifest.rc)
  else()
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.manifest)
  endif()
endfunction()
