#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace core {

/// A pattern as in .gitignore: `*`, `?` and `[a-z]` within a name, and `**` for any number of folders.
/// One with no `/` before its end matches at any depth.
class Glob {
 public:
  explicit Glob(std::string_view pattern, bool ignores_case = false);

  /// `path` is relative to the folder of the file that has the pattern.
  [[nodiscard]] bool matches(std::string_view path, bool is_folder) const;
  /// Whether it matches the file at `path`, or a folder that holds it.
  [[nodiscard]] bool covers(std::string_view path) const;

  /// As `*.shader` does, and `shaders/**` does not.
  [[nodiscard]] bool ends_in_extension() const {
    return !parts_.empty() && parts_.back().contains('.') && !parts_.back().ends_with('*');
  }

 private:
  std::vector<std::string> parts_;
  bool only_folders_;
  bool ignores_case_;
};

/// The globs that a pattern in the settings stands for. It may have `{a,b}` and backslashes, in any letter
/// case.
std::vector<Glob> globs_of_setting(std::string_view pattern);

}  // namespace core
