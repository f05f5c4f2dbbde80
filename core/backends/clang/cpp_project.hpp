// A project's C++ as a scan of its directives shows it, in every branch. That takes milliseconds where a parse
// takes seconds, and settles before the first parse where each include leads, which source includes a header,
// and whether an include must not be opened at all.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/host/cpp_command.hpp"
#include "core/host/stamps.hpp"
#include "core/model/clang_installation.hpp"
#include "core/source/file_store.hpp"

namespace core::clang {

/// What a file includes, directly or not.
struct Reach {
  /// The names that no stated folder holds, each with the project's file that it must mean, or with none.
  std::map<std::string, Path> unplaced;
  PathSet own_files;    // canonical, and less those in a folder of `-isystem`
  std::string refusal;  // why clang must not be given the file
};

/// A source that includes a header.
struct Includer {
  Path path;
  std::string text;  // as far as that include, since the rest cannot change the header
};

class CppProject {
 public:
  /// All that it looks at is added to the stamps and the search of `result`.
  CppProject(const HostRequest& request, const CppCommand& command, const ClangInstallation& installation,
             HostResult& result);

  /// With the includes that `flags` force.
  Reach reach_of(const Path& source, const std::vector<std::string>& flags);
  /// The one of the same name, else the nearest.
  std::optional<Includer> includer_of(const Path& header);

  /// Those with a name such as pch.h, which a build may force on every source.
  std::vector<Path> precompiled_headers();

  /// As `DiskSurvey::files_named`.
  std::vector<Path> files_named(const std::string& name);
  /// Empty if it cannot be read.
  std::string_view text_of(const Path& path);
  /// Call it last.
  void finish_search();

 private:
  struct Include {
    std::string name;
    std::size_t end = 0;  // of its line
    bool is_quoted = false;
    bool is_optional = false;  // `__has_include` asks for it, so the program does without it
    bool is_placed = false;
    Path target;
    std::string refusal;
  };

  static std::vector<Include> scan(std::string_view text);
  void place(Include& include, const Path& includer);
  Path guess(const std::string& name, const Path& includer);
  const std::vector<Include>& includes_of(const Path& file);
  bool leads_to(const Path& file, const Path& header, PathSet& seen);

  const CppCommand* command_;
  const ClangInstallation* installation_;
  HostResult* result_;
  std::vector<Path> folders_;  // that the flags name
  std::vector<Path> system_folders_;
  FileStore files_;
  DiskSurvey disk_;
  std::map<Path, FileRef> texts_;
  std::map<Path, std::vector<Include>> includes_;
};

}  // namespace core::clang
