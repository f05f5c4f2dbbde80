#include "core/backends/spirv/conversion.hpp"

namespace core::spirv {
namespace {

using spv::Op;

Result<std::uint32_t> count_parts(const Instruction& type, const ModuleIndex& types) {
  if (type.opcode == Op::OpTypeStruct) return static_cast<std::uint32_t>(type.operands.size());
  // An instruction has 65,535 words at most, and OpCompositeConstruct needs three besides the parts.
  constexpr std::uint32_t most_parts = 0xFFFF - 3;
  const Instruction length = types.definition(type.opcode == Op::OpTypeArray ? type.operands[1] : 0);
  if (length.opcode == Op::OpConstant && length.operands[0] <= most_parts) return length.operands[0];
  return fail(
      "a shared array is copied whole, and its length is too great or is a specialization constant: "
      "compile for SPIR-V 1.4 or later, which can convert it");
}

bool is_composite_constant(Op opcode) {
  return opcode == Op::OpConstantComposite || opcode == Op::OpSpecConstantComposite;
}

/// Appends `constant`, after any copies of its parts that it needs.
void add_constant(Statement constant, const ModuleIndex& types, EditableModule& module, Statements& globals) {
  for (std::uint32_t at = 0; is_composite_constant(constant.opcode) && at < constant.operands.size(); ++at) {
    const Instruction part = types.definition(constant.operands[at]);
    const Id wanted = part_type(types, constant.type, at);
    if (wanted == 0 || wanted == part.type) continue;
    constant.operands[at] = module.new_id();
    add_constant({part.opcode, wanted, constant.operands[at], {part.operands.begin(), part.operands.end()}},
                 types, module, globals);
  }
  globals.push_back(std::move(constant));
}

}  // namespace

Id part_type(const ModuleIndex& types, Id composite, std::uint32_t position) {
  const Instruction type = types.definition(composite);
  if (is_array(type)) return type.operands[0];
  return position < parts_of(type).size() ? type.operands[position] : 0;
}

Result<void> convert(TypedId from, TypedId to, const ModuleIndex& types, EditableModule& module,
                     Statements& code) {
  const Instruction type = types.definition(to.type);
  if (parts_of(type).empty())
    return fail("the shader keeps the address of a part of it, in a pointer that would then have two layouts");
  if (module.has_copy_logical()) {
    code.push_back({Op::OpCopyLogical, to.type, to.id, {from.id}});
    return {};
  }

  const Result<std::uint32_t> count = count_parts(type, types);
  if (!count) return std::unexpected(count.error());
  Statement whole{Op::OpCompositeConstruct, to.type, to.id};
  for (std::uint32_t at = 0; at < *count; ++at) {
    if (module.is_out_of_ids()) return fail("converting its copies takes more ids than SPIR-V allows");
    const TypedId part{part_type(types, from.type, at), module.new_id()};
    code.push_back({Op::OpCompositeExtract, part.type, part.id, {from.id, at}});
    const Id wanted = part_type(types, to.type, at);
    whole.operands.push_back(wanted == part.type ? part.id : module.new_id());
    if (wanted == part.type) continue;
    if (Result<void> done = convert(part, {wanted, whole.operands.back()}, types, module, code); !done)
      return done;
  }
  code.push_back(std::move(whole));
  return {};
}

void convert_constants(const ModuleIndex& types, EditableModule& module) {
  Statements globals;
  for (Statement& global : module.globals) add_constant(std::move(global), types, module, globals);
  module.globals = std::move(globals);
}

}  // namespace core::spirv
