#include "core/languages/hlsl/hlsl_interface.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/varyings.hpp"
#include "core/model/target_traits.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

/// One side of a stage.
class Side {
 public:
  Side(Stage stage, Target target) : stage_(stage), is_spirv_(traits_of(target).takes_spirv()) {}

  /// What has no semantic or location of its own follows the one before it, from that of the struct around it.
  void add(const Field& field, const TypeRef& type, bool is_in_located = false) {
    const Linkage& linkage = linkage_in(field);
    if (linkage.is_vulkan_built_in && is_spirv_) return;
    const bool states_location = is_in_located || linkage.states_location;
    const bool takes_semantic = semantic_.empty() && !linkage.semantic.empty();
    if (takes_semantic) {
      const std::size_t digits = linkage.semantic.find_last_not_of("0123456789") + 1;
      semantic_ = uppercase(linkage.semantic.substr(0, digits));
      semantic_index_ = parse_decimal(linkage.semantic.substr(digits)).value_or(0);
    }
    list_.enter(field, *type);
    if (type->kind == TypeKind::structure) {
      for (const Field& member : type->fields) {
        if (member.type->holds_data) add(member, member.type, states_location);
      }
    } else {
      add_leaf(field, type, states_location);
    }
    if (takes_semantic) semantic_.clear();
  }

  std::optional<std::vector<Varying>> finish() && {
    std::optional<std::vector<Varying>> all = std::move(list_).finish();
    // DXC refuses a mix of stated and automatic locations, and Slang fills the gaps in an order of its own.
    if (all && std::ranges::any_of(*all, &Varying::states_location)) {
      for (Varying& varying : *all) {
        if (!varying.states_location) varying.location.reset();
      }
    }
    return all;
  }

 private:
  void add_leaf(const Field& field, const TypeRef& type, bool states_location) {
    // Vulkan has a variable of its own for a system value, and gives that no location.
    const bool is_built_in =
        semantic_.starts_with("SV_") && (stage_ != Stage::fragment || semantic_ != "SV_TARGET");
    Varying& varying = list_.add_leaf(field, type, !is_built_in);
    varying.semantic = semantic_;
    varying.semantic_index = semantic_index_;
    varying.states_location = states_location && !is_built_in;
    semantic_index_ += static_cast<std::uint32_t>(varying.location_count);
  }

  Stage stage_;
  bool is_spirv_;
  VaryingList list_{Majorness::row};  // a row is a column in SPIR-V
  std::string semantic_;
  std::uint32_t semantic_index_ = 0;
};

struct Sides {
  Side inputs;
  Side outputs;
};

void add_parameter(const Parameter& parameter, Stage stage, Sides& sides) {
  const Qualifiers& qualifiers = parameter.qualifiers;
  const std::string& name = parameter.type_name;
  TypeRef type = parameter.field.type;
  if (parameter.is_uniform || !qualifiers.last_of({"indices", "payload"}).empty() || !type->holds_data ||
      name == "OutputIndices")
    return;
  const bool is_sink =
      is_one_of(name, {"PointStream", "LineStream", "TriangleStream", "OutputVertices", "OutputPrimitives"});
  if ((is_sink || is_one_of(name, {"InputPatch", "OutputPatch"})) && parameter.element) {
    type = parameter.element;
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

void add_result(const Function& function, Side& outputs) {
  if (function.result->name == "void") return;
  outputs.add({.name = function.name,
               .name_range = function.name_range,
               .linkage = linkage_of(function.qualifiers, function.semantic)},
              function.result);
}

}  // namespace

StageInterface hlsl_interface_of(const Declarations& source, const EntryPoint& entry, Target target,
                                 ResultOrder order) {
  if (!has_varyings(entry.stage)) return {};
  const Stage stage = *entry.stage;
  Sides sides{{stage, target}, {stage, target}};
  if (const auto found = std::ranges::find_last(source.functions, entry.name, &Function::name);
      !found.empty()) {
    const Function& function = found.front();
    if (order == ResultOrder::first) add_result(function, sides.outputs);
    for (const Parameter& parameter : parameters_of(source, function)) add_parameter(parameter, stage, sides);
    if (order == ResultOrder::last) add_result(function, sides.outputs);
  }
  return {.inputs = std::move(sides.inputs).finish(), .outputs = std::move(sides.outputs).finish()};
}

}  // namespace core
