// Finds all that must be renamed with one name.
//
// Each build of each shader joins every use of the name to its declaration, by where the two are spelled. So a
// name in a macro's body or in a header, which may mean something else each time, joins all that it can mean.
// What is renamed is the cursor's group. As that grows, the survey reads:
//  - every shader that may read one of its files, in its variants and on its targets;
//  - the other stages, where they are linked by the name;
//  - each branch that no such build takes, in a build that is made to take it, if it has either name or
//    decides what a use means; and a limited number of the others.
// A place that no build explains joins the group if nothing else could be meant there.
#pragma once

#include <deque>
#include <stop_token>

#include "core/ide/rename/observation.hpp"

namespace core::renaming {

class Survey {
 public:
  /// The project must have been opened for `origin`.
  Survey(Names names, const Mention& cursor, const Unit& origin, BuildReader& reader, std::stop_token stop);

  /// An error says why the group cannot be known.
  Result<void> run();

  [[nodiscard]] bool has(Site& site) const { return site.is_joined_to(*cursor_); }
  std::vector<Site*> group();
  bool has_declaration();
  PathSet files_of_group();
  [[nodiscard]] const std::deque<Observation>& observations() const { return observations_; }
  Clues& clues() { return clues_; }

 private:
  /// What the meaning of a clue may depend on, as hashes. A clue is read once for each.
  struct Context {
    std::size_t of_group = 0;  // the group's declarations that a build has; 0 for none
    std::size_t of_name = 0;   // all that it has of the name, and the files in which macros may bring it
  };

  Result<void> follow_group();
  Result<void> look_for_declaration();
  SourceRange local_text();
  Result<void> read_shaders(const PathSet& paths);
  Result<void> read_shader_at(const Path& path);
  void join_stages();
  void guess_declaration();
  Result<void> settle_unknown_sites(bool is_last_time);

  // survey_branches.cpp
  std::vector<Context> note_taken_clues();
  [[nodiscard]] bool is_read(const Clue& clue, bool is_ours, const Observation& from,
                             const Context& context) const;
  Result<void> read_skipped(const Observation::Skipped& skipped, const Observation& from,
                            const Context& context);
  Result<void> read_skipped_branches(const SourceRange& only);
  bool is_used_outside(Site& declaration, const Choice& choice);
  Result<void> read_without(const Clue& declaration, const Observation& from);
  Result<void> read_without_declarations(const SourceRange& only);
  bool need_reading_together(const Clue& declaration, const SourceRange& extent, const Clue& other);
  Result<void> read_together();
  Result<void> read_alternatives();
  Result<void> sweep_branches();
  Result<void> force(const Observation& from, std::span<const Choice> choices);
  [[nodiscard]] Context context_of(const Observation& observation) const;
  void note_as_read(const Clue& clue, const Context& context);

  Names names_;
  const Unit* origin_;
  BuildReader* reader_;
  std::stop_token stop_;
  Sites sites_;
  Site* cursor_;
  Clues clues_;
  std::deque<Observation> observations_;
  PathSet read_;      // as shaders
  PathSet included_;  // by those
  PathSet linked_stages_;
  std::set<std::pair<const Clue*, std::size_t>> read_clues_;
  std::set<const Clue*> forced_clues_;
  std::set<const IfSection*> left_out_;
  std::set<std::pair<const Clue*, const Clue*>> pairs_;  // that were read together
  /// Branches that were read, each with a hash of what it was read for.
  using ReadBranches = std::set<std::tuple<const IfSection*, std::size_t, std::size_t>>;
  ReadBranches alternatives_;
  ReadBranches swept_;
  std::size_t forced_builds_ = 0;
};

}  // namespace core::renaming
