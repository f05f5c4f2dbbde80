// Everything that has a name, in the scope that it is declared in.
//
// A table is a layer on another, and its ids go on from that one's: the language's built-ins, then a snapshot
// of the includes, then the edited file, then the locals of one body. So a layer is shared by all that are
// above it, and is never copied or changed once they exist.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <ranges>
#include <unordered_map>

#include "core/sema/ty.hpp"
#include "core/syntax/parse.hpp"

namespace core {

enum class SymbolKind : std::uint8_t {
  name_space,
  record,  // a struct, a class, an interface or a buffer reference
  enumeration,
  alias,
  type_parameter,
  block,     // a cbuffer or an interface block, whose name cannot be used
  variable,  // at file scope
  field,     // of a record or a block, static ones too
  property,
  enumerator,
  value_parameter,
  parameter,
  local,
  function,  // a method, a constructor or an operator too
  link,      // nameless: it shows the members of a base, or of a used namespace, in its scope
};

/// Which numeric types a built-in function's type parameter can stand for.
enum class Constraint : std::uint8_t { none, numeric, floating, integer, boolean };

/// One declaration of a shader that has a Body of its own.
using ItemId = std::uint32_t;

struct ParameterType {
  Ty type;
  SyntaxNode node;  // the `parameter`
  bool is_output = false;
};

struct Symbol {
  SymbolKind kind = SymbolKind::variable;
  std::string_view name;              // `operator` for every operator
  SyntaxNode node;                    // its `declarator`, `record`, `function`... Null for what nobody wrote.
  ScopeId scope = ScopeId::global;    // that has its name
  ScopeId context = ScopeId::global;  // that the names in its declaration are looked up from
  ScopeId members = ScopeId::none;    // of a namespace, a type or a block; what a link shows
  /// Of a value; a function's result; or the type that it is. As it was known there: a Body has the final word.
  Ty type;
  bool is_const = false;
  bool is_static = false;

  SymbolId previous = SymbolId::none;  // the namesake before it in its scope
  SymbolId first = SymbolId::none;     // its first declaration, such as a prototype; often itself
  SymbolId block = SymbolId::none;     // the block, when it is a member that is named without it
  std::optional<ItemId> item;          // empty for a built-in and for a local
  std::optional<std::uint32_t> index;  // among the variables or the functions of the Declarations

  std::optional<Constant> value;
  /// What a specialization constant, or one computed from it, is with the values in the settings.
  std::optional<Constant> specialized;
  bool is_specialized = false;
  /// An enumerator is `steps` more than the last initializer at or before it.
  SyntaxNode initializer;
  std::uint32_t steps = 0;

  std::vector<SymbolId> template_parameters;
  bool is_specialization = false;
  Constraint constraint = Constraint::none;

  std::vector<ParameterType> parameters;
  std::uint32_t required_arguments = 0;
  bool is_variadic = false;

  [[nodiscard]] bool is(SymbolKind wanted) const { return kind == wanted; }
  [[nodiscard]] bool is_type() const {
    return kind >= SymbolKind::record && kind <= SymbolKind::type_parameter;
  }
  /// The token of its name. An `end` token when it has none.
  [[nodiscard]] const Token& name_token() const;
};

enum class ScopeKind : std::uint8_t { name_space, members, template_parameters, local };

struct Scope {
  ScopeKind kind = ScopeKind::local;
  ScopeId parent = ScopeId::none;
  std::string_view name;            // empty when it adds nothing to a qualified name
  SymbolId owner = SymbolId::none;  // the record that `this` is in it
  bool is_generic = false;          // it is, or is in, a template or a generic
};

class SymbolTable {
 public:
  /// The lowest layer, with the scopes `builtins` and `global`.
  SymbolTable();
  explicit SymbolTable(std::shared_ptr<const SymbolTable> below);

  [[nodiscard]] const Symbol& operator[](SymbolId id) const;
  [[nodiscard]] const Scope& operator[](ScopeId id) const;
  /// The id that the next symbol will get.
  [[nodiscard]] SymbolId end() const {
    return SymbolId(first_symbol_ + symbols_.size() + deferred_.size() * deferred_ids);
  }
  [[nodiscard]] bool is_own(SymbolId id) const { return std::to_underlying(id) >= first_symbol_; }
  [[nodiscard]] bool is_builtin(SymbolId id) const {
    return !below_ || std::to_underlying(id) < builtin_count_;
  }
  /// All but the built-ins, in the order of their declarations.
  [[nodiscard]] auto declared() const {
    return std::views::iota(builtin_count_, std::to_underlying(end())) |
           std::views::transform([](std::uint32_t id) { return SymbolId{id}; });
  }

  /// Gives each symbol of each layer, but for the built-in functions that are deferred.
  void visit_symbols(const std::function<void(SymbolId, const Symbol&)>& visit) const;
  /// The names of those, in no order. It declares none of them.
  void visit_deferred_names(const std::function<void(std::string_view)>& visit) const;

  /// The last one of that name in `scope` itself. Its `previous` leads to the others.
  [[nodiscard]] SymbolId newest(ScopeId scope, std::string_view name) const;
  [[nodiscard]] SymbolId declared_by(SyntaxNode node) const;
  /// Of a function that `id` declares: the declaration that has its body, if one does.
  [[nodiscard]] SymbolId definition_of(SymbolId id) const;
  /// What a name is in any scope, for the parser.
  [[nodiscard]] NameClass class_of(std::string_view name) const;
  /// "", "Sky::" or "Sky::Cloud::".
  [[nodiscard]] std::string prefix_of(ScopeId scope) const;
  [[nodiscard]] bool has_specialized() const { return has_specialized_; }

  /// Sets its `previous`, and its `first` if that is empty.
  SymbolId add(Symbol symbol);
  ScopeId add(Scope scope);
  /// For the lowest layer, once all else is in it: `declare` adds the built-in functions of that name to the
  /// table that it is given, when they are first looked up. A shader calls few of the thousands.
  void defer(std::string_view name, std::function<void(SymbolTable&)> declare);
  /// Only for one of this layer.
  Symbol& change(SymbolId id) { return symbols_[std::to_underlying(id) - first_symbol_]; }

  /// Types that are made once and found again: built-in ones by their name, and instances of templates.
  [[nodiscard]] std::span<const Ty> made_types(const std::string& key) const;
  std::vector<Ty>& change_made_types(const std::string& key);
  /// The instances among those.
  [[nodiscard]] std::vector<Ty> instances() const;

 private:
  /// It keeps its hash, since a name is looked for in each layer.
  struct Key {
    Key(ScopeId in, std::string_view spelled);
    bool operator==(const Key&) const = default;

    std::size_t hash;
    ScopeId scope;
    std::string_view name;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const noexcept { return key.hash; }
  };
  /// Its symbols and scopes are a small layer of their own, with ids that were set aside for it.
  struct Deferred {
    std::function<void(SymbolTable&)> declare;
    std::once_flag is_declared;
    std::unique_ptr<SymbolTable> layer;
  };
  static constexpr std::uint32_t deferred_ids = 1024;
  [[nodiscard]] const SymbolTable& deferred_layer(std::size_t position) const;

  std::shared_ptr<const SymbolTable> below_;
  std::uint32_t first_symbol_ = 0;
  std::uint32_t first_scope_ = 0;
  std::uint32_t builtin_count_ = 0;
  bool has_specialized_ = false;
  bool is_deferred_ = false;
  std::vector<std::unique_ptr<Deferred>> deferred_;
  std::unordered_map<std::string_view, std::size_t> deferred_names_;
  std::deque<Symbol> symbols_;
  std::vector<Scope> scopes_;
  std::unordered_map<Key, SymbolId, KeyHash> by_name_;
  std::unordered_map<SyntaxNode, SymbolId> by_node_;
  std::unordered_map<std::string_view, NameClass> classes_;
  std::unordered_map<std::string, std::vector<Ty>> made_types_;
};

/// `Cloud` from `Sky::Cloud`.
std::string_view unqualified(std::string_view name);

}  // namespace core
