#include "core/ide/parameter_hints.hpp"

#include "core/base/text.hpp"
#include "core/ide/resolved_names.hpp"
#include "core/ide/symbol_text.hpp"

namespace core {
namespace {

/// So that `world_pos` is `worldPos`.
std::string letters_of(std::string_view name) {
  std::string letters = lowercase(name);
  std::erase(letters, '_');
  return letters;
}

bool says_its_name(SyntaxNode argument, std::string_view parameter) {
  const std::string wanted = letters_of(parameter);
  if (letters_of(last_name_of(argument).token().text).ends_with(wanted)) return true;
  // `/*radius=*/ 2.0`
  const SourceRange& previous = argument.token_at(argument.range().begin - 1).range;
  const SourceRange& first = argument.first_token().range;
  return previous.file == first.file && previous.end <= first.begin &&
         letters_of(SourceRange{first.file, previous.end, first.begin}.text()).contains(wanted);
}

/// Empty at each position where the overloads that the call may mean disagree.
std::vector<std::string_view> agreed_names(const Declarations& source, const Body& body,
                                           const Reference& callee, std::size_t count) {
  std::optional<std::vector<std::string_view>> agreed;
  for (const SymbolId id : callee.symbols()) {
    const Symbol& function = body.symbols()[id];
    const bool takes_count =
        count >= function.required_arguments && (count <= function.parameters.size() || function.is_variadic);
    if (!function.is(SymbolKind::function) || !takes_count) continue;
    // `normalize(v)` needs no explaining.
    if (count == 1 && body.symbols().is_builtin(id)) return {};
    std::vector<std::string_view> names = parameter_names(source, body.symbols(), id);
    names.resize(count);
    if (!agreed) agreed = names;
    for (const auto& [name, other] : std::views::zip(*agreed, names)) {
      if (name != other) name = {};
    }
  }
  return agreed.value_or(std::vector<std::string_view>{});
}

void add_hints_of_call(const Declarations& source, const Body& body, SyntaxNode call, const SourceFile& file,
                       std::vector<ParameterHint>& hints) {
  const Reference* callee = body.reference_of(call);
  const SyntaxNode list = call.child(1);
  if (callee == nullptr || list.has_error() || list.first_token().from_macro) return;
  const std::vector<std::string_view> names = agreed_names(source, body, *callee, list.children().size());
  for (const auto& [argument, name] : std::views::zip(list.children(), names)) {
    const SourceRange& start = argument.first_token().range;
    // A macro that stands for several arguments starts only the first.
    const bool has_own_place = start.file == &file && !source.token(argument.range().begin - 1).from_macro;
    if (has_own_place && letters_of(name).size() > 1 && !says_its_name(argument, name))
      hints.push_back({start.begin, name});
  }
}

}  // namespace

std::vector<ParameterHint> parameter_hints_in(const Declarations& source, const SourceFile& file,
                                              TextSpan span) {
  std::vector<ParameterHint> hints;
  for (const Body* body : bodies_in(source, file, span)) {
    for (const Reference& reference : body->references()) {
      SyntaxNode node = reference.node.parent();
      if (!node.is(SyntaxKind::call)) node = node.parent();
      if (node.is(SyntaxKind::call) && last_name_of(node) == reference.node)
        add_hints_of_call(source, *body, node, file, hints);
    }
  }
  std::ranges::stable_sort(hints, {}, &ParameterHint::offset);
  hints.erase(std::ranges::unique(hints, {}, &ParameterHint::offset).begin(), hints.end());
  return hints;
}

}  // namespace core
