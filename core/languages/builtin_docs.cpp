#include "core/languages/builtin_docs.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/source/wildcard.hpp"

namespace core {
namespace {

/// Takes `separator` and all that follows it off `text`, and gives what followed.
std::string_view take_after(std::string_view& text, std::string_view separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return {};
  return std::exchange(text, text.substr(0, at)).substr(at + separator.size());
}

}  // namespace

std::string BuiltinDoc::link_for(std::string_view key) const {
  const std::string_view name = page.empty() ? unqualified(key) : page;
  return fmt::format(fmt::runtime(link), fmt::arg("name", name), fmt::arg("lower", lowercase(name)));
}

std::vector<std::string_view> BuiltinDoc::parameter_names(std::size_t count,
                                                          std::string_view first_type) const {
  if (parameters.empty()) return {};
  for (std::string_view condition : split(parameters, '|')) {
    const bool is_conditional = condition.contains('?');
    const std::string_view list = is_conditional ? take_after(condition, "?") : condition;
    std::vector<std::string_view> names{std::from_range, split(list, ',') | std::views::transform(trim)};
    if (is_conditional ? first_type.contains(trim(condition)) : names.size() >= count) return names;
  }
  return {};
}

BuiltinDocs::BuiltinDocs(std::string_view text, const BuiltinDocs* fallback) : fallback_(fallback) {
  std::string_view link;
  for (std::string_view line : split(text, '\n')) {
    line = trim(line);
    if (line.starts_with("https://")) link = line;
    if (line.empty() || line == link || line.starts_with("//")) continue;
    BuiltinDoc doc{.text = take_after(line, ": "), .link = link};
    doc.page = take_after(line, " @");
    doc.parameters = take_after(line, "(");
    take_after(doc.parameters, ")");
    for (const std::string_view key : split(line, ' ')) {
      if (key.find_first_of("*?[") != std::string_view::npos) {
        by_pattern_.emplace_back(key, doc);
      } else {
        by_name_.emplace(key, doc);
      }
    }
  }
}

std::string BuiltinDocs::key_of(const SymbolTable& symbols, SymbolId id) {
  const std::string_view owner = symbols[symbols[id].scope].name;
  return fmt::format("{}{}{}", owner, owner.empty() ? "" : "::", symbols[id].name);
}

const BuiltinDoc* BuiltinDocs::find(std::string_view key) const {
  if (const auto named = by_name_.find(key); named != by_name_.end()) return &named->second;
  for (const auto& [pattern, doc] : by_pattern_) {
    if (matches(pattern, key)) return &doc;
  }
  return fallback_ != nullptr ? fallback_->find(key) : nullptr;
}

std::vector<std::string_view> BuiltinDocs::keys() const {
  std::vector<std::string_view> all{std::from_range, by_name_ | std::views::keys};
  all.append_range(by_pattern_ | std::views::keys);
  return all;
}

bool BuiltinDocs::matches(std::string_view pattern, std::string_view key) {
  return pattern.contains("::") == key.contains("::") && matches_wildcard(pattern, key, false);
}

}  // namespace core
