// What an entry point uses and its root signature does not give to it.
#pragma once

#include <optional>
#include <string>

#include "core/model/facts.hpp"

namespace core {

struct RootFault {
  std::string text;  // goes on from "main uses 'albedo' "
  Related other;     // the part of the root signature that comes closest
};

/// `resource` counts among the shader's. Empty too without a root signature, or if `use` does not reach it.
std::optional<RootFault> root_fault(const ShaderFacts& shader, const EntryUse& use, std::size_t resource);

}  // namespace core
