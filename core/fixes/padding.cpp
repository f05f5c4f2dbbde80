#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/fixes/fix_project.hpp"
#include "core/fixes/layout_fixes.hpp"
#include "core/fixes/member_text.hpp"
#include "core/languages/edit_spelling.hpp"
#include "core/layout/layout_numbers.hpp"
#include "core/layout/padding_plan.hpp"

namespace core {
namespace {

constexpr std::string_view name_prefix = "_pad";

/// The members of a cbuffer are global, so a new name must be free in the whole shader, and in each that
/// includes it. Those of an interface block without an instance name must be free in every stage too.
std::uint32_t first_free_number(const std::vector<const Type*>& types, const FixContext& context) {
  const Declarations& source = *context.source;
  const auto is_seen_elsewhere = [&](const Type* type) {
    const auto is_linked = [&](const Resource& each) {
      return context.first().language_traits().has_interface_blocks && each.members_are_global && each.layout &&
             each.layout->root->type->end == type->end &&
             !std::ranges::contains(context.first().entry_points, Stage::compute, &EntryPoint::stage);
    };
    return std::ranges::any_of(context.first().resources, is_linked) ||
           (type->end && context.project->with_readers({type->end.file->path()}).size() > 1);
  };
  std::uint32_t number = 0;
  if (std::ranges::any_of(types, is_seen_elsewhere)) {
    if (const auto highest = context.project->highest_number_after(name_prefix)) number = *highest + 1;
  }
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

/// Each is asked for once, since a language may search the whole file for its version.
using FillerNames = std::map<std::pair<TypeKind, Scalar>, std::string>;

/// Never an array, which most packings would spread over rows of 16 bytes.
std::string declarations_of(const std::vector<TypeRef>& members, const FixContext& context, FillerNames& known,
                            std::uint32_t& number) {
  std::vector<std::string> statements;
  const auto spelling = [&](const TypeRef& type) {
    std::string& name = known[{type->kind, type->scalar}];
    if (name.empty()) name = context.spelling()->filler_name(*type, *context.source);
    return name;
  };
  for (const auto run : members | std::views::chunk_by([&](const TypeRef& a, const TypeRef& b) {
                          return spelling(a) == spelling(b);
                        })) {
    std::vector<std::string> names;
    while (names.size() < run.size()) names.push_back(fmt::format("{}{}", name_prefix, number++));
    statements.push_back(fmt::format("{} {};", spelling(run.front()), join(names, ", ")));
  }
  return join(statements, " ");
}

Result<std::vector<TextEdit>> padding_edits(PaddingPlan plan, std::uint32_t number, const FixContext& context) {
  const auto place_of = [](const PaddingPlan::Insertion& insertion) {
    return std::pair{insertion.after->end.file, insertion.after->end.begin};
  };
  std::ranges::stable_sort(plan.insertions, {}, place_of);
  std::vector<TextEdit> edits;
  std::set<const Type*> owners;
  FillerNames filler_names;
  for (const auto together : plan.insertions | std::views::chunk_by([&](const auto& a, const auto& b) {
                               return place_of(a) == place_of(b);
                             })) {
    const Field& field = *together.front().after;
    const Type& owner = *together.front().owner;
    if (owners.insert(&owner).second && std::ranges::any_of(owner.fields, &Field::has_packoffset))
      return fail("'{}' places its members with packoffset", owner.name);
    if (const Result<void> editable = check_editable(field); !editable)
      return std::unexpected(editable.error());
    std::vector<TypeRef> members;
    for (const PaddingPlan::Insertion& insertion : together) members.append_range(insertion.members);
    edits.push_back(insert_after(field, declarations_of(members, context, filler_names, number)));
  }
  return edits;
}

/// A struct can be in several buffers, each under its own packing.
bool moves_no_byte(const PaddingPlan& plan, const ShaderFacts& shader) {
  return std::ranges::all_of(shader.resources, [&plan](const Resource& resource) {
    return !resource.layout || differences(*resource.layout, padded(*resource.layout, plan)).empty();
  });
}

Fix fix_from(std::string title, const Result<PaddingPlan>& plan, const FixContext& context) {
  if (!plan) return {std::move(title), fail("no padding can: {}", plan.error().message)};
  const bool is_safe = moves_no_byte(*plan, context.first());
  if (!is_safe) title += fmt::format(" (moves bytes on {})", name_of(context.first().target));
  std::vector<const Type*> types;
  for (const PaddingPlan::Insertion& insertion : plan->insertions) add_unique(types, insertion.owner);
  return {std::move(title), padding_edits(*plan, first_free_number(types, context), context), is_safe,
          Change::padding, types};
}

}  // namespace

std::optional<Fix> pad_to_agree(const FixContext& context, const StructUse& use) {
  if (context.spelling() == nullptr) return std::nullopt;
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
  if (plan.insertions.empty() || context.spelling() == nullptr) return std::nullopt;
  return fix_from(fmt::format("Make the padding in '{}' explicit", use.layout->type->name), plan, context);
}

}  // namespace core
