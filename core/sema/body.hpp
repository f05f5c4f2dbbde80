// What each name in a declaration means, and the type of each expression. Whoever asks what a piece of code
// means asks this.
//
// A name that cannot be resolved has the unknown type, and so has whatever takes its type from it. Nothing here
// is reported as a mistake.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/sema/declarations.hpp"
#include "core/syntax/evaluate.hpp"

namespace core {

enum class Resolution : std::uint8_t {
  unresolved,
  symbol,
  overloads,     // a call whose arguments do not tell which of several functions it is
  builtin_type,  // one that no symbol declares, such as `float3`
  intrinsic,     // a swizzle, `this`, or the length of an array
};

/// A name where it is written.
struct Reference {
  /// A `name`; or, where it is being declared, the node whose token it is; or the `error` that it is in.
  SyntaxNode node;
  TokenIndex token = 0;
  Resolution resolution = Resolution::unresolved;
  bool is_declaration = false;
  bool is_certain_call = false;      // else a compiler might pick another function of this name
  SymbolId symbol = SymbolId::none;  // in Body::symbols(); of `overloads`, the likeliest
  std::vector<SymbolId> overloads;
  Bindings bindings;  // of the templates that the symbol is, or is a member of

  /// Each symbol that it may mean.
  [[nodiscard]] std::span<const SymbolId> symbols() const {
    if (resolution == Resolution::symbol) return {&symbol, 1};
    return overloads;
  }
};

/// Why a function does not take the arguments of a call.
struct Misfit {
  enum class Kind : std::uint8_t { count, deduction, argument };

  SymbolId function = SymbolId::none;
  Kind kind = Kind::count;
  std::size_t argument = 0;  // the first that does not convert
  Ty wanted;                 // for that one
};

/// A call by name that no function takes.
struct UnmatchedCall {
  SyntaxNode node;
  std::vector<Misfit> misfits;  // one for each function of that name
};

/// One item, checked. It is valid for as long as the Declarations that it came from.
class Body {
 public:
  /// The item's node.
  [[nodiscard]] SyntaxNode declaration() const { return declaration_; }
  /// The `block` of a function's body. Null for any other item.
  [[nodiscard]] SyntaxNode block() const { return tree_ ? tree_->root() : SyntaxNode{}; }
  /// The shader's, and above them this item's parameters and locals, which `is_own` tells.
  [[nodiscard]] const SymbolTable& symbols() const { return symbols_; }

  /// In the order of their tokens. Labels, such as semantics and the names of attributes, are not among them.
  [[nodiscard]] std::span<const Reference> references() const { return references_; }
  /// These two are null where there is none.
  [[nodiscard]] const Reference* reference_at(TokenIndex token) const;
  /// Of the last name of a `name`, a `path`, a `member` or a `call`.
  [[nodiscard]] const Reference* reference_of(SyntaxNode node) const;
  /// The one symbol that that name means, or null.
  [[nodiscard]] const Symbol* symbol_of(SyntaxNode node) const;
  /// The innermost node that has the token, in the block if it is there.
  [[nodiscard]] SyntaxNode node_at(TokenIndex token) const;

  /// Of an expression, a `type`, a `declarator` or a `function` (its result); the name after a dot has its
  /// `member`'s. Never null.
  [[nodiscard]] const Ty& type_of(SyntaxNode node) const;
  /// Whether a node is a `type`, or an expression that names one, as the callee of a constructor does.
  [[nodiscard]] bool is_type(SyntaxNode node) const;
  [[nodiscard]] std::optional<Constant> value_of(SyntaxNode expression) const;

  [[nodiscard]] std::span<const UnmatchedCall> unmatched_calls() const { return unmatched_calls_; }
  [[nodiscard]] std::span<const std::string_view> unresolved_names() const { return unresolved_names_; }
  /// False when checking stopped at a limit, so that some names are not among the references.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

 private:
  friend class Checker;
  explicit Body(const Declarations& source);

  SyntaxNode declaration_;
  std::uint32_t first_id_ = 0;  // under `declaration_`
  TreeRef tree_;
  SymbolTable symbols_;
  IntegerLiterals integer_literals_;
  std::vector<Reference> references_;
  std::vector<UnmatchedCall> unmatched_calls_;
  std::vector<std::string_view> unresolved_names_;
  std::vector<Ty> declaration_types_;  // by node, from `first_id_`
  std::vector<Ty> block_types_;
  bool is_complete_ = true;
};

/// Parsed and checked when it is first asked for. An item in the includes is checked once for all edits.
const Body& body_of(const Declarations& source, ItemId item);
inline const Body& body_of(const Declarations& source, const Function& function) {
  return body_of(source, function.item);
}
/// That of the innermost item that has the token, or null.
const Body* body_at(const Declarations& source, TokenIndex token);

/// An item in a template, as it is with these arguments. It is checked anew on each call.
std::unique_ptr<const Body> instance_of(const Declarations& source, ItemId item, const Bindings& bindings);

std::shared_ptr<BodyCache> new_body_cache();

}  // namespace core
