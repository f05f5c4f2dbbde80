// The source files of the program that a project's shaders belong to, and which of them name which shader.
#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "core/host/search/host_file.hpp"
#include "core/model/host.hpp"
#include "core/source/file_store.hpp"

namespace core {

/// Where a host file names a shader's file, or what is compiled from it.
struct ShaderMention {
  const HostFile* file = nullptr;
  SourceOffset position = 0;  // of the string's text, or of the name of the included header
};

struct IndexedStruct {
  const HostFile* file = nullptr;
  const ScannedStruct* scanned = nullptr;

  auto operator<=>(const IndexedStruct&) const = default;
};

/// It never changes, so any thread may read it. Vendored code is left out.
class HostIndex {
 public:
  /// Walks the project, which can take seconds. A file that has not changed since `before` is not read again.
  /// It lacks files if it is stopped.
  HostIndex(Path root, const Overlays& unsaved, const HostIndex* before = nullptr,
            const std::stop_token& stop = {});

  /// Whether building it again would give the same, by the sizes and times of its inputs.
  [[nodiscard]] bool is_current(const Overlays& unsaved) const;
  /// The files and folders that `is_current` looks at.
  [[nodiscard]] std::vector<Path> inputs() const;

  [[nodiscard]] const Path& root() const { return root_; }
  /// That of the most files.
  [[nodiscard]] HostLanguage main_language() const;
  [[nodiscard]] std::vector<const HostFile*> files() const;
  /// Null for one that is not indexed.
  [[nodiscard]] const HostFile* file_at(const Path& path) const;
  /// The indexed files that `file` includes, directly or not, the most direct first. It goes by their names.
  [[nodiscard]] std::vector<const HostFile*> included_by(const HostFile& file) const;
  /// Only the mentions that fit no other shader of the project better.
  [[nodiscard]] std::vector<ShaderMention> mentions_of(const Path& shader) const;
  /// Also true of the header of such a file.
  [[nodiscard]] bool names_a_shader(const HostFile& file) const;
  /// Those with the name of the shader, or of its folder: `sky.cpp` for `sky.vert` or `sky/draw.vert`.
  [[nodiscard]] std::vector<const HostFile*> files_named_like(const Path& shader) const;
  /// Whether it is a source file, or one includes it.
  [[nodiscard]] bool is_compiled(const HostFile& file) const;
  [[nodiscard]] std::span<const HostFile* const> files_with_string(std::string_view text) const;

  // These give only structs of plain data. Names are compared as `plain_name` does.

  [[nodiscard]] std::span<const IndexedStruct> structs_in(const HostFile& file) const;
  [[nodiscard]] std::span<const IndexedStruct> structs_named(std::string_view name) const;
  [[nodiscard]] std::span<const IndexedStruct> structs_with_member(std::string_view name) const;

 private:
  Path root_;
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace core
