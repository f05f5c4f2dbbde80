// Which shader a program means by a string or an include. It seldom spells the source's own path: it names what
// was compiled from it, from some folder on. Private to core/host/search.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/path.hpp"

namespace core {

class ShaderNames {
 public:
  /// Keeps the shaders among `files`.
  explicit ShaderNames(std::span<const Path> files);

  /// Those that fit best. They are several when one shader is there in several languages.
  [[nodiscard]] std::vector<Path> meant_by(std::string_view written, const Path& host_file) const;

 private:
  std::unordered_map<std::string, std::vector<Path>> by_base_;  // the name up to its first dot, in lower case
};

}  // namespace core
