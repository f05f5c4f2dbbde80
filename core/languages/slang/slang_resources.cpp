// Slang's reflection says what the resources are and where they are bound. The reader says where they are
// written.
#include "core/languages/slang/slang_resources.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/bindings/compiled_layout.hpp"
#include "core/languages/hlsl/hlsl_declared.hpp"
#include "core/layout/buffer_layout.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

bool has_offset_or_doubt(const Type& type) {
  if (type.element) return has_offset_or_doubt(*type.element);
  if (type.kind == TypeKind::structure && !type.doubt.empty()) return true;
  return std::ranges::any_of(type.fields, [](const Field& field) {
    return field.offset || !field.doubt.empty() || has_offset_or_doubt(*field.type);
  });
}

/// Slang's SPIR-V lets members without `packoffset` overlap those with it.
TypeRef without_mixed_packoffset(const TypeRef& contents) {
  const auto is_packed = [](const Field& field) {
    return field.offset && field.offset->syntax == OffsetSyntax::packoffset;
  };
  if (std::ranges::none_of(contents->fields, is_packed)) return contents;
  Type type = *contents;
  for (Field& field : type.fields) {
    if (!is_packed(field))
      field.doubt = "Slang misplaces it in SPIR-V when only some members have a packoffset";
  }
  return make_type(std::move(type));
}

/// Whether it is made only of what Slang and the reader are known to read alike.
bool is_plain_data(const Type& type, Target target) {
  // Elsewhere a resource in a struct may take bytes.
  if (type.kind == TypeKind::resource) return target == Target::vulkan || target == Target::d3d12;
  if (type.kind == TypeKind::unknown || type.is_enum || type.is_specialized || !type.doubt.empty())
    return false;
  if (type.kind == TypeKind::structure && (type.fields.empty() || type.name.contains('<'))) return false;
  if (type.element) return is_plain_data(*type.element, target);
  return std::ranges::all_of(type.fields, [target](const Field& field) {
    return !field.offset && !field.bit_width && !field.is_base && field.doubt.empty() &&
           is_plain_data(*field.type, target);
  });
}

class Join {
 public:
  Join(const Evidence& evidence, ShaderFacts& facts)
      : evidence_(&evidence), declarations_(evidence.declarations), facts_(&facts) {
    for (const Variable& variable : declarations_->variables) {
      if (!variable.qualifiers.has("static")) globals_.push_back(variable.field);
    }
  }

  void add(const CompiledResource& compiled) {
    const std::vector<Field> parameters = parameters_of(compiled.entry_point);
    const std::vector<Field>& scope = compiled.entry_point.empty() ? globals_ : parameters;
    Resource resource{.name = compiled.name, .kind = compiled.kind, .type_name = compiled.type_name};
    TypeRef written;
    if (compiled.name == global_buffer_name || compiled.name == compiled.entry_point) {
      written = make_type({.kind = TypeKind::structure, .name = compiled.name, .fields = scope});
      resource.members_are_global = true;
    } else if (compiled.kind != ResourceKind::buffer_reference) {
      written = locate(resource, scope);
    }
    resource.entry_point = compiled.entry_point;
    resource.slot = compiled.slot;
    resource.slot.automatic = compiled.slot.index && !states_slot(resource);
    if (resource.slot.automatic) resource.slot.note = "chosen by Slang, in the order of declaration";
    if (resource.slot.automatic && (!facts_->doubt.empty() || follows_half_typed(resource))) {
      resource.slot.space = resource.slot.index = std::nullopt;
      resource.slot.note = facts_->doubt.empty() ? "a declaration before it is half typed"
                                                 : "a file that is missing may declare others before it";
    }
    if (facts_->target != Target::vulkan && facts_->target != Target::d3d12) {
      resource.slot = {.count = compiled.slot.count, .note = no_slots_on(facts_->target)};
    }
    if (compiled.contents) resource.layout = layout_of(compiled, written);

    // A gathered buffer has no declaration, so its first member stands for it.
    if (!resource.name_range && resource.members_are_global && resource.layout &&
        !resource.layout->root->members.empty()) {
      resource.name_range = resource.layout->root->members.front().field->name_range;
      resource.end = resource.layout->root->members.front().field->end;
    }
    facts_->resources.push_back(std::move(resource));
  }

 private:
  [[nodiscard]] std::vector<Field> parameters_of(const std::string& entry_point) const {
    std::vector<Field> parameters;
    const auto function = std::ranges::find_last(declarations_->functions, entry_point, &Function::name);
    if (entry_point.empty() || function.empty()) return parameters;
    for (Parameter& each : core::parameters_of(*declarations_, function.front()))
      parameters.push_back(std::move(each.field));
    return parameters;
  }

  /// Sets the ranges of `resource` by following its dotted name. Gives its type as written, or null.
  TypeRef locate(Resource& resource, const std::vector<Field>& scope) const {
    const std::vector<std::string_view> parts = split(resource.name, '.');
    // Reflection drops namespaces, so a name that is declared twice cannot be placed.
    if (std::ranges::count(scope, parts.front(), &Field::name) != 1) return nullptr;
    const Field* field = &*std::ranges::find(scope, parts.front(), &Field::name);
    resource.variable_range = field->name_range;
    resource.members_are_global = parts.size() == 1 && field->type->name_range == field->name_range;

    for (const std::string_view part : parts | std::views::drop(1)) {
      const TypeRef owner = struct_behind(*declarations_, field->type);
      const Field* member = owner ? owner->find_field(part) : nullptr;
      if (member != nullptr) field = member;
      if (member == nullptr && resource.kind != ResourceKind::counter) return nullptr;
    }
    resource.name_range = field->name_range;
    resource.end = field->end;
    resource.image = storage_image_of(*field, resource.kind);
    if (without_arrays(field->type)->kind == TypeKind::resource) resource.type_name = field->type->name;
    return without_arrays(field->type);
  }

  /// After an error the compiler's answer is for a copy without what was half typed, which may take slots.
  [[nodiscard]] bool follows_half_typed(const Resource& resource) const {
    if (!evidence_->compiled->has(ProblemKind::error) || declarations_->unfinished.empty()) return false;
    return std::ranges::any_of(declarations_->unfinished, [&](TokenRange tokens) {
      const bool is_function =
          declarations_->token(tokens.begin + 1).is_name() && declarations_->token(tokens.begin + 2).is("(");
      const SourceRange& start = declarations_->token(tokens.begin).range;
      return !is_function &&
             (resource.variable_range.file != start.file || resource.variable_range.begin > start.begin);
    });
  }

  [[nodiscard]] bool states_slot(const Resource& resource) const {
    return std::ranges::any_of(declarations_->variables, [&](const Variable& variable) {
      const bool binds = facts_->target == Target::vulkan &&
                         (variable.qualifiers.has("vk::binding") || variable.qualifiers.has("binding"));
      return variable.field.name_range == resource.variable_range && (binds || !variable.registers.empty());
    });
  }

  /// A layout flag wins over the layout argument of a pointer, though not over that of a buffer.
  [[nodiscard]] bool is_overruled(const CompiledResource& compiled) const {
    const VulkanLayout flag =
        declarations_->options().conventions.vulkan_layout.value_or(VulkanLayout::standard);
    return compiled.kind == ResourceKind::buffer_reference && flag != VulkanLayout::standard &&
           flag != VulkanLayout::gl;
  }

  [[nodiscard]] std::optional<Packing> stated_packing(const CompiledResource& compiled) const {
    const ReadOptions& options = declarations_->options();
    if (!is_overruled(compiled))
      return packing_of_data_layout({.resource = {.data_layout = compiled.data_layout}}, options.target);
    return options.conventions.vulkan_layout == VulkanLayout::c ? Packing::c : Packing::scalar;
  }

  BufferLayout layout_of(const CompiledResource& compiled, const TypeRef& written) {
    const Target target = facts_->target;
    const bool is_wrapped = written && written->kind == TypeKind::resource;
    // After an error the answer is for a copy without what was half typed.
    const bool keeps_doubts = evidence_->compiled->has_failed() || !facts_->doubt.empty();
    TypeRef contents = type_from_compiler(*compiled.contents, is_wrapped ? written->element : written,
                                          *declarations_, keeps_doubts);
    if (target == Target::vulkan) contents = without_mixed_packoffset(contents);

    BufferPlan plan = default_plan(contents, compiled.kind, declarations_->options().build_kind());
    plan.options.block_is_struct = true;  // Slang emits the members of a cbuffer as one struct
    plan.options.keeps_explicit_offsets = target != Target::metal && target != Target::webgpu;
    const std::optional<Packing> stated = stated_packing(compiled);
    if (stated) {
      plan.options.packing = *stated;
      if (!is_overruled(compiled)) plan.packing_origin = "from its type";
    }
    plan = with_choice(std::move(plan), evidence_->packing, Language::slang);
    const LayoutRef ours = lay_out(contents, plan.options);

    // Reflection ignores vk::offset and data layouts, which the emitted code honours. On D3D the
    // emitted HLSL goes to DXC, whose packing differs from reflection's in corners.
    const bool reflection_errs =
        stated || (target == Target::d3d12 && ours->size) || has_offset_or_doubt(*contents);
    if (evidence_->packing || reflection_errs) return describe_buffer(plan, ours);
    if (compare(*ours, *compiled.contents) == Agreement::contradicts)
      facts_->corrected_buffers.push_back(compiled.name);
    return describe_buffer(plan, with_compiler_numbers(ours, *compiled.contents, plan.options.is_block));
  }

  const Evidence* evidence_;
  const Declarations* declarations_;
  ShaderFacts* facts_;
  std::vector<Field> globals_;
};

}  // namespace

void add_slang_resources(const Evidence& evidence, ShaderFacts& facts) {
  if (evidence.compiled != nullptr && evidence.compiled->resources) {
    if (!evidence.declarations->sources.problems.empty() ||
        evidence.compiled->has(ProblemKind::missing_include))
      facts.doubt = "an include or an import is missing";
    Join join{evidence, facts};
    for (const CompiledResource& resource : *evidence.compiled->resources) join.add(resource);
    return;
  }
  // Slang reads much that the reader does not, so the reader's answer is only for when Slang has none.
  facts.awaits_compiler = evidence.compiled == nullptr;
  facts.doubt = "Slang has not loaded the declarations";
  for (Resource& resource : declared_hlsl_resources(evidence, Language::slang, facts.target)) {
    const bool is_part =
        resource.variable_range != resource.name_range || resource.kind == ResourceKind::parameter_block;
    if (resource.slot.slot_class && (resource.slot.automatic || is_part)) {
      resource.slot.space = resource.slot.index = std::nullopt;
      resource.slot.note = "Slang chooses it, once it can load the declarations";
    }
    resource.has_provisional_layout =
        facts.awaits_compiler && resource.layout &&
        (resource.name == global_buffer_name || !is_plain_data(*resource.layout->root->type, facts.target));
    facts.resources.push_back(std::move(resource));
  }
}

}  // namespace core
