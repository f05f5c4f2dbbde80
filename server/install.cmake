# A relocatable tree: bin/, the libraries that it needs in lib/shadelens/, and share/.
find_program(PATCHELF patchelf)
install(TARGETS shadelens RUNTIME DESTINATION bin)
install(CODE "
  set(built [[$<TARGET_FILE:shadelens>]])
  set(slang [[${SLANG_LIBRARY}]])
  set(patchelf [[${PATCHELF}]])
  set(strip [[${CMAKE_STRIP}]])")
install(SCRIPT bundle_libraries.cmake)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/extension/neovim DESTINATION share/shadelens PATTERN ".*" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/docs/shadelens.schema.json DESTINATION share/shadelens)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/THIRD_PARTY_NOTICES.md
  DESTINATION share/doc/shadelens)

# The libraries' licence texts, from where the toolchain of ./dev has them.
set(licenses share/doc/shadelens/licenses)
file(GLOB slang_license "${SLANG_ROOT}/LICENSE" "${SLANG_ROOT}-*.dist-info/licenses/LICENSE")
install(FILES ${slang_license} DESTINATION ${licenses}/slang)
foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  install(FILES ${prefix}/share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION DESTINATION ${licenses}/gcc OPTIONAL)
  foreach(package glslang spirv-tools spirv-headers nlohmann_json libboost-headers cli11 fmt)
    file(GLOB records "${prefix}/conda-meta/${package}-[0-9]*.json")
    foreach(record IN LISTS records)
      file(READ ${record} json)
      string(JSON folder GET "${json}" extracted_package_dir)
      install(DIRECTORY ${folder}/info/licenses/ DESTINATION ${licenses}/${package})
    endforeach()
  endforeach()
endforeach()

# The archive and the VS Code extension, both from one installed tree.
set(dist ${PROJECT_BINARY_DIR}/dist)
set(package_name shadelens-${PROJECT_VERSION}-linux-x64)
set(tree ${PROJECT_BINARY_DIR}/staged/${package_name})
set(vscode ${PROJECT_SOURCE_DIR}/extension/vscode)
add_custom_command(OUTPUT ${vscode}/node_modules/.installed
  COMMAND npm install --ignore-scripts --loglevel error
  COMMAND ${CMAKE_COMMAND} -E touch node_modules/.installed
  DEPENDS ${vscode}/package.json WORKING_DIRECTORY ${vscode} VERBATIM)
add_custom_target(node_packages DEPENDS ${vscode}/node_modules/.installed)
add_custom_target(dist
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${dist} ${tree}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${dist}
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${tree}
  COMMAND tar --create --gzip --owner=0 --group=0 --file ${dist}/${package_name}.tar.gz
          --directory ${PROJECT_BINARY_DIR}/staged ${package_name}
  COMMAND node ${vscode}/package.mjs ${tree} ${dist}/${package_name}.vsix
  VERBATIM)
add_dependencies(dist shadelens node_packages)
