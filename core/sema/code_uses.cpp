#include "core/sema/code_uses.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/sema/access_path.hpp"
#include "core/sema/locals.hpp"
#include "core/sema/parser.hpp"
#include "core/sema/written_types.hpp"

namespace core {
namespace {

std::optional<MemoryKind> payload_of_call(std::string_view name) {
  if (name == "TraceRay") return MemoryKind::ray_payload;
  if (name == "DispatchMesh") return MemoryKind::mesh_payload;
  if (name == "ReportHit") return MemoryKind::hit_attributes;
  return name == "CallShader" ? std::optional{MemoryKind::callable_data} : std::nullopt;
}

bool is_raw_method(std::string_view name) {
  return is_one_of(name, {"Load", "Store", "LoadAligned", "StoreAligned"});
}

/// Reads a stretch of tokens, or one instance of a template.
class Scanner {
 public:
  explicit Scanner(Declarations& out) : source_(&out), code_(&out.code) {}

  void scan(TokenRange range) {
    for (TokenIndex at = range.begin; at < range.end; ++at) {
      if (!token(at).is_name() || token(at + 1).text.size() != 1) continue;
      switch (token(at + 1).text.front()) {
        case '<': read_arguments_of(at); break;
        case '(': read_call(at); break;
        case '[': read_heap(at); break;
        case '*': read_pointer_cast(at); break;
        default: break;
      }
    }
  }

 private:
  /// A template that is being read with its arguments.
  struct Instance {
    const TemplateDefinition* definition = nullptr;
    TypeBindings bindings;
    std::optional<Holder> holder;  // of what it returns from a heap
  };

  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }
  [[nodiscard]] bool is_slang() const { return source_->options().language == Language::slang; }

  [[nodiscard]] std::optional<std::size_t> function_at(TokenIndex at) const {
    const std::vector<Function>& all = source_->functions;
    const auto after =
        std::ranges::upper_bound(all, at, {}, [](const Function& each) { return each.body.begin; });
    if (after == all.begin() || !after[-1].body.contains(at)) return std::nullopt;
    return after - all.begin() - 1;
  }

  [[nodiscard]] std::string scope_at(TokenIndex at) const {
    if (const std::optional<std::size_t> function = function_at(at)) return source_->functions[*function].scope;
    const Token& name = token(type_written_at(*source_, at, "").end);
    const auto variable = std::ranges::find_last(source_->variables, name.range,
                                                 [](const Variable& each) { return each.field.name_range; });
    return variable.empty() ? "" : variable.front().scope;
  }

  [[nodiscard]] WrittenType type_at(TokenIndex at) const {
    return type_written_at(*source_, at, scope_at(at), instance_.bindings);
  }

  /// The type argument at `at`, which may be a struct that the function itself defines.
  [[nodiscard]] TypeRef argument_at(TokenIndex at) const {
    if (const std::optional<std::size_t> index = function_at(at)) {
      const Function& function = source_->functions[*index];
      for (TokenIndex name = at - 1; name > function.body.begin; --name) {
        if (token(name).is(token(at).text) && token(name - 1).is("struct"))
          return Parser{*source_}.parse_local_struct(name - 1, function);
      }
    }
    return type_at(at).type;
  }

  /// Where the qualified name that ends at `last` starts.
  [[nodiscard]] TokenIndex start_of_name(TokenIndex last) const {
    while (token(last - 1).is("::") && token(last - 2).is_name() && !token(last - 2).is("return")) last -= 2;
    return last;
  }

  /// The type that is written right before `at`, or null.
  [[nodiscard]] TypeRef type_before(TokenIndex at) const {
    const std::optional<TokenIndex> name = name_before_arguments(*source_, at - 1);
    return name ? type_at(start_of_name(*name)).type : nullptr;
  }

  /// The variable that is declared at `name`.
  [[nodiscard]] Holder declared_at(TokenIndex name) const {
    TokenIndex last = name;
    while (last + 1 < source_->tokens.size() && !is_one_of(token(last).text, {";", "}", ")"}))
      last = source_->brackets.after(last);
    return {std::string{token(name).text}, token(name).range, token(last).range, function_at(name)};
  }

  /// Whether `at` is in a template as it is written, which then has to be read for each instance.
  bool defers(TokenIndex at) {
    bool found = false;
    for (TemplateDefinition& definition : code_->templates) {
      // A method that is a template waits for its own instances, inside an instance of its struct too.
      const bool is_open =
          instance_.definition == nullptr || definition.tokens.begin > instance_.definition->tokens.begin;
      if (is_open && definition.tokens.contains(at)) found = definition.reaches_memory = true;
    }
    return found;
  }

  void add(IndirectUse use) {
    const bool is_repeat = std::ranges::any_of(code_->indirect, [&use](const IndirectUse& old) {
      return old.route == use.route && old.holder.name_range == use.holder.name_range &&
             old.holder.name == use.holder.name && old.type->name == use.type->name;
    });
    if (is_repeat) return;
    source_->sources.budget.spend(code_->indirect.size(), use.site);
    code_->indirect.push_back(std::move(use));
  }

  void add_struct(Route route, const TypeRef& type, Holder holder, TokenIndex site) {
    if (type && type->kind == TypeKind::structure && !type->holds_resources)
      add({route, type, std::move(holder), token(site).range});
  }

  /// The buffer that the expression ending at `last` is, through the locals that are copies of it.
  [[nodiscard]] Holder buffer_ending_at(TokenIndex last) const {
    const std::optional<std::size_t> function = function_at(last);
    const Locals locals = function ? Locals{*source_, source_->functions[*function]} : Locals{};
    while (const std::optional<AccessPath> path = access_path_to(*source_, last)) {
      Holder holder{path->root_name, path->root_range};
      for (const AccessStep& step : path->steps) holder.name += step.is_index ? "" : "." + step.text;
      const auto is_root = [&](const Local& local) {
        return token(local.scope.begin).range == path->root_range && local.name == path->root_name;
      };
      const auto local = std::ranges::find_if(locals.all(), is_root);
      if (local == locals.all().end()) return holder;
      holder.function = function;
      if (local->is_parameter && holder.name == path->root_name)
        holder.parameter = local - locals.all().begin();
      const bool is_from_heap = std::ranges::any_of(code_->indirect, [&](const IndirectUse& use) {
        return use.route == Route::heap && use.holder.name_range == holder.name_range;
      });
      if (is_from_heap || local->initializer.empty() || local->initializer.end > last) return holder;
      last = local->initializer.end - 1;
    }
    return {};
  }

  [[nodiscard]] std::vector<TokenRange> arguments_at(TokenIndex open) const {
    if (!token(open).is("(")) return {};
    return source_->list_items({open + 1, source_->brackets.after(open) - 1}, true);
  }

  /// At a name that `<` follows.
  void read_arguments_of(TokenIndex at) {
    const std::string_view name = token(at).text;
    const bool is_raw = is_raw_method(name) && token(at - 1).is(".");
    const bool is_address =
        is_slang()
            ? name == "Ptr" && function_at(at)
            : is_one_of(name, {"RawBufferLoad", "RawBufferStore", "BufferPointer"}) && token(at - 2).is("vk");
    const bool is_template = std::ranges::any_of(code_->templates, [&](const TemplateDefinition& each) {
      return each.reaches_memory && each.name == name && each.tokens.begin != at;
    });
    if (!(is_raw || is_address || is_template) || !source_->after_angle_list(at + 1) || defers(at)) return;
    if (is_address) return add_struct(Route::address, argument_at(at + 2), {}, at);
    if (is_raw) {
      const TypeRef object = type_of_expression(*source_, at - 2);
      const bool is_wrapper = is_template && (!object || without_arrays(object)->kind != TypeKind::resource);
      if (!is_wrapper) return add_struct(Route::raw_buffer, argument_at(at + 2), buffer_ending_at(at - 2), at);
    }
    instantiate(at);
  }

  void instantiate(TokenIndex at) {
    const TokenIndex start = start_of_name(at);
    const WrittenType written = type_at(start);
    std::optional<Holder> holder = instance_.holder;
    if (token(written.end).is_name()) holder = declared_at(written.end);
    if (token(start - 1).is("=") && type_before(start - 2)) holder = declared_at(start - 2);

    const std::size_t known = code_->indirect.size();
    for (const TemplateDefinition& definition : code_->templates) {
      if (!definition.reaches_memory || definition.name != token(at).text || definition.parameters.empty() ||
          std::ranges::contains(open_, &definition))
        continue;
      Instance instance{.definition = &definition, .holder = holder};
      for (const auto& [parameter, argument] : std::views::zip(definition.parameters, written.arguments))
        instance.bindings[parameter] = argument;
      source_->sources.budget.spend(definition.tokens.end - definition.tokens.begin, token(at).range);
      const Nested nested{depth_, token(at).range};
      open_.push_back(&definition);
      std::swap(instance_, instance);
      scan({definition.tokens.begin + 1, definition.tokens.end});
      std::swap(instance_, instance);
      open_.pop_back();
    }
    if (token(written.end).is("(")) forward(at, written.end, known, &written.arguments);
  }

  /// What a function loads from a buffer that is its parameter, it loads from the caller's argument. Of a
  /// template's uses only those count that are new, from `known` on, or that have the type of an argument.
  void forward(TokenIndex name, TokenIndex open, std::size_t known, const std::vector<TypeRef>* types) {
    const std::size_t count = code_->indirect.size();
    for (std::size_t index = 0; index < count; ++index) {
      const Holder& holder = code_->indirect[index].holder;
      if (!holder.parameter || source_->functions[*holder.function].name != token(name).text) continue;
      const TypeRef type = code_->indirect[index].type;
      const std::size_t position = *holder.parameter;
      const std::vector<std::size_t>& namesakes = source_->symbols.functions.at(
          source_->functions[*holder.function].scope + source_->functions[*holder.function].name);
      const bool is_meant = types != nullptr ? index >= known || std::ranges::contains(*types, type)
                                             : namesakes.size() == 1 && !is_in_template(*holder.function);
      const std::vector<TokenRange> arguments = arguments_at(open);
      if (is_meant && position < arguments.size() && function_at(name) && !defers(name))
        add_struct(Route::raw_buffer, type, buffer_ending_at(arguments[position].end - 1), name);
    }
  }

  [[nodiscard]] bool is_in_template(std::size_t function) const {
    return std::ranges::any_of(code_->templates, [&](const TemplateDefinition& definition) {
      return definition.tokens.contains(source_->functions[function].body.begin);
    });
  }

  /// At a name that `(` follows.
  void read_call(TokenIndex at) {
    const std::optional<MemoryKind> payload = payload_of_call(token(at).text);
    const bool is_store = token(at).is("Store") && token(at - 1).is(".");
    if (!payload && !is_store) return forward(at, at + 1, 0, nullptr);
    const std::vector<TokenRange> arguments = arguments_at(at + 1);
    const std::optional<std::size_t> function = function_at(at);
    if (arguments.size() < 2 || !function) return;
    if (payload) return add_payload(*payload, arguments.back(), *function);

    const TypeRef value = struct_behind(*source_, type_of_expression(*source_, arguments.back().end - 1));
    const TypeRef object = value ? type_of_expression(*source_, at - 2) : nullptr;
    if (object && without_arrays(object)->resource.kind == ResourceKind::byte_address_buffer)
      add_struct(Route::raw_buffer, value, buffer_ending_at(at - 2), at);
  }

  void add_payload(MemoryKind kind, TokenRange argument, std::size_t function) {
    TypeRef type = type_of_expression(*source_, argument.end - 1);
    while (type && type->element) type = type->element;
    if (!type) type = make_unknown(spell(source_->tokens_in(argument)), "its type cannot be resolved");
    const std::optional<AccessPath> path = access_path_to(*source_, argument.end - 1);
    code_->payloads.push_back({kind, std::move(type), path ? path->root_range : SourceRange{}, function});
  }

  /// Slang's `(Node*)address`.
  void read_pointer_cast(TokenIndex at) {
    if (is_slang() && token(at - 1).is("(") && token(at + 2).is(")") && !defers(at))
      add_struct(Route::address, type_at(at).type, {}, at);
  }

  /// An element of a heap takes its type from a cast, or from where it goes.
  void read_heap(TokenIndex at) {
    if (!is_one_of(token(at).text, {"ResourceDescriptorHeap", "SamplerDescriptorHeap"}) || defers(at)) return;
    TokenIndex start = at;
    TypeRef cast;
    if (const auto open = token(at - 1).is(")") ? source_->brackets.partner(at - 1) : std::nullopt) {
      start = *open;
      cast = type_at(start + 1).type;
    }
    const auto [holder, declared] = destination_of(start);
    const TypeRef type = cast ? cast : declared;
    if (type && type->kind == TypeKind::resource) {
      const Holder nameless{type->name, token(at).range, token(source_->brackets.after(at + 1) - 1).range,
                            function_at(at)};
      add({Route::heap, type, holder.name.empty() ? nameless : holder, token(at).range});
    }
  }

  /// What takes the value that starts at `start`, and its type.
  [[nodiscard]] std::pair<Holder, TypeRef> destination_of(TokenIndex start) const {
    const std::optional<std::size_t> index = function_at(start);
    const Function* function = index ? &source_->functions[*index] : nullptr;
    if (token(start - 1).is("return") && function != nullptr && !function->name.empty()) {
      TokenIndex name = function->parameters.begin;
      while (name > 0 && !token(name).is(function->name)) --name;
      const Holder own{function->scope + function->name, function->name_range,
                       token(function->parameters.end).range, index};
      return {instance_.holder.value_or(own), type_before(start_of_name(name))};
    }
    if (!token(start - 1).is("=") || !token(start - 2).is_name()) return {};
    const TokenIndex name = start - 2;
    if (function == nullptr) return {declared_at(name), type_before(name)};
    const Locals locals{*source_, *function};
    if (const Local* local = token(name - 1).is(".") ? nullptr : locals.find(token(name).text, name)) {
      // In `Texture2D a, b;` the type stands before the first name.
      const Local* first = local;
      while (first != locals.all().data() && !first->is_parameter && token(first->scope.begin - 1).is(","))
        --first;
      return {declared_at(local->scope.begin), type_before(first->scope.begin)};
    }
    const std::optional<AccessPath> path = access_path_to(*source_, name);
    if (!path || !path->steps.empty()) return {declared_at(name), type_of_expression(*source_, name)};
    return {{path->root_name, path->root_range, declared_at(name).end}, path->root_type};
  }

  Declarations* source_;
  CodeUses* code_;
  Instance instance_;
  std::vector<const TemplateDefinition*> open_;  // so that a template that names itself ends
  std::size_t depth_ = 0;
};

}  // namespace

void find_code_uses(Declarations& declarations, TokenRange parsed) {
  if (declarations.options().language != Language::glsl) Scanner{declarations}.scan(parsed);
}

}  // namespace core
