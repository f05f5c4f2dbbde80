#include "core/backends/spirv/code.hpp"

namespace core::spirv {
namespace {

using spv::Op;

bool is_debug_only(const spv_parsed_instruction_t& parsed) {
  return is_line_marker(parsed) || parsed.ext_inst_type == SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100 ||
         parsed.ext_inst_type == SPV_EXT_INST_TYPE_OPENCL_DEBUGINFO_100;
}

class CodeReader {
 public:
  explicit CodeReader(const ModuleIndex& module) : module_(&module), lines_(module) {}

  void add(const spv_parsed_instruction_t& parsed, std::span<const std::uint32_t> words) {
    const std::size_t first_operand = 1 + (parsed.type_id != 0 ? 1 : 0) + (parsed.result_id != 0 ? 1 : 0);
    Operation operation{
        {static_cast<Op>(parsed.opcode), parsed.type_id, parsed.result_id, words.subspan(first_operand)}};
    operation.place = lines_.advance(parsed);
    operation.position = position_++;
    if (is_debug_only(parsed)) return;
    for (const spv_parsed_operand_t& operand : std::span{parsed.operands, parsed.num_operands}) {
      if (operand.type == SPV_OPERAND_TYPE_ID) operation.ids.push_back(words[operand.offset]);
    }
    if (operation.type != 0) code_.types[operation.id] = operation.type;
    if (function_ != nullptr) {
      add_to_function(std::move(operation));
    } else {
      add_global(operation);
    }
  }

  Result<Code> finish() {
    if (function_ != nullptr) return fail("invalid SPIR-V: function %{} has no end", function_->id);
    return std::move(code_);
  }

 private:
  void add_global(const Operation& global) {
    const std::span<const std::uint32_t> operands = global.operands;
    if (global.opcode == Op::OpFunction) {
      function_ = &code_.functions[global.id];
      function_->id = global.id;
      local_cells_ = 0;
    } else if (global.opcode == Op::OpEntryPoint) {
      code_.entries.push_back(
          {literal_string(operands.subspan(2)), static_cast<spv::ExecutionModel>(operands[0]), operands[1]});
    } else if (global.opcode == Op::OpExecutionMode || global.opcode == Op::OpExecutionModeId) {
      add_mode(operands[0], static_cast<spv::ExecutionMode>(operands[1]), operands.subspan(2));
    } else if (global.opcode == Op::OpVariable) {
      const auto storage = static_cast<spv::StorageClass>(operands[0]);
      if (storage == spv::StorageClass::Input || storage == spv::StorageClass::Private)
        code_.cells[global.id] = global_cells_++;
    }
  }

  void add_mode(Id function, spv::ExecutionMode mode, std::span<const std::uint32_t> sizes) {
    const bool by_id = mode == spv::ExecutionMode::LocalSizeId;
    if ((mode != spv::ExecutionMode::LocalSize && !by_id) || sizes.size() != 3) return;
    for (std::size_t axis = 0; axis < 3; ++axis)
      code_.workgroup_sizes[function].at(axis) =
          by_id ? module_->literal(sizes[axis]).value_or(0) : sizes[axis];
  }

  void add_to_function(Operation operation) {
    if (operation.opcode == Op::OpVariable || operation.opcode == Op::OpFunctionParameter)
      code_.cells[operation.id] = local_cells_++;
    if (operation.opcode == Op::OpFunctionEnd) {
      function_ = nullptr;
    } else if (operation.opcode == Op::OpFunctionParameter) {
      function_->parameters.push_back(operation.id);
    } else if (operation.opcode == Op::OpLabel) {
      function_->block_numbers[operation.id] = function_->blocks.size();
      function_->blocks.push_back({operation.id});
    } else if (!function_->blocks.empty()) {
      if (operation.opcode == Op::OpFunctionCall) function_->callees.insert(operation.id_at(0));
      for (const Id id : operation.ids) {
        if (module_->definition(id).id != 0) function_->globals.insert(id);
      }
      ++function_->size;
      function_->blocks.back().operations.push_back(std::move(operation));
    }
  }

  const ModuleIndex* module_;
  SourceLines lines_;
  Code code_;
  Function* function_ = nullptr;  // the one that is being read
  std::uint32_t position_ = 0;
  std::uint32_t global_cells_ = 0;
  std::uint32_t local_cells_ = 0;
};

}  // namespace

Instruction Code::type_of(const ModuleIndex& module, Id value) const {
  const auto found = types.find(value);
  return found == types.end() ? Instruction{} : module.definition(found->second);
}

std::vector<const Function*> Code::call_tree(const Entry& entry) const {
  std::vector<const Function*> tree;
  std::set<Id> seen;
  for (std::vector<Id> pending{entry.function}; !pending.empty();) {
    const auto found = functions.find(pending.back());
    pending.pop_back();
    if (found == functions.end() || !seen.insert(found->first).second) continue;
    tree.push_back(&found->second);
    pending.insert(pending.end(), found->second.callees.begin(), found->second.callees.end());
  }
  return tree;
}

Result<Code> read_code(const ModuleIndex& module, std::span<const std::uint32_t> words) {
  CodeReader reader{module};
  return for_each_instruction(words, [&](const auto& parsed, auto own) { reader.add(parsed, own); })
      .and_then([&] { return reader.finish(); });
}

}  // namespace core::spirv
