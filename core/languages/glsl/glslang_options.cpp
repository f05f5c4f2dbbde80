#include "core/languages/glsl/glslang_options.hpp"

#include <algorithm>
#include <ranges>

#include "core/bindings/compiled_layout.hpp"
#include "core/layout/buffer_layout.hpp"

namespace core {
namespace {

const CompiledResource* compiled_buffer(const Evidence& evidence, std::string_view name) {
  if (evidence.compiled == nullptr || !evidence.compiled->resources) return nullptr;
  const std::vector<CompiledResource>& all = *evidence.compiled->resources;
  const auto found =
      std::ranges::find(all, name == global_buffer_name ? "$Global" : name, &CompiledResource::name);
  return found != all.end() && found->contents ? &*found : nullptr;
}

std::optional<Bytes> end_of_members(const TypeLayout& layout) {
  Bytes end = 0;
  for (const MemberLayout& member : layout.members) {
    if (!member.offset || !member.layout->size) return std::nullopt;
    end = std::max(end, *member.offset + *member.layout->size);
  }
  return end;
}

/// SPIR-V has offsets and strides but no sizes, so each part ends with its last byte of data.
/// Null when the two are not the same type.
LayoutRef with_numbers_of(const CompiledType& theirs, const TypeLayout& ours) {
  const Type& type = *ours.type;
  const bool is_aggregate = type.kind == TypeKind::array || type.kind == TypeKind::structure;
  if (!is_aggregate && (!theirs.children.empty() || !ours.size)) return nullptr;
  if (is_aggregate &&
      (type.kind != theirs.kind || (!ours.element && ours.members.size() != theirs.children.size())))
    return nullptr;

  TypeLayout layout = ours;
  layout.alignment.reset();
  layout.stride = theirs.stride;
  if (type.kind == TypeKind::matrix && theirs.stride) {
    const Bytes vector = size_of(theirs.scalar) * (theirs.row_major ? theirs.columns : theirs.rows);
    layout.size = *theirs.stride * ((theirs.row_major ? theirs.rows : theirs.columns) - 1) + vector;
  } else if (ours.element) {
    layout.element = with_numbers_of(theirs.children.front(), *ours.element);
    if (!layout.element || !theirs.stride) return nullptr;
    layout.size.reset();
    if (layout.element->size && type.length > 0U)
      layout.size = *theirs.stride * (*type.length - 1) + *layout.element->size;
  } else if (is_aggregate) {
    for (auto&& [member, child] : std::views::zip(layout.members, theirs.children)) {
      member.layout = with_numbers_of(child, *member.layout);
      if (!member.layout || member.field->name != child.member_name) return nullptr;
      member.offset = child.offset;
      member.alignment.reset();
    }
    layout.size = end_of_members(layout);
    measure_padding(layout);
  }
  return std::make_shared<TypeLayout>(std::move(layout));
}

void adopt_hlsl_offsets(BufferLayout& buffer, const CompiledResource* compiled) {
  const CompiledType* contents = compiled != nullptr ? &*compiled->contents : nullptr;
  std::optional<Bytes> stride;
  // A structured buffer is a block that holds one array.
  if (contents != nullptr && buffer.is_element && contents->children.size() == 1 &&
      contents->children.front().kind == TypeKind::array) {
    stride = contents->children.front().stride;
    contents = &contents->children.front().children.front();
  }
  buffer.placed_by = PlacedBy::compiler;
  buffer.packing = "hlslOffsets";
  buffer.packing_origin = "glslang's own packing for HLSL";
  const LayoutRef root = contents != nullptr ? with_numbers_of(*contents, *buffer.root) : nullptr;
  if (!root) {
    buffer = without_offsets(buffer, "only glslang knows its packing for HLSL, and it has not laid this out");
    return;
  }
  buffer.root = root;
  buffer.size = buffer.is_element ? stride : root->size;
}

/// With -R, glslang gathers loose uniforms in a block.
void add_default_uniform_block(const Evidence& evidence, ShaderFacts& facts) {
  const Declarations& declarations = *evidence.declarations;
  Type loose{.kind = TypeKind::structure, .name = "gl_DefaultUniformBlock"};
  for (const Variable& variable : declarations.variables) {
    if (!variable.is_block && variable.qualifiers.has("uniform") && variable.field.type->holds_data)
      loose.fields.push_back(variable.field);
  }
  if (loose.fields.empty()) return;
  facts.awaits_compiler |= evidence.compiled == nullptr;
  const CompiledResource* compiled = compiled_buffer(evidence, loose.name);
  if (compiled == nullptr) {
    facts.doubt = "glslang gathers the loose uniforms in a block, once the file compiles";
    return;
  }
  Resource block{.name = loose.name,
                 .kind = ResourceKind::uniform_buffer,
                 .type_name = loose.name,
                 .name_range = loose.fields.front().name_range,
                 .end = loose.fields.front().end,
                 .members_are_global = true,
                 .slot = {.slot_class = SlotClass::descriptor,
                          .space = compiled->slot.space,
                          .index = compiled->used == true ? compiled->slot.index : std::nullopt,
                          .count = 1,
                          .automatic = true,
                          .note = "glslang chooses it, if the block is used"}};
  const BufferPlan plan{
      type_from_compiler(*compiled->contents, make_type(std::move(loose)), declarations, false),
      {.packing = Packing::std140, .is_block = true},
      "glslang's rule for loose uniforms"};
  block.layout = lay_out_buffer(with_choice(plan, evidence.packing, Language::glsl));
  facts.resources.push_back(std::move(block));
}

}  // namespace

void follow_glslang_options(const Evidence& evidence, ShaderFacts& facts) {
  const ReadOptions& options = evidence.declarations->options();
  const bool is_glslangs = options.target == Target::vulkan || options.target == Target::opengl;
  if (!is_glslangs) return;
  const GlslangOptions& glslang = options.conventions.glslang;
  const bool is_hlsl = options.language == Language::hlsl;
  if (glslang.relaxed_vulkan && !is_hlsl && options.target == Target::vulkan)
    add_default_uniform_block(evidence, facts);
  if ((!is_hlsl && !glslang.hlsl_offsets) || evidence.packing) return;

  // The engine does not claim to know these rules, so a difference is no fault of it.
  facts.corrected_buffers.clear();
  for (Resource& resource : facts.resources) {
    if (!resource.layout) continue;
    facts.awaits_compiler |= evidence.compiled == nullptr;
    adopt_hlsl_offsets(*resource.layout, compiled_buffer(evidence, resource.name));
    if (resource.lowering) resource.lowering->as_written = *resource.layout;
  }
}

}  // namespace core
