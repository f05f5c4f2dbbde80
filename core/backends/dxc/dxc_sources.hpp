#pragma once

#include <string>
#include <string_view>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"

namespace core {

/// The file that DXC is given. It includes the preamble and the shader.
inline constexpr std::string_view dxc_main_file = "main.hlsl";

/// What the text of a request's sources mentions, whether or not it is compiled.
struct DxcSourceTraits {
  bool asks_for_spirv = false;    // by a macro that only the SPIR-V back end defines
  bool has_vulkan_scope = false;  // `vk::`
};

/// Copies a request's sources into `folder`, since DXC reads only files. Unsaved text takes the place of what
/// is on disk, and each `#include` names the copy of the file that the reader found.
Result<DxcSourceTraits> write_dxc_sources(const CompileRequest& request, const Path& folder);

/// The source that DXC's name for one of those copies stands for. Empty for the main file.
Path source_of_copy(const Path& name, const CompileRequest& request);

}  // namespace core
