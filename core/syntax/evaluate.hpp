#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/syntax/constant.hpp"
#include "core/syntax/token.hpp"

namespace core {

/// What the names in an expression mean. Names may be qualified, as in `Limits::lights`.
struct ConstantScope {
  std::function<std::optional<Constant>(const std::string&)> value;
  std::function<TypeRef(const std::string&)> type;
  std::function<std::optional<Bytes>(const TypeRef&)> size_of;
  bool wide_literals = false;  // `#if` computes in 64 bits
};

/// The value of `expression`, if all of it is a constant that we can work out.
std::optional<Constant> evaluate(Tokens expression, const ConstantScope& scope);

}  // namespace core
