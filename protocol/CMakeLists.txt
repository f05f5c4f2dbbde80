add_folder(protocol LIBRARIES nlohmann_json::nlohmann_json Threads::Threads)
# An object of its own, so that the sanitized tests can link another in its place.
set_source_files_properties(framing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
