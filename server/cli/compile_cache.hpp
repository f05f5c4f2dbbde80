// Compilers' answers, kept between runs. The reader and the rules are quick, and always run.
// The cache is only ever a shortcut: whatever goes wrong with it, the compiler is asked.
#pragma once

#include <optional>
#include <string>

#include "core/model/compile.hpp"
#include "core/source/file_store.hpp"

namespace server {

struct CacheFolder {
  core::Path path;
  std::string build;  // tells this executable, with its compilers, from any other

  /// The user's cache folder when `chosen` is empty. Drops entries that have not been used for a month.
  static std::optional<CacheFolder> open(const std::string& chosen);

  /// What was kept under that digest, unless it has been damaged since.
  [[nodiscard]] std::optional<std::string> read(std::string_view key) const;
  void write(std::string_view key, std::string_view bytes) const;
};

class CachingCompiler final : public core::Compiler {
 public:
  CachingCompiler(core::Compiler& compiler, std::optional<CacheFolder> folder, core::FileStore& files)
      : compiler_(&compiler), folder_(std::move(folder)), files_(&files) {}

  core::CompileResult compile(const core::CompileRequest& request) override;

 private:
  /// Empty when no key covers all that the answer rests on.
  [[nodiscard]] std::optional<std::string> key_for(const core::CompileRequest& request) const;

  core::Compiler* compiler_;
  std::optional<CacheFolder> folder_;
  core::FileStore* files_;
};

}  // namespace server
