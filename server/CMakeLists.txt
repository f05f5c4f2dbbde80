file(GLOB server_sources CONFIGURE_DEPENDS cli/*.cpp lsp/*.cpp platform/*.cpp render/*.cpp workers/*.cpp)
add_library(server STATIC ${server_sources})
find_package(CLI11 CONFIG REQUIRED)
target_link_libraries(server PUBLIC core compilers protocol PRIVATE CLI11::CLI11)
target_compile_definitions(server PRIVATE SHADELENS_VERSION="${PROJECT_VERSION}")
compile_by_folder(server PRECOMPILED product_headers)

add_executable(shadelens main.cpp)
target_link_libraries(shadelens PRIVATE server)
compile_by_folder(shadelens PRECOMPILED product_headers)

include(install.cmake)
