#include <fmt/format.h>
#include <algorithm>

#include "core/fixes/layout_fixes.hpp"
#include "core/layout/layout_numbers.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void compare(const Resource& resource, const ShaderFacts& first, const ShaderFacts& other, Findings& findings) {
  const Resource* twin = other.twin_of(resource);
  if (twin == nullptr || !twin->layout) return;
  const std::vector<LayoutDifference> all = differences(*resource.layout, *twin->layout);
  if (all.empty()) return;

  const auto describe = [&](const LayoutDifference& difference) {
    return difference.describe(fmt::format("on {}", name_of(first.target)),
                               fmt::format("on {}", name_of(other.target)));
  };
  const LayoutNumber& number = all.front().here;
  std::string message = describe(all.front());
  if (all.size() > 1 && all.back().here.kind == LayoutNumber::Kind::element_size)
    message += ", and " + describe(all.back());
  const bool is_beyond_padding = std::ranges::any_of(all, [](const LayoutDifference& each) {
    return each.here.kind != LayoutNumber::Kind::offset &&
           (each.here.repeated == nullptr || each.here.repeated->innermost().members.empty());
  });
  message += is_beyond_padding ? ". No padding can make them agree: use elements, rows and columns of 16 bytes"
                               : ". Pad the struct until they agree";
  const SourceRange member = number.member != nullptr ? number.member->field->name_range : SourceRange{};
  findings.add(member ? member : resource.name_range, message,
               first.targets_are_guessed ? Severity::info : Severity::warning);
}

void check_layout_differs(const ShaderFacts& shader, Findings& findings) {
  // Each target says the same of each pair that it is in, so that the finding is one and names both.
  const ShaderFacts& first = *findings.targets().front();
  for (const ShaderFacts* other : findings.targets().subspan(1)) {
    if (&shader != &first && &shader != other) continue;
    for (const Resource& resource : first.resources) {
      if (resource.layout) compare(resource, first, *other, findings);
    }
  }
}

std::optional<Fix> fix_layout_differs(const FixContext& context, const Finding& finding) {
  // The struct may be in several buffers, of which only some differ.
  const std::optional<StructUse> around = struct_around(context.first(), finding.range);
  for (const StructUse& use : struct_uses(context.first())) {
    if (!around || use.layout->type->name_range != around->layout->type->name_range) continue;
    if (std::optional<Fix> padding = pad_to_agree(context, use)) return padding;
  }
  return std::nullopt;
}

}  // namespace

Rule layout_differs() {
  return {
      .name = "layout-differs",
      .severity = Severity::warning,
      .what =
          "Finds the first member of a buffer whose offset or stride differs between the first target and "
          "another. It is only a note when the targets are a guess.",
      .why = "The application fills the buffer one way, so one of the targets reads the wrong bytes.",
      .instead =
          "Pad the struct, with the quick fix, or give the compilers the same layout and say so in "
          "`conventions`.",
      .check = check_layout_differs,
      .fix = fix_layout_differs,
  };
}

}  // namespace core::rules
