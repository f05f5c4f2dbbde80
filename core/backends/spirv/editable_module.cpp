#include "core/backends/spirv/editable_module.hpp"

#include <algorithm>
#include <spirv-tools/libspirv.hpp>

namespace core::spirv {
namespace {

using spv::Op;

Statement statement_of(const spv_parsed_instruction_t& parsed) {
  const std::size_t first = 1 + (parsed.type_id != 0 ? 1 : 0) + (parsed.result_id != 0 ? 1 : 0);
  Statement statement{static_cast<Op>(parsed.opcode), parsed.type_id, parsed.result_id};
  statement.operands.assign(parsed.words + first, parsed.words + parsed.num_words);
  for (const spv_parsed_operand_t& operand : std::span{parsed.operands, parsed.num_operands}) {
    const bool is_id = operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_SCOPE_ID ||
                       operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID;
    if (is_id) statement.id_positions.push_back(operand.offset - first);
  }
  return statement;
}

void write(std::vector<std::uint32_t>& words, const Statements& statements) {
  for (const Statement& statement : statements) {
    const std::size_t start = words.size();
    words.push_back(static_cast<std::uint32_t>(statement.opcode));
    if (statement.type != 0) words.push_back(statement.type);
    if (statement.id != 0) words.push_back(statement.id);
    words.append_range(statement.operands);
    words[start] |= static_cast<std::uint32_t>(words.size() - start) << spv::WordCountShift;
  }
}

}  // namespace

bool is_annotation(const Statement& statement) {
  return std::ranges::contains(std::array{Op::OpName, Op::OpMemberName, Op::OpDecorate, Op::OpMemberDecorate,
                                          Op::OpDecorateId, Op::OpDecorateString, Op::OpMemberDecorateString},
                               statement.opcode);
}

bool is_access_chain(const Statement& statement) {
  return std::ranges::contains(std::array{Op::OpAccessChain, Op::OpInBoundsAccessChain, Op::OpPtrAccessChain,
                                          Op::OpInBoundsPtrAccessChain},
                               statement.opcode);
}

EditableModule EditableModule::parse(std::span<const std::uint32_t> words) {
  EditableModule module;
  std::ranges::copy(words.first(module.header_.size()), module.header_.begin());
  const spv_parsed_instruction_fn_t on_instruction = [](void* data, const spv_parsed_instruction_t* parsed) {
    auto& out = *static_cast<EditableModule*>(data);
    if (static_cast<Op>(parsed->opcode) == Op::OpFunction) out.functions.emplace_back();
    (out.functions.empty() ? out.globals : out.functions.back()).push_back(statement_of(*parsed));
    return SPV_SUCCESS;
  };
  const spvtools::Context context{SPV_ENV_UNIVERSAL_1_6};
  spvBinaryParse(context.CContext(), &module, words.data(), words.size(), nullptr, on_instruction, nullptr);
  return module;
}

std::vector<std::uint32_t> EditableModule::words() const {
  std::vector<std::uint32_t> words{header_.begin(), header_.end()};
  write(words, globals);
  for (const Statements& function : functions) write(words, function);
  return words;
}

void EditableModule::copy_annotations(const Renaming& copies) {
  Statements result;
  for (Statement& statement : globals) {
    result.push_back(std::move(statement));
    if (!is_annotation(result.back()) || !copies.contains(result.back().operands[0])) continue;
    Statement copy = result.back();
    copy.operands[0] = copies.at(copy.operands[0]);
    result.push_back(std::move(copy));
  }
  globals = std::move(result);
}

}  // namespace core::spirv
