#include "core/rules/ignore_comments.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

bool line_ignores(std::string_view line, std::string_view rule) {
  std::string comment = lowercase(line.substr(std::min({line.find("//"), line.find("/*"), line.size()})));
  std::ranges::replace_if(comment, [](char c) { return std::string_view{",:\t*/"}.contains(c); }, ' ');
  std::vector<std::string_view> words = split(comment, ' ');
  std::erase(words, "");
  const auto directive = std::ranges::search(words, names("shadelens", "ignore"));
  return std::ranges::contains(directive.end(), words.end(), rule);
}

}  // namespace

std::optional<Finding> remainder_of(Finding silenced) {
  const bool stops_checks = silenced.rule == missing_include().name ||
                            silenced.rule == compiler_failed().name || silenced.cause == Cause::missing_define;
  if (!stops_checks) return std::nullopt;
  silenced.message =
      "other compile errors are not checked, because of a finding here that is silenced: " + silenced.message;
  silenced.rule = checks_limited().name;
  silenced.severity = checks_limited().severity;
  return silenced;
}

bool is_ignored(const Finding& finding) {
  const SourceFile& file = *finding.range.file;
  const std::uint32_t line = file.line_of(finding.range.begin);
  return line_ignores(file.line_text(line), finding.rule) ||
         line_ignores(file.line_text(line - 1), finding.rule);
}

}  // namespace core::rules
