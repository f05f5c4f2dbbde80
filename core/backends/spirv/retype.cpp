#include "core/backends/spirv/retype.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "core/backends/spirv/conversion.hpp"

namespace core::spirv {
namespace {

using spv::Decoration;
using spv::Op;
using Words = std::vector<std::uint32_t>;

constexpr auto aligned_bit = static_cast<std::uint32_t>(spv::MemoryAccessMask::Aligned);

/// The words of the first set of memory operands: a mask, then one for each flag that takes an argument.
std::size_t memory_operand_words(std::span<const std::uint32_t> words) {
  using enum spv::MemoryAccessMask;
  constexpr auto with_argument = static_cast<std::uint32_t>(
      Aligned | MakePointerAvailable | MakePointerVisible | AliasScopeINTELMask | NoAliasINTELMask);
  return words.empty() ? 0 : 1 + std::popcount(words[0] & with_argument);
}

/// How an access chain's address changes with the layout.
struct Shift {
  /// The offsets' and strides' changes, or-ed. The address moves by a multiple of the lowest bit.
  std::uint32_t bits = 0;
  /// The new stride of the array that it points to an element of, if that has changed.
  std::optional<std::uint32_t> element_stride;
};

class Retyper {
 public:
  Retyper(EditableModule& module, const LayoutEdits& edits, const ModuleIndex& before, const ModuleIndex& after)
      : module_(&module), edits_(&edits), before_(&before), after_(&after) {}

  Result<void> run() {
    convert_constants(*after_, *module_);
    for (const Statement& global : module_->globals) {
      type_of_[global.id] = global.type;
      if (global.opcode == Op::OpTypePointer || global.opcode == Op::OpTypeFunction)
        type_ids_.try_emplace({global.opcode, global.operands}, global.id);
      if (global.opcode == Op::OpTypePointer) pointers_[global.id] = global.operands;
    }
    pending_ = std::exchange(module_->functions, {});
    for (std::size_t at = 0; at < pending_.size(); ++at) positions_[pending_[at].front().id] = at;

    // Calls add to the list, so it cannot be iterated over.
    while (module_->functions.size() < pending_.size()) {
      for (Statement& statement : Statements{pending_[module_->functions.size()]})
        rewrite(std::move(statement));
      if (error_) return std::unexpected(*error_);
      module_->functions.push_back(std::exchange(code_, {}));
    }
    return {};
  }

 private:
  void rewrite(Statement statement) {
    Words& operands = statement.operands;
    Id actual_type = 0;
    if (is_access_chain(statement)) follow_chain(statement);
    switch (statement.opcode) {
      case Op::OpCopyObject: pass_pointer(statement, operands[0]); break;
      case Op::OpSelect: pass_pointer(statement, operands[1]); break;
      case Op::OpPhi:
        for (const Id value : operands | std::views::stride(2)) pass_pointer(statement, value);
        break;
      case Op::OpLoad:
        weaken_alignment(operands, 1);
        actual_type = pointee_of(operands[0]);
        break;
      case Op::OpStore:
        weaken_alignment(operands, 2);
        coerce(operands[1], pointee_of(operands[0]));
        break;
      case Op::OpCopyMemory:
        if (needs_load_and_store(operands[0], operands[1])) return load_and_store(operands);
        break;
      case Op::OpCompositeExtract:
        actual_type = type_at(type_of_[operands[0]], std::span{operands}.subspan(1));
        break;
      case Op::OpCompositeInsert:
        coerce(operands[0], type_at(statement.type, std::span{operands}.subspan(2)));
        break;
      case Op::OpCompositeConstruct:
        for (std::uint32_t at = 0; at < operands.size(); ++at)
          coerce(operands[at], part_type(*after_, statement.type, at));
        break;
      case Op::OpFunctionCall: operands[0] = callee_for(operands); break;
      default: break;
    }
    emit_as(actual_type, std::move(statement));
  }

  void emit(Statement statement) {
    type_of_[statement.id] = statement.type;
    code_.push_back(std::move(statement));
  }

  /// `statement` now gives a value of type `actual`; 0 stands for no change. Its users get what they did.
  void emit_as(Id actual, Statement statement) {
    const TypedId expected{statement.type, statement.id};
    if (actual == 0 || actual == expected.type) return emit(std::move(statement));
    const TypedId value{actual, module_->new_id()};
    emit({statement.opcode, value.type, value.id, std::move(statement.operands)});
    emit_conversion(value, expected);
  }

  void coerce(Id& value, Id wanted) {
    if (wanted == 0 || type_of_[value] == wanted) return;
    const TypedId from{type_of_[value], value};
    value = module_->new_id();
    emit_conversion(from, {wanted, value});
  }

  void emit_conversion(TypedId from, TypedId to) {
    type_of_[to.id] = to.type;
    if (const Result<void> done = convert(from, to, *after_, *module_, code_); !done) error_ = done.error();
  }

  [[nodiscard]] Id type_at(Id type, std::span<const std::uint32_t> positions) const {
    for (const std::uint32_t position : positions) type = part_type(*after_, type, position);
    return type;
  }

  /// 0 unless `value` is a typed pointer.
  Id pointee_of(Id value) {
    const auto found = pointers_.find(type_of_[value]);
    return found == pointers_.end() ? 0 : found->second[1];
  }

  Id declare_type(Op opcode, const Words& operands) {
    const auto [entry, is_new] = type_ids_.try_emplace({opcode, operands});
    if (!is_new) return entry->second;
    entry->second = module_->new_id();
    module_->globals.push_back({opcode, 0, entry->second, operands});
    if (opcode == Op::OpTypePointer) pointers_[entry->second] = operands;
    return entry->second;
  }

  /// Makes the result of `statement` point to `pointee`, unless that is 0.
  void point_to(Statement& statement, Id pointee) {
    const auto found = pointers_.find(statement.type);
    if (pointee == 0 || found == pointers_.end() || found->second[1] == pointee) return;
    statement.type = declare_type(Op::OpTypePointer, {found->second[0], pointee});
  }

  void pass_pointer(Statement& statement, Id source) {
    point_to(statement, pointee_of(source));
    if (!shifts_.contains(source)) return;
    const Shift shift = shifts_[source];
    shifts_[statement.id] = {shifts_[statement.id].bits | shift.bits, shift.element_stride};
  }

  /// By how much a decoration of a type, or of the original that it is a copy of, has changed.
  [[nodiscard]] std::uint32_t change_of(Decorated target, Decoration kind) const {
    const auto edit = edits_->types.find(target.id);
    if (edit == edits_->types.end()) return 0;
    return after_->decoration(target, kind).value_or(0) -
           before_->decoration({edit->second.original, target.member}, kind).value_or(0);
  }

  void follow_chain(Statement& chain) {
    const Id base = chain.operands[0];
    const bool steps_over =
        chain.opcode == Op::OpPtrAccessChain || chain.opcode == Op::OpInBoundsPtrAccessChain;
    Shift shift = shifts_[base];
    if (steps_over) {
      const Decorated pointer{type_of_[base]};
      if (shift.element_stride && shift.element_stride != after_->decoration(pointer, Decoration::ArrayStride))
        error_ = {"the shader steps through one of its arrays with a pointer that has a stride of its own"};
      shift.bits |= change_of(pointer, Decoration::ArrayStride);
    }

    Id type = pointee_of(base);
    for (const Id index : chain.operands | std::views::drop(steps_over ? 2 : 1)) {
      // Only a struct needs the value, and its index is always a constant.
      const Instruction constant = after_->definition(index);
      const std::uint32_t position = constant.opcode == Op::OpConstant ? constant.operands[0] : 0;
      const std::uint32_t stride_change = change_of({type}, Decoration::ArrayStride);
      shift.bits |= stride_change | change_of({type, position}, Decoration::Offset) |
                    change_of({type, position}, Decoration::MatrixStride);
      shift.element_stride =
          stride_change != 0 ? after_->decoration({type}, Decoration::ArrayStride) : std::nullopt;
      type = part_type(*after_, type, position);
    }
    shifts_[chain.id] = shift;
    point_to(chain, type);
  }

  /// An access through a physical pointer promises an alignment, which a member that moved may have lost.
  void weaken_alignment(Words& operands, std::size_t mask_at) {
    if (operands.size() <= mask_at || (operands[mask_at] & aligned_bit) == 0) return;
    std::uint32_t& alignment = operands[mask_at + 1];
    alignment = static_cast<std::uint32_t>(alignment_of(shifts_[operands[0]].bits, alignment));
  }

  bool needs_load_and_store(Id target, Id source) {
    return pointee_of(target) != pointee_of(source) || shifts_[target].bits != 0 || shifts_[source].bits != 0;
  }

  /// Of two sets of memory operands the first is the target's. A single one is for both.
  void load_and_store(const Words& copy) {
    const std::span<const std::uint32_t> sets = std::span{copy}.subspan(2);
    const std::span<const std::uint32_t> first = sets.first(memory_operand_words(sets));
    Statement load{Op::OpLoad, pointee_of(copy[1]), module_->new_id(), {copy[1]}};
    load.operands.append_range(sets.size() > first.size() ? sets.subspan(first.size()) : first);
    Statement store{Op::OpStore, 0, 0, {copy[0], load.id}};
    store.operands.append_range(first);
    rewrite(std::move(load));
    rewrite(std::move(store));
  }

  /// The function that `call` names, or a copy of it that takes these arguments.
  Id callee_for(const Words& call) {
    const Statement& header = pending_[positions_.at(call[0])].front();
    const std::span<const Id> declared = after_->definition(header.operands[1]).operands;
    Words signature{header.type};
    for (const Id argument : call | std::views::drop(1)) signature.push_back(type_of_[argument]);
    if (std::ranges::equal(signature, declared)) return call[0];

    Id& copy = specialized_[{call[0], signature}];
    if (copy == 0) copy = copy_function(pending_[positions_.at(call[0])], signature);
    return copy;
  }

  Id copy_function(Statements function, const Words& signature) {
    if (module_->is_out_of_ids()) error_ = {"copying its functions takes more ids than SPIR-V allows"};
    Renaming ids;
    for (const Statement& statement : function) {
      if (statement.id != 0) ids[statement.id] = module_->new_id();
    }
    module_->copy_annotations(ids);

    std::size_t parameter = 0;
    for (Statement& statement : function) {
      if (statement.id != 0) statement.id = ids[statement.id];
      if (statement.opcode == Op::OpFunctionParameter) statement.type = signature[++parameter];
      for (const std::size_t position : statement.id_positions) {
        if (const auto found = ids.find(statement.operands[position]); found != ids.end())
          statement.operands[position] = found->second;
      }
    }
    function.front().operands[1] = declare_type(Op::OpTypeFunction, signature);
    positions_[function.front().id] = pending_.size();
    return pending_.emplace_back(std::move(function)).front().id;
  }

  EditableModule* module_;
  const LayoutEdits* edits_;
  const ModuleIndex* before_;
  const ModuleIndex* after_;  // with the new layout, but without the types that are declared here

  std::unordered_map<Id, Id> type_of_;
  std::unordered_map<Id, Shift> shifts_;
  std::unordered_map<Id, Words> pointers_;  // the storage class and the pointee of each pointer type
  std::map<std::pair<Op, Words>, Id> type_ids_;

  std::vector<Statements> pending_;  // every function as it was before rewriting, the copies last
  std::unordered_map<Id, std::size_t> positions_;
  std::map<std::pair<Id, Words>, Id> specialized_;
  Statements code_;  // of the function that is being rewritten
  std::optional<Error> error_;
};

}  // namespace

Result<void> retype(EditableModule& module, const LayoutEdits& edits, const ModuleIndex& before) {
  const std::vector<std::uint32_t> words = module.words();
  return ModuleIndex::parse(words).and_then(
      [&](const ModuleIndex& after) { return Retyper{module, edits, before, after}.run(); });
}

}  // namespace core::spirv
