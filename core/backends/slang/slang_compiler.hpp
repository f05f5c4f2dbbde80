#pragma once

#include <memory>

#include "core/model/compile.hpp"
#include "core/source/include_lookup.hpp"

namespace slang {
struct IGlobalSession;
}

namespace core {

class SlangSessions;

/// Checks Slang and HLSL. It also gives a Slang file's resources, and those that an HLSL entry point keeps.
class SlangCompiler {
 public:
  SlangCompiler();
  ~SlangCompiler();
  SlangCompiler(const SlangCompiler&) = delete;
  SlangCompiler& operator=(const SlangCompiler&) = delete;

  static std::string version();
  CompileResult compile(const CompileRequest& request, const SourceFile& file, const IncludeLookup& lookup);

 private:
  slang::IGlobalSession* global_ = nullptr;
  std::unique_ptr<SlangSessions> sessions_;
};

}  // namespace core
