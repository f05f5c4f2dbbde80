// What is kept between edits, so that each is read from its file's first line of code.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"
#include "core/sema/leads.hpp"
#include "core/sema/mistake.hpp"

namespace core {

/// Copies of a snapshot's declarations, for edits to add to. Copying the tokens would be the most expensive
/// part of an edit, so those that one edit gives back serve the next.
class SnapshotCopies {
 public:
  /// With room for `more` tokens. `original` is the same on each call.
  Declarations take(const Declarations& original, std::size_t more);
  void give_back(std::vector<Token> tokens);

 private:
  std::mutex mutex_;
  std::optional<Declarations> without_tokens_;
  std::vector<Token> spare_;  // if not empty, it starts with the original's
};

/// What a language's own checker found in a snapshot, so that an edit does not check the includes again.
struct KeptMistakes {
  std::once_flag is_checked;
  std::vector<Mistake> mistakes;
};

/// The part of a shader that edits to the code of one file cannot change: in GLSL and HLSL all that comes
/// before that code, and in Slang the imported modules.
struct Snapshot {
  Declarations declarations;
  std::shared_ptr<const Checkpoint> checkpoint;  // for GLSL and HLSL
  std::vector<Import> imports;                   // for Slang
  bool ends_between_declarations = false;        // else it is kept only so that it is not made again
  bool needs_16_bit_types = false;
  std::shared_ptr<KeptLeads> leads = std::make_shared<KeptLeads>();
  std::shared_ptr<KeptMistakes> mistakes = std::make_shared<KeptMistakes>();
  std::shared_ptr<SnapshotCopies> copies = std::make_shared<SnapshotCopies>();
};

/// Those of the file that is being edited. Includes are not looked for again while one is in use, so the owner
/// clears them when files appear or go.
class Snapshots {
 public:
  [[nodiscard]] const Path& edited() const { return edited_; }
  void keep_for(const Path& path);
  void clear() { entries_.clear(); }

  /// Where the snapshot of `shader` belongs. It is null if there is none, or if a file in it has changed.
  std::shared_ptr<const Snapshot>& of(const Path& shader, const ReadContext& context);

 private:
  struct Entry {
    Path shader;
    ReadOptions options;
    IncludeLookup lookup;
    std::shared_ptr<const Snapshot> snapshot;
  };

  Path edited_;
  std::deque<Entry> entries_;
};

}  // namespace core
