#pragma once

#include <vector>

#include "core/model/finding.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// A macro that the build defines and we do not gives errors all through a file. From the first error that
/// looks like one of those, this keeps only that one, and makes it name the macro and the setting.
std::vector<Problem> without_cascade(std::vector<Problem> problems, const Declarations& declarations);

/// Whether a compiler's error says that a name is not declared.
bool is_about_undeclared_name(const Problem& problem);

}  // namespace core
