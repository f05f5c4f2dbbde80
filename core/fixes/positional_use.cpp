// The reader does not type-check. So this lists the uses of a struct's name, and of a whole value of it, that
// are harmless, and takes any other to be positional.
#include "core/fixes/positional_use.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/access_path.hpp"
#include "core/sema/locals.hpp"
#include "core/sema/written_types.hpp"

namespace core {
namespace {

class PositionalSearch {
 public:
  PositionalSearch(const StructHolders& holders, const Declarations& source)
      : holders_(&holders), source_(&source) {}

  [[nodiscard]] bool is_positional(TokenIndex at) const {
    // A variable can be named as its type.
    if (names_holder(at) && !is_harmless_type_use(at)) return true;
    if (reads_stride(at) || converts_implicitly(at)) return true;
    if (const std::optional<TokenIndex> end = end_of_whole_value(at))
      return !is_harmless_value_use({start_of_path(at), *end});
    return opens_list(at) && list_may_hold_it(at);
  }

  /// A type that a function declares is in no table, so its uses cannot be followed.
  [[nodiscard]] const Token* local_type_in(const Function& function) const {
    const Tokens body = source_->tokens_in(function.body);
    const auto keyword = std::ranges::find_if(body, [](const Token& each) {
      return each.is_name() && is_one_of(each.text, {"typedef", "typealias", "using", "struct"});
    });
    return keyword != body.end() && mentions_holder(function.body) ? &*keyword : nullptr;
  }

 private:
  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }
  [[nodiscard]] bool is_glsl() const { return source_->options().language == Language::glsl; }
  [[nodiscard]] bool names_holder(TokenIndex at) const {
    return token(at).is_name() && holders_->type_names.contains(token(at).text);
  }
  [[nodiscard]] bool names_type(TokenIndex at) const {
    return token(at).is_name() && (names_holder(at) || source_->symbols.type(token(at).text, ""));
  }
  [[nodiscard]] bool mentions_holder(TokenRange range) const {
    return std::ranges::any_of(source_->tokens_in(range),
                               [this](const Token& each) { return holders_->type_names.contains(each.text); });
  }
  [[nodiscard]] TokenIndex after_indices(TokenIndex at) const {
    while (token(at).is("[")) at = source_->brackets.after(at);
    return at;
  }

  /// Of `a::b.c[i].d(x).e`, given the last name.
  [[nodiscard]] TokenIndex start_of_path(TokenIndex at) const {
    while (at > 1 && is_one_of(token(at - 1).text, {".", "::"})) {
      at -= 2;
      while (is_one_of(token(at).text, {"]", ")"}) && source_->brackets.partner(at)) {
        at = *source_->brackets.partner(at);
        if (token(at).is("[") || token(at - 1).is_name()) --at;
      }
    }
    return at;
  }

  /// `GetDimensions` gives the stride last. Most callers declare a variable for it and never read that.
  [[nodiscard]] bool reads_stride(TokenIndex at) const {
    if (!holders_->value_names.contains(token(at).text)) return false;
    const TokenIndex dot = after_indices(at + 1);
    if (!token(dot).is(".") || !token(dot + 1).is("GetDimensions")) return false;
    const TokenIndex stride = source_->brackets.after(dot + 2) - 2;
    return !token(stride - 1).is(",") ||
           std::ranges::count(source_->tokens, token(stride).text, &Token::text) > 2;
  }

  /// Before HLSL 2021, a struct is assigned to any other of the same shape.
  [[nodiscard]] bool converts_implicitly(TokenIndex equals) const {
    if (!token(equals).is("=") || source_->options().language != Language::hlsl) return false;
    TokenIndex end = equals + 1;
    while (token(end).is_name() || token(end).is(".")) end = after_indices(end + 1);
    if (!is_one_of(token(end).text, {";", ","})) return false;
    const TypeRef left = struct_before(equals);
    const TypeRef right = struct_before(end);
    return left && right && left->name != right->name && (holders_->holds(*left) || holders_->holds(*right));
  }

  /// The struct that the path before `end` gives or, as a declaration, is of. Null for any other type.
  [[nodiscard]] TypeRef struct_before(TokenIndex end) const {
    TokenIndex last = end - 1;
    while (token(last).is("]") && source_->brackets.partner(last)) last = *source_->brackets.partner(last) - 1;
    TypeRef type = token(last - 1).is_name() ? source_->symbols.type(token(last - 1).text, "") : nullptr;
    if (!type && token(last).is_name()) type = type_of_expression(*source_, last);
    if (type) type = without_arrays(type);
    if (type && type->kind == TypeKind::resource) type = type->element;
    return type && type->kind == TypeKind::structure ? type : nullptr;
  }

  [[nodiscard]] bool is_harmless_type_use(TokenIndex at) const {
    const TokenIndex next = after_indices(at + 1);
    if (token(next).is_name() || is_one_of(token(next).text, {"{", ":", "::", ".", ";", "="})) return true;
    if (token(next).is("(")) return token(next + 1).is(")") || (is_glsl() && !constructs_changed(at));
    TokenIndex before = start_of_path(at) - 1;
    if (token(before).is("const")) --before;
    if (token(before).is(":")) return true;
    if (token(before).is("<")) {
      const std::string_view outer = token(before - 1).text;
      return outer.ends_with("StructuredBuffer") ||
             is_one_of(outer, {"ConstantBuffer", "TextureBuffer", "ParameterBlock"});
    }
    // `(S)0` fills every member.
    return token(before).is("(") && !token(before - 1).is("sizeof") && token(next).is(")") &&
           token(next + 1).kind == TokenKind::number && !token(next + 1).text.ends_with('x') &&
           !token(next + 2).is(".");
  }

  /// GLSL flattens nothing, so a constructor of what holds the struct takes it whole.
  [[nodiscard]] bool constructs_changed(TokenIndex at) const {
    return token(at + 1).is("(") && std::ranges::contains(holders_->changed, token(at).text, &Type::name);
  }

  /// Where the expression ends whose last name is at `at`, if it may be such a struct and no member of one.
  [[nodiscard]] std::optional<TokenIndex> end_of_whole_value(TokenIndex at) const {
    if (!token(at).is_name() || !holders_->value_names.contains(token(at).text)) return std::nullopt;
    TokenIndex end = after_indices(token(at + 1).is("(") ? source_->brackets.after(at + 1) : at + 1);
    if (token(end).is(".") && is_one_of(token(end + 1).text, {"Load", "Consume"}))
      end = source_->brackets.after(end + 2);
    if (token(end).is(".")) return std::nullopt;
    const TypeRef type = type_of_expression(*source_, at);
    const bool is_other = type && without_arrays(type)->kind != TypeKind::unknown && !holders_->holds(*type);
    return is_other ? std::nullopt : std::optional{end};
  }

  [[nodiscard]] bool is_harmless_value_use(TokenRange value) const {
    if (is_one_of(token(value.begin - 1).text, {"==", "!=", "sizeof"}) ||
        is_one_of(token(value.end).text, {"==", "!="}) || ends_cast(value.begin - 1))
      return false;
    TokenIndex open = value.begin - 1;
    for (; open < value.begin && !is_one_of(token(open).text, {"(", "[", "{", ";"}); --open) {
      if (is_one_of(token(open).text, {")", "]", "}"})) open = source_->brackets.partner(open).value_or(open);
    }
    if (token(open).is("{")) return is_glsl() || !opens_list(open);
    if (!token(open).is("(")) return true;
    const Token& callee = token(open - 1);
    if (callee.is(">")) return false;
    if (callee.is_name() && !callee.is("return")) return takes_it_whole(open - 1);
    const TokenIndex end = after_indices(source_->brackets.after(open));
    return token(end).is(".") || is_harmless_value_use({open, end});
  }

  /// After any name but `return`, parentheses are a call's or a statement's.
  [[nodiscard]] bool ends_cast(TokenIndex at) const {
    const std::optional<TokenIndex> open = token(at).is(")") ? source_->brackets.partner(at) : std::nullopt;
    return open && (!token(*open - 1).is_name() || token(*open - 1).is("return"));
  }

  /// A template or an intrinsic can take a value's size or its bytes.
  [[nodiscard]] bool takes_it_whole(TokenIndex callee) const {
    if (is_one_of(token(callee).text, {"Append", "for"}) || (is_glsl() && names_holder(callee))) return true;
    auto overloads = source_->functions | std::views::filter([&](const Function& function) {
                       return function.name == token(callee).text;
                     });
    // Beside a template, the overload that names the struct need not be the one that is called.
    const auto names_it = [this](const Function& function) { return mentions_holder(function.parameters); };
    const auto is_generic = [&](const Function& function) {
      return !names_it(function) &&
             std::ranges::any_of(parameters_of(*source_, function), [](const Parameter& parameter) {
               return without_arrays(parameter.field.type)->kind == TypeKind::unknown;
             });
    };
    return std::ranges::any_of(overloads, names_it) && std::ranges::none_of(overloads, is_generic);
  }

  [[nodiscard]] bool opens_list(TokenIndex at) const {
    if (!token(at).is("{") || token(at + 1).is("}")) return false;
    return is_one_of(token(at - 1).text, {"=", "return", "(", ","}) ||
           (token(at - 1).is("{") && opens_list(at - 1));
  }

  [[nodiscard]] bool list_may_hold_it(TokenIndex brace) const {
    if (token(brace - 1).is("return")) {
      return std::ranges::any_of(source_->functions, [&](const Function& function) {
        return function.body.contains(brace) && holders_->holds(*function.result);
      });
    }
    // Only a declaration says what its braces are for. Those inside others go with the outermost.
    bool declares = false;
    TokenIndex at = brace;
    for (; at > 0 && !is_one_of(token(at - 1).text, {";", "{", "}", "("}); --at) {
      if (names_holder(at - 1) || holders_->value_names.contains(token(at - 1).text)) return true;
      declares |= names_type(at - 1) && token(brace - 1).is("=");
    }
    const bool is_nested =
        !token(brace - 1).is("=") && (opens_list(at - 1) || (token(at - 1).is("}") && token(at).is(",")));
    return !declares && !is_nested;
  }

  const StructHolders* holders_;
  const Declarations* source_;
};

SourceRange varying_of(const Function& function, bool is_entry_point, const StructHolders& holders,
                       const Declarations& source) {
  if (holders.holds(*function.result) && (is_entry_point || !function.semantic.empty()))
    return function.name_range;
  for (const Parameter& parameter : parameters_of(source, function)) {
    const Type& type = *without_arrays(parameter.field.type);
    const bool is_varying = (is_entry_point || parameter.field.linkage) && !parameter.qualifiers.has("uniform");
    if (is_varying && type.kind != TypeKind::resource && holders.holds(type)) return function.name_range;
  }
  return {};
}

bool takes_locations(const Variable& variable, Language language) {
  const Qualifiers& qualifiers = variable.qualifiers;
  const auto is_for_rays_or_meshes = [](const Qualifier& each) {
    return each.name.contains("Payload") || each.name.starts_with("hit") || each.name.starts_with("callable") ||
           each.name == "taskNV";
  };
  return !qualifiers.last_of({"in", "out", "varying", "attribute"}).empty() ||
         std::ranges::any_of(qualifiers.all, is_for_rays_or_meshes) ||
         (language == Language::glsl && qualifiers.has("uniform") && !variable.is_block);
}

}  // namespace

const Token* positional_use(const StructHolders& holders, const Declarations& source) {
  // Nothing can construct a block.
  const auto is_struct = [&source](const Type* type) {
    return std::ranges::none_of(source.variables, [type](const Variable& variable) {
      return variable.is_block && without_arrays(variable.field.type)->end == type->end;
    });
  };
  if (std::ranges::none_of(holders.changed, is_struct)) return nullptr;
  const PositionalSearch search{holders, source};
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    if (search.is_positional(at)) return &source.tokens[at];
  }
  for (const Function& function : source.functions) {
    if (const Token* keyword = search.local_type_in(function)) return keyword;
  }
  return nullptr;
}

const Token* piecewise_store(const StructHolders& holders, const Declarations& source) {
  const auto is_writable = [](const Resource* buffer) {
    return buffer->kind == ResourceKind::structured_buffer && !buffer->type_name.starts_with("Structured");
  };
  // DXC's validator: "Assignment of undefined values to UAV".
  if (source.options().language == Language::glsl || std::ranges::none_of(holders.buffers, is_writable))
    return nullptr;
  for (const Function& function : source.functions) {
    const Locals locals{source, function};
    for (const Local& local : locals.all()) {
      if (!local.type || local.resource || !holders.holds(*local.type)) continue;
      const TokenIndex name = local.scope.begin;
      if (local.is_parameter ? source.token(name - 2).is("out") : local.initializer.empty())
        return &source.token(name);
    }
  }
  return nullptr;
}

SourceRange use_between_stages(const StructHolders& holders, const Declarations& source,
                               const ShaderFacts& facts) {
  for (const Variable& variable : source.variables) {
    if (takes_locations(variable, facts.language) && holders.holds(*variable.field.type))
      return variable.field.name_range;
  }
  if (facts.language == Language::glsl) return {};
  for (const Type* type : holders.outer) {
    for (const Field& field : type->fields) {
      if (field.linkage && !field.linkage->semantic.empty() && holders.holds(*field.type))
        return field.name_range;
    }
  }
  for (const Function& function : source.functions) {
    const bool is_entry_point = std::ranges::contains(facts.entry_points, function.name, &EntryPoint::name);
    if (const SourceRange place = varying_of(function, is_entry_point, holders, source)) return place;
  }
  return {};
}

}  // namespace core
