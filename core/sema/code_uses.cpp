// Raw loads, addresses, heap elements and payloads. Each is a built-in name in a body, so only the items that
// have such a word are checked. A template that has one is read again for each of its instances.
#include "core/sema/code_uses.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/base/text.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/place.hpp"

namespace core {
namespace {

constexpr auto raw_methods = names("Load", "Store", "LoadAligned", "StoreAligned");
constexpr auto address_words = names("RawBufferLoad", "RawBufferStore", "BufferPointer", "Ptr");
constexpr auto heaps = names("ResourceDescriptorHeap", "SamplerDescriptorHeap");

std::optional<MemoryKind> payload_of_call(std::string_view name) {
  if (name == "TraceRay") return MemoryKind::ray_payload;
  if (name == "DispatchMesh") return MemoryKind::mesh_payload;
  if (name == "ReportHit") return MemoryKind::hit_attributes;
  return name == "CallShader" ? std::optional{MemoryKind::callable_data} : std::nullopt;
}

/// The expression that a name ends: its `path` or its `member`, or else itself.
SyntaxNode whole_name(SyntaxNode name) {
  const SyntaxNode outer = name.parent();
  const bool is_last =
      (outer.is(SyntaxKind::path) || outer.is(SyntaxKind::member)) && outer.last_child() == name;
  return is_last ? outer : name;
}

/// Null when the name is not called.
SyntaxNode call_of(SyntaxNode name) {
  const SyntaxNode callee = whole_name(name);
  return callee.parent().is(SyntaxKind::call) ? callee.parent() : SyntaxNode{};
}

/// What takes the value of an expression.
SyntaxNode taker_of(SyntaxNode expression) {
  while (expression.parent().is(SyntaxKind::parenthesized)) expression = expression.parent();
  return expression.parent();
}

/// The `;` or the `)` that ends what a node is in.
SourceRange statement_end(SyntaxNode node) {
  while (is_expression(node.kind()) || node.is(SyntaxKind::declarator)) node = node.parent();
  return node.is(SyntaxKind::parameter) ? node.parent().last_token().range : node.last_token().range;
}

/// What is shared while the new items of one shader are read.
struct Search {
  Declarations* source = nullptr;
  std::unordered_set<std::string_view>
      callees;                 // templates that reach memory, and those that load from a parameter
  std::vector<SymbolId> open;  // so that a template that names itself ends
};

/// Whether an item is worth checking.
bool has_word_for_memory(const Search& search, const Item& item) {
  const auto is_one = [&search](const Token& word, const Token& next) {
    if (next.text.size() != 1 || !word.is_name()) return word.is("*") && next.is(")");
    const bool is_callee = (next.is("<") || next.is("(")) && search.callees.contains(word.text);
    if (next.is("<"))
      return is_callee || std::ranges::contains(raw_methods, word.text) ||
             std::ranges::contains(address_words, word.text);
    if (next.is("(")) return is_callee || word.is("Store") || payload_of_call(word.text).has_value();
    return next.is("[") && std::ranges::contains(heaps, word.text);
  };
  const Tokens tokens = item.node.tokens();
  return !item.node.is(SyntaxKind::name_space) && std::ranges::adjacent_find(tokens, is_one) != tokens.end();
}

/// Reads one body, or one instance of it.
class UseReader {
 public:
  UseReader(Search& search, ItemId item, const Body& body, bool is_instance, std::optional<Handle> result = {})
      : search_(&search),
        source_(search.source),
        code_(&source_->code),
        item_(&source_->items[item]),
        body_(&body),
        is_pattern_(!is_instance && (source_->symbols()[item_->scope].is_generic ||
                                     item_->node.ancestor(SyntaxKind::template_declaration))),
        result_(std::move(result)) {}

  void run() {
    for (const Reference& reference : body_->references()) {
      if (!reference.node.is(SyntaxKind::name) || reference.is_declaration) continue;
      const SymbolTable& symbols = body_->symbols();
      if (!symbols.is_builtin(reference.symbol) && !symbols.is_own(reference.symbol)) read_declared(reference);
      if (symbols.is_builtin(reference.symbol) || reference.resolution == Resolution::overloads)
        read_builtin(reference.node);
      read_pointer_cast(reference.node);
    }
  }

 private:
  /// In a template as it is written, marks it to be read for each instance instead. Says whether it did.
  bool defer_to_instances() {
    const SymbolTable& symbols = source_->symbols();
    const auto mark = [&](SymbolId id) {
      if (symbols[id].template_parameters.empty() && !symbols[id].is_specialization) return;
      add_unique(code_->templates, id);
      search_->callees.insert(symbols[id].name);
    };
    if (is_pattern_ && item_->function) mark(source_->functions[*item_->function].symbol);
    for (ScopeId scope = item_->scope; is_pattern_ && scope != ScopeId::none; scope = symbols[scope].parent)
      mark(symbols[scope].owner);
    return is_pattern_;
  }

  void add(IndirectUse use) {
    const bool is_repeat = std::ranges::any_of(code_->indirect, [&use](const IndirectUse& old) {
      return old.route == use.route && old.handle.name_range == use.handle.name_range &&
             old.handle.name == use.handle.name && old.type->name == use.type->name;
    });
    if (is_repeat) return;
    source_->sources.budget.spend(code_->indirect.size(), use.site);
    if (use.handle.parameter) search_->callees.insert(source_->functions[*use.handle.function].name);
    code_->indirect.push_back(std::move(use));
  }

  void add_struct(Route route, const TypeRef& type, Handle handle, SyntaxNode site) {
    if (type->kind == TypeKind::structure && !type->holds_resources)
      add({route, type, std::move(handle), site.token().range});
  }

  [[nodiscard]] Handle declared_by(SyntaxNode named) const {
    return {std::string{named.token().text}, named.token().range, statement_end(named), item_->function};
  }

  /// The buffer that an expression is, through the locals that are copies of it.
  [[nodiscard]] Handle buffer_of(SyntaxNode expression) const {
    while (const std::optional<Place> place = place_of(*source_, *body_, expression)) {
      if (place->root == nullptr) break;
      const Symbol& root = *place->root;
      Handle handle{std::string{root.name}, root.name_token().range};
      for (const Projection& step : place->projections) handle.name += step.is_index ? "" : "." + step.text;
      if (!root.is(SymbolKind::local) && !root.is(SymbolKind::parameter)) return handle;
      handle.function = item_->function;
      if (root.is(SymbolKind::parameter) && handle.name == root.name && item_->function) {
        const std::vector<ParameterType>& all =
            source_->symbols()[source_->functions[*item_->function].symbol].parameters;
        const auto found = std::ranges::find(all, root.node.parent(), &ParameterType::node);
        if (found != all.end()) handle.parameter = found - all.begin();
      }
      const bool is_from_heap = std::ranges::any_of(code_->indirect, [&](const IndirectUse& use) {
        return use.route == Route::heap && use.handle.name_range == handle.name_range;
      });
      const SyntaxNode value = root.node.child(SyntaxKind::initializer).child(0);
      if (is_from_heap || root.is(SymbolKind::parameter) || !value ||
          value.range().end > expression.range().begin)
        return handle;
      expression = value;
    }
    return {};
  }

  void read_builtin(SyntaxNode name) {
    const std::string_view word = name.token().text;
    const SyntaxNode argument = name.child(SyntaxKind::template_arguments).child(0);
    const SyntaxNode call = call_of(name);
    const SyntaxNode object = name.parent().is(SyntaxKind::member) ? name.parent().child(0) : SyntaxNode{};
    const bool is_raw = object && std::ranges::contains(raw_methods, word);
    // A pointer that is only declared is laid out with what holds it.
    const bool is_address = std::ranges::contains(address_words, word) && (word != "Ptr" || item_->function);
    if (argument && (is_raw || is_address)) {
      if (!defer_to_instances())
        add_struct(is_raw ? Route::raw_buffer : Route::address, body_->type_of(argument)->lowered,
                   is_raw ? buffer_of(object) : Handle{}, name);
    } else if (std::ranges::contains(heaps, word)) {
      if (name.parent().is(SyntaxKind::index) && !defer_to_instances()) read_heap(name.parent());
    } else if (call.child(1).children().size() >= 2 && item_->function) {
      read_value_passed(name, object, call.child(1).last_child());
    }
  }

  /// `buffer.Store(offset, value)`, or the payload of a call such as `TraceRay`.
  void read_value_passed(SyntaxNode name, SyntaxNode object, SyntaxNode value) {
    const Ty type = without_arrays(body_->type_of(value));
    if (name.token().is("Store") &&
        body_->type_of(object)->lowered->resource.kind == ResourceKind::byte_address_buffer)
      add_struct(Route::raw_buffer, type->lowered, buffer_of(object), name);
    const std::optional<MemoryKind> payload = payload_of_call(name.token().text);
    if (!payload || (type->is_dependent && defer_to_instances())) return;
    const std::optional<Place> place = place_of(*source_, *body_, value);
    code_->payloads.push_back(
        {*payload,
         type->is(TyKind::unknown) ? make_unknown(spell(value.tokens()), "its type cannot be resolved")
                                   : type->lowered,
         place && place->root != nullptr ? place->root->name_token().range : SourceRange{}, *item_->function});
  }

  /// Slang's `(Node*)address`.
  void read_pointer_cast(SyntaxNode name) {
    const SyntaxNode type = whole_name(name).parent();
    const Ty& pointer = body_->type_of(type);
    if (type.is(SyntaxKind::type) && type.parent().is(SyntaxKind::cast) && pointer->is(TyKind::pointer) &&
        !defer_to_instances())
      add_struct(Route::address, pointer->element->lowered, {}, name);
  }

  /// An element of a heap takes its type from a cast, or from where it goes.
  void read_heap(SyntaxNode element) {
    const SyntaxNode cast = taker_of(element).is(SyntaxKind::cast) ? taker_of(element) : SyntaxNode{};
    auto [handle, type] = destination_of(cast ? cast : element);
    if (cast) type = body_->type_of(cast)->lowered;
    if (!type || type->kind != TypeKind::resource) return;
    const SourceRange& heap = element.first_token().range;
    if (handle.name.empty()) handle = {type->name, heap, element.last_token().range, item_->function};
    add({Route::heap, type, std::move(handle), heap});
  }

  /// What takes a value, and its type.
  [[nodiscard]] std::pair<Handle, TypeRef> destination_of(SyntaxNode value) const {
    const SyntaxNode taker = taker_of(value);
    if (taker.is(SyntaxKind::initializer))
      return {declared_by(taker.parent()), body_->type_of(taker.parent())->lowered};
    if (taker.is(SyntaxKind::return_statement) && item_->function &&
        body_->declaration().is(SyntaxKind::function)) {
      const Function& function = source_->functions[*item_->function];
      const Handle own{function.scope + function.name, function.name_range,
                       source_->token(function.parameters.end).range, item_->function};
      return {result_.value_or(own), body_->type_of(body_->declaration())->lowered};
    }
    const SyntaxNode target = taker.is(SyntaxKind::assignment) ? taker.child(0) : SyntaxNode{};
    const Symbol* symbol = target.is(SyntaxKind::call) ? nullptr : body_->symbol_of(target);
    if (symbol == nullptr) return {};
    const TypeRef& type = body_->type_of(target)->lowered;
    if (symbol->is(SymbolKind::variable))
      return {{std::string{symbol->name}, symbol->name_token().range, statement_end(taker)}, type};
    return {declared_by(symbol->is(SymbolKind::field) ? last_name_of(target) : symbol->node), type};
  }

  /// A name of the shader's own: an instance of a template that reaches memory, or a call that passes a buffer.
  void read_declared(const Reference& reference) {
    const SymbolTable& symbols = source_->symbols();
    const Symbol& symbol = symbols[reference.symbol];
    if (reference.resolution != Resolution::symbol || !search_->callees.contains(symbol.name)) return;
    const SymbolId id =
        symbol.is(SymbolKind::function) ? symbols.definition_of(reference.symbol) : reference.symbol;
    const bool is_template = std::ranges::contains(code_->templates, id);
    if (symbol.is(SymbolKind::record) && reference.node.children().empty()) return;
    if ((!is_template && !symbols[id].index) || defer_to_instances()) return;
    const std::size_t known = code_->indirect.size();
    if (is_template && !std::ranges::contains(search_->open, id)) read_instance(id, reference);
    if (symbol.is(SymbolKind::function) && item_->function)
      forward(reference, *symbols[id].index, is_template ? known : 0);
  }

  void read_instance(SymbolId id, const Reference& reference) {
    // What it returns from a heap is shown on the variable that it is the type or the value of.
    std::optional<Handle> result = result_;
    const SyntaxNode written = whole_name(reference.node).parent();
    if (written.is(SyntaxKind::type) && written.parent().child(SyntaxKind::declarator))
      result = declared_by(written.parent().child(SyntaxKind::declarator));
    if (written.is(SyntaxKind::call) && taker_of(written).is(SyntaxKind::initializer))
      result = declared_by(taker_of(written).parent());

    const SymbolTable& symbols = source_->symbols();
    const TokenRange tokens = symbols[id].node.range();
    source_->sources.budget.spend(tokens.end - tokens.begin, reference.node.token().range);
    if (search_->open.size() >= limits::nesting) throw LimitExceeded::too_deep(reference.node.token().range);
    search_->open.push_back(id);
    const Bindings bindings = rebound(reference.bindings, symbols[reference.symbol], symbols[id]);
    for (ItemId item = *symbols[id].item;
         item < source_->items.size() && source_->items[item].node.range().begin < tokens.end; ++item) {
      // A method that is a template waits for its own instances.
      const std::optional<std::uint32_t> function = source_->items[item].function;
      const SymbolId own = function ? source_->functions[*function].symbol : id;
      if ((own == id || symbols[own].template_parameters.empty()) &&
          has_word_for_memory(*search_, source_->items[item]))
        UseReader{*search_, item, *instance_of(*source_, item, bindings), true, result}.run();
    }
    search_->open.pop_back();
  }

  /// A prototype and its definition each have their own parameters.
  static Bindings rebound(Bindings bindings, const Symbol& called, const Symbol& defined) {
    for (const auto& [from, to] : std::views::zip(called.template_parameters, defined.template_parameters))
      std::ranges::replace(bindings | std::views::transform(&Binding::parameter), from, to);
    return bindings;
  }

  /// What a function loads from a buffer that is its parameter, it loads from the caller's argument. Of a
  /// template's uses only those count that are new, from `known` on, or that have the type of an argument.
  void forward(const Reference& callee, std::size_t function, std::size_t known) {
    const SyntaxNode arguments = call_of(callee.node).child(1);
    const auto lowered = [](const Binding& each) { return each.argument->lowered; };
    for (std::size_t index = 0, count = code_->indirect.size(); index < count; ++index) {
      const IndirectUse use = code_->indirect[index];
      const bool is_meant = index >= known || std::ranges::contains(callee.bindings, use.type, lowered);
      if (use.handle.parameter && use.handle.function == function && is_meant &&
          arguments.child(*use.handle.parameter))
        add_struct(Route::raw_buffer, use.type, buffer_of(arguments.child(*use.handle.parameter)), callee.node);
    }
  }

  Search* search_;
  Declarations* source_;
  CodeUses* code_;
  const Item* item_;
  const Body* body_;
  bool is_pattern_;
  std::optional<Handle> result_;
};

}  // namespace

void find_code_uses(Declarations& declarations, ItemId first) {
  if (!declarations.options().dialect->typing().has_raw_memory) return;
  Search search{&declarations};
  for (const SymbolId id : declarations.code.templates) search.callees.insert(declarations.symbols()[id].name);
  for (const IndirectUse& use : declarations.code.indirect) {
    if (use.handle.parameter) search.callees.insert(declarations.functions[*use.handle.function].name);
  }
  for (ItemId item = first; item < declarations.items.size(); ++item) {
    if (has_word_for_memory(search, declarations.items[item]))
      UseReader{search, item, body_of(declarations, item), false}.run();
  }
}

}  // namespace core
