// Turns a value into one of a type that differs only in its layout.
#pragma once

#include "core/backends/spirv/editable_module.hpp"

namespace core::spirv {

struct TypedId {
  Id type = 0;
  Id id = 0;
};

/// The type of a member or an element, or 0 when `composite` is neither a struct nor an array.
Id part_type(const ModuleIndex& types, Id composite, std::uint32_t position);

/// Appends the code that defines `to` from `from`.
Result<void> convert(TypedId from, TypedId to, const ModuleIndex& types, EditableModule& module,
                     Statements& code);

/// Gives each composite constant parts of the types that its own type now holds.
void convert_constants(const ModuleIndex& types, EditableModule& module);

}  // namespace core::spirv
