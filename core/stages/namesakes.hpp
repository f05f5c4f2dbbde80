// Files whose names differ only in their stage, such as `sky.vert` and `sky.frag`. Every guess of which files
// run together starts from them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/path.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

/// By the stage that the name gives. A file whose name gives none is alone.
using Namesakes = std::multimap<std::optional<Stage>, Path>;

/// Those of one folder, by `staged_stem_of`.
using NamesakesByStem = std::map<std::string, Namesakes>;

/// The name with a slash in place of its stage, or the whole name if it has none.
std::string staged_stem_of(const Path& file);

/// Adds `file`, unless `counts` refuses the stage that its name gives.
void add_namesake(NamesakesByStem& all, const Path& file, bool (*counts)(std::optional<Stage>));

}  // namespace core
