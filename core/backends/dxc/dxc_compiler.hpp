#pragma once

#include <functional>

#include "core/backends/dxc/dxc_sources.hpp"
#include "core/base/result.hpp"
#include "core/model/compile.hpp"
#include "core/model/dxc_run.hpp"

namespace core {

/// Runs DXC to its end with these arguments.
using DxcRunner = std::function<Result<DxcRun>(const DxcFlags&)>;

/// `request` names a DXC, and `run` shows it the files of `sources`.
CompileResult compile_with_dxc(const CompileRequest& request, const DxcSources& sources, const DxcRunner& run);

/// For a DXC that cannot be run.
CompilerMessage dxc_failure(std::string_view why);

}  // namespace core
