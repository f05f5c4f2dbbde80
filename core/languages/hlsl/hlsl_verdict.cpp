#include "core/languages/hlsl/hlsl_verdict.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/languages/hlsl/beyond_slang.hpp"
#include "core/sema/locals.hpp"

namespace core {
namespace {

/// Slang's numbers for the errors that we can reason about.
namespace code {
constexpr std::uint32_t first_of_preprocessor = 15000;
constexpr std::uint32_t end_of_preprocessor = 16000;
constexpr std::uint32_t unexpected_token = 20001;
constexpr std::uint32_t syntax_error = 20002;
constexpr std::uint32_t break_outside_loop = 30003;
constexpr std::uint32_t continue_outside_loop = 30004;
constexpr std::uint32_t return_needs_value = 30006;
constexpr std::uint32_t not_assignable = 30011;
constexpr std::uint32_t not_indexable = 30013;
constexpr std::uint32_t undefined_name = 30015;
constexpr std::uint32_t not_callable = 30016;
constexpr std::uint32_t wrong_type = 30019;
constexpr std::uint32_t no_such_member = 30027;
constexpr std::uint32_t redeclared_variable = 30200;
constexpr std::uint32_t overload = 39999;
}  // namespace code

/// 3 for `vector<float,3>`, and 0 for what is no vector.
int width_of(std::string_view type) { return type.starts_with("vector<") ? type[type.size() - 2] - '0' : 0; }

/// One error, with what the reader knows about its place.
class Judge {
 public:
  Judge(const CompilerMessage& message, const SourceRange& range, const Declarations& source)
      : message_(&message), source_(&source) {
    const auto is_there = [&range](const Token& token) {
      return token.range.contains(*range.file, range.begin);
    };
    at_ = std::ranges::find_if(source.tokens, is_there) - source.tokens.begin();
    const auto function = std::ranges::find_if(
        source.functions, [this](const Function& each) { return each.body.contains(at_); });
    if (function == source.functions.end()) return;
    scope_ = function->scope;
    locals_ = Locals{source, *function};
    in_body_ = true;
  }

  [[nodiscard]] bool dxc_rejects_too() const {
    const std::string_view name = quoted_word(message_->text, 0);
    switch (message_->code) {
      case code::unexpected_token:
      case code::syntax_error:
      case code::break_outside_loop:
      case code::continue_outside_loop:
      case code::return_needs_value: return true;
      case code::undefined_name: return !is_built_into_dxc_only(name) && !is_declared(name);
      case code::no_such_member:
        return !is_built_into_dxc_only(name) && !quoted_word(message_->text, 1).starts_with("namespace") &&
               !is_member(name, quoted_word(message_->text, 1));
      case code::not_indexable: return is_struct(name);
      case code::not_callable: return locals_.find(source_->token(at_ - 1).text, at_) != nullptr;
      case code::redeclared_variable: return locals_.find(name, at_) != nullptr;
      case code::not_assignable: return assigns_to_constant();
      case code::wrong_type: return cannot_convert(name, quoted_word(message_->text, 1));
      case code::overload: return miscounts_arguments();
      default:
        return message_->code >= code::first_of_preprocessor && message_->code < code::end_of_preprocessor;
    }
  }

 private:
  /// Slang scopes some names differently: a loop's variable, or a variable in its own initializer.
  [[nodiscard]] bool is_declared(std::string_view name) const {
    const auto is_meant = [&](const Local& local) {
      const bool is_loop_variable = source_->token(local.scope.begin - 2).is("(") && local.scope.begin < at_;
      return local.name == name && !local.is_parameter && (local.scope.contains(at_) || is_loop_variable);
    };
    const Symbols& symbols = source_->symbols;
    return std::ranges::any_of(locals_.all(), is_meant) || symbols.type(name, scope_) ||
           symbols.find(symbols.constants, name, scope_) != nullptr ||
           symbols.find(symbols.globals, name, scope_) != nullptr ||
           is_member(name, scope_.substr(0, scope_.size() - 2));
  }

  [[nodiscard]] bool is_member(std::string_view name, std::string_view type_name) const {
    const TypeRef type = source_->symbols.type(type_name, scope_);
    return type && type->find_field(name) != nullptr;
  }

  [[nodiscard]] bool is_struct(std::string_view name) const {
    const TypeRef type = source_->symbols.type(name, scope_);
    return type && type->kind == TypeKind::structure;
  }

  [[nodiscard]] bool assigns_to_constant() const {
    const Local* local = locals_.find(source_->token(at_ - 1).text, at_);
    return local != nullptr && local->is_const && !source_->token(at_ - 2).is(".");
  }

  /// DXC drops components, and casts between anything of enough size, but never makes components up.
  [[nodiscard]] bool cannot_convert(std::string_view wanted, std::string_view given) const {
    TokenIndex start = at_;
    while (start > 0 && !is_one_of(source_->token(start - 1).text, {";", "{", "}"})) --start;
    const bool in_initializer_list =
        source_->token(start - 1).is("{") && is_one_of(source_->token(start - 2).text, {"=", ",", "{"});
    if (!in_body_ || in_initializer_list || source_->token(callee() - 1).is(".")) return false;
    if (wanted == "void" || (width_of(given) > 1 && width_of(given) < width_of(wanted))) return true;

    for (TokenIndex at = start; at < source_->tokens.size() && !source_->token(at).is(";"); ++at) {
      const bool casts = source_->token(at).is("(") &&
                         source_->symbols.type(source_->token(at + 1).text, scope_) &&
                         !source_->token(at + 2).is("(");
      if (casts || source_->token(at).is("{")) return false;
    }
    const auto is_numeric = [this](std::string_view name) {
      const TypeRef type = source_->symbols.type(name, scope_);
      return width_of(name) > 0 || (type && type->kind == TypeKind::scalar);
    };
    return (is_struct(given) && is_numeric(wanted)) || (is_struct(wanted) && is_numeric(given));
  }

  /// Only of the shader's own functions: Slang's built-in ones take other arguments than DXC's.
  [[nodiscard]] bool miscounts_arguments() const {
    return message_->text.contains("arguments to call") && !source_->token(callee() - 1).is(".") &&
           source_->symbols.find(source_->symbols.functions, source_->token(callee()).text, scope_) != nullptr;
  }

  /// The token before the parenthesis that the error is in. Past the end when it is in none.
  [[nodiscard]] TokenIndex callee() const {
    for (TokenIndex at = at_; at > 0 && !is_one_of(source_->token(at).text, {";", "{"}); --at) {
      if (source_->token(at).is("(") && source_->brackets.after(at) > at_) return at - 1;
    }
    return source_->tokens.size() + 1;
  }

  const CompilerMessage* message_;
  const Declarations* source_;
  TokenIndex at_ = 0;
  bool in_body_ = false;
  std::string scope_;
  Locals locals_;
};

}  // namespace

std::vector<Problem> as_dxc_would_see(const std::vector<CompilerMessage>& messages,
                                      const std::vector<Problem>& problems, const Declarations& declarations) {
  std::vector<Problem> certain;
  const Problem* doubtful = nullptr;
  for (const auto& [message, problem] : std::views::zip(messages, problems)) {
    if (message.kind == ProblemKind::warning) continue;
    // A message without a number is about the worker, not from Slang.
    if (message.code == 0 || Judge{message, problem.range, declarations}.dxc_rejects_too()) {
      certain.push_back(problem);
    } else if (doubtful == nullptr) {
      doubtful = &problem;
    }
  }
  if (!certain.empty() || doubtful == nullptr) return certain;
  return {{ProblemKind::checks_limited, doubtful->range,
           fmt::format("some compile errors may be missed: Slang, which checks HLSL here, rejects code that "
                       "DXC may accept: {}",
                       doubtful->message)}};
}

}  // namespace core
