// Reads what DXC prints.
#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "core/model/compile.hpp"

namespace core {

struct DxcDiagnostics {
  std::vector<CompilerMessage> messages;
  bool failed_validation = false;
};

/// From its standard error. `real_path` turns DXC's name for a file into ours.
DxcDiagnostics dxc_diagnostics(std::istream& errors, const SourceNamer& real_path);

/// The resources that a DXIL listing keeps, with their first registers. Empty when it has no such table.
std::optional<std::vector<CompiledResource>> dxc_bindings(std::istream& listing);

}  // namespace core
