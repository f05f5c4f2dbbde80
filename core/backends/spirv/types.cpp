#include "core/backends/spirv/types.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/limits.hpp"

namespace core::spirv {
namespace {

using spv::Op;

std::string_view prefix_of(Scalar scalar) {
  switch (scalar) {
    case Scalar::int32: return "i";
    case Scalar::uint32: return "u";
    case Scalar::int64: return "i64";
    case Scalar::uint64: return "u64";
    case Scalar::float16: return "f16";
    default: return "";
  }
}

std::string glsl_name_of(const ImageType& image, bool is_combined) {
  const std::string_view prefix = prefix_of(image.scalar);
  const std::string_view samples = image.is_multisampled ? "MS" : "";
  if (image.dim == spv::Dim::SubpassData) return fmt::format("{}subpassInput{}", prefix, samples);
  if (image.dim > spv::Dim::SubpassData) return fmt::format("{}attachmentEXT", prefix);
  constexpr std::array shapes{"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
  const std::string_view separate = image.is_storage ? "image" : "texture";
  return fmt::format("{}{}{}{}{}{}", prefix, is_combined ? "sampler" : separate,
                     shapes.at(std::to_underlying(image.dim)), samples, image.is_arrayed ? "Array" : "",
                     is_combined && image.is_depth ? "Shadow" : "");
}

/// Unlike `parts_of`, it looks into vectors and matrices too.
std::span<const Id> contained_types(const Instruction& type) {
  const bool has_components = type.opcode == Op::OpTypeVector || type.opcode == Op::OpTypeMatrix;
  return has_components ? type.operands.first(1) : parts_of(type);
}

}  // namespace

std::optional<ImageType> image_of(const ModuleIndex& module, const Instruction& type) {
  const Instruction image = type.opcode == Op::OpTypeSampledImage ? module.definition(type.operands[0]) : type;
  if (image.opcode != Op::OpTypeImage) return std::nullopt;
  return ImageType{.scalar = scalar_of(module.definition(image.operands[0])),
                   .dim = static_cast<spv::Dim>(image.operands[1]),
                   .is_depth = image.operands[2] == 1,
                   .is_arrayed = image.operands[3] == 1,
                   .is_multisampled = image.operands[4] == 1,
                   .is_storage = image.operands[5] == 2,
                   .format = static_cast<spv::ImageFormat>(image.operands[6])};
}

Scalar scalar_of(const Instruction& type) {
  if (type.opcode == Op::OpTypeBool) return Scalar::boolean;
  if (type.opcode != Op::OpTypeInt && type.opcode != Op::OpTypeFloat) return Scalar::float32;
  const auto pick = [&type](Scalar floating, Scalar with_sign, Scalar without_sign) {
    if (type.opcode == Op::OpTypeFloat) return floating;
    return type.operands[1] != 0 ? with_sign : without_sign;
  };
  switch (type.operands[0]) {
    case 8: return pick(Scalar::float8, Scalar::int8, Scalar::uint8);
    case 16: return pick(Scalar::float16, Scalar::int16, Scalar::uint16);
    case 64: return pick(Scalar::float64, Scalar::int64, Scalar::uint64);
    default: return pick(Scalar::float32, Scalar::int32, Scalar::uint32);
  }
}

std::optional<std::uint64_t> length_of(const ModuleIndex& module, const Instruction& array) {
  return array.opcode == Op::OpTypeRuntimeArray ? 0 : module.literal(array.operands[1]);
}

Instruction innermost_element(const ModuleIndex& module, Id type) {
  Instruction element = module.definition(type);
  for (std::size_t depth = 0; is_array(element) && depth < limits::nesting; ++depth)
    element = module.definition(element.operands[0]);
  return element;
}

bool is_handle(const Instruction& type) {
  return std::ranges::contains(std::array{Op::OpTypeImage, Op::OpTypeSampler, Op::OpTypeSampledImage,
                                          Op::OpTypeAccelerationStructureKHR, Op::OpTypeTensorARM},
                               type.opcode);
}

std::string name_of_type(const ModuleIndex& module, Id id) {
  const Instruction type = module.definition(id);
  if (const auto image = image_of(module, type))
    return glsl_name_of(*image, type.opcode == Op::OpTypeSampledImage);
  if (type.opcode == Op::OpTypeSampler) return "sampler";
  if (type.opcode == Op::OpTypeAccelerationStructureKHR) return "accelerationStructureEXT";
  if (type.opcode == Op::OpTypeTensorARM) return "tensorARM";
  const std::string name = module.name({id});
  return name.empty() && type.opcode == Op::OpTypeStruct ? fmt::format("%{}", id) : name;
}

Result<void> check_types_end(const ModuleIndex& module) {
  // SPIR-V 2.4, "Logical Layout of a Module": only a pointer may be used before it is defined.
  std::unordered_set<Id> defined;
  for (const Instruction& type : module.globals()) {
    for (const Id part : contained_types(type)) {
      const Op opcode = module.definition(part).opcode;
      if (!defined.contains(part) && opcode != Op::OpTypePointer && opcode != Op::OpTypeUntypedPointerKHR)
        return fail("invalid SPIR-V: type %{} contains %{}, which is not defined before it", type.id, part);
    }
    defined.insert(type.id);
  }
  return {};
}

Result<void> check_type_sizes(const ModuleIndex& module) {
  struct Size {
    std::size_t depth = 0;
    std::size_t members = 0;
  };
  std::unordered_map<Id, Size> sizes;
  for (const Instruction& type : module.globals()) {
    Size size;
    for (const Id part : contained_types(type)) {
      size.depth = std::max(size.depth, sizes[part].depth + 1);
      size.members += sizes[part].members + (type.opcode == Op::OpTypeStruct ? 1 : 0);
    }
    if (size.depth > limits::nesting)
      return fail("type %{} is nested more than {} deep", type.id, limits::nesting);
    if (size.members > limits::members)
      return fail("type %{} has more than {} members", type.id, limits::members);
    sizes[type.id] = size;
  }
  return {};
}

}  // namespace core::spirv
