// LLVM unrolls loops, folds more functions and knows more algebra than SPIRV-Tools. So this is dead-code
// elimination again, on the assumption that whatever could fold does: a branch on constants and loop counters
// is not taken, and a product with a constant that may be zero does not need its other factor.
#include "core/backends/spirv/certain_use.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "core/backends/spirv/code.hpp"
#include "core/backends/spirv/opcodes.hpp"
#include "core/backends/spirv/resource_variables.hpp"

namespace core::spirv {
namespace {

using spv::Op;

class Liveness {
 public:
  Liveness(const ModuleIndex& module, const Function& function) : module_(&module), function_(&function) {
    for (const Block& block : function.blocks) {
      for (const Operation& operation : block.operations) {
        definitions_[operation.id] = &operation;
        if (operation.opcode == Op::OpLoopMerge) loop_exits_.insert(operation.id_at(0));
        if (operation.opcode != Op::OpLoopMerge && operation.opcode != Op::OpSelectionMerge) continue;
        for (const Id label : operation.ids) headers_[label] = block.label;
      }
    }
    find_foldable();
  }

  /// The ids that the function's effects need, globals among them.
  [[nodiscard]] std::unordered_set<Id> live_ids() const {
    std::unordered_set<Id> doubtful;
    for (const Block& block : function_->blocks) {
      if (!doubtful.contains(block.label) && has_foldable_branch(block)) doubtful.merge(blocks_under(block));
    }
    std::vector<Id> pending;
    for (const Block& block : function_->blocks) {
      for (const Operation& operation : block.operations) {
        if (doubtful.contains(block.label)) {
          doubtful.insert(operation.id);
        } else if (has_effect(operation)) {
          pending.append_range(operation.ids);
        }
      }
    }
    std::unordered_set<Id> live;
    while (!pending.empty()) {
      const Id id = pending.back();
      pending.pop_back();
      if (!doubtful.contains(id) && live.insert(id).second && definitions_.contains(id))
        pending.append_range(needed_operands(*definitions_.at(id)));
    }
    return live;
  }

 private:
  static bool has_effect(const Operation& operation) {
    const std::optional<OperandUse> use = pointer_use_of(operation.opcode);
    return operation.id == 0 || (use && use->mode == AccessMode::read_write) ||
           is_group_operation(operation.opcode) || operation.opcode == Op::OpFunctionCall ||
           operation.opcode == Op::OpRayQueryProceedKHR || operation.opcode == Op::OpReportIntersectionKHR;
  }

  /// Starts from all that could be, and drops what has an operand that is not, so that counters stay.
  void find_foldable() {
    for (const Block& block : function_->blocks) {
      const bool is_loop = std::ranges::contains(block.operations, Op::OpLoopMerge, &Operation::opcode);
      for (const Operation& operation : block.operations) {
        if (is_arithmetic(operation.opcode) || operation.opcode == Op::OpCompositeConstruct ||
            operation.opcode == Op::OpCompositeExtract || (is_loop && operation.opcode == Op::OpPhi))
          foldable_.insert(operation.id);
      }
    }
    for (std::size_t before = 0; before != foldable_.size();) {
      before = foldable_.size();
      for (const Block& block : function_->blocks) {
        for (const Operation& operation : block.operations) {
          if (!std::ranges::all_of(operation.ids, [this](Id id) { return could_fold(id); }))
            foldable_.erase(operation.id);
        }
      }
    }
  }

  /// True too of labels and instruction sets, which are not values.
  [[nodiscard]] bool could_fold(Id id) const {
    if (definitions_.contains(id)) return foldable_.contains(id);
    const Op opcode = module_->definition(id).opcode;
    return opcode == Op::OpNop || opcode == Op::OpExtInstImport ||
           (opcode >= Op::OpConstantTrue && opcode <= Op::OpConstantNull);
  }

  [[nodiscard]] bool could_fold_to_zero(Id id) const {
    // Weights that vary with a counter are not zero on every turn.
    if (definitions_.contains(id)) return foldable_.contains(id) && !depends_on_counter(id);
    const Instruction constant = module_->definition(id);
    if (constant.opcode == Op::OpConstantComposite)
      return std::ranges::all_of(constant.operands, [this](Id part) { return could_fold_to_zero(part); });
    return constant.opcode == Op::OpConstantNull ||
           (constant.opcode == Op::OpConstant && std::ranges::max(constant.operands) == 0);
  }

  /// A constant vector that picks at most one component out of a dot product.
  [[nodiscard]] bool is_mask(Id id) const {
    const Instruction constant = module_->definition(id);
    if (constant.opcode != Op::OpConstantComposite) return could_fold_to_zero(id);
    return std::ranges::count_if(constant.operands, [this](Id part) { return !could_fold_to_zero(part); }) <= 1;
  }

  /// Of a foldable value.
  [[nodiscard]] bool depends_on_counter(Id id) const {
    std::unordered_set<Id> seen;
    for (std::vector<Id> pending{id}; !pending.empty();) {
      const auto found = definitions_.find(pending.back());
      pending.pop_back();
      if (found == definitions_.end() || !seen.insert(found->first).second) continue;
      if (found->second->opcode == Op::OpPhi) return true;
      pending.append_range(found->second->ids);
    }
    return false;
  }

  /// A loop's own test does not count, nor the switch with no case that wraps a function with early returns.
  [[nodiscard]] bool has_foldable_branch(const Block& block) const {
    if (!std::ranges::contains(block.operations, Op::OpSelectionMerge, &Operation::opcode)) return false;
    const Operation& branch = block.operations.back();
    return branch.ids.size() > 2 && could_fold(branch.id_at(0)) &&
           std::ranges::none_of(branch.ids, [this](Id target) { return loop_exits_.contains(target); });
  }

  /// The labels between a selection's header and the block where its branches meet.
  [[nodiscard]] std::unordered_set<Id> blocks_under(const Block& header) const {
    std::unordered_set<Id> inside;
    for (std::vector<Id> pending = header.operations.back().ids; !pending.empty();) {
      const Id label = pending.back();
      pending.pop_back();
      const auto number = function_->block_numbers.find(label);
      const bool leaves = headers_.contains(label) && !inside.contains(headers_.at(label));
      if (number != function_->block_numbers.end() && !leaves && inside.insert(label).second)
        pending.append_range(function_->blocks[number->second].operations.back().ids);
    }
    return inside;
  }

  [[nodiscard]] std::vector<Id> needed_operands(const Operation& operation) const {
    const auto has_zero_factor = [&](std::size_t first) {
      return could_fold_to_zero(operation.id_at(first)) || could_fold_to_zero(operation.id_at(first + 1));
    };
    switch (operation.opcode) {
      case Op::OpFMul:
      case Op::OpIMul:
      case Op::OpVectorTimesScalar: return has_zero_factor(0) ? std::vector<Id>{} : operation.ids;
      case Op::OpDot:
        return std::ranges::any_of(operation.ids, [this](Id id) { return is_mask(id); }) ? std::vector<Id>{}
                                                                                         : operation.ids;
      case Op::OpSelect: return could_fold(operation.id_at(0)) ? std::vector<Id>{} : operation.ids;
      case Op::OpExtInst:
        if (operation.operands[1] == GLSLstd450Fma && has_zero_factor(1)) return {operation.id_at(3)};
        if (operation.operands[1] == GLSLstd450Pow && could_fold_to_zero(operation.id_at(2))) return {};
        return operation.ids;
      default: return operation.ids;
    }
  }

  const ModuleIndex* module_;
  const Function* function_;
  std::unordered_map<Id, const Operation*> definitions_;
  std::unordered_map<Id, Id> headers_;  // by the label of a merge block or a continue target
  std::unordered_set<Id> loop_exits_;
  std::unordered_set<Id> foldable_;  // values that come from constants and loop counters alone
};

}  // namespace

std::set<std::string> certainly_used(std::span<const std::uint32_t> module) {
  const Result<ModuleIndex> index = ModuleIndex::parse(module);
  const Result<Code> code = index.and_then([module](const auto& parsed) { return read_code(parsed, module); });
  if (!code) return {};
  const ResourceVariables resources = resource_variables(*index);
  std::set<std::string> names;
  for (const Function& function : code->functions | std::views::values) {
    for (const Id id : Liveness{*index, function}.live_ids()) {
      if (resources.contains(id)) names.insert(resources.at(id).name);
    }
  }
  return names;
}

std::size_t count_shared_variables(std::span<const std::uint32_t> module) {
  const auto is_shared = [](const Instruction& global) {
    return global.opcode == Op::OpVariable &&
           static_cast<spv::StorageClass>(global.operands[0]) == spv::StorageClass::Workgroup;
  };
  const Result<ModuleIndex> index = ModuleIndex::parse(module);
  return index ? std::ranges::count_if(index->globals(), is_shared) : 0;
}

}  // namespace core::spirv
