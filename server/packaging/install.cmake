# A relocatable tree: bin/, share/, and the libraries, which are in lib/shadelens/ or on Windows in bin/.
install(TARGETS shadelens RUNTIME DESTINATION bin)
if(WIN32)
  # Slang opens the other two by itself, and silently makes other code without them.
  cmake_path(GET SLANG_LIBRARY PARENT_PATH slang_folder)
  set(dlls ${SLANG_LIBRARY} ${slang_folder}/slang-glslang.dll ${slang_folder}/slang-glsl-module.dll)
  find_file(DXC_LIBRARY dxcompiler.dll HINTS ${slang_folder} NO_DEFAULT_PATH DOC "The DXC to bundle")
  if(DXC_LIBRARY)
    list(APPEND dlls ${DXC_LIBRARY})
  endif()
  install(FILES ${dlls} DESTINATION bin)
  add_custom_command(TARGET shadelens POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${dlls} $<TARGET_FILE_DIR:shadelens> VERBATIM)
else()
  find_program(PATCHELF patchelf)
  install(CODE "
    set(built [[$<TARGET_FILE:shadelens>]])
    set(slang [[${SLANG_LIBRARY}]])
    set(patchelf [[${PATCHELF}]])
    set(strip [[${CMAKE_STRIP}]])")
  install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.cmake)
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/extension/neovim DESTINATION share/shadelens PATTERN ".*" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/docs/shadelens.schema.json DESTINATION share/shadelens)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/THIRD_PARTY_NOTICES.md
  DESTINATION share/doc/shadelens)

# The libraries' licence texts, from where the toolchains of ./dev have them.
set(CONDA_PREFIXES "" CACHE STRING "The conda environments that the libraries come from, for their licence texts")
set(licenses share/doc/shadelens/licenses)

# Takes a conda package, and the library that its texts are for.
function(install_licenses_of package library)
  foreach(prefix IN LISTS CONDA_PREFIXES)
    file(GLOB records "${prefix}/conda-meta/${package}-[0-9]*.json")
    foreach(record IN LISTS records)
      file(READ ${record} json)
      string(JSON folder GET "${json}" extracted_package_dir)
      install(DIRECTORY ${folder}/info/licenses/ DESTINATION ${licenses}/${library})
    endforeach()
  endforeach()
endfunction()

file(GLOB slang_license "${SLANG_ROOT}/LICENSE" "${SLANG_ROOT}-*.dist-info/licenses/LICENSE")
install(FILES ${slang_license} DESTINATION ${licenses}/slang)
foreach(prefix IN LISTS CONDA_PREFIXES)
  install(FILES ${prefix}/share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION DESTINATION ${licenses}/gcc OPTIONAL)
endforeach()
foreach(package glslang spirv-tools spirv-headers nlohmann_json libboost-headers cli11 fmt)
  install_licenses_of(${package} ${package})
endforeach()
if(MINGW)
  install_licenses_of(mingw-w64-ucrt-x86_64-crt-git mingw-w64)
endif()
if(DXC_LIBRARY)
  # Slang's wheel lacks it. It is the legacy licence at the end of LLVM's text.
  install_licenses_of(libllvm22 dxc)
endif()
