file(GLOB protocol_sources CONFIGURE_DEPENDS *.cpp)
add_library(protocol STATIC ${protocol_sources})
target_link_libraries(protocol PUBLIC nlohmann_json::nlohmann_json Threads::Threads)
# An object of its own, so that the sanitized tests can link another in its place.
set_source_files_properties(framing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
compile_by_folder(protocol PRECOMPILED product_headers)
