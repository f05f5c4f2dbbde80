#include "core/ide/completion_expected.hpp"

#include "core/base/text.hpp"

namespace core {
namespace {

/// `tokens` start with the bracket.
std::size_t commas_after_bracket(Tokens tokens) {
  std::size_t depth = 0;
  std::size_t commas = 0;
  for (const Token& token : tokens) {
    if (is_one_of(token.text, {"(", "["})) ++depth;
    if (is_one_of(token.text, {")", "]"})) --depth;
    if (token.is(",") && depth == 1) ++commas;
  }
  return commas;
}

std::vector<Ty> expected_as_argument(Tokens before, ScopeAt& scope) {
  // A function with more, as `texture` is, takes too many types for any to be a hint.
  constexpr std::size_t most_overloads = 16;
  const std::optional<std::size_t> open = open_bracket_in(before);
  const Tokens callee = open && before[*open].is("(") ? operand_before(before.first(*open)) : Tokens{};
  if (callee.empty()) return {};
  const ScopeAt::Checked checked = scope.check(callee);
  const Reference* reference = checked.body->reference_of(checked.expression);
  if (reference == nullptr || reference->symbols().size() > most_overloads) return {};
  const std::size_t position = commas_after_bracket(before.subspan(*open));
  std::vector<Ty> types;
  for (const SymbolId id : reference->symbols()) {
    const std::vector<ParameterType>& parameters = checked.body->symbols()[id].parameters;
    if (position >= parameters.size()) continue;
    const Ty& written = parameters[position].type;
    const Ty argument =
        written->is(TyKind::parameter) ? argument_for(written->declaration, reference->bindings) : nullptr;
    types.push_back(argument ? argument : written);
  }
  return types;
}

}  // namespace

std::vector<Ty> expected_types(Tokens before, ScopeAt& scope) {
  if (before.empty()) return {};
  const std::string_view last = before.back().text;
  std::vector<Ty> types;
  if (last == "return" && scope.function() != nullptr) {
    types = {scope.symbols()[scope.function()->symbol].type};
  } else if (last == "(" || last == ",") {
    types = expected_as_argument(before, scope);
  } else if (is_one_of(last, {"=", "+=", "-=", "|=", "&=", "==", "!=", "<", ">", "<=", ">=", "+", "-"})) {
    const Tokens other_side = operand_before(before.first(before.size() - 1));
    if (!other_side.empty()) types = {scope.check(other_side).type()};
  }
  std::erase_if(types, [](const Ty& type) { return !type->is_known(); });
  return types;
}

}  // namespace core
