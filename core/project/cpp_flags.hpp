#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/path.hpp"

namespace core {

struct CppFlags {
  std::vector<std::string> kept;
  std::vector<std::string> dropped;
};

/// Keeps, in clang's spelling and with absolute paths, the flags of GCC, clang or MSVC that can move a member.
/// They come from a project's files, so no other may reach clang: some load code or write files.
CppFlags layout_flags(std::span<const std::string> words, const Path& folder);

}  // namespace core
