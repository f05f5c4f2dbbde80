// Include paths and defines that a project has already written down for other shader tools.
#pragma once

#include <optional>
#include <string>

#include "core/project/settings.hpp"

namespace core {

struct ForeignSettings {
  Settings settings;
  bool is_root = false;  // files in the folders above do not count
};

/// From HLSL Tools' `hlsl.*` keys and the Slang extension's `slang.*` keys, dotted or nested. The file is not
/// ours to judge, so whatever cannot be used is passed over. Paths start from `folder`.
ForeignSettings read_foreign_settings(const SourceFile& file, const Path& folder, const std::string& origin);

}  // namespace core
