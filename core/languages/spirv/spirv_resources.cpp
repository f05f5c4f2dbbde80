// A SPIR-V module states its own layouts and slots. The engine only names the rule, and supplies sizes.
#include "core/languages/spirv/spirv_resources.hpp"

#include <algorithm>

#include "core/bindings/compiled_layout.hpp"
#include "core/layout/buffer_layout.hpp"

namespace core {
namespace {

class ModuleReader {
 public:
  explicit ModuleReader(const Evidence& evidence)
      : evidence_(&evidence), file_(evidence.declarations->main_file().get()) {}

  [[nodiscard]] Resource resource_of(const CompiledResource& compiled) const {
    Resource resource{
        .name = compiled.name, .kind = compiled.kind, .type_name = compiled.type_name, .slot = compiled.slot};
    if (const AssemblyId* id = find_id(compiled.name, &AssemblyId::resource)) {
      resource.name_range = resource.variable_range = range_at(id->definition, id->name.size());
      resource.end = end_of_line(id->definition.line);
    }
    if (takes_descriptor(compiled.kind)) resource.slot.slot_class = SlotClass::descriptor;
    if (takes_descriptor(compiled.kind) && !compiled.slot.index)
      resource.slot.note = "the module gives it no binding";
    if (compiled.contents) resource.layout = layout_of(compiled);
    const auto image = std::ranges::find(evidence_->compiled->formats, compiled.name, &ImageFormat::resource);
    if (image != evidence_->compiled->formats.end()) resource.image = {.declared = image->format};
    return resource;
  }

 private:
  [[nodiscard]] const AssemblyId* find_id(const std::string& name, std::string AssemblyId::* role) const {
    const auto found = std::ranges::find(evidence_->compiled->ids, name, role);
    return name.empty() || found == evidence_->compiled->ids.end() ? nullptr : &*found;
  }

  [[nodiscard]] SourceRange range_at(AssemblyPlace place, std::size_t size) const {
    const SourceOffset begin = file_->line_start(place.line) + place.column - 1;
    return {file_, begin, static_cast<SourceOffset>(begin + size)};
  }

  /// Its last character before any comment.
  [[nodiscard]] SourceRange end_of_line(std::uint32_t line) const {
    const std::string_view text = file_->line_text(line);
    return range_at(
        {line, static_cast<std::uint32_t>(text.substr(0, text.find(';')).find_last_not_of(" \t") + 1)}, 1);
  }

  /// `type`, with each struct at its `OpTypeStruct` and each member at the operand that gives its type.
  [[nodiscard]] TypeRef with_places(const TypeRef& type) const {
    if (evidence_->compiled->ids.empty() || without_arrays(type)->kind != TypeKind::structure) return type;
    Type placed = *type;
    if (placed.element) placed.element = with_places(placed.element);
    for (Field& field : placed.fields) field.type = with_places(field.type);
    // Compilers give one name to a struct's copies for each layout, and a copy must not stand for another.
    const AssemblyId* id = placed.element ? nullptr : find_id(placed.name, &AssemblyId::struct_name);
    if (id == nullptr ||
        std::ranges::count(evidence_->compiled->ids, placed.name, &AssemblyId::struct_name) > 1)
      return make_type(std::move(placed));

    placed.name_range = range_at(id->definition, id->name.size());
    placed.end = end_of_line(id->definition.line);
    const std::string_view line = file_->line_text(id->definition.line);
    std::size_t operand = id->definition.column;
    for (Field& field : placed.fields) {
      operand = line.find('%', operand);
      if (operand == std::string_view::npos) break;
      const std::size_t size = std::min(line.find_first_of(" \t;", operand), line.size()) - operand;
      field.name_range = field.end =
          range_at({id->definition.line, static_cast<std::uint32_t>(++operand)}, size);
    }
    return make_type(std::move(placed));
  }

  [[nodiscard]] BufferLayout layout_of(const CompiledResource& compiled) const {
    using enum Packing;
    BufferPlan plan{
        with_places(type_from_compiler(*compiled.contents, nullptr, *evidence_->declarations, false)),
        {.is_block = true}};
    if (evidence_->packing) return lay_out_buffer(with_choice(plan, evidence_->packing, Language::spirv));

    const bool is_uniform = compiled.kind == ResourceKind::uniform_buffer;
    plan.packing_origin = "the first that gives the module's numbers";
    for (const Packing packing : {is_uniform ? std140 : std430, is_uniform ? std430 : std140, scalar,
                                  is_uniform ? std140_relaxed : std430_relaxed, d3d_structured, hlsl_cbuffer}) {
      plan.options.packing = packing;
      const LayoutRef layout = lay_out(plan.contents, plan.options);
      if (compare(*layout, *compiled.contents) == Agreement::same) return describe_buffer(plan, layout);
    }
    plan.options.packing = std430;
    plan.packing_origin = "from the module's decorations";
    BufferLayout layout = describe_buffer(
        plan, with_compiler_numbers(lay_out(plan.contents, plan.options), *compiled.contents, true));
    layout.placed_by = PlacedBy::compiler;
    layout.packing = "explicit";
    return layout;
  }

  const Evidence* evidence_;
  const SourceFile* file_;
};

}  // namespace

void add_spirv_resources(const Evidence& evidence, ShaderFacts& facts) {
  facts.awaits_compiler = evidence.compiled == nullptr;
  if (evidence.compiled == nullptr || !evidence.compiled->resources) {
    facts.doubt = "the module cannot be read";
    return;
  }
  const ModuleReader reader{evidence};
  for (const CompiledResource& compiled : *evidence.compiled->resources)
    facts.resources.push_back(reader.resource_of(compiled));
  for (const EntryUsage& entry : evidence.compiled->usage.value_or(std::vector<EntryUsage>{}))
    facts.entry_points.push_back({entry.name, entry.stage});
}

}  // namespace core
