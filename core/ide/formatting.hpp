// Formatting a shader with a formatter for C++.
//
// The formatter is not shown the shader. It gets a stand-in, in which each piece of shader syntax is one word
// or comment of the same width, so it can neither split nor misread it. Of its answer only the white space
// between the pieces is taken.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/text_edit.hpp"
#include "core/sema/directives.hpp"

namespace core {

/// From C++ to C++.
using Formatter = std::function<Result<std::string>(const std::string&)>;

/// The edits change only white space, as little as they can, and keep the file's line endings. With `lines`,
/// only in those. An error if the formatter fails, or changes anything else.
Result<std::vector<TextEdit>> format_edits(const FileRef& file, const Grammar& grammar,
                                           const Formatter& formatter,
                                           std::optional<LineSpan> lines = std::nullopt);

}  // namespace core
