#pragma once

#include <functional>
#include <optional>

#include "core/syntax/constant.hpp"
#include "core/syntax/tree.hpp"

namespace core {

/// What the names in an expression mean. Each is given a `name`, a `path` or a `member`, and the last two also
/// a `type`. Those that are empty know nothing.
struct ConstantScope {
  std::function<std::optional<Constant>(SyntaxNode)> value;
  std::function<TypeRef(SyntaxNode)> type;  // null when it is not one
  std::function<std::optional<Bytes>(const TypeRef&)> size_of;
  bool wide_literals = false;  // `#if` computes in 64 bits
};

/// The value of an expression, or of the node that holds one, if it is a constant that we can work out.
std::optional<Constant> evaluate(SyntaxNode expression, const ConstantScope& scope);
/// For text that is in no declaration, such as the condition of an `#if`.
std::optional<Constant> evaluate(Tokens expression, const ConstantScope& scope);

}  // namespace core
