file(GLOB protocol_sources CONFIGURE_DEPENDS *.cpp)
add_library(protocol STATIC ${protocol_sources})
target_link_libraries(protocol PUBLIC nlohmann_json::nlohmann_json Threads::Threads)
