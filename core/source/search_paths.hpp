#pragma once

#include <string>
#include <vector>

#include "core/base/path.hpp"

namespace core {

/// Includes that start with `prefix`, such as Unreal's `/Engine`, are in `folder`.
struct VirtualRoot {
  std::string prefix;
  Path folder;
  bool operator==(const VirtualRoot&) const = default;
};

/// An include that no setting led to, and the file of the project that it was taken to mean.
struct GuessedInclude {
  std::string name;
  Path includer;
  Path path;
  bool operator==(const GuessedInclude&) const = default;
};

/// An `#include` or an import that the reader came to, and the file that it led to.
struct FoundInclude {
  std::string name;
  Path includer;
  Path path;
  bool is_angled = false;
  bool operator==(const FoundInclude&) const = default;
};

/// Where includes and imports are.
struct SearchPaths {
  std::vector<Path> folders;
  std::vector<VirtualRoot> virtual_roots;
  std::vector<GuessedInclude> guesses;  // the reader's, so that a compiler need not search the project again
  bool operator==(const SearchPaths&) const = default;
};

}  // namespace core
