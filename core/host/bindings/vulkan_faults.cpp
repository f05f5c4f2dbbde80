// The Vulkan specification, "Shader Resource Interface" and "Push Constant Interface".
#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/host/bindings/api_names.hpp"
#include "core/host/bindings/faults.hpp"

namespace core::flow {
namespace {

constexpr std::string_view type_prefix = "VK_DESCRIPTOR_TYPE_";

/// The descriptor types that can serve it, the usual one first. Empty if we cannot tell.
std::vector<std::string_view> types_serving(ResourceKind kind) {
  using enum ResourceKind;
  switch (kind) {
    case uniform_buffer: return {"UNIFORM_BUFFER", "UNIFORM_BUFFER_DYNAMIC", "INLINE_UNIFORM_BLOCK"};
    case storage_buffer:
    case texture_buffer:
    case structured_buffer:
    case byte_address_buffer:
    case counter: return {"STORAGE_BUFFER", "STORAGE_BUFFER_DYNAMIC"};
    case texel_buffer: return {"UNIFORM_TEXEL_BUFFER"};
    case storage_texel_buffer: return {"STORAGE_TEXEL_BUFFER"};
    case texture: return {"SAMPLED_IMAGE", "COMBINED_IMAGE_SAMPLER"};
    case sampler: return {"SAMPLER", "COMBINED_IMAGE_SAMPLER"};
    case combined_sampler: return {"COMBINED_IMAGE_SAMPLER"};
    case storage_image: return {"STORAGE_IMAGE"};
    case input_attachment: return {"INPUT_ATTACHMENT"};
    case acceleration_structure: return {"ACCELERATION_STRUCTURE_KHR"};
    default: return {};
  }
}

bool has_type(const SetBinding& binding, std::string_view type) {
  return api_constant(fmt::format("{}{}", type_prefix, type)) == binding.type;
}

bool serves(const SetBinding& binding, ResourceKind kind) {
  const std::vector<std::string_view> types = types_serving(kind);
  return types.empty() || has_type(binding, "MUTABLE") ||
         std::ranges::any_of(types, [&binding](std::string_view type) { return has_type(binding, type); });
}

std::string type_name(const SetBinding& binding) {
  for (std::size_t kind = 0; kind < enum_names<ResourceKind>.size(); ++kind) {
    for (const std::string_view type : types_serving(static_cast<ResourceKind>(kind))) {
      if (has_type(binding, type)) return std::string{type};
    }
  }
  return fmt::format("type {}", binding.type);
}

/// An unsized array, or one whose length a specialization constant may change, needs only one.
std::uint64_t least_count(const Resource& resource) {
  if (resource.is_declared_unsized || resource.slot.count <= 1U || !resource.name_range) return 1;
  const std::string_view text = resource.name_range.file->text();
  const std::string_view after = text.substr(resource.name_range.end);
  const bool is_literal = after.starts_with('[') && parse_decimal(trim(after.substr(1, after.find(']') - 1)));
  const bool has_constants =
      text.contains("constant_id") || text.contains("SpecializationConstant") || text.contains("#include");
  return is_literal || !has_constants ? *resource.slot.count : 1;
}

std::optional<Fault> push_constant_fault(const Resource& block, Stage stage, const PipelineLayout& layout) {
  const std::vector<PushRange>& ranges = layout.push_ranges;
  if (ranges.empty())
    return Fault{"as push constants, but the host's pipeline layout has no push constant range",
                 {layout.range, "the pipeline layout"}};
  const auto own = std::ranges::find_if(
      ranges, [stage](const PushRange& each) { return (each.stages & vulkan_flag_of(stage)) != 0; });
  if (own == ranges.end())
    return Fault{fmt::format("as push constants, but the host gives the {} stage no range", name_of(stage)),
                 {ranges.front().range, "a range of other stages"}};
  // Stages often share one block, of which each reads only its own range.
  if (!block.layout || !block.layout->size || block.has_provisional_layout ||
      std::ranges::contains(ranges, std::optional<std::uint64_t>{}, &PushRange::end))
    return std::nullopt;
  const std::uint64_t end = *std::ranges::max(ranges, {}, &PushRange::end).end;
  const auto beyond = std::ranges::find_if(block.layout->root->members,
                                           [end](const MemberLayout& member) { return member.offset >= end; });
  if (beyond == block.layout->root->members.end()) return std::nullopt;
  return Fault{fmt::format("as push constants, with '{}' at byte {}, but the host's ranges end at {}",
                           beyond->field->name, *beyond->offset, end),
               {own->range, "the range"}};
}

}  // namespace

std::optional<Fault> vulkan_fault(const Resource& resource, Stage stage, const PipelineLayout& layout) {
  if (resource.kind == ResourceKind::push_constant) return push_constant_fault(resource, stage, layout);
  const std::uint32_t space = resource.slot.space.value_or(0);
  const auto fault = [&](const std::string& why, const SourceRange& range, const char* what) {
    return Fault{fmt::format("at set {}, binding {}, {}", space, *resource.slot.index, why), {range, what}};
  };
  if (space >= layout.sets.size())
    return fault(fmt::format("but the host's pipeline layout has no set {}", space), layout.range,
                 "the pipeline layout");
  const SetLayout& set = layout.sets[space];
  const auto binding = std::ranges::find(set.bindings, *resource.slot.index, &SetBinding::binding);
  if (binding == set.bindings.end()) {
    std::vector<std::string> numbers;
    for (const SetBinding& each : set.bindings) numbers.push_back(std::to_string(each.binding));
    return fault(numbers.empty() ? "but the host's set layout is empty"
                                 : fmt::format("but the host's set layout has only binding{} {}",
                                               numbers.size() > 1 ? "s" : "", join_some(numbers, 8)),
                 set.range, "the set layout");
  }
  std::string why;
  if (!serves(*binding, resource.kind)) {
    why = fmt::format("which needs {}, but the host declares {}", types_serving(resource.kind).front(),
                      type_name(*binding));
  } else if ((binding->stages & vulkan_flag_of(stage)) == 0) {
    why = fmt::format("but the host's stageFlags leave out the {} stage", name_of(stage));
  } else if (const std::uint64_t count = least_count(resource); binding->count < count) {
    why = fmt::format("which needs a descriptorCount of {}, but the host declares {}", count, binding->count);
  }
  return why.empty() ? std::nullopt : std::optional{fault(why, binding->range, "the binding")};
}

bool suggests_shift(const ShaderFacts& shader, const EntryUse& use, const PipelineLayout& layout) {
  static constexpr std::uint32_t least_gap = 6;
  for (std::size_t at = 0; at < shader.resources.size(); ++at) {
    const Resource& resource = shader.resources[at];
    const Slot& slot = resource.slot;
    if (!use.may_use(at) || !slot.index || slot.space.value_or(0) >= layout.sets.size() ||
        !vulkan_fault(resource, *shader.stage_of(use), layout))
      continue;
    const std::vector<SetBinding>& all = layout.sets[slot.space.value_or(0)].bindings;
    const auto is_far_above = [&](const SetBinding& each) {
      return serves(each, resource.kind) && each.binding > *slot.index &&
             each.binding >= all.size() + least_gap;
    };
    const auto clashes = [&](const Resource& other) {
      const std::vector<std::string_view> own = types_serving(resource.kind);
      return other.slot.index == slot.index && other.slot.space == slot.space && other.referenced != false &&
             std::ranges::find_first_of(own, types_serving(other.kind)) == own.end();
    };
    if (std::ranges::any_of(all, is_far_above) || std::ranges::any_of(shader.resources, clashes)) return true;
  }
  return false;
}

}  // namespace core::flow
