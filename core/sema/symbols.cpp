#include "core/sema/symbols.hpp"

#include <cassert>

namespace core {
namespace {

NameClass name_class_of(const Symbol& symbol, bool is_builtin) {
  const bool is_generic = !symbol.template_parameters.empty();
  // Most built-in functions are generic, and variables often take their names.
  if (symbol.is(SymbolKind::function))
    return is_generic && !is_builtin ? NameClass::generic_function : NameClass::other;
  // A template's parameter is a type only inside it, and is often called as a variable is elsewhere.
  if (!symbol.is_type() || symbol.is(SymbolKind::type_parameter)) return NameClass::other;
  if (symbol.type->lowered->kind == TypeKind::resource) return NameClass::resource_type;
  return is_generic ? NameClass::generic_type : NameClass::type;
}

}  // namespace

const Token& Symbol::name_token() const {
  return node.is(SyntaxKind::function) ? last_name_of(name_in(node)).token() : node.token();
}

SymbolTable::SymbolTable()
    : symbols_(1),
      scopes_{{.kind = ScopeKind::name_space}, {.kind = ScopeKind::name_space, .parent = ScopeId::builtins}} {
  symbols_.front().type = unknown_ty();
  builtin_count_ = 1;
}

SymbolTable::SymbolTable(std::shared_ptr<const SymbolTable> below)
    : below_(std::move(below)),
      first_symbol_(std::to_underlying(below_->end())),
      first_scope_(below_->first_scope_ + static_cast<std::uint32_t>(below_->scopes_.size() +
                                                                     below_->deferred_.size() * deferred_ids)),
      builtin_count_(below_->builtin_count_),
      has_specialized_(below_->has_specialized_) {}

const Symbol& SymbolTable::operator[](SymbolId id) const {
  if (!is_own(id)) return (*below_)[id];
  const std::size_t position = std::to_underlying(id) - first_symbol_;
  return position < symbols_.size() ? symbols_[position]
                                    : deferred_layer((position - symbols_.size()) / deferred_ids)[id];
}

const Scope& SymbolTable::operator[](ScopeId id) const {
  if (std::to_underlying(id) < first_scope_) return (*below_)[id];
  const std::size_t position = std::to_underlying(id) - first_scope_;
  return position < scopes_.size() ? scopes_[position]
                                   : deferred_layer((position - scopes_.size()) / deferred_ids)[id];
}

void SymbolTable::defer(std::string_view name, std::function<void(SymbolTable&)> declare) {
  deferred_names_.emplace(name, deferred_.size());
  deferred_.push_back(std::make_unique<Deferred>(std::move(declare)));
  builtin_count_ += deferred_ids;
}

const SymbolTable& SymbolTable::deferred_layer(std::size_t position) const {
  Deferred& deferred = *deferred_.at(position);
  std::call_once(deferred.is_declared, [&] {
    // It does not own this table, which owns it.
    deferred.layer =
        std::make_unique<SymbolTable>(std::shared_ptr<const SymbolTable>{std::shared_ptr<void>{}, this});
    deferred.layer->first_symbol_ = symbols_.size() + position * deferred_ids;
    deferred.layer->first_scope_ = scopes_.size() + position * deferred_ids;
    deferred.layer->is_deferred_ = true;
    deferred.declare(*deferred.layer);
    assert(deferred.layer->symbols_.size() < deferred_ids);
  });
  return *deferred.layer;
}

void SymbolTable::visit_symbols(const std::function<void(SymbolId, const Symbol&)>& visit) const {
  if (below_) below_->visit_symbols(visit);
  std::uint32_t id = first_symbol_;
  for (const Symbol& symbol : symbols_) visit(SymbolId{id++}, symbol);
}

void SymbolTable::visit_deferred_names(const std::function<void(std::string_view)>& visit) const {
  if (below_) return below_->visit_deferred_names(visit);
  for (const std::string_view name : deferred_names_ | std::views::keys) visit(name);
}

SymbolTable::Key::Key(ScopeId in, std::string_view spelled)
    : hash((spelled.empty() ? 0 : std::hash<std::string_view>{}(spelled)) * 31 + std::to_underlying(in)),
      scope(in),
      name(spelled) {}

SymbolId SymbolTable::newest(ScopeId scope, std::string_view name) const {
  const Key key{scope, name};
  for (const SymbolTable* layer = this;; layer = layer->below_.get()) {
    const std::size_t position = std::to_underlying(scope);
    if (!layer->below_ && scope != ScopeId::none && position >= layer->scopes_.size())
      return layer->deferred_layer((position - layer->scopes_.size()) / deferred_ids).newest(scope, name);
    if (scope == ScopeId::builtins && !layer->below_ && !is_deferred_) {
      const auto group = layer->deferred_names_.find(name);
      if (group != layer->deferred_names_.end())
        return layer->deferred_layer(group->second).newest(scope, name);
    }
    if (const auto found = layer->by_name_.find(key); found != layer->by_name_.end()) return found->second;
    if (position >= layer->first_scope_) return SymbolId::none;
  }
}

SymbolId SymbolTable::declared_by(SyntaxNode node) const {
  if (const auto found = by_node_.find(node); found != by_node_.end()) return found->second;
  return below_ ? below_->declared_by(node) : SymbolId::none;
}

SymbolId SymbolTable::definition_of(SymbolId id) const {
  const Symbol& declared = (*this)[id];
  if (declared.index) return id;
  for (SymbolId other = newest(declared.scope, declared.name); other != SymbolId::none;
       other = (*this)[other].previous) {
    if ((*this)[other].first == declared.first && (*this)[other].index) return other;
  }
  return SymbolId::none;
}

NameClass SymbolTable::class_of(std::string_view name) const {
  if (const auto found = classes_.find(name); found != classes_.end()) return found->second;
  return below_ ? below_->class_of(name) : NameClass::other;
}

std::string SymbolTable::prefix_of(ScopeId scope) const {
  std::string prefix;
  for (; scope != ScopeId::none; scope = (*this)[scope].parent) {
    if (!(*this)[scope].name.empty()) prefix.insert(0, "::").insert(0, (*this)[scope].name);
  }
  return prefix;
}

SymbolId SymbolTable::add(Symbol symbol) {
  const SymbolId id = end();
  if (symbol.first == SymbolId::none) symbol.first = id;
  if (symbol.node) by_node_.try_emplace(symbol.node, id);
  if (!symbol.name.empty() || symbol.is(SymbolKind::link)) {
    symbol.previous = newest(symbol.scope, symbol.name);
    by_name_[{symbol.scope, symbol.name}] = id;
  }
  if (const NameClass name_class = name_class_of(symbol, !below_); name_class != NameClass::other)
    classes_.try_emplace(symbol.name, name_class);
  has_specialized_ |= symbol.is_specialized;
  symbols_.push_back(std::move(symbol));
  if (!below_) ++builtin_count_;
  return id;
}

ScopeId SymbolTable::add(Scope scope) {
  scope.is_generic |= scope.kind == ScopeKind::template_parameters || (*this)[scope.parent].is_generic;
  scopes_.push_back(scope);
  return ScopeId(first_scope_ + scopes_.size() - 1);
}

std::span<const Ty> SymbolTable::made_types(const std::string& key) const {
  if (const auto found = made_types_.find(key); found != made_types_.end()) return found->second;
  return below_ ? below_->made_types(key) : std::span<const Ty>{};
}

std::vector<Ty>& SymbolTable::change_made_types(const std::string& key) {
  const std::span<const Ty> known = made_types(key);
  return made_types_.try_emplace(key, known.begin(), known.end()).first->second;
}

std::vector<Ty> SymbolTable::instances() const {
  std::vector<Ty> all = below_ ? below_->instances() : std::vector<Ty>{};
  for (const Ty& type : made_types_ | std::views::values | std::views::join) {
    if (!type->bindings.empty()) all.push_back(type);
  }
  return all;
}

std::string_view unqualified(std::string_view name) {
  const std::size_t separator = name.rfind("::", name.find('<'));
  return separator == std::string_view::npos ? name : name.substr(separator + 2);
}

}  // namespace core
