#include "core/backends/spirv/expressions.hpp"

#include <algorithm>

#include "core/backends/spirv/opcodes.hpp"

namespace core::spirv {
namespace {

using spv::Op;

/// 0 for anything but a vector.
std::uint32_t width_of(const Instruction& type) {
  constexpr std::uint32_t widest = 16;
  return type.opcode == Op::OpTypeVector && type.operands[1] <= widest ? type.operands[1] : 0;
}

class Expression {
 public:
  Expression(const Program& program, Values& values, const Operation& operation,
             std::span<const ValueId> operands)
      : program_(&program), values_(&values), operation_(&operation), operands_(operands) {}

  ValueId result() {
    const std::span<const std::uint32_t> words = operation_->operands;
    switch (operation_->opcode) {
      case Op::OpUndef: return ValueId::nothing;
      case Op::OpCopyObject:
      case Op::OpCopyLogical: return operand(0);
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain: return chain(operand(0), 1);
      case Op::OpUntypedAccessChainKHR:
      case Op::OpUntypedInBoundsAccessChainKHR: return chain(operand(1), 2);
      case Op::OpPtrAccessChain:
      case Op::OpInBoundsPtrAccessChain: return chain(offset(0), 2);
      case Op::OpUntypedPtrAccessChainKHR:
      case Op::OpUntypedInBoundsPtrAccessChainKHR: return chain(offset(1), 3);
      case Op::OpRawAccessChainNV: return offset(0);
      case Op::OpSampledImage: return sampled_image();
      case Op::OpImage: return image();
      case Op::OpCompositeConstruct: return construct();
      case Op::OpCompositeExtract: return values_->extract(operand(0), literal_path(words.subspan(1)));
      case Op::OpCompositeInsert:
        return values_->insert(operand(1), literal_path(words.subspan(2)), operand(0));
      case Op::OpVectorExtractDynamic: return values_->extract(operand(0), std::array{step(operand(1))});
      case Op::OpVectorInsertDynamic:
        return values_->insert(operand(0), std::array{step(operand(2))}, operand(1));
      case Op::OpVectorShuffle: return shuffle(words.subspan(2));
      case Op::OpGroupNonUniformBroadcastFirst:
      case Op::OpSubgroupFirstInvocationKHR: return first_invocation();
      default: break;
    }
    if (is_group_operation(operation_->opcode)) return group_result();
    return is_arithmetic(operation_->opcode) ? arithmetic() : ValueId::unknown;
  }

 private:
  [[nodiscard]] ValueId operand(std::size_t at) const {
    return at < operands_.size() ? operands_[at] : ValueId::unknown;
  }
  [[nodiscard]] std::uint32_t operand_width(std::size_t at) const {
    return width_of(program_->type_of(operation_->id_at(at)));
  }
  [[nodiscard]] std::uint32_t result_width() const {
    return width_of(program_->module->definition(operation_->type));
  }

  Step step(ValueId index) {
    const Value& value = (*values_)[index];
    // Slang clones a function for each array that it is given an element of, and passes the index instead.
    const bool is_of_caller = operation_->place.line == 0;
    return {values_->make({.traits = value.traits, .constant = value.constant}), operation_->position,
            is_of_caller ? value.passed_at : operation_->place};
  }

  std::vector<Step> literal_path(std::span<const std::uint32_t> indices) {
    std::vector<Step> path;
    for (const std::uint32_t index : indices) path.push_back(step(values_->constant(index)));
    return path;
  }

  ValueId chain(ValueId pointer, std::size_t first_index) {
    for (std::size_t at = first_index; at < operands_.size(); ++at)
      pointer = values_->advance(pointer, step(operand(at)));
    return pointer;
  }

  /// The pointer at `base`, moved by the operand after it.
  ValueId offset(std::size_t base) {
    if ((*values_)[operand(base + 1)].constant == 0) return operand(base);
    // Only a pointer to a whole block can move on to another descriptor.
    const Instruction pointer = program_->type_of(operation_->id_at(base));
    const bool is_to_block =
        pointer.opcode == Op::OpTypePointer && program_->module->is_block(pointer.operands[1]);
    Value moved = (*values_)[operand(base)];
    for (Referent& referent : moved.referents) {
      if (is_to_block && operation_->opcode != Op::OpRawAccessChainNV && !referent.steps.empty())
        referent.steps.back().index = ValueId::unknown;
    }
    return values_->with_traits(values_->make(std::move(moved)),
                                {.varies = values_->traits_of(operand(base + 1)).varies});
  }

  ValueId sampled_image() {
    const auto defined = [](ValueId id) { return id == ValueId::nothing ? ValueId::unknown : id; };
    return values_->join(defined(operand(0)), defined(operand(1)));
  }

  ValueId image() {
    Value value = (*values_)[operand(0)];
    std::erase_if(value.referents, [&](const Referent& referent) {
      const auto found = program_->resources->find(referent.variable);
      return found != program_->resources->end() && found->second.kind == ResourceKind::sampler;
    });
    return values_->make(std::move(value));
  }

  ValueId construct() {
    if (result_width() == 0) return values_->composite(operands_);
    std::vector<ValueId> components;
    for (std::size_t at = 0; at < operands_.size(); ++at) {
      for (std::uint32_t lane = 0; lane < std::max(operand_width(at), 1U); ++lane)
        components.push_back(values_->part(operand(at), lane));
    }
    return values_->composite(components);
  }

  ValueId shuffle(std::span<const std::uint32_t> lanes) {
    const std::uint32_t width = operand_width(0);
    if (width == 0) return ValueId::unknown;
    std::vector<ValueId> components;
    for (const std::uint32_t lane : lanes)
      components.push_back(lane < width ? values_->part(operand(0), lane)
                                        : values_->part(operand(1), lane - width));
    return values_->composite(components);
  }

  ValueId first_invocation() {
    const Traits traits{.is_marked = values_->traits_of(operand(0)).is_marked, .first_invocation = true};
    Value value{.traits = traits, .referents = (*values_)[operand(0)].referents};
    for (Referent& referent : value.referents) {
      for (Step& each : referent.steps)
        each.index = values_->make({.traits = traits, .constant = (*values_)[each.index].constant});
    }
    return values_->make(std::move(value));
  }

  /// Scans and shuffles may well vary, but that cannot be shown from their operands.
  ValueId group_result() {
    const Op opcode = operation_->opcode;
    Traits traits;
    if (opcode == Op::OpGroupNonUniformElect || opcode == Op::OpGroupNonUniformAllEqual ||
        opcode == Op::OpSubgroupAllEqualKHR)
      traits.settles_if_true = every_source;
    if (opcode == Op::OpGroupNonUniformAll || opcode == Op::OpSubgroupAllKHR)
      traits.settles_if_true = values_->traits_of(operand(0)).settles_if_true;
    if (opcode == Op::OpGroupNonUniformAny || opcode == Op::OpSubgroupAnyKHR)
      traits.settles_if_false = values_->traits_of(operand(0)).settles_if_false;
    return values_->make({.traits = traits});
  }

  /// Component by component, so that one that varies does not taint the others.
  ValueId arithmetic() {
    const std::uint32_t width = result_width();
    if (width == 0) return scalar(operands_);
    std::vector<ValueId> components;
    std::vector<ValueId> inputs(operands_.size());
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      for (std::size_t at = 0; at < inputs.size(); ++at)
        inputs[at] = operand_width(at) == width ? values_->part(operand(at), lane) : operand(at);
      components.push_back(scalar(inputs));
    }
    return std::ranges::count(components, components[0]) == width ? components[0]
                                                                  : values_->composite(components);
  }

  ValueId scalar(std::span<const ValueId> inputs) {
    const Op opcode = operation_->opcode;
    if (opcode == Op::OpSelect) {
      const ValueId either = values_->join(inputs[1], inputs[2]);
      if ((*values_)[either].constant) return either;
      return values_->with_traits(either, {.varies = values_->traits_of(inputs[0]).varies});
    }
    if (keeps_value(inputs)) return inputs[0];
    Traits traits;
    for (const ValueId input : inputs) traits |= values_->traits_of(input);
    if (inputs.size() == 2 && may_cancel_variation(inputs[0], inputs[1])) traits.varies = {};
    set_what_it_settles(traits, inputs);
    return values_->make({.traits = traits});
  }

  /// A cast of a pointer, or of a constant so small that every integer type holds it alike.
  [[nodiscard]] bool keeps_value(std::span<const ValueId> inputs) const {
    const Op opcode = operation_->opcode;
    if (opcode != Op::OpBitcast && opcode != Op::OpUConvert && opcode != Op::OpSConvert) return false;
    const Value& value = (*values_)[inputs[0]];
    const bool is_same_width = opcode == Op::OpBitcast && operand_width(0) == result_width();
    return !value.referents.empty() || (value.constant && (is_same_width || *value.constant < 128));
  }

  /// `id / 64`, `id & ~63` and `global - local` are ways to number workgroups or subgroups.
  [[nodiscard]] bool may_cancel_variation(ValueId left, ValueId right) const {
    const Inputs& inputs = *program_->inputs;
    const Op opcode = operation_->opcode;
    const std::optional<std::uint64_t> number = (*values_)[right].constant;
    if ((opcode == Op::OpIMul || opcode == Op::OpBitwiseAnd) && (number == 0 || (*values_)[left].constant == 0))
      return true;
    const Cause cause = values_->traits_of(left).varies;
    if (cause.source == 0 || !inputs.numbers_invocations(cause)) return false;
    constexpr std::uint64_t usual_subgroup = 32;
    const std::uint64_t group = std::min(inputs.shortest_side(), usual_subgroup);
    switch (opcode) {
      case Op::OpUDiv:
      case Op::OpSDiv: return !number || *number >= group;
      case Op::OpShiftRightLogical:
      case Op::OpShiftRightArithmetic: return !number || *number >= 32 || (1ULL << *number) >= group;
      case Op::OpBitwiseAnd: return number && *number % group == 0;
      case Op::OpISub: return inputs.numbers_invocations(values_->traits_of(right).varies);
      default: return false;
    }
  }

  void set_what_it_settles(Traits& traits, std::span<const ValueId> inputs) const {
    const Id if_true = std::exchange(traits.settles_if_true, 0);
    const Id if_false = std::exchange(traits.settles_if_false, 0);
    switch (operation_->opcode) {
      case Op::OpIEqual:
      case Op::OpFOrdEqual: traits.settles_if_true = settled_by_equality(inputs[0], inputs[1]); break;
      case Op::OpINotEqual:
      case Op::OpFOrdNotEqual:
      case Op::OpFUnordNotEqual: traits.settles_if_false = settled_by_equality(inputs[0], inputs[1]); break;
      case Op::OpLogicalAnd:
      case Op::OpAll: traits.settles_if_true = if_true; break;
      case Op::OpLogicalOr:
      case Op::OpAny: traits.settles_if_false = if_false; break;
      case Op::OpLogicalNot:
        traits.settles_if_true = if_false;
        traits.settles_if_false = if_true;
        break;
      default: break;
    }
  }

  [[nodiscard]] Id settled_by_equality(ValueId left, ValueId right) const {
    Traits varying = values_->traits_of(left);
    Traits uniform = values_->traits_of(right);
    if (varying.varies.source == 0) std::swap(varying, uniform);
    if (varying.varies.source == 0 || uniform.varies.source != 0) return 0;
    // A scalarising loop, or code for one invocation: the author has thought about it.
    const bool is_deliberate =
        uniform.first_invocation || program_->inputs->numbers_invocations(varying.varies);
    return is_deliberate ? every_source : varying.varies.source;
  }

  const Program* program_;
  Values* values_;
  const Operation* operation_;
  std::span<const ValueId> operands_;
};

}  // namespace

ValueId evaluate(const Program& program, Values& values, const Operation& operation,
                 std::span<const ValueId> operands) {
  return Expression{program, values, operation, operands}.result();
}

}  // namespace core::spirv
