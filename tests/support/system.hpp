// What a test may need, and Windows under Wine lacks. Call these outside any assertion, which would take a skip
// for a failure.
#pragma once

#ifndef _WIN32
#include <sys/stat.h>
#endif

#include <catch2/catch_test_macros.hpp>
#include <filesystem>
#include <string>

namespace tests {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

inline void skip_on_windows(const char* why) {
  if (is_windows) SKIP(why);
}

inline void needs_libclang() { skip_on_windows("neither Debian nor conda-forge has a libclang.dll"); }
inline void needs_program(const std::string& name) { skip_on_windows(("Wine has no " + name).c_str()); }

/// A named pipe. Windows keeps those outside its folders, so there nothing is made.
inline void make_special_file([[maybe_unused]] const std::string& path) {
#ifndef _WIN32
  REQUIRE(mkfifo(path.c_str(), 0600) == 0);
#endif
}

inline void make_symlink(const std::filesystem::path& target, const std::filesystem::path& link) {
  skip_on_windows("Wine has no symbolic links");
  std::filesystem::create_symlink(target, link);
}

}  // namespace tests
