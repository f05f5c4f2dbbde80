// What `inspect` and `lint` print.
#pragma once

#include <map>
#include <span>
#include <string>

#include "core/model/facts.hpp"

namespace server {

/// Paths as the user would write them: as given on the command line, else relative to the current folder.
class PathNames {
 public:
  void remember(const std::string& canonical, const std::string& given) { given_.emplace(canonical, given); }
  [[nodiscard]] std::string of(const core::SourceFile& file) const;

 private:
  std::map<std::string, std::string> given_;
};

struct Report {
  std::span<const core::ShaderFacts> shaders;
  std::size_t file_count = 0;
  std::size_t accepted_count = 0;       // findings that the baseline left out
  std::span<const std::string> errors;  // of paths that could not be checked
  const PathNames* paths = nullptr;
  bool colour = false;
  std::optional<core::RuleChoice> rule;  // that structs which no buffer holds are shown under
  bool compares_rules = false;
};

std::string inspect_text(const Report& report);
std::string inspect_json(const Report& report);
std::string lint_text(const Report& report, std::span<const core::Finding> findings);
std::string lint_json(const Report& report, std::span<const core::Finding> findings);
std::string lint_sarif(const Report& report, std::span<const core::Finding> findings);
std::string lint_github(const Report& report, std::span<const core::Finding> findings);

}  // namespace server
