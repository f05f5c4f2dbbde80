#include "core/stages/stage_interface.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/languages/glsl/loose_uniforms.hpp"
#include "core/languages/glsl/version.hpp"
#include "core/sema/written_types.hpp"

namespace core {
namespace {

/// One side of a stage.
class Side {
 public:
  Side(const ShaderFacts& shader, Stage stage)
      : language_(shader.language), target_(shader.target), stage_(stage) {}

  /// What has no semantic or location of its own follows the one before it, from that of the struct around it.
  void add(const Field& field, const TypeRef& type, const std::string& block = {}) {
    static const Linkage nothing;
    const Linkage& linkage = field.linkage ? *field.linkage : nothing;
    if (linkage.is_vulkan_built_in && target_ == Target::vulkan) return;
    const bool is_in_located = states_location_;
    if (linkage.states_location) {
      next_ = linkage.location;
      states_location_ = true;
    }
    const bool takes_semantic = semantic_.empty() && !linkage.semantic.empty();
    if (takes_semantic) {
      const std::size_t digits = linkage.semantic.find_last_not_of("0123456789") + 1;
      semantic_ = uppercase(linkage.semantic.substr(0, digits));
      semantic_index_ = parse_decimal(linkage.semantic.substr(digits)).value_or(0);
    }
    is_whole_ &= type->doubt.empty() && field.doubt.empty() &&
                 without_arrays(type)->kind != TypeKind::unknown && linkage.component;
    if (type->kind == TypeKind::structure && (language_ != Language::glsl || !block.empty())) {
      // The members of a GLSL block take its qualifiers.
      const std::string outer = interpolation_;
      if (language_ == Language::glsl) interpolation_ += linkage.interpolation;
      for (const Field& member : type->fields) {
        if (member.type->holds_data)
          add(member, member.type,
              language_ == Language::glsl && member.type->kind == TypeKind::structure ? "" : block);
      }
      interpolation_ = outer;
    } else {
      add_leaf(field, type, block, linkage);
    }
    if (takes_semantic) semantic_.clear();
    if (language_ != Language::glsl) states_location_ = is_in_located;
  }

  void start_variable() {
    if (language_ == Language::glsl) next_.reset();
    states_location_ = false;
  }

  void lose_track() { is_whole_ = false; }

  std::optional<std::vector<Varying>> finish() && {
    // DXC refuses a mix of stated and automatic locations, and Slang fills the gaps in an order of its own.
    if (language_ != Language::glsl && std::ranges::any_of(all_, &Varying::states_location)) {
      for (Varying& varying : all_) {
        if (!varying.states_location) varying.location.reset();
      }
    }
    return is_whole_ ? std::optional{std::move(all_)} : std::nullopt;
  }

 private:
  /// Whether Vulkan has a built-in variable for it, and so gives it no location.
  [[nodiscard]] bool is_built_in(const Varying& varying) const {
    return varying.is_system_value() && (stage_ != Stage::fragment || varying.semantic != "SV_TARGET");
  }

  void add_leaf(const Field& field, const TypeRef& type, const std::string& block, const Linkage& linkage) {
    Varying& varying = all_.emplace_back(Varying{.name = field.name,
                                                 .block = block,
                                                 .type = type,
                                                 .range = field.name_range,
                                                 .semantic = semantic_,
                                                 .semantic_index = semantic_index_,
                                                 .location_count = locations_of(*type, language_).value_or(1),
                                                 .component = linkage.component.value_or(0),
                                                 .interpolation = interpolation_ + linkage.interpolation});
    const std::optional<std::uint64_t> count = locations_of(*type, language_);
    is_whole_ &= count.has_value();
    semantic_index_ += static_cast<std::uint32_t>(count.value_or(1));
    if (is_built_in(varying)) return;
    varying.location = next_;
    varying.states_location = states_location_;
    if (next_) *next_ += static_cast<std::uint32_t>(count.value_or(1));
  }

  Language language_;
  Target target_;
  Stage stage_;
  std::vector<Varying> all_;
  bool is_whole_ = true;
  std::optional<std::uint32_t> next_ = 0;
  bool states_location_ = false;
  std::string interpolation_;
  std::string semantic_;
  std::uint32_t semantic_index_ = 0;
};

struct Sides {
  Side inputs;
  Side outputs;
};

/// Whether a GLSL variable is an array with an element for each vertex.
bool is_per_vertex(const Variable& variable, Stage stage, bool is_input) {
  const Qualifiers& qualifiers = variable.qualifiers;
  if (qualifiers.has("patch") || variable.field.type->kind != TypeKind::array) return false;
  if (!is_input) return stage == Stage::tess_control || stage == Stage::mesh;
  return stage != Stage::fragment ||
         !qualifiers.last_of({"pervertexEXT", "pervertexNV", "__explicitInterpAMD"}).empty();
}

void read_glsl(const Declarations& source, Stage stage, Sides& sides) {
  for (const Variable& variable : source.variables) {
    const std::string_view direction = variable.qualifiers.last_of({"in", "out", "varying"});
    const bool is_input = direction == "in" || (direction == "varying" && stage == Stage::fragment);
    const std::string& type_name = without_arrays(variable.field.type)->name;
    if (direction.empty() || variable.field.name.starts_with("gl_") || type_name.starts_with("gl_")) continue;
    Side& side = is_input ? sides.inputs : sides.outputs;
    if (!variable.qualifiers.last_of({"taskNV", "perviewNV"}).empty()) side.lose_track();
    Field field = variable.field;
    field.linkage = linkage_of(variable.qualifiers, "");
    side.start_variable();
    side.add(field, is_per_vertex(variable, stage, is_input) ? field.type->element : field.type,
             variable.is_block ? type_name : "");
  }
}

void add_parameter(const Parameter& parameter, Stage stage, Sides& sides) {
  const Qualifiers& qualifiers = parameter.qualifiers;
  const std::string& name = parameter.written.name;
  TypeRef type = parameter.field.type;
  if (!qualifiers.last_of({"uniform", "indices", "payload"}).empty() || !type->holds_data ||
      name == "OutputIndices")
    return;
  const bool is_sink =
      is_one_of(name, {"PointStream", "LineStream", "TriangleStream", "OutputVertices", "OutputPrimitives"});
  if ((is_sink || is_one_of(name, {"InputPatch", "OutputPatch"})) && !parameter.written.arguments.empty()) {
    type = parameter.written.arguments.front();
  } else if (type->kind == TypeKind::array && (stage == Stage::geometry || stage == Stage::mesh)) {
    type = type->element;
  }
  const bool is_output = is_sink || !qualifiers.last_of({"out", "inout", "vertices", "primitives"}).empty();
  // A domain shader's other parameters come from the patch constant function.
  const bool is_patch_constant = stage == Stage::tess_evaluation && name != "OutputPatch";
  if (is_output) sides.outputs.add(parameter.field, type);
  if ((!is_output || qualifiers.has("inout")) && !is_sink && !is_patch_constant)
    sides.inputs.add(parameter.field, type);
}

void read_hlsl(const Declarations& source, const Function& function, Stage stage, Sides& sides) {
  const auto add_result = [&] {
    if (function.result->name == "void") return;
    sides.outputs.add({.name = function.name,
                       .name_range = function.name_range,
                       .linkage = linkage_of(function.qualifiers, function.semantic)},
                      function.result);
  };
  // DXC puts the result before the parameters.
  if (source.options().language == Language::hlsl) add_result();
  for (const Parameter& parameter : parameters_of(source, function)) add_parameter(parameter, stage, sides);
  if (source.options().language != Language::hlsl) add_result();
  const auto is_global_varying = [](const Variable& variable) {
    return !variable.qualifiers.last_of({"in", "out"}).empty();
  };
  if (source.options().language == Language::slang &&
      std::ranges::any_of(source.variables, is_global_varying)) {
    sides.inputs.lose_track();
    sides.outputs.lose_track();
  }
}

}  // namespace

std::optional<std::uint64_t> locations_of(const Type& type, Language language) {
  if (type.kind == TypeKind::array) {
    const std::optional<std::uint64_t> each = locations_of(*type.element, language);
    return each && type.length > 0 && !type.is_specialized ? std::optional{*each * *type.length} : std::nullopt;
  }
  if (type.kind == TypeKind::unknown) return std::nullopt;
  if (type.kind == TypeKind::structure) {
    std::uint64_t total = 0;
    for (const Field& field : type.fields) {
      const std::optional<std::uint64_t> count = locations_of(*field.type, language);
      if (!count) return std::nullopt;
      total += *count;
    }
    return total;
  }
  // Vulkan, "Location Assignment": a location holds 16 bytes. An HLSL row is a column in SPIR-V.
  const bool by_rows = type.kind == TypeKind::matrix && language != Language::glsl;
  const bool is_wide = type.scalar >= Scalar::int64 && (by_rows ? type.columns : type.rows) > 2;
  return std::uint64_t{by_rows ? type.rows : type.columns} * (is_wide ? 2 : 1);
}

void add_stage_interfaces(const Declarations& source, ShaderFacts& facts) {
  if (!source.doubt.empty() || facts.language == Language::spirv) return;
  for (auto&& [entry, use] : std::views::zip(facts.entry_points, facts.uses)) {
    if (facts.language == Language::glsl && facts.target == Target::opengl) {
      GlslVersion version = glsl_version_of(source.main_tokens());
      if (version.number == 0) version = source.options().conventions.glsl_version.value_or(version);
      if (version.number != 0 && version.number < 430)
        use.interface.interpolation_judge = version.es ? "GLSL ES" : "GLSL before 4.30";
      use.interface.uniforms = loose_uniforms_of(source, entry.stage, version.es);
    }
    if (!entry.stage || (entry.stage > Stage::fragment && entry.stage != Stage::mesh)) continue;
    Sides sides{{facts, *entry.stage}, {facts, *entry.stage}};
    const auto function = std::ranges::find_last(source.functions, entry.name, &Function::name);
    if (facts.language == Language::glsl) {
      read_glsl(source, *entry.stage, sides);
    } else if (!function.empty()) {
      read_hlsl(source, function.front(), *entry.stage, sides);
    }
    use.interface.inputs = std::move(sides.inputs).finish();
    use.interface.outputs = std::move(sides.outputs).finish();
  }
}

}  // namespace core
