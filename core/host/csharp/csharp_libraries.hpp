// The types of .NET and of Unity, whose source we do not read.
#pragma once

#include <optional>

#include "core/host/common/host_answers.hpp"

namespace core::csharp {

/// Takes its full name. `System.Boolean` and `System.Char` have the size that they have in memory.
std::optional<SizedType> library_type(const QualifiedName& name);

}  // namespace core::csharp
