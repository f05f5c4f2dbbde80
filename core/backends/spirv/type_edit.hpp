// The new layout of a module's types, and how it is written into the module.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/backends/spirv/editable_module.hpp"
#include "core/model/type.hpp"

namespace core::spirv {

struct MemberPlace {
  Bytes offset = 0;
  std::optional<Bytes> matrix_stride;  // empty leaves it as it is
};

/// What a struct, an array or a pointer type becomes.
struct TypeEdit {
  Id original = 0;
  Id id = 0;              // another than `original` for a copy, which leaves the original to its other users
  std::vector<Id> parts;  // see parts_of; empty leaves them as they are
  std::vector<MemberPlace> members;
  std::optional<Bytes> array_stride;

  [[nodiscard]] bool is_copy() const { return id != original; }
};

/// The room that a type needs under the new rule.
struct Footprint {
  Bytes size = 0;  // an unsized array counts as one element
  Bytes alignment = 1;
};

struct LayoutEdits {
  std::map<Id, TypeEdit> types;        // by their `id`
  std::map<Id, Footprint> footprints;  // of the types that now follow the rule wherever they are used
};

inline Bytes round_up(Bytes value, Bytes alignment) { return (value + alignment - 1) / alignment * alignment; }
/// The greatest power of two that divides `value`, up to `limit`.
inline Bytes alignment_of(Bytes value, Bytes limit) { return (value | limit) & ~((value | limit) - 1); }

/// Whether `edit` gives its original another offset or stride.
bool changes_numbers(const TypeEdit& edit, const ModuleIndex& module);

/// Changes types and decorations only: the code that uses a copy still needs `retype`.
void apply(const LayoutEdits& edits, EditableModule& module);

}  // namespace core::spirv
