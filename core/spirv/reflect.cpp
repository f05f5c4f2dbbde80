#include "core/spirv/reflect.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/spirv/module_index.hpp"

namespace core::spirv {
namespace {

using spv::Decoration;
using spv::Op;
using spv::StorageClass;

Scalar scalar_of(const Instruction& type) {
  if (type.opcode == Op::OpTypeBool) return Scalar::boolean;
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

class Reflector {
 public:
  explicit Reflector(const ModuleIndex& module) : module_(&module) {}

  std::vector<CompiledResource> run() {
    for (const Instruction& global : module_->globals()) {
      if (global.opcode == Op::OpVariable) add_variable(global);
      if (is_physical_pointer(global)) add_pointee(global.operands[1]);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::optional<std::uint64_t> length_of(const Instruction& array) const {
    if (array.opcode == Op::OpTypeRuntimeArray) return 0;
    const Instruction length = module_->definition(array.operands[1]);
    const bool is_literal = length.opcode == Op::OpConstant || length.opcode == Op::OpSpecConstant;
    return is_literal ? std::optional{length.operands[0]} : std::nullopt;
  }

  /// `member` carries the decorations of any matrix inside.
  CompiledType type_of(Id id, Decorated member, std::size_t depth) {
    const Instruction type = module_->definition(id);
    CompiledType result{.type_name = module_->name({id})};
    if (depth > limits::nesting || ++members_ > limits::members) return result;
    switch (type.opcode) {
      case Op::OpTypeBool:
      case Op::OpTypeInt:
      case Op::OpTypeFloat: result = {.kind = TypeKind::scalar, .scalar = scalar_of(type)}; break;
      case Op::OpTypeVector:
        result = type_of(type.operands[0], member, depth + 1);
        result.kind = TypeKind::vector;
        result.rows = type.operands[1];
        break;
      case Op::OpTypeMatrix:
        result = type_of(type.operands[0], member, depth + 1);
        result.kind = TypeKind::matrix;
        result.columns = type.operands[1];
        result.stride = module_->decoration(member, Decoration::MatrixStride);
        result.row_major = module_->decoration(member, Decoration::RowMajor).has_value();
        break;
      case Op::OpTypeArray:
      case Op::OpTypeRuntimeArray:
        return {.kind = TypeKind::array,
                .length = length_of(type),
                .stride = module_->decoration({id}, Decoration::ArrayStride),
                .children = {type_of(type.operands[0], member, depth + 1)}};
      case Op::OpTypeStruct:
        result.kind = TypeKind::structure;
        for (std::uint32_t index = 0; index < type.operands.size(); ++index) {
          CompiledType child = type_of(type.operands[index], {id, index}, depth + 1);
          child.member_name = module_->name({id, index});
          child.offset = module_->decoration({id, index}, Decoration::Offset);
          result.children.push_back(std::move(child));
        }
        return result;
      case Op::OpTypePointer:
        return {.type_name = module_->name({type.operands[1]}), .kind = TypeKind::pointer};
      default: return result;
    }
    result.type_name = hlsl_name_of(result.kind, result.scalar, result.rows, result.columns);
    return result;
  }

  CompiledType contents_of(Id block) {
    members_ = 0;
    return type_of(block, {block}, 0);
  }

  void add_variable(const Instruction& variable) {
    const Instruction pointer = module_->definition(variable.type);
    const bool is_resource = std::ranges::contains(
        std::array{StorageClass::UniformConstant, StorageClass::Uniform, StorageClass::StorageBuffer,
                   StorageClass::PushConstant, StorageClass::ShaderRecordBufferKHR},
        static_cast<StorageClass>(variable.operands[0]));
    if (!is_resource || pointer.opcode != Op::OpTypePointer) return;

    CompiledResource resource{.name = module_->name({variable.id}),
                              .slot = {.space = module_->decoration({variable.id}, Decoration::DescriptorSet),
                                       .index = module_->decoration({variable.id}, Decoration::Binding),
                                       .count = 1},
                              .used = module_->is_used_by_a_function(variable.id)};
    Instruction type = module_->definition(pointer.operands[1]);
    for (std::size_t depth = 0; is_array(type) && depth < limits::nesting; ++depth) {
      const std::optional<std::uint64_t> length = length_of(type);
      resource.slot.count =
          length && resource.slot.count ? std::optional{*length * *resource.slot.count} : std::nullopt;
      type = module_->definition(type.operands[0]);
    }
    if (type.opcode == Op::OpTypeStruct) resource.contents = contents_of(type.id);
    if (resource.name.empty()) resource.name = module_->name({type.id});
    found_.push_back(std::move(resource));
  }

  void add_pointee(Id type) {
    if (!module_->decoration({type}, Decoration::Block)) return;
    found_.push_back(
        {.name = module_->name({type}), .kind = ResourceKind::buffer_reference, .contents = contents_of(type)});
  }

  const ModuleIndex* module_;
  std::vector<CompiledResource> found_;
  std::size_t members_ = 0;
};

}  // namespace

Result<std::vector<CompiledResource>> reflect(std::span<const std::uint32_t> module) {
  return ModuleIndex::parse(module).transform([](const ModuleIndex& index) { return Reflector{index}.run(); });
}

}  // namespace core::spirv
