#include "core/sema/access_path.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/locals.hpp"
#include "core/sema/written_types.hpp"

namespace core {
namespace {

const Function* function_around(const Declarations& source, TokenIndex index) {
  const auto found = std::ranges::find_if(source.functions, [index](const Function& function) {
    return function.parameters.contains(index) || function.body.contains(index);
  });
  return found == source.functions.end() ? nullptr : &*found;
}

struct QualifiedName {
  std::string text;
  TokenIndex first = 0;
};

QualifiedName name_ending_at(const Declarations& source, TokenIndex last) {
  QualifiedName name{std::string{source.token(last).text}, last};
  const auto is_scope = [](const Token& token) {
    return token.is_name() && !is_one_of(token.text, {"return", "else"});
  };
  for (; source.token(name.first - 1).is("::") && is_scope(source.token(name.first - 2)); name.first -= 2) {
    name.text = fmt::format("{}::{}", source.token(name.first - 2).text, name.text);
  }
  if (source.token(name.first - 1).is("::")) name = {"::" + name.text, name.first - 1};
  return name;
}

TypeRef type_of(const Declarations& source, const AccessPath& path) {
  TypeRef type = path.root_type;
  for (const AccessStep& step : path.steps) {
    if (step.is_index) continue;
    const TypeRef owner = struct_behind(source, type);
    const Field* field = owner ? owner->find_field(step.text) : nullptr;
    type = field != nullptr ? field->type : nullptr;
  }
  return type;
}

/// Resolves expressions from right to left, within one function.
class Resolver {
 public:
  struct Resolved {
    AccessPath path;
    TokenIndex first = 0;  // where the expression starts
  };
  using Answer = std::optional<Resolved>;

  /// `fuel` is shared with the resolvers of called functions. It bounds recursion and time alike.
  Resolver(const Declarations& source, const Function* function, std::size_t& fuel)
      : source_(&source),

        scope_(function != nullptr ? function->scope : ""),
        fuel_(&fuel) {
    if (function != nullptr) locals_ = Locals{source, *function};
  }

  Answer ending_at(TokenIndex last) {
    if (*fuel_ == 0) return std::nullopt;
    --*fuel_;
    if (token(last).is_name()) {
      if (!is_selector(last - 1)) return variable(last);
      return then(ending_at(last - 2), {.text = std::string{token(last).text}});
    }
    const std::optional<TokenIndex> open = source_->brackets.partner(last);
    if (!open || *open > last || token(last).is("}")) return std::nullopt;
    const TokenRange inside{*open + 1, last};
    if (token(last).is("]")) return then(ending_at(*open - 1), index_step(inside));
    if (token(*open - 1).is_name() && !is_one_of(token(*open - 1).text, {"return", "else"}))
      return call(*open - 1, inside);
    const std::optional<TokenIndex> callee = name_before_arguments(*source_, *open - 1);
    if (callee && is_one_of(token(*callee).text, {"Load", "LoadAligned", "RawBufferLoad"}))
      return value_of(type_written_at(*source_, *callee + 2, scope_).type, *callee);

    Answer inner = whole(token(inside.begin).is("*") ? TokenRange{inside.begin + 1, inside.end} : inside);
    if (inner) inner->first = *open;
    return inner;
  }

  /// Only when the path is all of `expression`.
  Answer whole(TokenRange expression) {
    Answer answer = expression.empty() ? std::nullopt : ending_at(expression.end - 1);
    return answer && answer->first == expression.begin ? answer : std::nullopt;
  }

 private:
  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }
  [[nodiscard]] bool is_selector(TokenIndex at) const { return token(at).is(".") || token(at).is("->"); }

  static Answer then(Answer base, AccessStep step) {
    if (base) base->path.steps.push_back(std::move(step));
    return base;
  }

  static Resolved value_of(TypeRef type, TokenIndex first) { return {{.root_type = std::move(type)}, first}; }

  std::optional<Constant> constant(TokenRange expression) {
    ConstantScope scope = source_->symbols.constant_scope(scope_);
    scope.value = [this, expression, outer = scope.value](const std::string& name) -> std::optional<Constant> {
      const Local* local = locals_.find(name, expression.begin);
      if (local == nullptr) return outer(name);
      if (!local->is_const || !local->type || *fuel_ == 0) return std::nullopt;
      --*fuel_;
      const std::optional<Constant> value = constant(local->initializer);
      return value ? convert(*value, *local->type) : std::nullopt;
    };
    return evaluate(source_->tokens_in(expression), scope);
  }

  AccessStep index_step(TokenRange expression) {
    const std::optional<Constant> value = constant(expression);
    const bool fixed = value && value->specialization == Specialization::none;
    return {.text = spell(source_->tokens_in(expression)),
            .is_index = true,
            .index = fixed ? value->natural() : std::nullopt};
  }

  Answer variable(TokenIndex last) {
    const QualifiedName name = name_ending_at(*source_, last);
    if (const Local* local = locals_.find(name.text, last)) {
      TypeRef type = local->type;
      if (const Answer value = type ? std::nullopt : whole(local->initializer))
        type = type_of(*source_, value->path);
      return Resolved{{name.text, token(local->scope.begin).range, type}, last};
    }
    // In a method, a bare name can be a field of `this`.
    const TypeRef self =
        scope_.empty() ? nullptr : source_->symbols.type(scope_.substr(0, scope_.size() - 2), "");
    if (self && name.text == "this") return value_of(self, last);
    if (self && self->find_field(name.text) != nullptr) return then(value_of(self, last), {.text = name.text});

    const GlobalName* global = source_->symbols.find(source_->symbols.globals, name.text, scope_);
    if (global == nullptr) return std::nullopt;
    const Field& variable = source_->variables[global->variable].field;
    const Field* member = global->is_block_member ? variable.type->find_field(token(last).text) : &variable;
    if (member == nullptr) return std::nullopt;
    const Field& field = *member;
    return Resolved{{field.name, field.name_range, field.type}, name.first};
  }

  Answer call(TokenIndex callee, TokenRange arguments) {
    const Symbols& symbols = source_->symbols;
    if (is_selector(callee - 1)) {
      Answer object = ending_at(callee - 2);
      if (!object) return std::nullopt;
      const TypeRef type = type_of(*source_, object->path);
      if (token(callee).is("Load") && type && without_arrays(type)->kind == TypeKind::resource) {
        return then(std::move(object), index_step(arguments));
      }
      const TypeRef owner = struct_behind(*source_, type);
      if (!owner) return std::nullopt;
      return result_of(
          symbols.find(symbols.functions, fmt::format("{}::{}", owner->name, token(callee).text), scope_),
          object->first);
    }
    const QualifiedName name = name_ending_at(*source_, callee);
    if (TypeRef constructed = symbols.type(name.text, scope_))
      return value_of(std::move(constructed), name.first);
    return result_of(symbols.find(symbols.functions, name.text, scope_), name.first);
  }

  Answer result_of(const std::vector<std::size_t>* overloads, TokenIndex first) {
    if (overloads == nullptr) return std::nullopt;
    const Function& function = source_->functions[overloads->front()];
    // We do not type-check, so we cannot tell overloads apart.
    const auto agrees = [&](std::size_t other) {
      return source_->functions[other].result->name == function.result->name;
    };
    if (!std::ranges::all_of(*overloads, agrees)) return std::nullopt;

    // A function that only returns a part of a global stands for that part.
    const TokenRange body = function.body;
    if (overloads->size() == 1 && token(body.begin + 1).is("return") && token(body.end - 2).is(";")) {
      Answer returned = Resolver{*source_, &function, *fuel_}.whole({body.begin + 2, body.end - 2});
      if (returned && returned->path.root_range) return Resolved{std::move(returned->path), first};
    }
    return value_of(function.result, first);
  }

  const Declarations* source_;
  std::string scope_;
  Locals locals_;
  std::size_t* fuel_;
};

}  // namespace

std::optional<TokenIndex> name_at(const Declarations& declarations, const SourceFile& file,
                                  SourceOffset offset) {
  TokenRange expansion;
  for (TokenIndex at = 0; at < declarations.tokens.size(); ++at) {
    const Token& token = declarations.tokens[at];
    if (!token.range.contains(file, offset)) continue;
    if (!token.from_macro) return token.is_name() ? std::optional{at} : std::nullopt;
    const std::string_view written = token.range.text();
    const bool on_macro_name = offset - token.range.begin < written.find_first_of("( \t");
    if (on_macro_name) expansion = {expansion.empty() ? at : expansion.begin, at + 1};
  }
  if (expansion.empty()) return std::nullopt;

  std::size_t fuel = limits::nesting;
  Resolver resolver{declarations, function_around(declarations, expansion.begin), fuel};
  const bool continues_path = declarations.token(expansion.begin - 1).is(".");
  if (!continues_path && !resolver.whole(expansion)) return std::nullopt;
  TokenIndex last = expansion.end - 1;
  while (last > expansion.begin && !declarations.token(last).is_name()) {
    last = declarations.token(last).is("]") ? declarations.brackets.partner(last).value_or(last) - 1 : last - 1;
  }
  return last;
}

std::optional<AccessPath> access_path_to(const Declarations& declarations, TokenIndex last) {
  const Function* function = function_around(declarations, last);
  const bool initializes = std::ranges::any_of(
      declarations.variables, [last](const Variable& variable) { return variable.initializer.contains(last); });
  // Elsewhere a name is being declared, whatever else has the same name. A called name is no variable.
  if ((function == nullptr && !initializes) || declarations.token(last + 1).is("(")) return std::nullopt;
  std::size_t fuel = limits::nesting;
  Resolver::Answer answer = Resolver{declarations, function, fuel}.ending_at(last);
  return answer ? std::optional{std::move(answer->path)} : std::nullopt;
}

TypeRef type_of_expression(const Declarations& declarations, TokenIndex last) {
  const std::optional<AccessPath> path = access_path_to(declarations, last);
  return path ? type_of(declarations, *path) : nullptr;
}

std::optional<TokenIndex> name_before_arguments(const Declarations& declarations, TokenIndex last) {
  std::size_t depth = 0;
  for (TokenIndex at = last; at < declarations.tokens.size() && last - at <= limits::nesting; --at) {
    const Token& token = declarations.token(at);
    if (depth == 0 && !token.is(">")) return token.is_name() ? std::optional{at} : std::nullopt;
    if (is_one_of(token.text, {";", "{", "}"})) break;
    if (token.is(">")) ++depth;
    if (token.is("<")) --depth;
  }
  return std::nullopt;
}

TypeRef type_named_at(const Declarations& declarations, TokenIndex index) {
  if (declarations.token(index - 1).is(".")) return nullptr;
  const Function* function = function_around(declarations, index);
  const Symbols& symbols = declarations.symbols;
  const TypeRef* type = symbols.find(symbols.types, name_ending_at(declarations, index).text,
                                     function != nullptr ? function->scope : "");
  return type != nullptr ? *type : nullptr;
}

TypeRef struct_behind(const Declarations& declarations, TypeRef type) {
  while (type && type->element) type = type->element;
  if (!type || type->kind == TypeKind::structure) return type;

  const std::string& name = type->kind == TypeKind::pointer ? type->pointee : type->name;
  for (const Variable& variable : declarations.variables) {
    if (variable.qualifiers.has("buffer_reference") && variable.field.type->name == name)
      return variable.field.type;
  }
  // Slang lets a type be used before its declaration, and a generic one is declared without its arguments.
  const TypeRef declared = declarations.symbols.type(name.substr(0, name.find('<')), "");
  return declared && declared->kind == TypeKind::structure ? declared : nullptr;
}

}  // namespace core
