#include "core/backends/spirv/type_edit.hpp"

#include <algorithm>

namespace core::spirv {
namespace {

using spv::Decoration;
using spv::Op;

std::optional<Bytes> new_value(const TypeEdit& edit, const Statement& annotation) {
  const std::vector<std::uint32_t>& operands = annotation.operands;
  if (annotation.opcode == Op::OpDecorate && static_cast<Decoration>(operands[1]) == Decoration::ArrayStride)
    return edit.array_stride;
  if (annotation.opcode != Op::OpMemberDecorate || operands[1] >= edit.members.size()) return std::nullopt;
  switch (static_cast<Decoration>(operands[2])) {
    case Decoration::Offset: return edit.members[operands[1]].offset;
    case Decoration::MatrixStride: return edit.members[operands[1]].matrix_stride;
    default: return std::nullopt;
  }
}

/// A copy goes right after its original, so it too comes after its parts and before its users.
void add_copy(const TypeEdit& edit, EditableModule& module) {
  const auto original = std::ranges::find(module.globals, edit.original, &Statement::id);
  Statement copy = *original;
  copy.id = edit.id;
  module.globals.insert(std::next(original), std::move(copy));
  module.copy_annotations({{edit.original, edit.id}});
}

}  // namespace

bool changes_numbers(const TypeEdit& edit, const ModuleIndex& module) {
  const auto differs = [&](std::optional<Bytes> value, std::uint32_t member, Decoration kind) {
    return value && value != module.decoration({edit.original, member}, kind);
  };
  for (std::uint32_t member = 0; member < edit.members.size(); ++member) {
    if (differs(edit.members[member].offset, member, Decoration::Offset) ||
        differs(edit.members[member].matrix_stride, member, Decoration::MatrixStride))
      return true;
  }
  return differs(edit.array_stride, Decorated::whole, Decoration::ArrayStride);
}

void apply(const LayoutEdits& edits, EditableModule& module) {
  for (const auto& [id, edit] : edits.types) {
    if (edit.is_copy()) add_copy(edit, module);
  }
  for (Statement& statement : module.globals) {
    const auto found = edits.types.find(is_annotation(statement) ? statement.operands[0] : statement.id);
    if (found == edits.types.end()) continue;
    if (!is_annotation(statement)) {
      std::ranges::copy(found->second.parts, statement.operands.begin());
    } else if (const std::optional<Bytes> value = new_value(found->second, statement)) {
      statement.operands.back() = static_cast<std::uint32_t>(*value);
    }
  }
}

}  // namespace core::spirv
