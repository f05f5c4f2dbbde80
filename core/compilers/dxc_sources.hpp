#pragma once

#include <string>
#include <string_view>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"

namespace core {

/// The file that DXC is given. It includes the preamble and the shader.
inline constexpr std::string_view dxc_main_file = "main.hlsl";

/// Copies a request's sources into `folder`, since DXC reads only files. Unsaved text takes the place of what
/// is on disk, and each `#include` names the copy of the file that the reader found. Says whether any of them
/// asks if it is compiled to SPIR-V.
Result<bool> write_dxc_sources(const CompileRequest& request, const std::string& folder);

/// The source that DXC's name for one of those copies stands for. Empty for the main file.
std::string source_of_copy(const std::string& name, const CompileRequest& request);

}  // namespace core
