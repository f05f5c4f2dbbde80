// The files that one request reads, with a stamp for each that it read or looked for.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/host/syntax/host_tree.hpp"
#include "core/source/file_store.hpp"

namespace core {

struct ParsedHost {
  Path path;
  HostTree tree;
};

/// A node, with the file that it is in.
struct HostSyntax {
  const ParsedHost* file = nullptr;
  HostNode node;

  /// "light.rs:12"
  [[nodiscard]] std::string place() const;
};

class HostInputs {
 public:
  HostInputs(const HostRequest& request, HostLanguage language);

  Result<FileRef> load(const Path& path);
  /// It lives as long as this does.
  Result<const ParsedHost*> parse(const Path& path);
  /// Takes a pattern such as `*.cs`, once. A result is stale when the search would find others.
  std::vector<Path> find_files(const Path& root, const std::string& pattern);

  /// With the stamps, and no answers yet.
  [[nodiscard]] HostResult result() const;

 private:
  HostLanguage language_;
  FileStore store_;
  std::map<Path, FileStamp> stamps_;
  std::map<Path, ParsedHost> parsed_;
  IncludeSearch search_;
};

}  // namespace core
