#pragma once

#include <string>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace server {

/// The editor's, for a file that no .clang-format applies to.
struct TabOptions {
  unsigned size = 4;
  bool inserts_spaces = true;
};

/// Runs the user's clang-format on C++ that stands for the file at `path`. It blocks.
core::Result<std::string> run_clang_format(const std::string& program, const std::string& text,
                                           const core::Path& path, TabOptions tabs);

}  // namespace server
