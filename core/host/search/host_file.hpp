// What a quick scan of one source file of the host shows. No macro is expanded and no name is resolved, so it
// can only suggest where a compiler should look.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/source_file.hpp"

namespace core {

struct ScannedMember {
  std::string_view name;
  std::string_view type;  // its last word outside any brackets: `mat4` of `glm::mat4`
  bool is_pointer = false;
};

struct ScannedStruct {
  std::string_view name;                    // empty when it has none
  std::string scope;                        // the names of what it is inside, each followed by `::`
  std::vector<std::string_view> variables;  // those that are declared with it, or later of it in its file
  std::vector<ScannedMember> members;
  SourceOffset position = 0;
};

struct ScannedString {
  std::string_view text;  // between the quotes
  SourceOffset position = 0;
};

/// The views point into `source`.
struct HostFile {
  FileRef source;
  std::vector<ScannedStruct> structs;
  std::vector<std::string_view> includes;  // as written
  std::vector<ScannedString> strings;
  std::vector<std::string_view> names;  // every identifier, sorted, each once

  [[nodiscard]] const Path& path() const { return source->path(); }
  [[nodiscard]] bool has_name(std::string_view name) const;
  [[nodiscard]] bool has_name_that_starts(std::string_view prefix) const;
};

std::shared_ptr<const HostFile> scan_host_file(const FileRef& source);

}  // namespace core
