#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/search_paths.hpp"
#include "core/source/file_store.hpp"

namespace core {

class ProjectIndex;

/// What decides where an `#include` leads, besides its name and the file that it is in.
struct IncludeContext {
  /// Of the files that are open around that one, innermost first. DXC and glslang look there before the
  /// include paths; Slang and glslc do not.
  std::vector<std::string> outer_folders;
  bool is_angled = false;  // `<name>`, for which every compiler looks in the include paths first
};

/// Finds included and imported files. The compilers are given the reader's answers, so they see the same files.
class IncludeLookup {
 public:
  struct Answer {
    std::string path;  // canonical; empty when there is none
    bool is_guess = false;
    std::vector<std::string> rivals;  // files that are equally likely, so that none was chosen
  };

  /// With a `project`, what the settings do not lead to is looked for in all of it.
  IncludeLookup(FileStore& files, SearchPaths paths, ProjectIndex* project = nullptr)
      : files_(&files), paths_(std::move(paths)), project_(project) {}

  /// Under a virtual root, else beside an open file or under an include path, else by a guess.
  [[nodiscard]] Answer locate(std::string_view name, const std::string& includer,
                              const IncludeContext& context = {}) const;
  /// The same for a file name that Slang made from a module's, where `_` may stand for `-`.
  [[nodiscard]] Answer locate_module(std::string_view name, const std::string& importer) const;
  [[nodiscard]] std::optional<std::string> find(std::string_view name, const std::string& includer) const;
  /// Whether another file of exactly that name now comes before `path`. It is far quicker than `locate`.
  [[nodiscard]] bool is_shadowed(const std::string& path, std::string_view name, const std::string& includer,
                                 const IncludeContext& context) const;
  /// Why `answer` has no path, and which setting would give it one.
  [[nodiscard]] std::string explain(std::string_view name, const Answer& answer) const;
  [[nodiscard]] FileStore& files() const { return *files_; }
  bool operator==(const IncludeLookup&) const = default;

 private:
  [[nodiscard]] std::vector<std::string> folders_for(const std::string& includer,
                                                     const IncludeContext& context) const;
  [[nodiscard]] std::optional<std::string> in_folders(const std::vector<std::string>& folders,
                                                      const std::string& name) const;
  [[nodiscard]] std::optional<std::string> by_settings(const std::string& name, const std::string& includer,
                                                       const IncludeContext& context) const;
  [[nodiscard]] Answer guess(const std::string& name, const std::string& includer) const;
  [[nodiscard]] Answer nearest(std::vector<std::string> candidates, const std::string& includer) const;

  FileStore* files_;
  SearchPaths paths_;
  ProjectIndex* project_;
};

}  // namespace core
