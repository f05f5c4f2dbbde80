// Renaming across a project. It gives edits that keep the meaning of every build, or refuses and says why.
// survey.hpp finds the places, and edit_check.hpp has the last word.
#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/fixes/fix_project.hpp"

namespace core {

/// The name at `cursor` or just before it, in the file of `units`. Empty where there is none. An error for one
/// that this shader alone shows to be fixed; `rename_at` may still refuse the others.
Result<std::optional<SourceRange>> name_to_rename(std::span<const Unit> units, SourceOffset cursor);

struct Renaming {
  std::vector<TextEdit> edits;  // by file, in order
  std::vector<FileRef> files;   // that they point into
  std::string caution;          // what the user may have to change outside the shaders, or empty
};

/// `project` must have the text of the origin's file. It is opened here.
Result<Renaming> rename_at(const Unit& origin, SourceOffset cursor, std::string_view new_name,
                           FixProject& project, const UserSettings& user, const std::stop_token& stop = {});

}  // namespace core
