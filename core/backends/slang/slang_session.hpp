#pragma once

#include <string>
#include <vector>

#include "core/backends/slang/slang_files.hpp"
#include "core/backends/slang/slang_ref.hpp"
#include "core/model/compile.hpp"

namespace core {

/// Slang set up for one target and one set of flags. It never reads a file twice, and frees no module before it
/// ends, so each version of the main file is loaded under a name of its own.
class SlangSession {
 public:
  struct Module {
    slang::IModule* module = nullptr;  // owned by the session; null after an error
    std::vector<CompilerMessage> messages;
  };

  SlangSession(slang::IGlobalSession& global, const CompileRequest& request, const IncludeLookup& lookup);

  /// Checks `request.imports`, up to the first that fails.
  std::vector<CompilerMessage> load_imports(const CompileRequest& request);
  Module load(const CompileRequest& request, const SourceFile& file);
  /// Whether the last `load` went beyond the imports that were loaded before it.
  [[nodiscard]] bool has_other_imports() const { return has_other_imports_; }
  [[nodiscard]] int load_count() const { return load_count_; }

  [[nodiscard]] std::vector<CompilerMessage> messages_in(const SlangRef<ISlangBlob>& log) const;
  [[nodiscard]] SlangFiles& files() { return files_; }
  slang::ISession* operator->() const { return session_.get(); }

 private:
  SlangFiles files_;
  SlangRef<slang::ISession> session_;
  Path path_;
  Path wrapper_path_;
  int load_count_ = 0;
  bool has_other_imports_ = false;
};

}  // namespace core
