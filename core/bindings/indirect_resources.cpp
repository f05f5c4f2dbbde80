#include "core/bindings/indirect_resources.hpp"

#include <algorithm>

#include "core/layout/buffer_layout.hpp"

namespace core {
namespace {

BufferLayout layout_of(BufferPlan plan, const Evidence& evidence) {
  return lay_out_buffer(
      with_choice(std::move(plan), evidence.packing, evidence.declarations->options().language));
}

BufferLayout raw_layout(const TypeRef& type, const Evidence& evidence) {
  return layout_of(
      default_plan(type, ResourceKind::byte_address_buffer, evidence.declarations->options().build_kind()),
      evidence);
}

bool lists(const ShaderFacts& facts, ResourceKind kind, const Type& type) {
  return std::ranges::any_of(facts.resources, [&](const Resource& resource) {
    return resource.kind == kind && resource.layout && resource.layout->name == type.name;
  });
}

/// False when the use names no buffer of the shader's.
bool add_to_buffer(const IndirectUse& use, const Evidence& evidence, std::vector<Resource>& resources) {
  const auto buffer = std::ranges::find_if(resources, [&use](const Resource& resource) {
    return resource.kind == ResourceKind::byte_address_buffer &&
           resource.variable_range == use.handle.name_range &&
           unqualified(resource.name) == unqualified(use.handle.name);
  });
  if (!use.handle.name_range || buffer == resources.end()) return false;
  Resource& view = buffer->is_raw ? resources.emplace_back(*buffer) : *buffer;
  view.is_repeat = std::exchange(view.is_raw, true);
  view.layout = raw_layout(use.type, evidence);
  return true;
}

/// A struct that stands for itself, where the first use of it is.
Resource resource_of_struct(const IndirectUse& use, ResourceKind kind, BufferLayout layout) {
  return {.name = use.type->name,
          .kind = kind,
          .type_name = use.type->name,
          .name_range = use.site,
          .layout = std::move(layout),
          .is_raw = true};
}

}  // namespace

void add_heap_resources(const Evidence& evidence, ShaderFacts& facts) {
  for (const IndirectUse& use : evidence.declarations->code.indirect) {
    if (use.route != Route::heap) continue;
    const ResourceKind kind = use.type->resource.kind;
    Resource resource{.name = use.handle.name,
                      .kind = kind,
                      .type_name = use.type->name,
                      .name_range = use.handle.name_range,
                      .variable_range = use.handle.name_range,
                      .end = use.handle.end,
                      .slot = {.is_in_heap = true}};
    const bool has_layout = kind == ResourceKind::structured_buffer || kind == ResourceKind::uniform_buffer ||
                            kind == ResourceKind::texture_buffer;
    if (has_layout && use.type->element) {
      BufferPlan plan = default_plan(use.type->element, kind, evidence.declarations->options().build_kind());
      plan.options.block_is_struct = true;
      resource.layout = layout_of(std::move(plan), evidence);
    }
    facts.resources.push_back(std::move(resource));
  }
}

void add_raw_layouts(const Evidence& evidence, ShaderFacts& facts) {
  const ReadOptions& options = evidence.declarations->options();
  std::vector<const IndirectUse*> untraced;
  for (const IndirectUse& use : evidence.declarations->code.indirect) {
    if (use.route == Route::raw_buffer && !add_to_buffer(use, evidence, facts.resources))
      untraced.push_back(&use);
    if (use.route != Route::address || !traits_of(options.target).has_buffer_addresses ||
        lists(facts, ResourceKind::buffer_reference, *use.type))
      continue;
    const BufferPlan plan = default_plan(use.type, ResourceKind::buffer_reference, options.build_kind());
    facts.resources.push_back(
        resource_of_struct(use, ResourceKind::buffer_reference, layout_of(plan, evidence)));
  }
  for (const IndirectUse* use : untraced) {
    if (lists(facts, ResourceKind::byte_address_buffer, *use->type)) continue;
    facts.resources.push_back(
        resource_of_struct(*use, ResourceKind::byte_address_buffer, raw_layout(use->type, evidence)));
    facts.resources.back().slot.note = "the buffer that it is loaded from cannot be traced";
  }
}

}  // namespace core
