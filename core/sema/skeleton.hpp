#pragma once

#include <vector>

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// A shader with empty function bodies and without half-typed declarations. Slang can load it, and so lay it
/// out, when the real text has an error. No diagnostic may come from it.
class Skeleton {
 public:
  explicit Skeleton(const Declarations& declarations);

  /// Each module as preprocessed text.
  [[nodiscard]] std::vector<FileText> files() const;

  /// Takes out the declarations that errors in `files()` are about, where that moves no byte and no slot.
  /// Says whether there were any.
  bool drop_causes_of(const std::vector<CompilerMessage>& messages);

 private:
  void drop(TokenRange range);
  [[nodiscard]] std::optional<TokenIndex> token_at(const CompilerMessage& message) const;
  [[nodiscard]] TokenRange removable_around(TokenIndex at) const;
  [[nodiscard]] TokenRange declaration_around(TokenIndex at) const;
  [[nodiscard]] bool takes_no_room(TokenRange declaration) const;

  const Declarations* source_;
  std::vector<bool> dropped_;
};

}  // namespace core
