// What is kept between edits, so that each is read from its file's first line of code.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"
#include "core/sema/leads.hpp"

namespace core {

/// The part of a shader that edits to the code of one file cannot change: in GLSL and HLSL all that comes
/// before that code, and in Slang the imported modules.
struct Snapshot {
  Declarations declarations;
  std::shared_ptr<const Checkpoint> checkpoint;  // for GLSL and HLSL
  std::vector<Import> imports;                   // for Slang
  bool ends_between_declarations = false;        // else it is kept only so that it is not made again
  bool needs_16_bit_types = false;
  std::shared_ptr<KeptLeads> leads = std::make_shared<KeptLeads>();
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
