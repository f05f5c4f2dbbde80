#pragma once

#include <string>

#include "core/source/source_file.hpp"

namespace core {

struct TextEdit {
  SourceRange range;
  std::string text;
};

}  // namespace core
