#include "core/sema/declarations.hpp"

#include <limits>
#include <ranges>

#include "core/base/text.hpp"

namespace core {

const Qualifier* Qualifiers::find(std::string_view name) const {
  const auto found = std::ranges::find_last(all, name, &Qualifier::name);
  return found.empty() ? nullptr : &found.front();
}

std::string_view Qualifiers::last_of(std::initializer_list<std::string_view> choices) const {
  for (const Qualifier& qualifier : all | std::views::reverse) {
    if (is_one_of(qualifier.name, choices)) return qualifier.name;
  }
  return {};
}

Majorness Qualifiers::majorness() const {
  const std::string_view keyword = last_of({"row_major", "column_major"});
  if (keyword.empty()) return Majorness::inherited;
  return keyword == "row_major" ? Majorness::row : Majorness::column;
}

std::string_view Qualifiers::packing() const {
  return last_of({"std140", "std430", "scalar", "packed", "shared-layout"});
}

std::optional<std::uint32_t> Qualifiers::argument(std::string_view name, std::size_t position,
                                                  std::optional<std::uint32_t> absent) const {
  const Qualifier* qualifier = find(name);
  if (qualifier == nullptr || (position > 0 && position >= qualifier->arguments.size())) return absent;
  const std::optional<std::uint64_t> value =
      qualifier->arguments.empty() ? std::nullopt : qualifier->arguments[position];
  if (!value || *value > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
  return static_cast<std::uint32_t>(*value);
}

std::optional<TokenIndex> Declarations::after_angle_list(TokenIndex index) const {
  if (!token(index).is("<")) return std::nullopt;
  std::size_t depth = 0;
  for (TokenIndex at = index; at < tokens.size() && depth <= limits::nesting; at = brackets.after(at)) {
    if (is_one_of(tokens[at].text, {";", "{", "}", ")", "]"})) break;
    if (tokens[at].is("<")) ++depth;
    if (tokens[at].is(">") && --depth == 0) return at + 1;
  }
  return std::nullopt;
}

std::vector<TokenRange> Declarations::list_items(TokenRange list, bool angles_nest) const {
  std::vector<TokenRange> items;
  if (list.empty()) return items;
  TokenIndex begin = list.begin;
  for (TokenIndex at = list.begin; at < list.end;) {
    if (tokens[at].is(",")) {
      items.push_back({begin, at});
      begin = at + 1;
    }
    at = (angles_nest ? after_angle_list(at) : std::nullopt).value_or(brackets.after(at));
  }
  items.push_back({begin, list.end});
  return items;
}

}  // namespace core
