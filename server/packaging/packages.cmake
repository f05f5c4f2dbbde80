# `dist` makes an archive, a wheel and the VS Code extension in dist/, all from one installed tree.
set(dist ${PROJECT_BINARY_DIR}/dist)
set(staged ${PROJECT_BINARY_DIR}/staged)
if(WIN32)
  set(system win32-x64)
  set(wheel_platform win_amd64)
else()
  set(system linux-x64)
  set(wheel_platform manylinux_2_34_x86_64)
endif()
set(package_name shadelens-${PROJECT_VERSION}-${system})
set(tree ${staged}/${package_name})
set(PACKAGE ${dist}/${package_name} PARENT_SCOPE)
set(WHEEL ${dist}/shadelens-${PROJECT_VERSION}-py3-none-${wheel_platform}.whl PARENT_SCOPE)

if(WIN32)
  set(install_options --strip)
  set(make_archive ${CMAKE_COMMAND} -E tar cf ${dist}/${package_name}.zip --format=zip ${package_name})
else()
  set(make_archive tar --create --gzip --owner=0 --group=0 --file ${dist}/${package_name}.tar.gz ${package_name})
endif()

# An installer puts `scripts` in the environment's bin/ and `data` beside that, so the tree keeps its shape.
set(wheel ${staged}/wheel)
set(wheel_data ${wheel}/shadelens-${PROJECT_VERSION}.data)
set(wheel_info ${CMAKE_CURRENT_BINARY_DIR}/wheel_info)
foreach(name METADATA WHEEL)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/wheel/${name}.in ${wheel_info}/${name} @ONLY)
endforeach()

set(vscode ${PROJECT_SOURCE_DIR}/extension/vscode)
add_custom_target(node_packages
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_LIST_DIR}/node_packages.cmake WORKING_DIRECTORY ${vscode} VERBATIM)

add_custom_target(dist
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${staged}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${dist}
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${tree} ${install_options}
  COMMAND ${CMAKE_COMMAND} -E chdir ${staged} ${make_archive}
  COMMAND node ${vscode}/package.mjs ${tree} ${system} ${dist}/${package_name}.vsix
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${wheel_info} ${wheel}/shadelens-${PROJECT_VERSION}.dist-info
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${tree} ${wheel_data}/data
  COMMAND ${CMAKE_COMMAND} -E rename ${wheel_data}/data/bin ${wheel_data}/scripts
  COMMAND wheel pack ${wheel} --dest-dir ${dist}
  VERBATIM)
add_dependencies(dist shadelens node_packages)
