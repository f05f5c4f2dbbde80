#include "core/backends/spirv/inputs.hpp"

#include <algorithm>

namespace core::spirv {
namespace {

using spv::BuiltIn;

struct VaryingBuiltIn {
  BuiltIn built_in;
  std::string_view name;
  bool is_certain = true;
};

/// Any other is taken to be uniform. That includes those that are so only within a subgroup, such as
/// SubgroupId.
constexpr auto varying_built_ins = std::to_array<VaryingBuiltIn>({
    {BuiltIn::VertexIndex, "VertexIndex"},
    {BuiltIn::VertexId, "VertexId"},
    {BuiltIn::InstanceIndex, "InstanceIndex", false},
    {BuiltIn::InstanceId, "InstanceId", false},
    {BuiltIn::Layer, "Layer", false},
    {BuiltIn::PrimitiveId, "PrimitiveId"},
    {BuiltIn::InvocationId, "InvocationId"},
    {BuiltIn::TessCoord, "TessCoord"},
    {BuiltIn::Position, "Position"},
    {BuiltIn::FragCoord, "FragCoord"},
    {BuiltIn::PointCoord, "PointCoord"},
    {BuiltIn::FrontFacing, "FrontFacing"},
    {BuiltIn::SampleId, "SampleId"},
    {BuiltIn::SamplePosition, "SamplePosition"},
    {BuiltIn::BaryCoordKHR, "BaryCoord"},
    {BuiltIn::BaryCoordNoPerspKHR, "BaryCoordNoPersp"},
    {BuiltIn::LocalInvocationId, "LocalInvocationId"},
    {BuiltIn::GlobalInvocationId, "GlobalInvocationId"},
    {BuiltIn::LocalInvocationIndex, "LocalInvocationIndex"},
    {BuiltIn::SubgroupLocalInvocationId, "SubgroupLocalInvocationId"},
    {BuiltIn::LaunchIdKHR, "LaunchId"},
    {BuiltIn::InstanceCustomIndexKHR, "InstanceCustomIndex"},
    {BuiltIn::RayGeometryIndexKHR, "RayGeometryIndex"},
    {BuiltIn::HitKindKHR, "HitKind"},
    {BuiltIn::WorldRayDirectionKHR, "WorldRayDirection"},
    {BuiltIn::ObjectRayDirectionKHR, "ObjectRayDirection"},
});

const VaryingBuiltIn* find_varying(std::optional<BuiltIn> built_in) {
  const auto found = std::ranges::find(varying_built_ins, built_in, &VaryingBuiltIn::built_in);
  return found == varying_built_ins.end() ? nullptr : found;
}

/// The decoration is on the variable, or on members of its block.
bool has_flat_part(const ModuleIndex& module, Id variable) {
  if (module.decoration({variable}, spv::Decoration::Flat)) return true;
  const Instruction pointer = module.definition(module.definition(variable).type);
  const Instruction type =
      module.definition(pointer.opcode == spv::Op::OpTypePointer ? pointer.operands[1] : 0);
  for (std::uint32_t member = 0; member < parts_of(type).size(); ++member) {
    if (module.decoration({type.id, member}, spv::Decoration::Flat)) return true;
  }
  return false;
}

}  // namespace

Inputs::Inputs(const ModuleIndex& module, const Code& code, const Entry& entry)
    : module_(&module), model_(entry.model) {
  if (const auto found = code.workgroup_sizes.find(entry.function); found != code.workgroup_sizes.end())
    workgroup_ = found->second;
  // A constant that is decorated WorkgroupSize takes precedence over the execution mode.
  for (const Instruction& global : module.globals()) {
    if (global.operands.size() != 3 || built_in_of(global.id) != BuiltIn::WorkgroupSize) continue;
    for (std::size_t axis = 0; axis < 3; ++axis)
      workgroup_.at(axis) = module.literal(global.operands[axis]).value_or(0);
  }
}

std::optional<BuiltIn> Inputs::built_in_of(Id id) const {
  return module_->decoration({id}, spv::Decoration::BuiltIn).transform([](std::uint32_t number) {
    return static_cast<BuiltIn>(number);
  });
}

ValueId Inputs::contents_of(Id variable, Values& values) const {
  const auto varying = [&](bool is_certain) {
    return values.make({.traits = {.varies = {is_certain, variable}}});
  };
  const std::optional<BuiltIn> built_in = built_in_of(variable);
  if (!built_in) return varying(!has_flat_part(*module_, variable));
  const VaryingBuiltIn* known = find_varying(built_in);
  if (known == nullptr) return ValueId::unknown;

  // Along a side of length 1 the whole workgroup has one id.
  const auto along = [&](std::uint64_t side) { return side > 1 ? varying(true) : ValueId::unknown; };
  if (built_in == BuiltIn::LocalInvocationId || built_in == BuiltIn::GlobalInvocationId)
    return values.composite(std::array{along(workgroup_[0]), along(workgroup_[1]), along(workgroup_[2])});
  if (built_in == BuiltIn::LocalInvocationIndex) return along(shortest_side());
  // The depth of a launch is nearly always 1.
  if (built_in == BuiltIn::LaunchIdKHR)
    return values.composite(std::array{varying(true), varying(true), varying(false)});
  const bool is_hit_instance = built_in == BuiltIn::InstanceId && model_ != spv::ExecutionModel::Vertex;
  return varying(known->is_certain || is_hit_instance);
}

bool Inputs::numbers_invocations(const Cause& cause) const {
  return std::ranges::contains(std::array{BuiltIn::LocalInvocationId, BuiltIn::GlobalInvocationId,
                                          BuiltIn::LocalInvocationIndex, BuiltIn::SubgroupLocalInvocationId},
                               built_in_of(cause.source).value_or(BuiltIn::Max));
}

std::uint64_t Inputs::shortest_side() const {
  std::uint64_t shortest = 1;
  for (const std::uint64_t side : workgroup_) {
    if (side > 1 && (shortest == 1 || side < shortest)) shortest = side;
  }
  return shortest;
}

std::string Inputs::name_of(const Cause& cause) const {
  if (module_->definition(cause.source).opcode != spv::Op::OpVariable) return "the result of an atomic";
  if (std::string name = module_->name({cause.source}); !name.empty()) return name;
  if (const VaryingBuiltIn* known = find_varying(built_in_of(cause.source))) return std::string{known->name};
  const auto location = module_->decoration({cause.source}, spv::Decoration::Location);
  return location ? fmt::format("the input at location {}", *location) : "an input";
}

}  // namespace core::spirv
