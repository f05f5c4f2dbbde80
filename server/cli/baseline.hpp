// Findings that a project has accepted for now. docs/ci.md has the format, which later releases must still
// read.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"
#include "core/model/finding.hpp"

namespace server {

/// A finding is known by its file, its rule and the text of its line, so that it survives edits elsewhere
/// and a rewording of its message.
class Baseline {
 public:
  struct Key {
    core::Path file;
    std::string rule;
    std::string code;
    auto operator<=>(const Key&) const = default;
  };
  using Counts = std::map<Key, std::size_t>;

  /// What a run that finds fewer than an entry accepts can say of the rest.
  enum class Absence : std::uint8_t {
    unproven,
    under_these_flags,
    certain,  // under any flags, since the line is gone
  };

  static Counts counts_of(std::span<const core::Finding> findings);
  /// The part of a line that an entry is known by.
  static std::string code_of(std::string_view line);

  explicit Baseline(const std::string& given);

  [[nodiscard]] const core::Path& folder() const { return folder_; }
  core::Result<void> read();
  [[nodiscard]] core::Result<void> write() const;

  /// Takes the accepted ones out of `findings`, and gives their number.
  std::size_t remove_accepted(std::vector<core::Finding>& findings) const;
  /// Accepts what a run with `flags` has found. An entry shrinks only when it is proven too large under all the
  /// flags that it was found with.
  void accept(const Counts& found, const std::string& flags,
              const std::function<Absence(const Key&)>& absence_of);

 private:
  struct Entry {
    std::size_t count = 0;
    std::set<std::string> flags;  // of each run that found it; empty text for a run without any
  };

  std::string given_;  // as the user wrote it
  core::Path folder_;
  std::map<Key, Entry> entries_;
};

}  // namespace server
