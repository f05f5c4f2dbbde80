#include "core/backends/spirv/engine_types.hpp"

#include <algorithm>
#include <spirv-tools/optimizer.hpp>

namespace core::spirv {
namespace {

using spv::Decoration;
using spv::Op;

/// A copy in which expressions of specialization constants are literals, or nothing if no length needs it.
std::vector<std::uint32_t> with_folded_lengths(const ModuleIndex& module,
                                               std::span<const std::uint32_t> words) {
  const auto has_computed_length = [&](const Instruction& type) {
    return type.opcode == Op::OpTypeArray && module.definition(type.operands[1]).opcode == Op::OpSpecConstantOp;
  };
  if (std::ranges::none_of(module.globals(), has_computed_length)) return {};
  spvtools::Optimizer optimizer{SPV_ENV_UNIVERSAL_1_6};
  optimizer.SetMessageConsumer([](auto&&...) {});
  optimizer.RegisterPass(spvtools::CreateFreezeSpecConstantValuePass());
  optimizer.RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass());
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<std::uint32_t> folded;
  if (!optimizer.Run(words.data(), words.size(), &folded, options)) return {};
  return folded;
}

std::optional<std::uint64_t> length_of(const ModuleIndex& module, Id array) {
  const Instruction type = module.definition(array);
  if (type.opcode != Op::OpTypeArray) return std::nullopt;
  const Instruction length = module.definition(type.operands[1]);
  if (length.opcode != Op::OpConstant && length.opcode != Op::OpSpecConstant) return std::nullopt;
  return length.operands[0] | (length.operands.size() > 1 ? std::uint64_t{length.operands[1]} << 32U : 0);
}

/// Only the width matters to a layout.
Scalar scalar_of_width(std::uint32_t bits) {
  switch (bits) {
    case 8: return Scalar::uint8;
    case 16: return Scalar::uint16;
    case 64: return Scalar::uint64;
    default: return Scalar::uint32;
  }
}

TypeRef part(const EngineTypes& types, Id id) {
  const auto found = types.find(id);
  return found != types.end() ? found->second : make_unknown("?", "it holds a type that has no size");
}

TypeRef struct_of(const ModuleIndex& module, const Instruction& type, const EngineTypes& types) {
  Type result{.kind = TypeKind::structure, .name = module.name({type.id})};
  for (std::uint32_t index = 0; index < type.operands.size(); ++index) {
    const Decorated member{type.id, index};
    Field field{
        .name = module.name(member),
        .type = part(types, type.operands[index]),
        .majorness = module.decoration(member, Decoration::RowMajor) ? Majorness::row : Majorness::column};
    if (const std::optional<std::uint32_t> offset = module.decoration(member, Decoration::Offset))
      field.offset = {*offset, OffsetSyntax::vk_offset};
    result.fields.push_back(std::move(field));
  }
  return make_type(std::move(result));
}

/// Null for what is not data.
TypeRef type_of(const ModuleIndex& module, const ModuleIndex& lengths, const Instruction& type,
                const EngineTypes& types) {
  switch (type.opcode) {
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
      return make_type({.kind = TypeKind::scalar, .scalar = scalar_of_width(type.operands[0])});
    case Op::OpTypeVector:
      return make_type({.kind = TypeKind::vector,
                        .scalar = part(types, type.operands[0])->scalar,
                        .rows = type.operands[1]});
    case Op::OpTypeMatrix: {
      const TypeRef column = part(types, type.operands[0]);
      return make_type({.kind = TypeKind::matrix,
                        .scalar = column->scalar,
                        .rows = column->rows,
                        .columns = type.operands[1]});
    }
    case Op::OpTypeArray: {
      const std::optional<std::uint64_t> length = length_of(lengths, type.id);
      if (!length) return make_unknown("?", "the length of an array cannot be evaluated");
      return make_array(part(types, type.operands[0]), length);
    }
    case Op::OpTypeRuntimeArray: return make_array(part(types, type.operands[0]), 0);
    case Op::OpTypeStruct: return struct_of(module, type, types);
    default: return nullptr;
  }
}

}  // namespace

EngineTypes engine_types(const ModuleIndex& module, std::span<const std::uint32_t> words) {
  const std::vector<std::uint32_t> folded_words = with_folded_lengths(module, words);
  const Result<ModuleIndex> folded = ModuleIndex::parse(folded_words);

  EngineTypes types;
  // Only a pointer can be used before it is defined.
  for (const Instruction& type : module.globals()) {
    if (type.opcode == Op::OpTypePointer || type.opcode == Op::OpTypeUntypedPointerKHR)
      types[type.id] = make_type({.kind = TypeKind::pointer});
  }
  for (const Instruction& type : module.globals()) {
    if (TypeRef known = type_of(module, folded ? *folded : module, type, types))
      types[type.id] = std::move(known);
  }
  return types;
}

}  // namespace core::spirv
