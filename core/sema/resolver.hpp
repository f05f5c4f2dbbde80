// From names and types as they are written to symbols and Tys. It is private to core/sema, and serves both the
// Declarer and the Checker, so a type means the same in a buffer and in a body.
//
// Templates need no second mechanism. A symbol keeps its syntax, so its type in an instance is that syntax
// resolved again, with Bindings that say what each parameter stands for. A type that was written before its
// declaration, as Slang allows, is completed in the same way.
#pragma once

#include "core/model/finding.hpp"
#include "core/sema/dialect.hpp"
#include "core/syntax/budget.hpp"

namespace core {

/// Where a name is written.
struct Context {
  ScopeId scope = ScopeId::global;
  Bindings bindings;
  /// A symbol from this one on counts only if it is a local, or if nothing else has the name.
  SymbolId visible_end = SymbolId::last;
};

/// What a name must be where it stands. Others of that name are passed over, as in `Light Light;`.
enum class Wanted : std::uint8_t {
  any,
  type,
  scope,  // before `::`
  constant,
  callee,
  every_function,  // those that an inner scope or a derived struct hides too
};

struct Found {
  SymbolId symbol = SymbolId::none;
  Ty owner;  // the type that it was found as a member of, if any
};

/// Empty when a name means nothing.
struct Meaning {
  std::vector<Found> found;  // one symbol, or overloads
  Ty type;                   // when it names a type
  ScopeId name_space = ScopeId::none;

  [[nodiscard]] bool has_members() const { return type || name_space != ScopeId::none; }
};

/// A variable or a member, as the layout engine takes it.
struct PlacedField {
  Field field;
  std::vector<Register> registers;
};

class Resolver {
 public:
  /// Types that it makes go into `symbols`. With `completes`, a type that was partial where it was written is
  /// resolved again.
  Resolver(SymbolTable& symbols, const Builtins& builtins, const ReadOptions& options, TokenBudget& budget,
           bool completes)
      : symbols_(&symbols), builtins_(&builtins), options_(&options), budget_(&budget), completes_(completes) {}

  [[nodiscard]] SymbolTable& symbols() const { return *symbols_; }
  [[nodiscard]] const Builtins& builtins() const { return *builtins_; }
  [[nodiscard]] const ReadOptions& options() const { return *options_; }
  [[nodiscard]] const Dialect& dialect() const { return *options_->dialect; }
  [[nodiscard]] const Typing& typing() const { return dialect().typing(); }

  // lookup.cpp
  std::vector<Found> look_up(std::string_view name, Wanted wanted, const Context& context);
  std::vector<Found> members_named(const Ty& owner, std::string_view name, Wanted wanted);
  std::vector<Found> members_named(ScopeId name_space, std::string_view name, Wanted wanted);
  /// Of a `name` or a `path`, or of a `member` where a dot can stand for `::`.
  Meaning meaning_of(SyntaxNode node, Wanted wanted, const Context& context);
  /// Of one `name`, after what `qualifier` means if that is not null.
  Meaning meaning_after(const Meaning* qualifier, SyntaxNode name, Wanted wanted, const Context& context);

  // resolve_types.cpp
  /// Of a `type` node.
  Ty type_of(SyntaxNode type, const Context& context);
  /// The type that a `declarator`, a `function` or another declaration is written with.
  Ty written_type(SyntaxNode declaration, const Context& context);
  /// `element`, in the arrays that the `dimension`s of `node` give.
  Ty with_dimensions(Ty element, SyntaxNode node, const Context& context);
  /// Of a value, or of a function's result.
  Ty type_of(const Found& found, const Context& context);
  /// `stored` is how `declaration`, a part of `symbol`, was first resolved.
  Ty resolve_again(const Ty& stored, SyntaxNode declaration, const Symbol& symbol, const Bindings& bindings);
  /// Null outside a record.
  Ty this_type(const Context& context);
  /// Null when the language has none of that name.
  Ty builtin_named(const std::string& name);
  static Ty pointer_to(Ty element);

  // resolve_templates.cpp
  /// What the `template_arguments` of a `name` stand for.
  std::vector<Ty> arguments_of(SyntaxNode name, const Context& context);
  /// The default of a template's parameter, or null.
  Ty default_of(SymbolId parameter, const Bindings& bindings);
  static Ty value_type(std::uint64_t number);

  // resolve_values.cpp
  std::optional<Constant> value_of(SyntaxNode expression, const Context& context);
  /// With the values that the settings give to specialization constants.
  std::optional<Constant> specialized_value_of(SyntaxNode expression, const Context& context);
  /// From its `initializer` and `steps`.
  std::optional<Constant> enumerator_value(const Symbol& symbol, const Context& context);
  /// Those of a declaration.
  Qualifiers qualifiers_of(SyntaxNode declaration, const Context& context);

  // lowering.cpp
  /// Of a `record`, a `constant_buffer` or an `interface_block` whose members are declared.
  TypeRef lower_members(SyntaxNode node, std::string name, const Context& context);
  PlacedField lower_field(SyntaxNode declarator, const Ty& type, FieldSite site, const Context& context);

  std::vector<TokenIndex> malformed_packoffsets;
  std::optional<Problem> oversized;  // the first struct that passes a limit

 private:
  struct Search;
  struct MemberList;

  /// In a template as it is written, and not in an instance.
  [[nodiscard]] bool is_in_pattern(const Context& context) const {
    return symbols()[context.scope].is_generic && context.bindings.empty();
  }

  // lookup.cpp
  void collect(ScopeId scope, Search& search, const Ty& owner, const Bindings& bindings);
  void collect_linked(ScopeId scope, Search& search, const Bindings& bindings);

  // resolve_types.cpp
  Ty base_type_of(SyntaxNode type, const Context& context);
  Ty around_base(Ty base, SyntaxNode type, const Context& context);
  Ty array_of(Ty element, SyntaxNode dimension, const Context& context);
  Ty type_named_by(const Found& found, SyntaxNode name, const Context& context);
  Ty builtin_named_by(SyntaxNode name, const std::string& prefix, const Context& context);

  // resolve_templates.cpp
  Ty argument_of(SyntaxNode argument, const Context& context);
  Ty record_type(SymbolId id, const Bindings& bindings);
  Ty apply_template(SymbolId id, Bindings bindings, SyntaxNode name, const Context& context);
  [[nodiscard]] std::optional<SymbolId> specialization_for(SymbolId id, std::span<const Ty> arguments) const;
  Ty instance_of(SemanticType instance, const std::string& name, bool has_layout);
  Ty apply_builtin(const Ty& plain, SyntaxNode name, const Context& context);
  Ty apply_numeric(SyntaxNode name, const Context& context);
  Ty apply_type_function(SyntaxNode name, const Context& context);

  // resolve_values.cpp
  std::optional<Constant> evaluate_in(SyntaxNode expression, const Context& context, bool is_specialized);
  std::optional<Constant> value_of(const Found& found, const Context& context, bool is_specialized);
  Qualifier attribute_of(SyntaxNode attribute, const Context& context);
  Register register_of(SyntaxNode binding, const Context& context);

  // lowering.cpp
  std::optional<Bytes> read_packoffset(SyntaxNode node);
  void lower_bases(SyntaxNode record, const Context& context, MemberList& list);
  void lower_items(SyntaxNode members, const Context& context, MemberList& list);
  void lower_variables(SyntaxNode variables, const Context& context, MemberList& list);

  SymbolTable* symbols_;
  const Builtins* builtins_;
  const ReadOptions* options_;
  TokenBudget* budget_;
  bool completes_;
  std::size_t depth_ = 0;
  std::vector<SyntaxNode> open_declarations_;
};

/// The bindings under which a symbol that was found is read.
inline const Bindings& bindings_of(const Found& found, const Context& context) {
  return found.owner ? found.owner->bindings : context.bindings;
}

/// Only the built-in declarations are in no file.
inline bool is_builtin_text(SyntaxNode name) { return !name.token().range; }

/// Whether a macro, a condition or an include that cannot be resolved may have changed these tokens.
bool is_doubtful(Tokens tokens);

/// Whether a member of a constant buffer is bound by itself, as if it were declared outside.
bool is_lifted_out(SyntaxNode variables, const Type& type);

/// Why what an `error` among declarations holds is unknown.
std::string why_unreadable(SyntaxNode error);

/// DXC's `sizeof`, which packs tightly on every target.
std::optional<Bytes> size_in_code(const TypeRef& type);

}  // namespace core
