#pragma once

#include <vector>

#include "core/bindings/resources.hpp"

namespace core {

/// The resources of an HLSL or a Slang file as written: layouts and explicit slots.
/// The other slots are marked automatic, and have a class and a space but no index.
std::vector<Resource> declared_hlsl_resources(const Evidence& evidence, Language language, Target target);

/// The rule that a Slang buffer's second argument, such as `ScalarDataLayout`, asks for on this target.
std::optional<Packing> packing_of_data_layout(const Type& buffer, Target target);

}  // namespace core
