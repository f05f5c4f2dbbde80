// Questions about all the shaders of a project, whether they are open or not.
#pragma once

#include <map>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/ide/outline.hpp"
#include "core/ide/shader_index.hpp"

namespace core {

/// Ranges in files that it keeps alive.
struct Occurrences {
  std::vector<SourceRange> ranges;  // ordered by place, each once
  std::vector<FileRef> files;
};

struct References {
  std::vector<Referent> referents;  // what the name means; empty when it is not known
  Occurrences occurrences;
};

struct SymbolMatch {
  Path path;
  Definition definition;
  FileRef text;  // that its ranges point into
};

/// Not thread-safe. Once `stop` is requested, an answer is incomplete.
class ProjectSearch {
 public:
  /// Refresh it before each search.
  ShaderIndex& shaders() { return shaders_; }

  /// Where the name at `cursor` in the file of `units` is written: in that shader, and in the project's others.
  References find_references(std::span<const Unit> units, SourceOffset cursor, const std::stop_token& stop);
  /// What the shaders under `folders` and the unsaved files declare, whose names have the letters of `query` in
  /// order, in any case; the closest first.
  std::vector<SymbolMatch> find_symbols(std::string_view query, const std::vector<Path>& folders,
                                        const std::stop_token& stop);

 private:
  struct Outline {
    FileRef copy;  // of the text that `definitions` point into
    std::vector<Definition> definitions;
  };

  const Outline& outline_of_file(const FileRef& file);

  ShaderIndex shaders_;
  std::map<Path, Outline> outlines_;
};

}  // namespace core
