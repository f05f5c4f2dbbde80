// One C++ file, as libclang parsed it.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/backends/clang/cpp_built_ins.hpp"
#include "core/backends/clang/libclang.hpp"
#include "core/base/path.hpp"

namespace core::clang {

struct Diagnostic {
  Place place;
  std::string message;
};

struct MissingInclude {
  std::string name;
  Path includer;
};

struct CppInput {
  Path path;
  std::vector<std::string> flags;
  Transcripts texts;
  std::map<std::string, Path> unplaced;  // as in `Reach`
  PathSet own_files;                     // clang takes a file that a guess led to for the system's
  bool is_from_build = false;
  bool is_quick = false;  // leaves the expensive standard headers out
};

class CppUnit {
 public:
  /// A file with errors is parsed to its end.
  static Result<CppUnit> parse(const Library& library, CppInput input);

  [[nodiscard]] const Library& library() const { return *library_; }
  /// The declarations and directives at the top level.
  [[nodiscard]] const std::vector<Cursor>& children() const { return children_; }
  [[nodiscard]] const std::vector<Diagnostic>& errors() const { return errors_; }
  /// Those that have no stand-in either.
  [[nodiscard]] const std::vector<MissingInclude>& missing_includes() const { return missing_; }
  /// The names of all the headers that were not read: missing, stood in for or omitted, in that order.
  [[nodiscard]] const std::vector<std::string>& unread_headers() const { return unread_; }
  [[nodiscard]] const std::set<StandIn>& stand_ins() const { return stand_ins_; }
  [[nodiscard]] bool has_omissions() const { return has_omissions_; }
  [[nodiscard]] bool has_guesses() const { return has_guesses_; }

  /// Each once, less those that are built in.
  [[nodiscard]] const std::vector<Handle>& files() const { return files_; }
  /// Null if it was not read.
  [[nodiscard]] Handle file_at(const Path& path) const;
  /// As clang spells it.
  [[nodiscard]] Path path_of(Handle file) const;
  [[nodiscard]] std::string_view text_of(Handle file) const;
  /// The offsets that begin and end each branch of an `#if` that is off.
  [[nodiscard]] std::vector<std::pair<unsigned, unsigned>> skipped_in(Handle file) const;
  /// Whether it is in a header of the system's, or of ours.
  [[nodiscard]] bool is_in_library(Location location) const;
  /// `frame.h:12`.
  [[nodiscard]] std::string describe(const Place& place) const;

 private:
  CppUnit(const Library& library, Handle unit, const PathSet& own_files);
  void sort_files(const PathSet& own_files);

  const Library* library_;
  std::unique_ptr<void, void (*)(Handle)> unit_;
  std::vector<Cursor> children_;
  std::vector<Diagnostic> errors_;
  std::vector<MissingInclude> missing_;
  std::vector<std::string> unread_;
  std::set<StandIn> stand_ins_;
  std::vector<Handle> files_;
  std::set<Handle> own_files_;
  bool has_omissions_ = false;
  bool has_guesses_ = false;
};

}  // namespace core::clang
