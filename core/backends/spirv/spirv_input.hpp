#pragma once

#include <functional>
#include <span>

#include "core/model/compile.hpp"
#include "core/source/file_store.hpp"

namespace core {

/// Validates and reflects a `.spv` file, or a `.spvasm` file once it is assembled.
CompileResult read_spirv(const CompileRequest& request, FileStore& files);

/// Adds to `result` what a compiled module shows: usage, image formats, and the listing if one is asked for.
/// `real_path` turns the compiler's name for a file into ours.
void add_module_facts(CompileResult& result, std::span<const std::uint32_t> module,
                      const CompileRequest& request, const SourceNamer& real_path);

}  // namespace core
