// Headers that exist only in memory. Clang looks for an include in these folders, in this order:
//
//   the flags'
//   omitted/    in a quick parse, a cheap header in place of each expensive one
//   the system's
//   guessed/    for each name that no flag places, a header that includes the project's file of that name
//   missing/    and one that includes the stand-in for its library
//
// So a guess or a stand-in never hides a real header, and a guess adds one name where `-I` would add a folder.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/backends/clang/stand_ins.hpp"
#include "core/base/path.hpp"

namespace core::clang {

/// UTF-8 that clang reads in place of a file, by its name for that file.
using Transcripts = std::map<std::string, std::string>;

class BuiltIns {
 public:
  /// They are put below the library's own file, where no real one can be.
  explicit BuiltIns(const Path& libclang) : root_(libclang / "built-in") {}

  void add_last_resorts(const std::map<std::string, Path>& unplaced, std::vector<std::string>& flags,
                        Transcripts& texts) const;
  void omit_expensive_headers(std::vector<std::string>& flags, Transcripts& texts) const;

  [[nodiscard]] bool holds(const Path& file) const { return file.within(root_).has_value(); }
  [[nodiscard]] bool is_guess(const Path& file) const;
  /// The name of the header that `file` is read in place of.
  [[nodiscard]] std::optional<std::string_view> omitted_name(const Path& file) const;
  [[nodiscard]] std::optional<std::string_view> missing_name(const Path& file) const;

 private:
  void add(std::string_view folder, std::string_view name, const Path& target, Transcripts& texts) const;

  Path root_;
};

}  // namespace core::clang
