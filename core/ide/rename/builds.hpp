// Reading a shader as some build would, which the settings need not describe.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/fixes/fix_project.hpp"
#include "core/ide/rename/written_file.hpp"

namespace core::renaming {

struct Build {
  Path path;
  Path root;
  ReadOptions options;
  SearchPaths search;
  std::vector<Choice> forced;  // branches that it takes whatever their conditions say

  static Build of(const Unit& unit);
};

/// It keeps each file as it first saw it, and all ranges that it gives are in that version.
class BuildReader {
 public:
  explicit BuildReader(FixProject& project) : project_(&project) {}

  [[nodiscard]] FixProject& project() const { return *project_; }
  /// One that cannot be read is empty.
  const WrittenFile& written(const Path& path);
  /// The same place in the written file, from a reading in which that may have had forced branches.
  SourceRange as_written(const SourceRange& range);
  /// Where the name at `token` is spelled. Empty when it was pasted together or predefined.
  SourceRange spelling_at(const Declarations& source, TokenIndex token);

  /// As it would be after `edits`.
  std::shared_ptr<const Declarations> read(const Build& build, std::vector<TextEdit> edits = {});

 private:
  FixProject* project_;
  TokenCache tokens_;
  std::map<Path, WrittenFile> files_;
};

}  // namespace core::renaming
