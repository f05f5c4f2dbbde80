#pragma once

#include <vector>

#include "core/sema/directives.hpp"

namespace core {

enum class FoldKind : std::uint8_t { code, comment, imports, region };

struct Fold {
  LineSpan lines;  // a closing brace or directive stays in view
  FoldKind kind = FoldKind::code;
};

/// Braces, `#if` branches, `#pragma region`, long macros, comments and runs of includes, in order.
std::vector<Fold> folds_of(const LexedFile& lexed);

}  // namespace core
