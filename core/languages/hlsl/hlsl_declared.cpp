#include "core/languages/hlsl/hlsl_declared.hpp"

#include <algorithm>
#include <map>

#include "core/bindings/counters.hpp"
#include "core/layout/buffer_layout.hpp"

namespace core {
namespace {

bool is_shader_parameter(const Variable& variable, Target target) {
  const Qualifiers& qualifiers = variable.qualifiers;
  if (is_specialization_constant(variable) && target == Target::vulkan) return false;
  const bool is_subobject = variable.field.type->kind == TypeKind::unknown && !variable.initializer.empty();
  return qualifiers.last_of({"static", "groupshared", "in", "out", "vk::ext_storage_class"}).empty() &&
         !is_subobject && variable.field.type->name != "string";
}

/// The kind that an attribute makes of a constant buffer on Vulkan.
std::optional<ResourceKind> vulkan_kind_of(const Qualifiers& qualifiers) {
  if (qualifiers.has("vk::push_constant") || qualifiers.has("push_constant"))
    return ResourceKind::push_constant;
  const auto record = qualifiers.last_of(
      {"vk::shader_record_ext", "vk::shader_record_nv", "vk::shader_record", "shader_record"});
  return record.empty() ? std::nullopt : std::optional{ResourceKind::shader_record};
}

class Collector {
 public:
  Collector(const Evidence& evidence, Language language, Target target)
      : evidence_(&evidence), language_(language), target_(target) {}

  std::vector<Resource> run() {
    for (const Variable& variable : evidence_->declarations->variables) {
      if (!is_shader_parameter(variable, target_)) continue;
      variable_ = &variable;
      taken_.clear();
      add_variable(variable.field);
    }
    if (globals_position_) add_global_buffer();
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool follows_dxc_on(Target target) const {
    return language_ == Language::hlsl && target_ == target;
  }

  void add_variable(const Field& field) {
    const Qualifiers& qualifiers = variable_->qualifiers;
    const std::optional<ResourceKind> special =
        target_ == Target::vulkan ? vulkan_kind_of(qualifiers) : std::nullopt;
    const TypeRef& inner = without_arrays(field.type);
    const auto bound = std::ranges::find_if(variable_->registers, [](const Register& assigned) {
      return std::string_view{"btus"}.contains(assigned.letter);
    });

    if (special) {
      add(field, {*special, SlotClass::b}, inner->kind == TypeKind::resource ? inner->element : inner);
    } else if (variable_->is_block) {
      add(field,
          qualifiers.has("tbuffer") ? ResourceTraits{ResourceKind::texture_buffer}
                                    : ResourceTraits{ResourceKind::uniform_buffer, SlotClass::b},
          inner);
    } else if (inner->kind == TypeKind::unknown && bound != variable_->registers.end()) {
      add(field, {ResourceKind::unknown, *from_name<SlotClass>({&bound->letter, 1})}, nullptr);
    } else {
      if (field.type->holds_data && !globals_position_) globals_position_ = found_.size();
      // On D3D a struct of resources alone is a member too, of no size, and its register is its offset.
      const bool is_empty_member =
          follows_dxc_on(Target::d3d12) && inner->kind == TypeKind::structure && !variable_->block_name;
      if (field.type->holds_data || is_empty_member) globals_.push_back(field);
      // On Vulkan a resource that is declared in a cbuffer is like any other.
      add_parts(field,
                variable_->block_name && follows_dxc_on(Target::d3d12) ? Nesting::in_buffer : Nesting::none);
      return;
    }
    if (variable_->is_block) add_members(field, inner, "", Nesting::in_buffer);
  }

  /// Each resource in `field`, which may be one, or a struct that holds some.
  void add_parts(const Field& field, Nesting nesting) {
    const TypeRef& inner = without_arrays(field.type);
    if (inner->kind != TypeKind::resource) {
      const Nesting own =
          field.type->kind == TypeKind::array ? Nesting::in_array_of_structs : Nesting::in_struct;
      return add_members(field, inner, field.name + ".", std::max(nesting, own));
    }
    add(field, inner->resource, inner->element, nesting);
    if (inner->element) add_members(field, inner->element, field.name + ".", Nesting::in_buffer);
  }

  void add_members(const Field& owner, const TypeRef& type, const std::string& prefix, Nesting nesting) {
    if (!type->holds_resources) return;
    for (Field part : type->fields) {
      part.name = part.is_base ? owner.name : prefix + part.name;
      if (owner.type->kind == TypeKind::array) part.type = make_array(part.type, element_count(*owner.type));
      add_parts(part, nesting);
    }
  }

  void add(const Field& field, const ResourceTraits& traits, const TypeRef& contents,
           Nesting nesting = Nesting::none) {
    Resource resource = resource_named_by(field, traits.kind);
    resource.variable_range = variable_->field.name_range;
    resource.members_are_global = variable_->is_block && &field == &variable_->field;
    resource.nesting = nesting;
    if (const std::string_view why = why_unbound(resource); !why.empty()) {
      resource.slot.note = why;
    } else if (takes_descriptor(traits.kind)) {
      bind(resource.slot, traits.register_class, nesting);
    }

    const bool has_layout =
        traits.kind != ResourceKind::unknown && contents && contents->holds_data &&
        (traits.register_class == SlotClass::b || traits.kind == ResourceKind::structured_buffer ||
         traits.kind == ResourceKind::texture_buffer);
    if (has_layout) resource.layout = layout_of(contents, traits.kind, without_arrays(field.type));
    found_.push_back(resource);
    if (target_ == Target::vulkan && (traits.has_counter || has_stated_counter() || steps_counter(resource)))
      add_counter(std::move(resource));
  }

  [[nodiscard]] std::string_view why_unbound(const Resource& resource) const {
    if (!follows_dxc_on(Target::vulkan)) return {};
    if (resource.nesting == Nesting::in_buffer) return "DXC cannot bind a resource inside a buffer on Vulkan";
    const Type& type = *variable_->field.type;
    if (!resource.members_are_global || type.kind != TypeKind::structure || !type.fields.empty()) return {};
    // DXC counts a static as a member here.
    const bool has_static = std::ranges::any_of(evidence_->declarations->variables, [&](const Variable& each) {
      return each.block_name == resource.name_range &&
             without_arrays(each.field.type)->kind != TypeKind::resource;
    });
    return has_static || !type.doubt.empty() ? "" : "it is empty, so DXC gives it no binding";
  }

  [[nodiscard]] bool has_stated_counter() const { return variable_->qualifiers.has("vk::counter_binding"); }
  [[nodiscard]] bool steps_counter(const Resource& buffer) const {
    return language_ == Language::hlsl && buffer.nesting == Nesting::none &&
           is_counted_on_demand(buffer.type_name) && may_step_counter(*variable_, *evidence_);
  }

  /// On Vulkan the counter of a structured buffer is a buffer of its own.
  void add_counter(Resource counter) {
    counter.name += ".counter";
    counter.kind = ResourceKind::counter;
    counter.layout.reset();
    counter.slot.index = variable_->qualifiers.argument("vk::counter_binding", 0);
    counter.slot.automatic = !has_stated_counter();
    found_.push_back(std::move(counter));
  }

  [[nodiscard]] BufferLayout layout_of(const TypeRef& contents, ResourceKind kind,
                                       const TypeRef& buffer) const {
    BufferPlan plan = default_plan(contents, kind, evidence_->declarations->options().build_kind());
    plan.options.block_is_struct = buffer->kind == TypeKind::resource || language_ == Language::slang;
    if (const std::optional<Packing> packing = packing_of_data_layout(*buffer, target_)) {
      plan.options.packing = *packing;
      plan.packing_origin = "from its type";
    }
    return lay_out_buffer(with_choice(std::move(plan), evidence_->packing, language_));
  }

  [[nodiscard]] Slot automatic_slot(SlotClass register_class) const {
    if (target_ != Target::d3d12 && target_ != Target::vulkan)
      return {.count = 1, .note = no_slots_on(target_)};
    const SlotClass slot_class = target_ == Target::vulkan ? SlotClass::descriptor : register_class;
    return {.slot_class = slot_class, .space = 0, .count = 1, .automatic = true};
  }

  void bind(Slot& slot, SlotClass register_class, Nesting nesting) {
    const std::optional<std::uint64_t> count = slot.count;
    slot = automatic_slot(register_class);
    slot.count = count;
    if (!slot.automatic || (nesting == Nesting::in_buffer && follows_dxc_on(Target::d3d12))) return;

    const Qualifiers& qualifiers = variable_->qualifiers;
    const std::vector<Register>& registers = variable_->registers;
    const bool on_vulkan = target_ == Target::vulkan;
    // Of several, as for different profiles, DXC takes the first for SPIR-V and the last for DXIL.
    const auto fits = [register_class](const Register& candidate) {
      return candidate.letter == '\0' || candidate.letter == name_of(register_class).front();
    };
    const auto assigned = on_vulkan ? registers.begin() : std::ranges::find_last_if(registers, fits).begin();
    if (on_vulkan && qualifiers.has("vk::binding")) {
      slot.space = qualifiers.argument("vk::binding", 1, 0);
      slot.index = slot.space ? qualifiers.argument("vk::binding", 0) : std::nullopt;
    } else if (assigned != registers.end() && (!on_vulkan || language_ != Language::slang)) {
      slot.space = assigned->space;
      if (!assigned->unreadable && !assigned->index) return;
      if (!assigned->unreadable) slot.index = on_vulkan ? binding_of(*assigned) : assigned->index;
    } else {
      return;
    }
    slot.automatic = false;
    if (nesting != Nesting::none) follow_earlier_parts(slot, nesting);
    if (!slot.index) slot.note = "its register or binding cannot be worked out";
  }

  [[nodiscard]] std::optional<std::uint32_t> binding_of(const Register& assigned) const {
    std::optional<SlotClass> written = from_name<SlotClass>({&assigned.letter, 1});
    // Such a sampler is part of its texture's descriptor.
    if (written == SlotClass::s && variable_->qualifiers.has("vk::combinedImageSampler"))
      written = SlotClass::t;
    const Conventions& conventions = evidence_->declarations->options().conventions;
    const std::uint64_t binding =
        std::uint64_t{*assigned.index} + (written ? conventions.shift_of(*written, assigned.space) : 0);
    return std::in_range<std::uint32_t>(binding) ? std::optional{static_cast<std::uint32_t>(binding)}
                                                 : std::nullopt;
  }

  /// The resources in one struct take consecutive slots from the struct's own.
  void follow_earlier_parts(Slot& slot, Nesting nesting) {
    std::optional<std::uint64_t>& taken = taken_.try_emplace(*slot.slot_class, 0).first->second;
    const bool is_known = slot.index && taken && nesting != Nesting::in_array_of_structs &&
                          variable_->field.type->kind != TypeKind::array;
    slot.index = is_known ? std::optional{*slot.index + *taken} : std::nullopt;
    taken = taken && slot.count.value_or(0) > 0 ? std::optional{*taken + *slot.count} : std::nullopt;
  }

  void add_global_buffer() {
    const Declarations& declarations = *evidence_->declarations;
    // A missing include may hold loose uniforms that come first.
    if (!declarations.sources.problems.empty()) globals_.front().doubt = declarations.doubt;
    const Field& first =
        *std::ranges::find_if(globals_, [](const Field& each) { return each.type->holds_data; });
    Resource buffer{.name = std::string{global_buffer_name},
                    .kind = ResourceKind::uniform_buffer,
                    .type_name = std::string{global_buffer_name},
                    .name_range = first.name_range,
                    .end = first.end,
                    .members_are_global = true,
                    .slot = automatic_slot(SlotClass::b)};
    const TypeRef contents =
        make_type({.kind = TypeKind::structure, .name = buffer.name, .fields = std::move(globals_)});
    buffer.layout = layout_of(contents, ResourceKind::uniform_buffer, contents);
    // DXC creates it before everything else for D3D, and at its first member for Vulkan.
    const std::size_t position = target_ == Target::d3d12 ? 0 : *globals_position_;
    found_.insert(found_.begin() + static_cast<std::ptrdiff_t>(position), std::move(buffer));
  }

  const Evidence* evidence_;
  Language language_;
  Target target_;
  std::vector<Resource> found_;
  const Variable* variable_ = nullptr;
  std::map<SlotClass, std::optional<std::uint64_t>> taken_;  // by the parts of `variable_` so far
  std::vector<Field> globals_;
  std::optional<std::size_t> globals_position_;
};

}  // namespace

std::vector<Resource> declared_hlsl_resources(const Evidence& evidence, Language language, Target target) {
  return Collector{evidence, language, target}.run();
}

std::optional<Packing> packing_of_data_layout(const Type& buffer, Target target) {
  if (target != Target::vulkan) return std::nullopt;
  const std::string& name = buffer.resource.data_layout;
  if (name == "Std140DataLayout") return Packing::std140;
  if (name == "Std430DataLayout") return Packing::std430;
  if (name == "ScalarDataLayout") return Packing::scalar;
  if (name == "CDataLayout") return Packing::c;
  return std::nullopt;
}

}  // namespace core
