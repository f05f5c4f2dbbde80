// Which memory an expression stands for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/body.hpp"

namespace core {

/// `.member`, or `[index]`.
struct Projection {
  std::string text;  // the member's name, or the index as written
  bool is_index = false;
  std::optional<std::uint64_t> index;  // when it is a constant
};

/// What an expression such as `GetCamera().lights[2].colour` reads: a root, and the way from there.
struct Place {
  const Symbol* root =
      nullptr;   // a variable, a block's member, a parameter or a local; null for a computed value
  Ty root_type;  // never null. In a method, a bare field starts from `this`, with no root.
  std::vector<Projection> projections;
};

/// A function that only returns a part of a global stands for that part, and `buffer.Load(i)` for an element.
/// Empty when a name on the way does not resolve, or is no value.
std::optional<Place> place_of(const Declarations& source, const Body& body, SyntaxNode expression);

}  // namespace core
