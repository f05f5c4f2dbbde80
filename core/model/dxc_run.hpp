// One call of DXC, whether it is a program or a library.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace core {

using DxcFlags = std::vector<std::string>;

struct DxcRun {
  int status = 0;
  std::string errors;
  std::string code;  // a SPIR-V module's bytes, or the listing of optimised DXIL
};

/// The text of a file, by the name under which DXC looks for it.
using DxcIncluder = std::function<std::optional<std::string>(const std::string& name)>;

}  // namespace core
