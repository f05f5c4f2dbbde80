#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/analysis/layout_numbers.hpp"
#include "core/analysis/padding_plan.hpp"
#include "core/base/text.hpp"
#include "core/fixes/layout_fixes.hpp"
#include "core/fixes/member_text.hpp"
#include "core/fixes/positional_use.hpp"
#include "core/reader/declarations.hpp"

namespace core {
namespace {

constexpr std::string_view name_prefix = "_pad";

/// The members of a cbuffer are global, so a new name must be free in the whole shader.
std::uint32_t first_free_number(const Declarations& source) {
  std::uint32_t number = 0;
  for (const auto& file : source.sources.files) {
    for (const Token& token : file->tokens) {
      const auto taken = token.text.starts_with(name_prefix)
                             ? parse_decimal(token.text.substr(name_prefix.size()))
                             : std::nullopt;
      if (taken) number = std::max(number, *taken + 1);
    }
  }
  return number;
}

std::string spelling_of(const Type& filler, Language language) {
  if (filler.scalar == Scalar::float16 && language != Language::slang) return "float16_t";
  if (filler.kind == TypeKind::vector && language == Language::glsl) return "uvec4";
  return hlsl_name_of(filler.kind, filler.scalar, filler.rows, 1);
}

/// Never an array, which most rules would spread over rows of 16 bytes.
std::string declarations_of(const std::vector<TypeRef>& members, Language language, std::uint32_t& number) {
  std::vector<std::string> statements;
  const auto spelling = [language](const TypeRef& type) { return spelling_of(*type, language); };
  for (const auto run : members | std::views::chunk_by([&](const TypeRef& a, const TypeRef& b) {
                          return spelling(a) == spelling(b);
                        })) {
    std::vector<std::string> names;
    while (names.size() < run.size()) names.push_back(fmt::format("{}{}", name_prefix, number++));
    statements.push_back(fmt::format("{} {};", spelling(run.front()), join(names, ", ")));
  }
  return join(statements, " ");
}

Result<std::vector<TextEdit>> padding_edits(PaddingPlan plan, const Declarations& source) {
  const auto place_of = [](const PaddingPlan::Insertion& insertion) {
    return std::pair{insertion.after->end.file, insertion.after->end.begin};
  };
  std::ranges::stable_sort(plan.insertions, {}, place_of);
  std::uint32_t number = first_free_number(source);
  std::vector<TextEdit> edits;
  for (const auto together : plan.insertions | std::views::chunk_by([&](const auto& a, const auto& b) {
                               return place_of(a) == place_of(b);
                             })) {
    const Field& field = *together.front().after;
    const Type& owner = *together.front().owner;
    const auto has_packoffset = [](const Field& each) {
      return each.offset && each.offset->syntax == OffsetSyntax::packoffset;
    };
    if (std::ranges::any_of(owner.fields, has_packoffset))
      return fail("'{}' places its members with packoffset", owner.name);
    const Result<void> allowed =
        check_editable(field).and_then([&] { return check_order_is_free(owner, source); });
    if (!allowed) return std::unexpected(allowed.error());
    std::vector<TypeRef> members;
    for (const PaddingPlan::Insertion& insertion : together) members.append_range(insertion.members);
    edits.push_back(insert_after(field, declarations_of(members, source.options().language, number)));
  }
  return edits;
}

/// A struct can be in several buffers, each under its own rule.
bool moves_no_byte(const PaddingPlan& plan, const ShaderFacts& shader) {
  return std::ranges::all_of(shader.resources, [&plan](const Resource& resource) {
    return !resource.layout || differences(*resource.layout, padded(*resource.layout, plan)).empty();
  });
}

Fix fix_from(std::string title, const Result<PaddingPlan>& plan, const FixContext& context) {
  if (!plan) return {std::move(title), fail("no padding can: {}", plan.error().message)};
  const bool is_safe = moves_no_byte(*plan, context.first());
  if (!is_safe) title += fmt::format(" (moves bytes on {})", name_of(context.first().target));
  return {std::move(title), padding_edits(*plan, *context.source), is_safe};
}

}  // namespace

std::optional<Fix> pad_to_agree(const FixContext& context, const StructUse& use) {
  std::vector<const BufferLayout*> targets;
  for (const ShaderFacts& shader : context.shaders) {
    const Resource* twin = shader.twin_of(*use.resource);
    if (twin != nullptr && twin->layout) targets.push_back(&*twin->layout);
  }
  if (std::ranges::all_of(
          targets, [&use](const BufferLayout* other) { return differences(use.buffer(), *other).empty(); }))
    return std::nullopt;
  return fix_from(fmt::format("Pad '{}' so that all targets agree", use.buffer().name), plan_agreement(targets),
                  context);
}

std::optional<Fix> make_padding_explicit(const FixContext& context, const StructUse& use) {
  const PaddingPlan plan = plan_filling(use.buffer(), *use.layout);
  if (plan.insertions.empty()) return std::nullopt;
  return fix_from(fmt::format("Make the padding in '{}' explicit", use.layout->type->name), plan, context);
}

}  // namespace core
