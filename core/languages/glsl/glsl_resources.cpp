#include "core/languages/glsl/glsl_resources.hpp"

#include <algorithm>

#include "core/bindings/compiled_layout.hpp"
#include "core/languages/glsl/storage_lowering.hpp"
#include "core/layout/buffer_layout.hpp"

namespace core {
namespace {

std::optional<ResourceKind> resource_kind_of(const Variable& variable) {
  const Qualifiers& qualifiers = variable.qualifiers;
  if (!qualifiers.has("uniform") && !qualifiers.has("buffer")) return std::nullopt;
  if (variable.is_block) {
    if (qualifiers.has("push_constant")) return ResourceKind::push_constant;
    if (qualifiers.has("buffer_reference")) return ResourceKind::buffer_reference;
    if (qualifiers.has("shaderrecordext") || qualifiers.has("shaderrecordnv"))
      return ResourceKind::shader_record;
    return qualifiers.has("buffer") ? ResourceKind::storage_buffer : ResourceKind::uniform_buffer;
  }
  const Type& type = *without_arrays(variable.field.type);
  if (type.kind == TypeKind::resource) return type.resource.kind;
  if (type.kind == TypeKind::unknown && qualifiers.has("binding")) return ResourceKind::unknown;
  return std::nullopt;  // OpenGL's loose uniforms have neither an offset nor a binding
}

void bind(Slot& slot, const Qualifiers& qualifiers, Target target) {
  if (qualifiers.has("descriptor_heap")) {
    slot.is_in_heap = true;
    return;
  }
  if (target != Target::vulkan && target != Target::opengl) {
    slot.note = no_slots_on(target);
    return;
  }
  slot.slot_class = target == Target::vulkan ? SlotClass::descriptor : SlotClass::binding;
  if (target == Target::vulkan) slot.space = qualifiers.argument("set", 0, 0);
  slot.index = qualifiers.argument("binding", 0);
  slot.automatic = target == Target::vulkan && !qualifiers.has("binding");
  if (slot.automatic) {
    slot.note = "glslang chooses it, once the file compiles";
  } else if (!qualifiers.has("binding")) {
    slot.note = "the application sets it";
  } else if (!slot.index || (target == Target::vulkan && !slot.space)) {
    slot.index.reset();
    slot.note = "its set or binding cannot be evaluated";
  }
}

BufferPlan plan_of(const Variable& block, const Resource& resource, const ReadOptions& shader) {
  const Target target = shader.target;
  const TypeRef& contents = without_arrays(block.field.type);
  BufferPlan plan = default_plan(contents, resource.kind, shader.build_kind());
  if (block.field.majorness == Majorness::row) plan.options.majorness = Majorness::row;
  // What Slang does not lower can only be read as raw bytes, which stay where GLSL put them.
  const bool keeps_bytes = resource.kind == ResourceKind::buffer_reference ||
                           (resource.lowering && resource.lowering->kind == LoweringKind::unresolved);
  if (target != Target::vulkan && target != Target::opengl && !keeps_bytes) return plan;

  const std::optional<Packing> written = from_name<Packing>(block.qualifiers.packing());
  plan.options.packing = written.value_or(block.qualifiers.has("buffer") ? Packing::std430 : Packing::std140);
  plan.packing_origin = written ? "from its layout qualifiers" : "GLSL's default for SPIR-V";
  return plan;
}

/// OpenGL 4.6, 7.6.2: the driver lays out a `shared` or `packed` block, and `shared` is the default.
BufferLayout driver_layout(const BufferPlan& plan, std::string_view packing) {
  const std::string name = packing == "packed" ? "packed" : "shared";
  BufferLayout layout = without_offsets(
      lay_out_buffer(plan), fmt::format("the driver lays out a {} block; std140 would fix its offsets", name));
  layout.placed_by = PlacedBy::driver;
  layout.packing = name;
  layout.packing_origin = packing.empty() ? "OpenGL's default" : "from its layout qualifiers";
  return layout;
}

void adopt_slot(Resource& resource, const CompiledResource& compiled) {
  Slot& slot = resource.slot;

  if (!slot.slot_class) return;
  // glslang maps only what is used, and leaves the rest at binding 0.
  if (slot.automatic && compiled.used == false) {
    slot.note = "it is unused, so glslang gives it no binding";
  } else {
    slot.space = compiled.slot.space;
    slot.index = compiled.slot.index;
    slot.note = slot.automatic ? "chosen by glslang with --auto-map-bindings" : "";
  }
  // glslang sizes an unsized array that is only indexed by constants.
  if (compiled.slot.count) slot.count = compiled.slot.count;
}

void adopt_layout(Resource& resource, BufferPlan plan, const CompiledType& compiled, const Evidence& evidence,
                  ShaderFacts& facts) {
  const Agreement agreement = compare(*resource.layout->root, compiled);
  if (agreement == Agreement::same) return;
  if (agreement == Agreement::contradicts) facts.corrected_buffers.push_back(resource.name);
  plan.contents = type_from_compiler(compiled, plan.contents, *evidence.declarations, false);
  resource.layout =
      describe_buffer(plan, with_compiler_numbers(lay_out(plan.contents, plan.options), compiled, true));
}

const CompiledResource* compiled_twin(const Evidence& evidence, const Resource& resource, Target target) {
  if (target != Target::vulkan || evidence.compiled == nullptr || !evidence.compiled->resources) return nullptr;
  const std::vector<CompiledResource>& all = *evidence.compiled->resources;
  const auto found = std::ranges::find(all, resource.name, &CompiledResource::name);
  return found == all.end() ? nullptr : &*found;
}

void add_block(Resource& resource, const Variable& block, const Evidence& evidence, ShaderFacts& facts) {
  resource.members_are_global = block.members_are_global;
  if (resource.kind == ResourceKind::storage_buffer) {
    resource.lowering = lower_storage_block(block, facts.target);
    resource.lowering->as_written =
        lay_out_buffer(plan_of(block, resource, {.language = Language::glsl, .target = Target::vulkan}));
  }
  const BufferPlan plan =
      with_choice(plan_of(block, resource, evidence.declarations->options()), evidence.packing, Language::glsl);
  const std::string_view packing = block.qualifiers.packing();
  const bool driver_compiles =
      facts.target == Target::opengl && !evidence.declarations->options().conventions.glslang.spirv_for_opengl;
  if (driver_compiles && !evidence.packing && !from_name<Packing>(packing)) {
    resource.layout = driver_layout(plan, packing);
    return;
  }
  resource.layout = lay_out_buffer(plan);
  const CompiledResource* compiled = compiled_twin(evidence, resource, facts.target);
  if (compiled != nullptr && compiled->contents && !evidence.packing) {
    adopt_layout(resource, plan, *compiled->contents, evidence, facts);
  }
}

}  // namespace

void add_glsl_resources(const Evidence& evidence, ShaderFacts& facts) {
  if (evidence.compiled == nullptr || !evidence.compiled->resources) facts.doubt = evidence.declarations->doubt;
  for (const Variable& variable : evidence.declarations->variables) {
    const std::optional<ResourceKind> kind = resource_kind_of(variable);
    if (!kind) continue;
    Resource resource = resource_named_by(variable.field, *kind);
    if (takes_descriptor(*kind)) bind(resource.slot, variable.qualifiers, facts.target);
    if (variable.is_block) add_block(resource, variable, evidence, facts);

    if (const CompiledResource* compiled = compiled_twin(evidence, resource, facts.target))
      adopt_slot(resource, *compiled);
    facts.awaits_compiler |= evidence.compiled == nullptr && resource.slot.automatic;
    facts.resources.push_back(std::move(resource));
  }
}

}  // namespace core
