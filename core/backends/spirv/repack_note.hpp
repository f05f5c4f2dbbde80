#pragma once

#include <set>
#include <string>

#include "core/backends/spirv/type_edit.hpp"

namespace core::spirv {

/// What a device must have, in words.
using Features = std::set<std::string_view>;

/// What the user must know after `structs` in the module `before` were repacked: a line for each thing.
std::string repack_note(const std::set<Id>& structs, const LayoutEdits& edits, const Features& needed,
                        const ModuleIndex& before, const EditableModule& module);

}  // namespace core::spirv
