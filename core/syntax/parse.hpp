// Any tokens give a tree. What fits nowhere becomes an `error` node, and the parser goes on after it.
#pragma once

#include <functional>

#include "core/syntax/grammar.hpp"
#include "core/syntax/token_stream.hpp"
#include "core/syntax/tree.hpp"

namespace core {

/// As in C, `(a) - b` and `a<b>(c)` cannot be parsed without knowing what `a` is.
enum class NameClass : std::uint8_t {
  other,
  type,
  builtin_type,
  generic_type,
  resource_type,
  generic_function
};

/// What a name means where it stands. Only there does it show that a variable or a function hides a type.
enum class Denotes : std::uint8_t { unknown, type, function, value };

struct ParseInput {
  const TokenStream* stream = nullptr;  // its braces must balance, and its tokens outlive the tree
  const Grammar* grammar = nullptr;
  // For names that are declared elsewhere. Either may be empty.
  std::function<NameClass(std::string_view)> class_of;  // in any scope
  std::function<Denotes(Tokens)> denotes;               // of `a` or `a::b`, in the scope of what is parsed
};

/// A `module`. Each function's `body` is left for `parse_body`.
TreeRef parse_module(const ParseInput& input, TokenRange tokens);
/// A `block`.
TreeRef parse_body(const ParseInput& input, SyntaxNode body);
/// An `initializer` that holds the expression.
TreeRef parse_expression(const ParseInput& input, TokenRange tokens);

}  // namespace core
