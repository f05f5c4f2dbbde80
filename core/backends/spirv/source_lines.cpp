#include "core/backends/spirv/source_lines.hpp"

#include <algorithm>

namespace core::spirv {
namespace {

using spv::Op;

bool ends_block(Op opcode) {
  return std::ranges::contains(
      std::array{Op::OpBranch, Op::OpBranchConditional, Op::OpSwitch, Op::OpReturn, Op::OpReturnValue,
                 Op::OpKill, Op::OpUnreachable, Op::OpTerminateInvocation, Op::OpIgnoreIntersectionKHR,
                 Op::OpTerminateRayKHR, Op::OpEmitMeshTasksEXT, Op::OpFunctionEnd},
      opcode);
}

}  // namespace

Path path_of(const ModuleIndex& module, Place place) {
  const Instruction file = module.definition(place.file);
  return file.opcode == Op::OpString && place.line != 0 ? Path::verbatim(literal_string(file.operands))
                                                        : Path{};
}

DebugOp debug_op_of(const spv_parsed_instruction_t& parsed) {
  const bool is_debug = static_cast<Op>(parsed.opcode) == Op::OpExtInst &&
                        parsed.ext_inst_type == SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100;
  for (const DebugOp known : {DebugOp::source, DebugOp::source_continued, DebugOp::line, DebugOp::no_line}) {
    if (is_debug && parsed.words[4] == std::to_underlying(known)) return known;
  }
  return DebugOp::other;
}

bool is_line_marker(const spv_parsed_instruction_t& parsed) {
  const auto opcode = static_cast<Op>(parsed.opcode);
  const DebugOp debug = debug_op_of(parsed);
  return opcode == Op::OpLine || opcode == Op::OpNoLine || debug == DebugOp::line || debug == DebugOp::no_line;
}

void SourceLines::mark(const spv_parsed_instruction_t& parsed) {
  place_ = {};
  if (static_cast<Op>(parsed.opcode) == Op::OpLine) place_ = {parsed.words[1], parsed.words[2]};
  if (debug_op_of(parsed) != DebugOp::line || parsed.num_words < 7) return;
  const Instruction source = module_->definition(parsed.words[5]);
  if (source.opcode == Op::OpExtInst && source.operands.size() > 2)
    place_ = {source.operands[2], static_cast<std::uint32_t>(module_->literal(parsed.words[6]).value_or(0))};
}

Place SourceLines::advance(const spv_parsed_instruction_t& parsed) {
  const auto opcode = static_cast<Op>(parsed.opcode);
  if (is_line_marker(parsed)) mark(parsed);
  // A line ends with its block. But Slang marks only where statements start, and `a ? b : c` is several blocks.
  if (opcode == Op::OpLabel && place_.line == 0 && module_->is_from_slang())
    place_ = first_branches_[parsed.result_id];
  if (!ends_block(opcode)) return place_;
  for (const spv_parsed_operand_t& operand : std::span{parsed.operands, parsed.num_operands}) {
    if (operand.type == SPV_OPERAND_TYPE_ID) first_branches_.try_emplace(parsed.words[operand.offset], place_);
  }
  return std::exchange(place_, {});
}

}  // namespace core::spirv
