#include "core/backends/in_process.hpp"

#include "core/backends/common/message_causes.hpp"
#include "core/backends/glslang/glslang_compiler.hpp"
#include "core/backends/slang/slang_compiler.hpp"
#include "core/backends/spirv/spirv_input.hpp"
#include "core/languages/language.hpp"

namespace core {

std::string compiler_versions() { return glslang_version() + ", " + SlangCompiler::version(); }

InProcessCompiler::InProcessCompiler() = default;
InProcessCompiler::~InProcessCompiler() = default;

CompileResult InProcessCompiler::compile(const CompileRequest& request) {
  CompileResult result = run_backend(request);
  std::ranges::for_each(result.messages, classify);
  return result;
}

CompileResult InProcessCompiler::run_backend(const CompileRequest& request) {
  const Backend backend = support_of(request.language).backend_for(request.conventions);
  files_.remove_all_overlays();
  for (const FileText& file : request.unsaved) files_.set_overlay(file.path, file.text);
  if (backend == Backend::spirv_tools) return read_spirv(request, files_);
  const Result<FileRef> file = files_.load(request.path);
  if (!file) return {.messages = {{.kind = ProblemKind::compiler_failed, .text = file.error().message}}};

  const IncludeLookup lookup{files_, request.search};
  if (backend == Backend::glslang) return compile_with_glslang(request, **file, lookup);
  if (!slang_) slang_ = std::make_unique<SlangCompiler>();
  return slang_->compile(request, **file, lookup);
}

}  // namespace core
