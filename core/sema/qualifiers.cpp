#include "core/sema/qualifiers.hpp"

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

bool has_keyword(SyntaxNode declaration, std::string_view word) {
  const auto is_it = [word](SyntaxNode each) { return each.is(SyntaxKind::keyword) && each.token().is(word); };
  return std::ranges::any_of(declaration.child(SyntaxKind::qualifiers).children(), is_it) ||
         std::ranges::any_of(declaration.child(SyntaxKind::type).children(), is_it);
}

void place_at_offset(Field& field, const Qualifiers& qualifiers, std::string_view name, OffsetSyntax syntax) {
  if (const std::optional<std::uint32_t> offset = qualifiers.argument(name, 0)) {
    field.offset = {*offset, syntax};
  } else if (qualifiers.has(name)) {
    field.doubt = "an explicit offset cannot be evaluated: define the names in it";
  }
}

std::shared_ptr<const Linkage> linkage_of(const Qualifiers& qualifiers, const std::string& semantic) {
  if (qualifiers.all.empty() && semantic.empty()) return nullptr;
  const std::string_view location = qualifiers.last_of({"location", "vk::location"});
  Linkage linkage{.semantic = semantic,
                  .states_location = !location.empty(),
                  .location = qualifiers.argument(location, 0),
                  .component = qualifiers.argument("component", 0, 0),
                  .is_vulkan_built_in = qualifiers.has("vk::builtin")};
  for (const std::string_view word : {"flat", "nointerpolation", "noperspective", "centroid", "sample"}) {
    if (qualifiers.has(word)) linkage.interpolation += word;
  }
  const bool says_nothing =
      semantic.empty() && location.empty() && linkage.interpolation.empty() && !linkage.is_vulkan_built_in;
  return says_nothing ? nullptr : std::make_shared<Linkage>(std::move(linkage));
}

}  // namespace core
