#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/facts.hpp"

namespace core {

struct Declarations;

struct TextEdit {
  SourceRange range;
  std::string text;
};

struct Fix {
  std::string title;
  Result<std::vector<TextEdit>> edits;  // which do not overlap; or why it cannot be done here
  bool is_safe = false;                 // it moves no byte and no slot on the first target
};

/// One variant of one file.
struct FixContext {
  std::span<const ShaderFacts> shaders;  // one for each target
  const Declarations* source = nullptr;  // of the first

  [[nodiscard]] const ShaderFacts& first() const { return shaders.front(); }
};

/// The text of `file` after those of `edits` that are in it.
std::string edited_text(const SourceFile& file, std::vector<TextEdit> edits);

}  // namespace core
