# Runs in the extension's folder. The builds for both systems share it, so neither can keep track of it alone.
cmake_minimum_required(VERSION 3.25)
if(${CMAKE_CURRENT_SOURCE_DIR}/package.json IS_NEWER_THAN ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.installed)
  execute_process(COMMAND npm install --ignore-scripts --loglevel error COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH node_modules/.installed)
endif()
