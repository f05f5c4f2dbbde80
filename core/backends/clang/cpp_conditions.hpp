#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/backends/clang/cpp_unit.hpp"
#include "core/host/cpp_command.hpp"
#include "core/syntax/lexer.hpp"

namespace core::clang {

/// Finds text that depends on an `#if` whose macro we may lack. That is no error to the compiler, which takes
/// the other branch and gives a layout that looks valid.
class Conditions {
 public:
  /// Without the build's own flags, any macro may be missing.
  Conditions(const CppUnit& unit, const CppCommand& command);

  /// Why the text from `begin` to the offset `end` may not be what the build sees, or empty.
  std::string doubt_about(const Place& begin, unsigned end);

 private:
  /// From an `#if` to its `#endif`.
  struct Group {
    unsigned begin = 0;
    unsigned end = 0;
    unsigned line = 0;
    bool has_branches = false;
    std::string_view default_for;  // the macro of an `#ifndef` that at once gives it a value
    std::vector<std::string_view> macros;
  };

  struct File {
    FileRef source;
    TextArena arena;
    std::vector<Token> tokens;
    std::vector<Group> groups;
    std::vector<std::pair<unsigned, unsigned>> skipped;
  };

  const File& file_of(Handle handle);
  void find_groups(File& file) const;
  [[nodiscard]] bool is_within(Cursor macro, const Group& group, Handle file) const;
  std::string doubt_about(const Group& group, Handle file);
  std::string doubt_about_macro(std::string_view name);

  const CppUnit* unit_;
  bool has_build_flags_;
  std::set<std::string, std::less<>> undefined_;  // by a flag
  std::map<std::string, Cursor, std::less<>> macros_;
  std::map<std::string, std::string, std::less<>> macro_doubts_;
  std::map<Handle, File> files_;
};

}  // namespace core::clang
