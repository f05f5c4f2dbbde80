#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/source/search_paths.hpp"

namespace core {

/// Answers a compiler's questions about `#include` as the reader did. A compiler does not say which files are
/// open, and one line of a header can lead to another file each time that the header is read.
class IncludeReplay {
 public:
  explicit IncludeReplay(const std::vector<FoundInclude>& includes);

  /// Both are empty for a line that the reader did not come to.
  std::optional<Path> next_quoted(const std::string& name, const Path& includer);
  /// Slang does not say which file has a `<name>`.
  std::optional<Path> next_angled(const std::string& name) { return next_quoted(name, {}); }

 private:
  struct Answers {
    std::vector<Path> paths;
    std::size_t given = 0;
  };

  std::map<std::pair<std::string, Path>, Answers> answers_;  // by name and includer
};

}  // namespace core
