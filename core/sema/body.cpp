#include "core/sema/body.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_set>

#include "core/sema/checker.hpp"
#include "core/sema/snapshots.hpp"

namespace core {

/// The items of one Declarations that have been checked. Any thread may ask.
class BodyCache {
 public:
  const Body& body_of(const Declarations& source, ItemId item) {
    if (const Body* known = find(item)) return *known;
    if (source.snapshot && item < source.snapshot->declarations.items.size()) {
      const Body& shared = core::body_of(source.snapshot->declarations, item);
      if (!needs_later_names(shared, source)) return shared;
    }
    // Outside the lock, so that a search does not hold up a hover. Two threads may then do the same work.
    std::unique_ptr<const Body> body = Checker::check(source, source.items[item], {});
    const std::scoped_lock lock{mutex_};
    return *bodies_.try_emplace(item, std::move(body)).first->second;
  }

 private:
  const Body* find(ItemId item) {
    const std::scoped_lock lock{mutex_};
    const auto found = bodies_.find(item);
    return found == bodies_.end() ? nullptr : found->second.get();
  }

  /// Whether a body in the snapshot lacks a name that the text after the snapshot declares.
  bool needs_later_names(const Body& body, const Declarations& source) {
    std::call_once(lists_names_, [&] {
      for (const SymbolId id : source.symbols().declared()) {
        if (source.symbols().is_own(id)) later_names_.insert(source.symbols()[id].name);
      }
    });
    return std::ranges::any_of(body.unresolved_names(),
                               [this](std::string_view name) { return later_names_.contains(name); });
  }

  std::mutex mutex_;
  std::unordered_map<ItemId, std::unique_ptr<const Body>> bodies_;
  std::once_flag lists_names_;
  std::unordered_set<std::string_view> later_names_;
};

std::shared_ptr<BodyCache> new_body_cache() { return std::make_shared<BodyCache>(); }

const Body& body_of(const Declarations& source, ItemId item) { return source.bodies->body_of(source, item); }

const Body* body_at(const Declarations& source, TokenIndex token) {
  const std::optional<ItemId> item = source.item_at(token);
  return item ? &body_of(source, *item) : nullptr;
}

std::unique_ptr<const Body> instance_of(const Declarations& source, ItemId item, const Bindings& bindings) {
  return Checker::check(source, source.items[item], bindings);
}

Body::Body(const Declarations& source)
    : symbols_(source.symbol_table), integer_literals_(source.options().dialect->typing().integer_literals) {}

const Reference* Body::reference_at(TokenIndex token) const {
  const auto found = std::ranges::lower_bound(references_, token, {}, &Reference::token);
  return found != references_.end() && found->token == token ? &*found : nullptr;
}

const Reference* Body::reference_of(SyntaxNode node) const {
  const SyntaxNode name = last_name_of(node);
  return name ? reference_at(name.token_index()) : nullptr;
}

const Symbol* Body::symbol_of(SyntaxNode node) const {
  const Reference* reference = reference_of(node);
  return reference != nullptr && reference->resolution == Resolution::symbol ? &symbols_[reference->symbol]
                                                                             : nullptr;
}

SyntaxNode Body::node_at(TokenIndex token) const {
  const SyntaxNode inner = block().node_at(token);
  return inner ? inner : declaration_.node_at(token);
}

const Ty& Body::type_of(SyntaxNode node) const {
  const bool is_in_block = node && node.tree() == tree_.get();
  if (!is_in_block && node.tree() != declaration_.tree()) return unknown_ty();
  const std::vector<Ty>& types = is_in_block ? block_types_ : declaration_types_;
  const std::size_t position = node.id() - (is_in_block ? 0 : first_id_);
  return position < types.size() && types[position] ? types[position] : unknown_ty();
}

bool Body::is_type(SyntaxNode node) const {
  while (node.is(SyntaxKind::index)) node = node.child(0);
  const SyntaxNode named = node.is(SyntaxKind::type) ? name_in(node) : node;
  const Reference* reference = node.is(SyntaxKind::call) ? nullptr : reference_of(named);
  if (reference == nullptr || reference->resolution == Resolution::unresolved) return node.is(SyntaxKind::type);
  return reference->resolution == Resolution::builtin_type || symbols_[reference->symbol].is_type();
}

std::optional<Constant> Body::value_of(SyntaxNode expression) const {
  const auto value = [this](SyntaxNode name) -> std::optional<Constant> {
    const Reference* reference = reference_of(name);
    if (reference == nullptr) return std::nullopt;
    const Ty argument = argument_for(reference->symbol, reference->bindings);
    return argument ? argument->value : symbols_[reference->symbol].value;
  };
  const auto type = [this](SyntaxNode node) { return is_type(node) ? type_of(node)->lowered : nullptr; };
  return is_doubtful(expression.tokens())
             ? std::nullopt
             : evaluate(expression, {value, type, size_in_code, integer_literals_});
}

}  // namespace core
