#include "core/languages/hlsl/hlsl_verdict.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/languages/hlsl/beyond_slang.hpp"
#include "core/sema/body.hpp"
#include "core/sema/file_scope.hpp"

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

bool is_within_statement(SyntaxNode node) {
  using enum SyntaxKind;
  const SyntaxKind kind = node.kind();
  return is_expression(kind) || kind == arguments || kind == template_arguments || kind == type ||
         kind == initializer || kind == dimension || kind == declarator;
}

/// One error, with what the tree and the names say of its place.
class Judge {
 public:
  Judge(const CompilerMessage& message, const SourceRange& range, const Declarations& source)
      : message_(&message), source_(&source) {
    const auto is_there = [&range](const Token& token) {
      return token.range.contains(*range.file, range.begin);
    };
    at_ = std::ranges::find_if(source.tokens, is_there) - source.tokens.begin();
    body_ = body_at(source, at_);
    if (body_ == nullptr) return;
    node_ = body_->node_at(at_);
    statement_ = node_;
    while (is_within_statement(statement_)) statement_ = statement_.parent();
    // The error may be anywhere in what a macro expands to.
    around_ = statement_.range();
    while (around_.end < source.tokens.size() && is_there(source.tokens[around_.end])) ++around_.end;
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
               !resolves(name, true);
      case code::not_indexable: return is_struct(name);
      case code::not_callable: return local_before() != nullptr;
      case code::redeclared_variable: return is_in_block();
      case code::not_assignable: return assigns_to_constant();
      case code::wrong_type: return cannot_convert(name, quoted_word(message_->text, 1));
      case code::overload: return miscounts_arguments();
      default:
        return message_->code >= code::first_of_preprocessor && message_->code < code::end_of_preprocessor;
    }
  }

 private:
  [[nodiscard]] bool is_in_block() const { return body_ != nullptr && body_->block().range().contains(at_); }
  [[nodiscard]] std::span<const Reference> references() const {
    return body_ != nullptr ? body_->references() : std::span<const Reference>{};
  }
  /// The node of that kind that the error is at or in, or null.
  [[nodiscard]] SyntaxNode enclosing(SyntaxKind kind) const {
    return node_.is(kind) ? node_ : node_.ancestor(kind);
  }
  [[nodiscard]] SyntaxNode callee() const { return enclosing(SyntaxKind::arguments).parent().child(0); }

  /// By DXC's rules, where the error is. A member is a name after a `.` or a `::`.
  [[nodiscard]] bool resolves(std::string_view name, bool as_member) const {
    return std::ranges::any_of(references(), [&](const Reference& each) {
      const SyntaxNode parent = each.node.parent();
      const bool is_member =
          (parent.is(SyntaxKind::member) || parent.is(SyntaxKind::path)) && parent.child(0) != each.node;
      return around_.contains(each.token) && source_->token(each.token).is(name) && is_member == as_member &&
             !each.is_declaration && each.resolution != Resolution::unresolved;
    });
  }

  /// Before HLSL 2021, a loop's variable outlives its loop.
  [[nodiscard]] bool is_declared(std::string_view name) const {
    const auto is_loop_variable = [&](const Reference& each) {
      const SyntaxNode declaration = each.node.parent();
      return each.is_declaration && each.token < at_ && source_->token(each.token).is(name) &&
             declaration.parent().is(SyntaxKind::for_statement);
    };
    return resolves(name, false) || type_named(*source_, name) ||
           std::ranges::any_of(references(), is_loop_variable);
  }

  [[nodiscard]] bool is_struct(std::string_view name) const {
    const TypeRef type = type_named(*source_, name);
    return type && type->kind == TypeKind::structure;
  }

  /// The parameter or the local that is called or assigned to, when the error is at the `(` or the `=`.
  [[nodiscard]] const Symbol* local_before() const {
    const Reference* name = is_in_block() ? body_->reference_at(at_ - 1) : nullptr;
    return name != nullptr && body_->symbols().is_own(name->symbol) ? &body_->symbols()[name->symbol] : nullptr;
  }

  [[nodiscard]] bool assigns_to_constant() const {
    const Symbol* local = local_before();
    return local != nullptr && local->is(SymbolKind::local) && local->is_const;
  }

  /// DXC drops components, and casts between anything of enough size, but never makes components up.
  [[nodiscard]] bool cannot_convert(std::string_view wanted, std::string_view given) const {
    if (!is_in_block() || enclosing(SyntaxKind::list) || callee().is(SyntaxKind::member)) return false;
    if (wanted == "void" || (width_of(given) > 1 && width_of(given) < width_of(wanted))) return true;

    const auto flattens = [](SyntaxNode node) {
      return node.is(SyntaxKind::cast) || node.is(SyntaxKind::list);
    };
    if (std::ranges::any_of(statement_.descendants(), flattens)) return false;
    const auto is_numeric = [this](std::string_view name) {
      const TypeRef type = type_named(*source_, name);
      return width_of(name) > 0 || (type && type->kind == TypeKind::scalar);
    };
    return (is_struct(given) && is_numeric(wanted)) || (is_struct(wanted) && is_numeric(given));
  }

  /// Only of the shader's own functions: Slang's built-in ones take other arguments than DXC's.
  [[nodiscard]] bool miscounts_arguments() const {
    if (message_->cause != Cause::argument_count || segments_of(callee()).empty()) return false;
    const Reference* name = body_->reference_of(callee());
    return name != nullptr && std::ranges::any_of(name->symbols(), [this](SymbolId id) {
             return !body_->symbols().is_builtin(id) && body_->symbols()[id].is(SymbolKind::function);
           });
  }

  const CompilerMessage* message_;
  const Declarations* source_;
  TokenIndex at_ = 0;
  const Body* body_ = nullptr;  // null, as the nodes are, where the error is in no item
  SyntaxNode node_;
  SyntaxNode statement_;
  TokenRange around_;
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
