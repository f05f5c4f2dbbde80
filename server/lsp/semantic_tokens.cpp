#include "core/ide/semantic_tokens.hpp"

#include "server/lsp/reading.hpp"

namespace server {
namespace {

using protocol::Json;

/// In the order of NameRole.
constexpr auto token_types =
    core::names("namespace", "type", "struct", "interface", "enum", "typeParameter", "parameter", "variable",
                "property", "enumMember", "function", "method", "macro");
constexpr auto token_modifiers = core::names("declaration", "readonly", "static", "defaultLibrary");

/// Those of our types and modifiers that the client knows. Tokens refer to them by position.
struct TokenLegend {
  explicit TokenLegend(const Client& client) {
    for (const std::string_view type : token_types) {
      if (client.lists("/textDocument/semanticTokens/tokenTypes", type)) types.push_back(type);
    }
    for (const std::string_view modifier : token_modifiers) {
      if (client.lists("/textDocument/semanticTokens/tokenModifiers", modifier)) modifiers.push_back(modifier);
    }
  }

  [[nodiscard]] std::optional<std::uint32_t> type_of(const core::SemanticToken& token) const {
    const auto found = std::ranges::find(types, token_types.at(std::to_underlying(token.role)));
    return found != types.end() ? std::optional<std::uint32_t>{found - types.begin()} : std::nullopt;
  }

  [[nodiscard]] std::uint32_t modifiers_of(const core::SemanticToken& token) const {
    const std::array applies{token.is_declaration, token.is_constant, token.is_static, token.is_builtin};
    std::uint32_t bits = 0;
    for (const auto [modifier, is_set] : std::views::zip(token_modifiers, applies)) {
      const auto found = std::ranges::find(modifiers, modifier);
      if (is_set && found != modifiers.end()) bits |= 1U << (found - modifiers.begin());
    }
    return bits;
  }

  std::vector<std::string_view> types;
  std::vector<std::string_view> modifiers;
};

/// A branch may be active on one target or in one stage only.
std::vector<core::SemanticToken> tokens_of_all_units(const Request& request) {
  const core::TextSpan span = span_asked_for(request);
  std::vector<core::SemanticToken> tokens;
  for (const core::Unit& unit : request.document.units)
    tokens.append_range(semantic_tokens_in(*unit.declarations, *unit.file, span));
  const auto start = [](const core::SemanticToken& each) { return each.range.begin; };
  std::ranges::stable_sort(tokens, {}, start);
  tokens.erase(std::ranges::unique(tokens, {}, start).begin(), tokens.end());
  return tokens;
}

}  // namespace

Json semantic_tokens_capability(const Client& client) {
  const TokenLegend legend{client};
  if (legend.types.empty()) return nullptr;
  return {{"legend", {{"tokenTypes", legend.types}, {"tokenModifiers", legend.modifiers}}},
          {"full", true},
          {"range", true}};
}

Json semantic_tokens(const Request& request) {
  const TokenLegend legend{request.client};
  std::vector<std::uint32_t> data;
  protocol::Position last;
  for (const core::SemanticToken& token : tokens_of_all_units(request)) {
    const auto [start, end] = request.convert(token.range);
    const std::optional<std::uint32_t> type = legend.type_of(token);
    // A backslash can break a name over two lines.
    if (!type || start.line != end.line) continue;
    data.insert(data.end(),
                {start.line - last.line, start.character - (start.line == last.line ? last.character : 0),
                 end.character - start.character, *type, legend.modifiers_of(token)});
    last = start;
  }
  return {{"data", data}};
}

}  // namespace server
