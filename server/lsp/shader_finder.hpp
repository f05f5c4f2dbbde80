// From a host file to the shaders that it fills or loads.
//
// Pairs are found from the shader's side, and to read every shader of a project can take minutes. So the
// shaders are ranked by the words that they share with the host file and by what names them, the best are read,
// and only those that turn out to lead there are compiled.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string_view>
#include <vector>

#include "core/host/search/host_index.hpp"
#include "core/workspace/workspace.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {

/// A shader that is not open, in its first variant. The host has no part in its facts yet.
struct ClosedShader {
  core::Path path;
  std::vector<core::ShaderFacts> facts;
  core::Overlays inputs;  // null where a file was looked for in vain
  bool is_compiled = false;
};

struct FoundShaders {
  std::vector<std::shared_ptr<const ClosedShader>> related;
  std::vector<std::shared_ptr<const ClosedShader>> unrelated;  // while they are kept, they are not read again
};

/// Not thread-safe.
class ShaderFinder {
 public:
  using IndexAt = std::function<std::shared_ptr<const core::HostIndex>(const core::Path& root)>;

  ShaderFinder(core::UserSettings user, Timeout timeout) : user_(std::move(user)), timeout_(timeout) {}

  /// It leaves out the open shaders, whose text is in `documents`.
  FoundShaders find(const core::FileRef& host, const core::Overlays& documents, const IndexAt& index_at,
                    const std::stop_token& stop);

 private:
  struct Words {
    core::FileRef file;
    std::vector<std::string_view> sorted;

    [[nodiscard]] bool has(std::string_view word) const;
  };
  /// The strongest first. A loader is the host file, or one that includes it, where that names the shader.
  enum class Clue : std::uint8_t { stated, words_and_loader, name, members, loader, none };

  core::HostSettings settings_at(const core::Path& root);
  [[nodiscard]] std::vector<core::Path> roots_for(const core::Path& host_root) const;
  std::vector<core::Path> candidates_in(const core::Path& root, const core::HostFile& host,
                                        const core::HostIndex* index, const std::stop_token& stop);
  const Words& words_of(const core::Path& path);
  static Clue clue_in(const Words& words, const core::HostFile& host, const std::vector<std::string>& stated);
  /// Without a compiler, only the reader is asked.
  std::shared_ptr<const ClosedShader> read(const core::Path& path, core::Compiler* compiler);

  core::UserSettings user_;
  Timeout timeout_;
  core::Workspace workspace_;
  std::map<core::Path, Words> words_;
  std::map<core::Path, std::weak_ptr<const ClosedShader>> read_;
};

}  // namespace server
