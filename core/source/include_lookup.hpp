#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/file_store.hpp"
#include "core/source/search_paths.hpp"

namespace core {

/// All the files of a project, for an include that no setting leads to.
class ProjectFiles {
 public:
  virtual ~ProjectFiles() = default;
  [[nodiscard]] virtual const Path& root() const = 0;
  /// The files whose path ends with the folders and the name in `tail`, in any letter case.
  virtual std::vector<Path> ending_in(std::string_view tail) = 0;
};

/// What decides where an `#include` leads, besides its name and the file that it is in.
struct IncludeContext {
  /// Of the files that are open around that one, innermost first. DXC and glslang look there before the
  /// include paths; Slang and glslc do not.
  std::vector<Path> outer_folders;
  bool is_angled = false;  // `<name>`, for which every compiler looks in the include paths first
};

/// Finds included and imported files. The compilers are given the reader's answers, so they see the same files.
class IncludeLookup {
 public:
  struct Answer {
    Path path;  // empty when there is none
    bool is_guess = false;
    std::vector<Path> rivals;  // files that are equally likely, so that none was chosen
  };

  /// With a `project`, what the settings do not lead to is looked for in all of it.
  IncludeLookup(FileStore& files, SearchPaths paths, ProjectFiles* project = nullptr)
      : files_(&files), paths_(std::move(paths)), project_(project) {}

  /// Under a virtual root, else beside an open file or under an include path, else by a guess.
  [[nodiscard]] Answer locate(std::string_view name, const Path& includer,
                              const IncludeContext& context = {}) const;
  /// The same for a file name that Slang made from a module's, where `_` may stand for `-`.
  [[nodiscard]] Answer locate_module(std::string_view name, const Path& importer) const;
  [[nodiscard]] std::optional<Path> find(std::string_view name, const Path& includer) const;
  /// Whether another file of exactly that name now comes before `path`. It is far quicker than `locate`.
  [[nodiscard]] bool is_shadowed(const Path& path, std::string_view name, const Path& includer,
                                 const IncludeContext& context) const;
  /// Where the settings have it looked for, in order. It does not touch the disk.
  [[nodiscard]] std::vector<Path> places_for(std::string_view name, const Path& includer,
                                             const IncludeContext& context) const;
  /// Why `answer` has no path, and which setting would give it one.
  [[nodiscard]] std::string explain(std::string_view name, const Answer& answer) const;
  [[nodiscard]] FileStore& files() const { return *files_; }
  bool operator==(const IncludeLookup&) const = default;

 private:
  [[nodiscard]] std::vector<Path> folders_for(const Path& includer, const IncludeContext& context) const;
  [[nodiscard]] std::optional<Path> in_folders(const std::vector<Path>& folders, const std::string& name) const;
  [[nodiscard]] std::optional<Path> by_settings(const std::string& name, const Path& includer,
                                                const IncludeContext& context) const;
  [[nodiscard]] Answer guess(const std::string& name, const Path& includer) const;
  [[nodiscard]] Answer nearest(std::vector<Path> candidates, const Path& includer) const;

  FileStore* files_;
  SearchPaths paths_;
  ProjectFiles* project_;
};

}  // namespace core
