// Findings that a project has accepted for now. docs/ci.md has the format, which later releases must still
// read.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/facts.hpp"

namespace server {

/// A finding is known by its file, its rule and the text of its line, so that it survives edits elsewhere
/// and a rewording of its message.
class Baseline {
 public:
  explicit Baseline(const std::string& path);

  core::Result<void> read();
  [[nodiscard]] core::Result<void> write() const;

  /// Takes the accepted ones out of `findings`, and gives their number.
  std::size_t remove_accepted(std::vector<core::Finding>& findings) const;
  /// Accepts `findings` in place of what it had for the files of `shaders`. Other files keep their entries.
  void accept(std::span<const core::Finding> findings, std::span<const core::ShaderFacts> shaders,
              bool keeps_old);

 private:
  struct Key {
    std::string file;  // relative to the baseline
    std::string rule;
    std::string code;
    auto operator<=>(const Key&) const = default;
  };
  [[nodiscard]] Key key_of(const core::Finding& finding) const;

  std::string path_;
  std::string folder_;
  std::map<Key, std::size_t> counts_;
};

}  // namespace server
