// Questions about all the shaders of a project, whether they are open or not.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/ide/name_index.hpp"
#include "core/workspace/workspace.hpp"

namespace core {

/// Ranges in files that it keeps alive.
struct Occurrences {
  std::vector<SourceRange> ranges;  // ordered by place, each once
  std::vector<FileRef> files;
};

/// Where `referents`, which `unit` knows, are written: in that shader, and in the project's others.
Occurrences find_references(const Unit& unit, const std::vector<Referent>& referents, Workspace& workspace,
                            const UserSettings& user);

/// The names that each shader of some folders declares. A file is read again only when it has changed.
class ProjectSymbols {
 public:
  struct Match {
    std::string path;
    const Definition* definition = nullptr;  // until the next call
  };

  /// Those whose names have the letters of `query` in order, in any case; the closest first.
  std::vector<Match> find(std::string_view query, const std::vector<Path>& folders, Workspace& workspace,
                          const UserSettings& user);

 private:
  struct Outline {
    FileRef copy;  // of the text that `definitions` point into
    std::vector<Definition> definitions;
  };

  std::map<std::string, Outline> outlines_;  // by path
};

}  // namespace core
