// Which language a file is in. By its text that is a heuristic, in which each language counts its own signs.
#pragma once

#include <optional>
#include <string>

#include "core/project/file_kind.hpp"

namespace core {

std::optional<Guess<Language>> guess_language(const Path& path, Tokens file);

/// For a file that must be read alone, whatever it is.
Language language_of_header(const Path& path, Tokens file);

/// For a file whose extension may mean something else.
bool looks_like_shader(Tokens file);

}  // namespace core
