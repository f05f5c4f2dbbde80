// The text of the host program's files that are open in the editor. They are not documents: no request about
// shaders reaches them.
#pragma once

#include <string>
#include <vector>

#include "core/source/file_store.hpp"

namespace server {

class HostFiles {
 public:
  struct Open {
    std::string uri;
    core::FileRef text;
  };

  /// `documents` has the text of the open shaders. It wins for a header that is open in both ways.
  explicit HostFiles(const core::Overlays& documents) : documents_(&documents) {}

  void set_text(const std::string& uri, const core::Path& path, std::string text);
  void close(const std::string& uri);

  /// The one that was used last comes first.
  [[nodiscard]] const std::vector<Open>& all() const { return open_; }
  // Each is null for a file that is not open.
  [[nodiscard]] const Open* under(const std::string& uri) const;
  [[nodiscard]] const Open* at(const core::Path& path) const;

  /// Of host files and documents alike.
  [[nodiscard]] core::Overlays overlays() const;
  /// Null when the editor has none.
  [[nodiscard]] core::FileRef overlay_at(const core::Path& path) const;

  /// Where `range`, of any version of a file, lies in the editor's text. Empty if it may have been edited.
  [[nodiscard]] core::SourceRange in_newest_text(const core::SourceRange& range) const;

 private:
  const core::Overlays* documents_;
  std::vector<Open> open_;
};

}  // namespace server
