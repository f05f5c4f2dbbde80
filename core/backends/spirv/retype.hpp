#pragma once

#include "core/backends/spirv/type_edit.hpp"

namespace core::spirv {

/// Makes the code and the constants of `module`, to which `edits` were applied, agree with its types again.
/// `before` is the module as it was.
///
/// A pointer into a repacked struct takes the type of the copy that it now leads to, and a function that is
/// given such a pointer is copied for it. Values keep their types: they are converted where they are read
/// from a repacked struct or written to one.
Result<void> retype(EditableModule& module, const LayoutEdits& edits, const ModuleIndex& before);

}  // namespace core::spirv
