#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/project/include_scan.hpp"
#include "core/source/file_store.hpp"

namespace core {

/// Which of a project's files may include or import which, in any branch and with any include path. It goes by
/// the names that are written, so it may find too much.
class IncludeGraph {
 public:
  explicit IncludeGraph(FileStore& files) : files_(&files) {}

  void set_files(const std::vector<Path>& listed);
  /// Starts anew from `shaders`. Only files that have changed are read again.
  void connect(const PathSet& shaders);

  /// The shaders, and all that they may include.
  [[nodiscard]] const PathSet& shader_files() const { return shader_files_; }
  /// `paths`, and the shader files that may read one of them, directly or not.
  [[nodiscard]] PathSet with_dependents(const PathSet& paths) const;
  /// The files that the includes and imports in `text`, a part of `includer`, may lead to.
  [[nodiscard]] PathSet included_by(const Path& includer, std::string_view text) const;
  /// A file in C, C++ or another language that we do not check, which may include one of `paths`.
  std::optional<Path> foreign_includer_of(const PathSet& paths);
  /// All of those, and the ones that include them in turn.
  PathSet foreign_readers_of(const PathSet& paths);
  /// `path` and the hard links to it.
  [[nodiscard]] PathSet hard_links_of(const Path& path) const;

 private:
  struct Edge {
    Path includer;
    std::string name;  // as written; empty when a macro gives it
  };
  using EdgesByName = std::multimap<std::string, Edge>;
  struct Listed {
    Path path;
    Path target;  // where it leads, if it is a symbolic link; else the same
  };
  struct Scan {
    disk::Version version;
    std::vector<ScannedInclude> includes;
  };

  const EdgesByName& foreign_edges();
  std::vector<ScannedInclude> includes_of(const Path& path);
  [[nodiscard]] std::vector<Path> resolve(const Edge& edge) const;
  [[nodiscard]] std::vector<Path> includers_in(const EdgesByName& edges, const Path& path) const;

  FileStore* files_;
  std::multimap<std::string, Listed> listed_;    // by file name
  std::multimap<Path, std::string> link_names_;  // by target
  std::map<Path, Scan> scans_;
  PathSet shader_files_;
  EdgesByName shader_edges_;
  std::optional<EdgesByName> foreign_edges_;  // on first need: a project has far more C++ than shaders
};

}  // namespace core
