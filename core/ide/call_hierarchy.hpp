// Who calls a function, and what it calls. A call whose arguments do not tell the overload counts for each that
// it may be, and one in a macro is placed where the macro is used.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/fixes/fix_project.hpp"

namespace core {

/// Enough to find a function again.
struct FunctionKey {
  std::string name;
  Path path;
  SourceOffset offset = 0;  // of its name, in its definition if it has one
  Path shader;              // that it was met in, since a header may lack it in another
  std::string variant;
};

struct Callable {
  FunctionKey key;
  std::string signature;  // with its scope
  bool is_method = false;
  SourceRange name_range;
  SourceRange extent;
};

/// The functions that the name at `cursor`, or just before it, declares or calls. None for a built-in one.
std::vector<Callable> callables_at(const Unit& unit, SourceOffset cursor);

struct Calls {
  struct Edge {
    Callable other;
    std::vector<SourceRange> sites;  // in the caller's file, in order
  };

  std::vector<Edge> edges;
  std::vector<FileRef> files;  // that the ranges point into
};

/// From all the shaders of the project, in their variants.
Result<Calls> incoming_calls(const FunctionKey& callee, FixProject& project, UserSettings user,
                             const std::stop_token& stop = {});
Result<Calls> outgoing_calls(const FunctionKey& caller, Workspace& workspace, UserSettings user);

}  // namespace core
