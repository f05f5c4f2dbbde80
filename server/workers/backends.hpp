// The little that a command asks of a backend in its own process, since it compiles no shader.
#pragma once

#include <string>
#include <string_view>

#include "core/base/result.hpp"
#include "core/model/layout.hpp"

namespace server {

/// Such as "glslang 16.6.0, Slang 2026.12".
std::string compiler_versions();

struct PackedModule {
  std::string bytes;
  std::string note;  // what the user must know, a line for each thing; else empty
};

/// `core::spirv::repack` for the bytes of a file.
core::Result<PackedModule> pack_module(const std::string& bytes, std::string_view struct_name,
                                       const core::PackingChoice& packing);

}  // namespace server
