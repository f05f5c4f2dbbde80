find_program(NEOVIM nvim REQUIRED)

add_test(NAME "Neovim shows hints, a hover and a diagnostic, and follows an edit"
  COMMAND ${NEOVIM} --headless --clean -l ${CMAKE_CURRENT_SOURCE_DIR}/neovim.lua
          ${PROJECT_SOURCE_DIR} $<TARGET_FILE_DIR:shadelens>)
