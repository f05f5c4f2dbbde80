// The public spelling of enumerations, written once for flags, settings and reports.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

namespace core {

/// Specialise with one name for each enumerator, in order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> enum_names{};

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> names(Names... each) {
  return {each...};
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return enum_names<Enum>.at(std::to_underlying(value));
}

template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto& all = enum_names<Enum>;
  const auto found = std::ranges::find(all, name);
  if (found == all.end()) return std::nullopt;
  return static_cast<Enum>(found - all.begin());
}

}  // namespace core
