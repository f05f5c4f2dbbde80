// Where names are written in a file, in a form that outlives the shader that was read to find them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/ide/name_index.hpp"

namespace core {

/// The names in one file as one shader reads it, but for locals, which no other shader can name.
class NameTable {
 public:
  NameTable(FileRef file, const std::vector<NameUse>& names);

  [[nodiscard]] const FileRef& file() const { return file_; }
  [[nodiscard]] std::vector<SourceRange> occurrences_of(const Referent& referent) const;

 private:
  struct Occurrence {
    std::size_t referent = 0;  // as a hash
    SourceOffset begin = 0;
    SourceOffset end = 0;
  };

  FileRef file_;
  std::vector<Occurrence> occurrences_;  // by referent
};

using NameTables = std::vector<std::shared_ptr<const NameTable>>;

/// Shares a header's table among all the shaders in which its names mean the same, for as long as one has it.
class NameTableCache {
 public:
  /// One for each file that the shader reads.
  NameTables tables_of(const Declarations& shader);
  /// Frees what is left of the tables that nobody has any more.
  void sweep();

 private:
  /// Of one version of a file, as it is written. All are hashes.
  struct Vocabulary {
    FileRef file;
    std::size_t version = 0;
    std::vector<std::size_t> names;   // sorted
    std::vector<std::size_t> macros;  // that it defines or undefines, in any branch

    [[nodiscard]] bool has(std::size_t name) const;
  };

  const Vocabulary& vocabulary_of(const LexedFile& lexed);
  std::vector<std::size_t> fingerprints_of(const Declarations& shader);

  std::map<Path, Vocabulary> vocabularies_;
  std::unordered_map<std::size_t, std::weak_ptr<const NameTable>> tables_;  // by fingerprint
};

}  // namespace core
