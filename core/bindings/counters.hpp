// On Vulkan a counter is a buffer of its own. DXC makes that of a RWStructuredBuffer only when it meets code
// that steps the counter, or that passes the buffer on whole.
#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// False only if DXC certainly makes none for this RWStructuredBuffer.
bool may_get_counter(const Variable& buffer, const Declarations& source);

/// Whether the compiled code steps its counter or, where there is no such code, whether it could.
bool may_step_counter(const Variable& buffer, const Evidence& evidence);

/// From a compiler's name for a counter, the name of its buffer. Empty for any other name.
std::string_view buffer_of_counter(std::string_view compiled_name);

inline bool is_counted_on_demand(std::string_view type_name) {
  return type_name.starts_with("RWStructuredBuffer") ||
         type_name.starts_with("RasterizerOrderedStructuredBuffer");
}

}  // namespace core
