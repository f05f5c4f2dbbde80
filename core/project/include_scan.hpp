// What a text may include, in any branch. It is far quicker than lexing, which matters for a project's C++, and
// may find too much.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace core {

struct ScannedInclude {
  std::string name;  // a file's, or a module's as a file's; empty when a macro gives it
  /// By `#include` or `__include`, so that the file is a part of this one. Else it is an import, or the string
  /// that a macro stands for.
  bool is_part = false;

  bool operator==(const ScannedInclude&) const = default;
};

std::vector<ScannedInclude> scan_includes(std::string_view text);

/// What an include and the file that it means have in common: the name, in lower case. Slang looks for the
/// module `a_b` in a-b.slang too.
std::string include_key_of(std::string_view path);

}  // namespace core
