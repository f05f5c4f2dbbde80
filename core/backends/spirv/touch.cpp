#include "core/backends/spirv/touch.hpp"

#include <algorithm>

namespace core::spirv {
namespace {

using spv::Op;

std::string name_of_function(const ModuleIndex& module, Id function) {
  const std::string name = module.name({function});
  return name.empty() ? fmt::format("%{}", function) : name.substr(0, name.find('('));
}

bool points_to_runtime_array(const Program& program, Id pointer) {
  const Instruction type = program.type_of(pointer);
  return type.opcode == Op::OpTypePointer &&
         program.module->definition(type.operands[1]).opcode == Op::OpTypeRuntimeArray;
}

void describe_indices(const Program& program, const Values& values, const Touch& touch,
                      const Referent& referent, Access& access) {
  Cause cause;
  Place place = referent.steps.empty() ? Place{} : referent.steps.front().place;
  access.nonuniform = values.traits_of(touch.value).is_marked;
  for (const Step& step : referent.steps) {
    const Value& index = values[step.index];
    access.indices.push_back(index.constant);
    access.nonuniform |= index.traits.is_marked;
    access.first_invocation |= index.traits.first_invocation;
    const bool is_settled = std::ranges::binary_search(touch.settled, every_source) ||
                            std::ranges::binary_search(touch.settled, index.traits.varies.source);
    if (index.constant || is_settled || index.traits.varies <= cause) continue;
    cause = index.traits.varies;
    place = step.place;
  }
  access.indices.resize(referent.capacity);
  access.index_path = path_of(*program.module, place);
  access.index_line = place.line;
  if (cause.source == 0) return;
  access.index_varies = true;
  access.varies_with = program.inputs->name_of(cause);
  access.may_be_uniform = !cause.is_certain;
}

}  // namespace

std::vector<Access> accesses_of(const Program& program, const Values& values, const Touch& touch) {
  const Operation& operation = *touch.operation;
  const auto& place = touch.call != nullptr ? touch.call->place : operation.place;
  const Access untraced{
      .mode = touch.mode,
      .function = name_of_function(*program.module, touch.function),
      .path = path_of(*program.module, place),
      .line = place.line,
      .is_increment = operation.opcode == Op::OpAtomicIIncrement || operation.opcode == Op::OpAtomicIDecrement,
      .is_array_length =
          operation.opcode == Op::OpArrayLength || operation.opcode == Op::OpUntypedArrayLengthKHR};
  const bool is_call = operation.opcode == Op::OpFunctionCall;
  const bool is_of_runtime_array = points_to_runtime_array(program, touch.operand);
  std::vector<Access> accesses;
  for (const Referent& referent : values[touch.value].referents) {
    Access access = untraced;
    access.is_whole_array = is_of_runtime_array && referent.steps.size() == referent.capacity;
    // To pass a pointer is no access, but it does need the array as a whole.
    if (is_call && !access.is_whole_array) continue;
    if (const auto found = program.resources->find(referent.variable); found != program.resources->end()) {
      access.resource = found->second.name;
      if (referent.capacity > 0) describe_indices(program, values, touch, referent, access);
    }
    accesses.push_back(std::move(access));
  }
  if (accesses.empty() && !is_call) accesses.push_back(untraced);
  return accesses;
}

}  // namespace core::spirv
