#pragma once

#include <string>
#include <vector>

#include "core/project/settings.hpp"
#include "core/reader/lexer.hpp"
#include "core/source/file_store.hpp"
#include "core/workspace/unit.hpp"

namespace core {

/// The one way from text to facts. The editor and the command line both use it, so they cannot
/// disagree. Not thread-safe, but what it returns is.
class Workspace {
 public:
  FileStore& files() { return files_; }

  /// One unit for each target. `path` is canonical. `language_hint` decides when the file itself does not.
  Result<std::vector<Unit>> read(const std::string& path, const Settings& settings,
                                 std::optional<Language> language_hint = std::nullopt);

  /// Reads, compiles and analyzes. Blocks while `compiler` works.
  Result<std::vector<ShaderFacts>> check(const std::string& path, const Settings& settings, Compiler& compiler);

  /// For a file that was found in a folder, not named by the user.
  bool is_shader(const std::string& path);

 private:
  FileStore files_;
  TokenCache tokens_;
};

}  // namespace core
