find_program(NEOVIM nvim REQUIRED)

add_test(NAME "Neovim shows hints, hovers, findings and fixes, and runs the plugin's commands"
  COMMAND ${NEOVIM} --headless --clean -l ${CMAKE_CURRENT_SOURCE_DIR}/neovim.lua
          ${PROJECT_SOURCE_DIR} $<TARGET_FILE_DIR:shadelens>)

add_test(NAME "Neovim completes, shows a signature, renames across files and serves their headers"
  COMMAND ${NEOVIM} --headless --clean -l ${CMAKE_CURRENT_SOURCE_DIR}/neovim_engine.lua
          ${PROJECT_SOURCE_DIR} $<TARGET_FILE_DIR:shadelens>)

set(packaging "The archive, the wheel and the VS Code extension are packaged")
add_test(NAME ${packaging} COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target dist)
set_tests_properties(${packaging} PROPERTIES FIXTURES_SETUP dist TIMEOUT 900)

set(archive "The archive works elsewhere, on its own libraries")
add_test(NAME ${archive} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/archive.sh ${PACKAGE}.tar.gz ${NEOVIM})
set_tests_properties(${archive} PROPERTIES FIXTURES_REQUIRED dist TIMEOUT 300)

set(wheel "The wheel works with pip, uvx and pre-commit")
add_test(NAME ${wheel} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wheel.sh ${WHEEL} ${PROJECT_SOURCE_DIR}/docs/ci.md)
set_tests_properties(${wheel} PROPERTIES FIXTURES_REQUIRED dist TIMEOUT 300)

# This reporter ends with the failures, so the tail of a log has them.
set(node node --test-reporter=spec)
set(vscode "VS Code runs the installed extension (needs Chromium)")
add_test(NAME ${vscode} COMMAND ${node} ${CMAKE_CURRENT_SOURCE_DIR}/vscode.mjs ${PACKAGE}.vsix)
set(vscode_engine "VS Code completes, shows a signature, renames across files and serves their headers (needs Chromium)")
add_test(NAME ${vscode_engine} COMMAND ${node} ${CMAKE_CURRENT_SOURCE_DIR}/vscode_engine.mjs ${PACKAGE}.vsix)
set_tests_properties(${vscode} ${vscode_engine}
  PROPERTIES FIXTURES_REQUIRED dist SKIP_RETURN_CODE 77 TIMEOUT 900 PROCESSORS 2)
