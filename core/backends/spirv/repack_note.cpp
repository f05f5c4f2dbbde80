#include "core/backends/spirv/repack_note.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace core::spirv {
namespace {

using spv::Op;

std::vector<std::string> moved_holders(const LayoutEdits& edits, const ModuleIndex& before) {
  std::vector<std::string> names;
  for (const auto& [id, edit] : edits.types) {
    const bool is_holder = !edit.is_copy() && !edit.members.empty() && !edits.footprints.contains(id);
    if (is_holder && changes_numbers(edit, before)) add_unique(names, fmt::format("'{}'", before.name({id})));
  }
  return names;
}

bool has_specialized_length(Id id, const ModuleIndex& module, std::set<Id>& seen) {
  if (!seen.insert(id).second) return false;
  const Instruction type = module.definition(id);
  if (type.opcode == Op::OpTypeArray && module.definition(type.operands[1]).opcode != Op::OpConstant)
    return true;
  return std::ranges::any_of(parts_of(type),
                             [&](Id part) { return has_specialized_length(part, module, seen); });
}

/// glslang compiles `reference + 1` to integer arithmetic on the size that the block had.
bool computes_addresses(const LayoutEdits& edits, const ModuleIndex& before, const EditableModule& module) {
  return std::ranges::any_of(module.functions | std::views::join, [&](const Statement& statement) {
    if (statement.opcode != Op::OpConvertUToPtr && statement.opcode != Op::OpBitcast) return false;
    const Instruction type = before.definition(statement.type);
    return is_physical_pointer(type) && edits.types.contains(type.operands[1]);
  });
}

}  // namespace

std::string repack_note(const std::set<Id>& structs, const LayoutEdits& edits, const Features& needed,
                        const ModuleIndex& before, const EditableModule& module) {
  std::vector<std::string> lines;
  if (!needed.empty()) lines.push_back(fmt::format("the result needs {}", join(needed, " and ")));
  if (structs.size() > 1) {
    std::vector<std::string> names;
    for (const Id id : structs) add_unique(names, before.name({id}));
    lines.push_back(
        fmt::format("{} structs have that name, and all were repacked: {}", structs.size(), join(names, ", ")));
  }
  if (const std::vector<std::string> names = moved_holders(edits, before); !names.empty())
    lines.push_back(fmt::format("members of {} moved up to make room", join(names, ", ")));

  std::set<Id> seen;
  if (std::ranges::any_of(edits.types | std::views::values, [&](const TypeEdit& edit) {
        return has_specialized_length(edit.original, before, seen);
      })) {
    lines.emplace_back("an array's length is a specialization constant: the layout is for its default value");
  }
  if (computes_addresses(edits, before, module))
    lines.emplace_back(
        "the shader casts addresses to it: any size or offset used to compute them is unchanged");
  return join(lines, "\n");
}

}  // namespace core::spirv
