#include "core/backends/spirv/tracer.hpp"

#include <algorithm>

#include "core/backends/spirv/opcodes.hpp"
#include "core/backends/spirv/touch.hpp"
#include "core/backends/spirv/types.hpp"
#include "core/base/limits.hpp"

namespace core::spirv {
namespace {

using spv::Op;
using spv::StorageClass;

/// What is known at one point of a function.
struct State {
  ValueId globals = ValueId::nothing;  // a memory of inputs and private variables
  ValueId locals = ValueId::nothing;
  std::vector<Id> settled;  // as in Touch

  auto operator<=>(const State&) const = default;
};

/// All that a run of a function depends on. A pointer to a variable is passed as a pointer to a copy, in the
/// parameter's own cell, so that calls which differ only in their temporaries share a run.
struct Call {
  Id function = 0;
  std::vector<ValueId> arguments;
  State state;

  auto operator<=>(const Call&) const = default;
};

struct Outcome {
  ValueId returned = ValueId::nothing;
  std::optional<State> state;  // empty if it never returns
  std::vector<Touch> touches;
  std::vector<const Outcome*> callees;
};

struct Frame {
  const Function* function = nullptr;
  std::unordered_map<Id, ValueId> results;
  std::vector<std::optional<State>> block_starts;
  std::size_t block = 0;
  State state;
  Outcome outcome;
  bool goes_back = false;
  bool has_changed = false;
};

std::optional<StorageClass> storage_of(const Instruction& type) {
  if (type.opcode != Op::OpTypePointer && type.opcode != Op::OpTypeUntypedPointerKHR) return std::nullopt;
  return static_cast<StorageClass>(type.operands[0]);
}

bool points_into_resource(const Instruction& type) {
  return std::ranges::contains(
      std::array{StorageClass::UniformConstant, StorageClass::Uniform, StorageClass::StorageBuffer,
                 StorageClass::PushConstant, StorageClass::ShaderRecordBufferKHR, StorageClass::Image,
                 StorageClass::AtomicCounter},
      storage_of(type).value_or(StorageClass::Max));
}

bool points_into_cell(const Instruction& type) {
  return std::ranges::contains(std::array{StorageClass::Function, StorageClass::Private, StorageClass::Input},
                               storage_of(type).value_or(StorageClass::Max));
}

class Tracer {
 public:
  /// A shallow tracer follows nothing through variables, phis or calls.
  Tracer(const Program& program, std::size_t budget, bool is_shallow)
      : program_(program), values_(budget), is_shallow_(is_shallow) {}

  /// Empty if it had to give up.
  std::optional<std::vector<Access>> trace(const Entry& entry) {
    const std::vector<const Function*> tree = program_.code->call_tree(entry);
    const State start = define_globals(tree);
    std::vector<const Outcome*> roots;
    for (const Function* function : tree) {
      if (is_shallow_ || function->id == entry.function) roots.push_back(&run({function->id, {}, start}));
    }
    if (values_.is_exhausted() && !is_shallow_) return std::nullopt;
    return accesses_under(std::move(roots));
  }

 private:
  /// Only the last pass over each function counts, so runs for the early rounds of a loop are left out.
  std::vector<Access> accesses_under(std::vector<const Outcome*> pending) {
    std::vector<const Touch*> touches;
    std::set<const Outcome*> seen;
    while (!pending.empty()) {
      const Outcome* outcome = pending.back();
      pending.pop_back();
      if (!seen.insert(outcome).second) continue;
      for (const Touch& touch : outcome->touches) touches.push_back(&touch);
      pending.insert(pending.end(), outcome->callees.rbegin(), outcome->callees.rend());
    }
    std::ranges::stable_sort(touches, {}, [](const Touch* touch) { return touch->operation->position; });
    std::vector<Access> accesses;
    for (const Touch* touch : touches)
      std::ranges::move(accesses_of(program_, values_, *touch), std::back_inserter(accesses));
    return accesses;
  }

  State define_globals(std::span<const Function* const> tree) {
    State start;
    std::set<Id> named;
    for (const Function* function : tree) named.insert(function->globals.begin(), function->globals.end());
    for (const Id id : named) {
      const auto cell = program_.code->cells.find(id);
      if (cell == program_.code->cells.end()) continue;
      const Instruction variable = program_.module->definition(id);
      ValueId contents = variable.operands.size() > 1 ? global(variable.operands[1]) : ValueId::nothing;
      if (static_cast<StorageClass>(variable.operands[0]) == StorageClass::Input)
        contents = program_.inputs->contents_of(id, values_);
      start.globals = values_.with_cell(start.globals, cell->second, contents);
    }
    return start;
  }

  ValueId global(Id id, std::size_t depth = 0) {
    if (const auto found = globals_.find(id); found != globals_.end()) return found->second;
    const ValueId value =
        depth < limits::nesting ? define(program_.module->definition(id), depth) : ValueId::unknown;
    return globals_[id] = value;
  }

  ValueId define(const Instruction& definition, std::size_t depth) {
    if (const auto found = program_.resources->find(definition.id); found != program_.resources->end())
      return values_.make({.referents = {{definition.id, found->second.dimensions}}});
    if (program_.code->cells.contains(definition.id)) return pointer_to_cell(definition.id);
    const Instruction type = program_.module->definition(definition.type);
    switch (definition.opcode) {
      case Op::OpNop:  // a result that has not been reached yet
      case Op::OpUndef: return ValueId::nothing;
      case Op::OpConstant: return values_.constant(*program_.module->literal(definition.id));
      case Op::OpConstantNull: return storage_of(type) ? ValueId::nothing : values_.constant(0);
      case Op::OpConstantComposite: {
        std::vector<ValueId> parts;
        for (const Id part : definition.operands) parts.push_back(global(part, depth + 1));
        return values_.composite(parts);
      }
      default: return ValueId::unknown;
    }
  }

  ValueId pointer_to_cell(Id variable) { return values_.make({.referents = {{variable, limits::nesting}}}); }

  const Outcome& run(const Call& call) {
    if (const auto found = outcomes_.find(call); found != outcomes_.end()) return found->second;
    Frame frame{.function = &program_.code->functions.at(call.function)};
    frame.block_starts.resize(frame.function->blocks.size(),
                              is_shallow_ ? std::optional{call.state} : std::nullopt);
    if (!frame.block_starts.empty()) frame.block_starts[0] = call.state;
    for (std::size_t at = 0; at < frame.function->parameters.size(); ++at)
      set_result(frame, frame.function->parameters[at],
                 at < call.arguments.size() ? call.arguments[at] : ValueId::unknown);

    if (++depth_ > limits::nesting) values_.exhaust();
    for (bool again = is_shallow_ || !values_.is_exhausted(); again;) {
      run_blocks(frame);
      again = frame.goes_back && frame.has_changed && !is_shallow_ && !values_.is_exhausted();
    }
    --depth_;
    return outcomes_.try_emplace(call, std::move(frame.outcome)).first->second;
  }

  void run_blocks(Frame& frame) {
    frame.outcome = {};
    frame.has_changed = false;
    values_.spend(frame.block_starts.size());
    std::vector<ValueId> operands;
    for (frame.block = 0; frame.block < frame.block_starts.size(); ++frame.block) {
      if (!frame.block_starts[frame.block]) continue;
      frame.state = *frame.block_starts[frame.block];
      for (const Operation& operation : frame.function->blocks[frame.block].operations) {
        if (values_.is_exhausted() && !is_shallow_) return;
        values_.spend(1 + operation.ids.size() / 4);
        operands.clear();
        for (const Id id : operation.ids) {
          const auto found = frame.results.find(id);
          operands.push_back(found != frame.results.end() ? found->second : global(id));
        }
        const ValueId result = execute(frame, operation, operands);
        if (operation.id != 0) set_result(frame, operation.id, result);
      }
    }
  }

  void set_result(Frame& frame, Id id, ValueId value) {
    if (program_.module->decoration({id}, spv::Decoration::NonUniform))
      value = values_.with_traits(value, {.is_marked = true});
    frame.has_changed |= std::exchange(frame.results[id], value) != value;
  }

  ValueId execute(Frame& frame, const Operation& operation, std::span<const ValueId> operands) {
    switch (operation.opcode) {
      case Op::OpVariable: {
        const ValueId pointer = pointer_to_cell(operation.id);
        if (!operands.empty()) store(frame.state, pointer, operands[0]);
        return pointer;
      }
      case Op::OpPhi: return phi(frame, operation, operands);
      case Op::OpFunctionCall: return call(frame, operation, operands);
      case Op::OpCopyMemory:
      case Op::OpCopyMemorySized: copy_memory(frame, operation, operands); return ValueId::nothing;
      case Op::OpImageTexelPointer:
        return points_into_cell(program_.type_of(operation.ids[0])) ? load(frame.state, operands[0])
                                                                    : operands[0];
      case Op::OpReturnValue:
        frame.outcome.returned = values_.join(frame.outcome.returned, operands[0]);
        [[fallthrough]];
      case Op::OpReturn: merge(frame.outcome.state, frame.state); return ValueId::nothing;
      case Op::OpBranch:
      case Op::OpBranchConditional:
      case Op::OpSwitch: branch(frame, operation, operands); return ValueId::nothing;
      default: break;
    }
    const std::optional<OperandUse> use = pointer_use_of(operation.opcode);
    if (use && use->operand < operands.size()) return use_pointer(frame, operation, operands, *use);
    return compute(frame, operation, operands);
  }

  ValueId phi(Frame& frame, const Operation& operation, std::span<const ValueId> operands) {
    if (is_shallow_) return ValueId::unknown;
    ValueId any = frame.results[operation.id];
    for (std::size_t at = 0; at < operands.size(); at += 2) any = values_.join(any, operands[at]);
    return any;
  }

  /// Returns whether `into` changed.
  bool merge(std::optional<State>& into, const State& state) {
    State merged = state;
    values_.spend(state.settled.size());
    if (into) {
      merged.globals = values_.join(into->globals, state.globals);
      merged.locals = values_.join(into->locals, state.locals);
      std::erase_if(merged.settled,
                    [&](Id source) { return !std::ranges::binary_search(into->settled, source); });
    }
    return std::exchange(into, merged) != merged;
  }

  void branch(Frame& frame, const Operation& operation, std::span<const ValueId> operands) {
    if (is_shallow_) return;
    const Traits condition = values_.traits_of(operands[0]);
    for (std::size_t at = 0; at < operation.ids.size(); ++at) {
      const auto target = frame.function->block_numbers.find(operation.ids[at]);
      if (target == frame.function->block_numbers.end()) continue;
      Id source = 0;
      if (operation.opcode == Op::OpBranchConditional)
        source = at == 1 ? condition.settles_if_true : condition.settles_if_false;
      if (operation.opcode == Op::OpSwitch && at > 1)
        source = condition.varies.source;  // a case, not the default
      State state = frame.state;
      if (source != 0 && !std::ranges::binary_search(state.settled, source))
        state.settled.insert(std::ranges::lower_bound(state.settled, source), source);
      frame.has_changed |= merge(frame.block_starts[target->second], state);
      frame.goes_back |= target->second <= frame.block;
    }
  }

  ValueId call(Frame& frame, const Operation& operation, std::span<const ValueId> operands) {
    const auto callee = program_.code->functions.find(operation.ids[0]);
    for (std::size_t at = 1; at < operands.size(); ++at)
      touch_memory(frame, operation, operands, {at, AccessMode::query});
    if (is_shallow_ || callee == program_.code->functions.end() || callee->second.blocks.empty() ||
        callee->second.parameters.size() != operands.size() - 1)
      return ValueId::unknown;

    Call call{callee->first, {}, {.globals = frame.state.globals, .settled = frame.state.settled}};
    std::vector<std::pair<ValueId, ValueId>> copies;  // pointers: the caller's, then the callee's
    for (std::size_t at = 1; at < operands.size(); ++at) {
      if (points_into_cell(program_.type_of(operation.ids[at]))) {
        call.arguments.push_back(pointer_to_cell(callee->second.parameters[at - 1]));
        copies.emplace_back(operands[at], call.arguments.back());
        store(call.state, call.arguments.back(), load(frame.state, operands[at]));
      } else {
        call.arguments.push_back(passed(operation, at, operands[at]));
      }
    }
    const Outcome& outcome = run(call);
    adopt(frame, operation, outcome);
    if (!outcome.state) return ValueId::nothing;
    frame.state.globals = outcome.state->globals;
    for (const auto& [original, copy] : copies) {
      const ValueId contents = load(*outcome.state, copy);
      if (contents != load(call.state, copy)) store(frame.state, original, contents);
    }
    return outcome.returned;
  }

  /// A function from the compiler's own library, such as Append, has no lines, so what it does counts as its
  /// call's.
  static void adopt(Frame& frame, const Operation& call, const Outcome& outcome) {
    const auto has_line = [](const Touch& touch) {
      return touch.operation->place.line != 0 || touch.call != nullptr;
    };
    if (call.place.line == 0 || !outcome.callees.empty() || std::ranges::any_of(outcome.touches, has_line))
      return frame.outcome.callees.push_back(&outcome);
    for (Touch touch : outcome.touches) {
      touch.call = &call;
      touch.function = frame.function->id;
      frame.outcome.touches.push_back(std::move(touch));
    }
  }

  /// In Slang's code an integer argument may be the index of a descriptor that the source chose at the call.
  ValueId passed(const Operation& call, std::size_t at, ValueId argument) {
    if (!program_.module->is_from_slang() || program_.type_of(call.ids[at]).opcode != Op::OpTypeInt)
      return argument;
    Value value = values_[argument];
    if (value.passed_at.line == 0) value.passed_at = call.place;
    return values_.make(std::move(value));
  }

  [[nodiscard]] bool is_global(Id variable) const { return program_.module->definition(variable).id != 0; }

  ValueId load(const State& state, ValueId pointer) {
    if (is_shallow_ || values_[pointer].referents.empty()) return ValueId::unknown;
    ValueId any = ValueId::nothing;
    for (const Referent& referent : values_[pointer].referents) {
      values_.spend(1);
      const auto cell = program_.code->cells.find(referent.variable);
      if (cell == program_.code->cells.end()) return ValueId::unknown;
      const ValueId whole =
          values_.cell(is_global(referent.variable) ? state.globals : state.locals, cell->second);
      any = values_.join(any, values_.extract(whole, referent.steps));
    }
    return values_.with_traits(any, {.is_marked = values_.traits_of(pointer).is_marked});
  }

  void store(State& state, ValueId pointer, ValueId value) {
    if (is_shallow_) return;
    const std::vector<Referent>& referents = values_[pointer].referents;
    for (const Referent& referent : referents) {
      values_.spend(1);
      const auto cell = program_.code->cells.find(referent.variable);
      if (cell == program_.code->cells.end()) continue;
      ValueId& memory = is_global(referent.variable) ? state.globals : state.locals;
      const ValueId before = values_.cell(memory, cell->second);
      const ValueId after = values_.insert(before, referent.steps, value);
      memory =
          values_.with_cell(memory, cell->second, referents.size() == 1 ? after : values_.join(before, after));
    }
  }

  void touch(Frame& frame, const Operation& operation, std::span<const ValueId> operands, OperandUse use) {
    values_.spend(values_[operands[use.operand]].referents.size() + frame.state.settled.size());
    frame.outcome.touches.push_back({&operation, frame.function->id, operation.ids[use.operand],
                                     operands[use.operand], use.mode, frame.state.settled});
  }

  void touch_memory(Frame& frame, const Operation& operation, std::span<const ValueId> operands,
                    OperandUse use) {
    if (points_into_resource(program_.type_of(operation.id_at(use.operand))))
      touch(frame, operation, operands, use);
  }

  /// What is read from shared memory varies as its address does.
  ValueId read_at(std::span<const ValueId> address) {
    Traits all;
    for (const ValueId part : address) all |= values_.traits_of(part);
    return values_.make({.traits = {.varies = all.varies, .first_invocation = all.first_invocation}});
  }

  /// Reads a value of `type` through the operand at `at`.
  ValueId read(Frame& frame, const Operation& operation, std::span<const ValueId> operands, std::size_t at,
               Id type) {
    const Instruction pointer = program_.type_of(operation.ids[at]);
    if (points_into_cell(pointer)) return load(frame.state, operands[at]);
    if (storage_of(pointer) == StorageClass::UniformConstant &&
        is_handle(innermost_element(*program_.module, type)))
      return operands[at];
    touch_memory(frame, operation, operands, {at, AccessMode::read});
    return read_at(operands.subspan(at, 1));
  }

  void copy_memory(Frame& frame, const Operation& operation, std::span<const ValueId> operands) {
    const Instruction source = program_.type_of(operation.ids[1]);
    const Id type = source.opcode == Op::OpTypePointer ? source.operands[1] : 0;
    store(frame.state, operands[0], read(frame, operation, operands, 1, type));
    touch_memory(frame, operation, operands, {0, AccessMode::write});
  }

  ValueId use_pointer(Frame& frame, const Operation& operation, std::span<const ValueId> operands,
                      OperandUse use) {
    if (use.mode == AccessMode::read && use.operand == 0)
      return read(frame, operation, operands, 0, operation.type);
    touch_memory(frame, operation, operands, use);
    if (operation.opcode == Op::OpStore) store(frame.state, operands[0], operands[1]);
    constexpr std::size_t bias = 5;
    if (operation.opcode == Op::OpCooperativeVectorMatrixMulAddNV)
      touch_memory(frame, operation, operands, {bias});
    if (use.mode == AccessMode::read_write) return values_.make({.traits = {.varies = {true, operation.id}}});
    return read_at(operands);
  }

  /// For what is left: expressions, and instructions that take handles or work on a variable in place.
  ValueId compute(Frame& frame, const Operation& operation, std::span<const ValueId> operands) {
    const std::optional<AccessMode> mode = handle_use_of(operation.opcode);
    const bool passes_pointers = !mode || storage_of(program_.module->definition(operation.type));
    bool has_touched = false;
    std::optional<ValueId> variable;
    for (std::size_t at = 0; at < operands.size(); ++at) {
      const Instruction type = program_.type_of(operation.ids[at]);
      if (!passes_pointers && points_into_cell(type)) variable = operands[at];
      if (!mode || !is_handle(type)) continue;
      touch(frame, operation, operands, {at, *mode});
      has_touched = true;
    }
    if (variable) {
      const bool is_input = operation.opcode == Op::OpExtInst &&
                            storage_of(program_.type_of(operation.id_at(1))) == StorageClass::Input;
      if (reads_ray_query(operation.opcode) || is_input) return load(frame.state, *variable);
      // A ray query finds what its ray leads to. Of other things that are written in place nothing is known.
      store(frame.state, *variable,
            operation.opcode == Op::OpRayQueryInitializeKHR ? read_at(operands) : ValueId::unknown);
    }
    return has_touched ? read_at(operands) : evaluate(program_, values_, operation, operands);
  }

  Program program_;
  Values values_;
  bool is_shallow_;
  std::unordered_map<Id, ValueId> globals_;
  std::map<Call, Outcome> outcomes_;
  std::size_t depth_ = 0;  // of calls
};

}  // namespace

std::vector<Access> trace_accesses(const Program& program, const Entry& entry, std::size_t budget) {
  if (auto accesses = Tracer{program, budget, false}.trace(entry)) return std::move(*accesses);
  return *Tracer{program, budget, true}.trace(entry);
}

}  // namespace core::spirv
