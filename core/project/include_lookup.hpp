#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/source/file_store.hpp"

namespace core {

/// Finds included and imported files. The reader and both compilers use it, so they see the same files.
class IncludeLookup {
 public:
  IncludeLookup(FileStore& files, std::vector<std::string> include_paths)
      : files_(&files), include_paths_(std::move(include_paths)) {}

  /// The canonical path of `name`: beside the file `includer`, else under an include path.
  [[nodiscard]] std::optional<std::string> find(std::string_view name, const std::string& includer) const;
  /// The file of a Slang module, named as in `import a.b_c;` or `import "a/b-c";`.
  [[nodiscard]] std::optional<std::string> find_module(std::string_view name,
                                                       const std::string& importer) const;

  [[nodiscard]] FileStore& files() const { return *files_; }

 private:
  FileStore* files_;
  std::vector<std::string> include_paths_;
};

}  // namespace core
