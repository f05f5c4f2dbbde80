// A shader's buffers as structs for the application to fill.
#pragma once

#include <string>

#include "core/base/result.hpp"
#include "core/model/facts.hpp"

namespace core {

/// Structs that assert or state each size and offset, then constants for the slots. The text
/// depends only on the file's name and its declarations. It fails for a shader that has an error, which could
/// hide a member; a buffer whose layout is unknown is left out, with a comment that says why.
Result<std::string> export_host_code(const ShaderFacts& shader, HostLanguage language);

/// Whether `text` starts as an export does.
bool is_exported_code(std::string_view text);

}  // namespace core
