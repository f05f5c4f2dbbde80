#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/fixes/fix.hpp"
#include "core/project/include_graph.hpp"
#include "core/stages/stage_pairing.hpp"
#include "core/workspace/workspace.hpp"

namespace core {

/// One variant of one shader as the reader sees it, on each of its targets. No compiler is asked.
struct Reading {
  std::vector<Unit> units;
  std::vector<ShaderFacts> facts;

  [[nodiscard]] const Path& path() const { return units.front().declarations->main_file()->path(); }
};

/// All the text that some build of a shader may compile.
struct WrittenCode {
  std::vector<LexedRef> files;   // those that were read
  std::vector<LexedRef> unread;  // those that only inactive branches include
  std::vector<Tokens> inactive;  // the branches, and all of `unread`
};

/// The project around the shader that fixes are made for. It keeps its index from one shader to the next.
class FixProject {
 public:
  /// Where the unsaved text goes.
  Workspace& workspace() { return workspace_; }
  /// Makes the next `open` notice what has changed on disk, and which includes have in unsaved text.
  void mark_stale() { is_stale_ = true; }
  /// Counts a shader in that a walk of the project may not find, as when git ignores it. Call it before `open`.
  void add_shader(Path path) { named_shaders_.insert(std::move(path)); }
  /// Until the next call, `visit` gives up after reading `max_tokens`, or once `stop` is requested.
  void open(const Unit& origin, UserSettings user, std::optional<std::size_t> max_tokens = std::nullopt,
            std::stop_token stop = {});
  /// From now on, in place of what is left.
  void limit_tokens(std::size_t max_tokens) { tokens_left_ = max_tokens; }
  /// Whether a refusal may be for want of tokens.
  [[nodiscard]] bool has_run_out() const { return tokens_left_ == 0; }

  IncludeGraph& includes() { return graph_; }
  /// An error for a file whose users we cannot know, or that the settings exclude.
  Result<void> check_is_ours(const Path& path);
  /// The shader files that have all of `words`, in code or not.
  PathSet mentioning(const std::vector<std::string>& words);
  /// The highest number that follows `prefix` in any shader file.
  std::optional<std::uint32_t> highest_number_after(std::string_view prefix);
  /// `paths`, and the shader files that may read one of them.
  PathSet with_readers(const PathSet& paths);
  [[nodiscard]] OtherStages other_stages_of(const ShaderFacts& shader) const { return pairing_.of(shader); }

  /// Enough of them to meet every setting once.
  std::vector<std::string> variants_to_read(const Path& path);
  [[nodiscard]] UserSettings settings_for(const Path& path, const std::string& variant) const;
  /// Reads each of `paths`, or a shader that includes it, in enough variants to meet every setting once. It
  /// stops at the first error, of its own or of `visitor`.
  Result<void> visit(const PathSet& paths, const std::function<Result<void>(const Reading&)>& visitor);
  /// What the shader would be after `edits`.
  Result<Reading> read_after(const Reading& before, const std::vector<TextEdit>& edits);
  /// Overlays the edited files, under each of their names. Gives the overlays that were there, for `undo`.
  std::map<Path, FileRef> apply(const std::vector<TextEdit>& edits);
  void undo(const std::map<Path, FileRef>& overlays);

  WrittenCode written_code_of(const Declarations& source);

 private:
  void index(const Configuration& configuration);
  Result<Reading> read(const Path& path, const std::string& variant);

  Workspace workspace_;
  TokenCache unread_tokens_;
  std::optional<ProjectIndex> listing_;
  IncludeGraph graph_{workspace_.files()};
  PathSet saved_shaders_;
  PathSet named_shaders_;
  std::map<Path, FileRef> settings_files_;                      // that `saved_shaders_` rests on
  std::optional<std::map<Path, PathSet>> shaders_by_preamble_;  // on first need
  StagePairing pairing_;
  bool is_stale_ = true;

  std::optional<Unit> origin_;
  UserSettings user_;
  std::optional<std::size_t> tokens_left_;
  std::stop_token stop_;
};

}  // namespace core
