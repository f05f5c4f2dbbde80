#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"

namespace core {

/// The files in the folder of a run that take DXC's standard output and its standard error.
inline constexpr const char* dxc_output_file = "output.txt";
inline constexpr const char* dxc_errors_file = "errors.txt";

/// Runs DXC to its end with these arguments, and gives its exit status.
using DxcRunner = std::function<Result<int>(const std::vector<std::string>&)>;

/// `request` names a DXC. `folder` is empty, and is where `run` starts it.
CompileResult compile_with_dxc(const CompileRequest& request, const Path& folder, const DxcRunner& run);

}  // namespace core
