#include "core/backends/spirv/resource_variables.hpp"

#include <limits>

#include "core/backends/spirv/types.hpp"
#include "core/base/limits.hpp"

namespace core::spirv {
namespace {

using spv::Op;
using spv::StorageClass;

/// Vulkan, "Shader Resource and Descriptor Type Correspondence".
ResourceKind kind_of_handle(const ModuleIndex& module, const Instruction& type) {
  if (type.opcode == Op::OpTypeSampler) return ResourceKind::sampler;
  if (type.opcode == Op::OpTypeAccelerationStructureKHR) return ResourceKind::acceleration_structure;
  const std::optional<ImageType> image = image_of(module, type);
  if (!image) return ResourceKind::unknown;
  if (image->dim == spv::Dim::SubpassData) return ResourceKind::input_attachment;
  if (image->dim == spv::Dim::Buffer)
    return image->is_storage ? ResourceKind::storage_texel_buffer : ResourceKind::texel_buffer;
  if (type.opcode == Op::OpTypeSampledImage) return ResourceKind::combined_sampler;
  return image->is_storage ? ResourceKind::storage_image : ResourceKind::texture;
}

/// Empty for a variable that is no resource.
std::optional<ResourceKind> kind_of(const ModuleIndex& module, StorageClass storage, const Instruction& type) {
  switch (storage) {
    case StorageClass::UniformConstant: return kind_of_handle(module, type);
    case StorageClass::Uniform:
      return module.decoration({type.id}, spv::Decoration::BufferBlock) ? ResourceKind::storage_buffer
                                                                        : ResourceKind::uniform_buffer;
    case StorageClass::StorageBuffer: return ResourceKind::storage_buffer;
    case StorageClass::PushConstant: return ResourceKind::push_constant;
    case StorageClass::ShaderRecordBufferKHR: return ResourceKind::shader_record;
    case StorageClass::AtomicCounter: return ResourceKind::counter;
    default: return std::nullopt;
  }
}

std::optional<Id> type_held_by(const ModuleIndex& module, const Instruction& variable) {
  if (variable.opcode == Op::OpUntypedVariableKHR && variable.operands.size() > 1) return variable.operands[1];
  if (variable.opcode != Op::OpVariable) return std::nullopt;
  const Instruction pointer = module.definition(variable.type);
  return pointer.opcode == Op::OpTypePointer ? std::optional{pointer.operands[1]} : std::nullopt;
}

std::optional<std::uint64_t> product(std::optional<std::uint64_t> a, std::optional<std::uint64_t> b) {
  if (!a || !b || (*b != 0 && *a > std::numeric_limits<std::uint64_t>::max() / *b)) return std::nullopt;
  return *a * *b;
}

}  // namespace

ResourceVariables resource_variables(const ModuleIndex& module) {
  ResourceVariables found;
  std::set<std::string> taken;
  for (const Instruction& global : module.globals()) {
    const std::optional<Id> type = type_held_by(module, global);
    if (!type) continue;
    ResourceVariable variable{.name = module.name({global.id}), .element = module.definition(*type)};
    for (; is_array(variable.element) && variable.dimensions < limits::nesting; ++variable.dimensions) {
      variable.count = product(variable.count, length_of(module, variable.element));
      variable.element = module.definition(variable.element.operands[0]);
    }
    const auto kind = kind_of(module, static_cast<StorageClass>(global.operands[0]), variable.element);
    if (!kind) continue;
    variable.kind = *kind;
    if (variable.name.empty() && variable.element.opcode == Op::OpTypeStruct)
      variable.name = module.name({variable.element.id});
    while (variable.name.empty() || !taken.insert(variable.name).second)
      variable.name += fmt::format("%{}", global.id);
    found.emplace(global.id, std::move(variable));
  }
  return found;
}

}  // namespace core::spirv
