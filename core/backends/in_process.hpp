#pragma once

#include <memory>

#include "core/model/compile.hpp"
#include "core/source/file_store.hpp"

namespace core {

class SlangCompiler;

/// Such as "glslang 16.6.0, Slang 2026.12".
std::string compiler_versions();

/// Calls glslang and Slang directly. They can crash or hang, so only workers and tests use it.
class InProcessCompiler final : public Compiler {
 public:
  InProcessCompiler();
  ~InProcessCompiler() override;

  CompileResult compile(const CompileRequest& request) override;

 private:
  CompileResult run_backend(const CompileRequest& request);

  FileStore files_;
  std::unique_ptr<SlangCompiler> slang_;  // started on first need: it takes 300 ms and 170 MB
};

}  // namespace core
