#pragma once

#include <string_view>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// A parameter or a local variable.
struct Local {
  std::string_view name;
  TokenRange scope;  // it starts at the name
  /// The type as written, less array dimensions; for `Buffer<T>` and the like, T. Null when not declared.
  TypeRef type;
  TokenRange initializer;
  std::optional<ResourceKind> resource;  // when it is one
  bool is_const = false;
  bool is_parameter = false;
  TokenIndex last_token = 0;  // of its declarator, with the `,` or `;` that follows
};

/// The parameters and locals of one function. Bodies are scanned on demand, never on every edit.
class Locals {
 public:
  Locals() = default;
  Locals(const Declarations& declarations, const Function& function);

  /// The innermost one that `name` means at the token `at`.
  [[nodiscard]] const Local* find(std::string_view name, TokenIndex at) const;
  [[nodiscard]] const std::vector<Local>& all() const { return all_; }

 private:
  std::vector<Local> all_;
};

}  // namespace core
