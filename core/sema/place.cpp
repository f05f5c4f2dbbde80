#include "core/sema/place.hpp"

namespace core {
namespace {

class PlaceFinder {
 public:
  /// `depth` counts the functions that were entered to get to `body`.
  PlaceFinder(const Declarations& source, const Body& body, std::size_t depth)
      : source_(&source), body_(&body), depth_(depth) {}

  [[nodiscard]] std::optional<Place> find(SyntaxNode node) const {
    node = without_parentheses(node);
    const Symbol* symbol = node.is(SyntaxKind::call) ? nullptr : body_->symbol_of(node);
    switch (node.kind()) {
      case SyntaxKind::name:
      case SyntaxKind::path: return symbol != nullptr ? place_named(*symbol) : computed(node);
      case SyntaxKind::member:
        if (symbol != nullptr && (symbol->is(SymbolKind::variable) || symbol->is_static))
          return place_named(*symbol);
        return then(find(node.child(0)), {.text = std::string{node.child(1).token().text}});
      case SyntaxKind::index: return then(find(node.child(0)), index_of(node.child(1)));
      case SyntaxKind::unary: return node.token().is("*") ? find(node.child(0)) : computed(node);
      case SyntaxKind::call: return place_of_call(node);
      default: return computed(node);
    }
  }

 private:
  static std::optional<Place> then(std::optional<Place> base, Projection projection) {
    if (base) base->projections.push_back(std::move(projection));
    return base;
  }

  [[nodiscard]] std::optional<Place> computed(SyntaxNode node) const {
    const Ty& type = body_->type_of(node);
    if (type->is(TyKind::unknown) || body_->is_type(node)) return std::nullopt;
    return Place{.root_type = type};
  }

  [[nodiscard]] std::optional<Place> place_named(const Symbol& symbol) const {
    if (symbol.kind < SymbolKind::variable || symbol.is(SymbolKind::function)) return std::nullopt;
    const bool is_of_this = symbol.is(SymbolKind::field) && symbol.block == SymbolId::none && !symbol.is_static;
    if (!is_of_this) return Place{&symbol, symbol.type};
    const SymbolTable& symbols = body_->symbols();
    // The method may be of a struct that inherits the field.
    SymbolId owner = symbols[symbols[symbols.declared_by(body_->declaration())].scope].owner;
    if (owner == SymbolId::none || symbols[owner].type->lowered->find_field(symbol.name) == nullptr)
      owner = symbols[symbol.scope].owner;
    return Place{nullptr, symbols[owner].type, {{std::string{symbol.name}}}};
  }

  [[nodiscard]] Projection index_of(SyntaxNode expression) const {
    const std::optional<Constant> value = body_->value_of(expression);
    const bool is_fixed = value && value->specialization == Specialization::none;
    return {.text = spell(expression.tokens()),
            .is_index = true,
            .index = is_fixed ? value->natural() : std::nullopt};
  }

  [[nodiscard]] std::optional<Place> place_of_call(SyntaxNode call) const {
    const SyntaxNode callee = call.child(0);
    const SyntaxNode name = last_name_of(call);
    const bool is_on_resource =
        callee.is(SyntaxKind::member) && body_->type_of(callee.child(0))->lowered->kind == TypeKind::resource;
    if (is_on_resource && name.token().is("Load") && name.children().empty())
      return then(find(callee.child(0)), index_of(call.child(1).child(0)));
    std::optional<Place> returned = returned_by(body_->reference_of(call));
    return returned ? returned : computed(call);
  }

  /// The part of a global that a function only returns.
  [[nodiscard]] std::optional<Place> returned_by(const Reference* callee) const {
    constexpr std::size_t max_depth = 16;
    if (callee == nullptr || callee->resolution != Resolution::symbol ||
        body_->symbols().is_own(callee->symbol) || depth_ == max_depth)
      return std::nullopt;
    const SymbolTable& symbols = source_->symbols();
    if (!symbols[callee->symbol].is(SymbolKind::function)) return std::nullopt;
    const std::optional<std::uint32_t> index = symbols[symbols.definition_of(callee->symbol)].index;
    if (!index || !source_->token(source_->functions[*index].body.begin + 1).is("return")) return std::nullopt;
    const Body& body = body_of(*source_, source_->functions[*index]);
    std::optional<Place> place = PlaceFinder{*source_, body, depth_ + 1}.find(body.block().child(0).child(0));
    const bool is_global = place && place->root != nullptr && place->root->kind <= SymbolKind::field;
    return is_global ? place : std::nullopt;
  }

  const Declarations* source_;
  const Body* body_;
  std::size_t depth_;
};

}  // namespace

std::optional<Place> place_of(const Declarations& source, const Body& body, SyntaxNode expression) {
  return PlaceFinder{source, body, 0}.find(expression);
}

}  // namespace core
