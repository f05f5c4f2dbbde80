// nlohmann/json judges the syntax and decodes strings. It keeps no positions, so our lexer supplies those.
#include "core/project/json_tree.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/syntax/lexer.hpp"

namespace core {
namespace {

using Json = nlohmann::json;
using Kind = JsonNode::Kind;

std::string decoded(const Token& string) { return Json::parse(string.text).get<std::string>(); }

/// Takes one value off the front of `rest`, which is valid JSON.
JsonNode take_value(Tokens& rest) {
  const auto take = [&rest]() -> const Token& { return std::exchange(rest, rest.subspan(1)).front(); };
  const Token& first = take();
  JsonNode node{.text = std::string{first.text}, .range = first.range};
  if (first.is("{") || first.is("[")) {
    node.kind = first.is("{") ? Kind::object : Kind::list;
    while (!rest.front().is("}") && !rest.front().is("]")) {
      const Token* key = node.kind == Kind::object ? &take() : nullptr;
      if (key != nullptr) take();
      node.children.push_back(take_value(rest));
      node.children.back().key = key != nullptr ? decoded(*key) : "";
      node.children.back().key_range = key != nullptr ? key->range : SourceRange{};
      if (rest.front().is(",")) take();
    }
    node.range.end = take().range.end;
  } else if (first.kind == TokenKind::string) {
    node.kind = Kind::string;
    node.text = decoded(first);
  } else if (!first.is("null")) {
    node.kind = first.is_name() ? Kind::boolean : Kind::number;
    if (first.is("-")) node.text += take().text;
    node.range.end = static_cast<SourceOffset>(node.range.begin + node.text.size());
  }
  return node;
}

Problem syntax_problem(const SourceFile& file, const Json::exception& error, std::size_t bytes_read) {
  const std::string_view what = error.what();
  const std::size_t dash = what.find(" - ");
  const auto end = static_cast<SourceOffset>(std::min(bytes_read, file.text().size()));
  return {ProblemKind::invalid_setting,
          {&file, end - std::min(end, 1U), end},
          fmt::format("this is not JSON: {}", dash == std::string_view::npos ? what : what.substr(dash + 3))};
}

}  // namespace

const JsonNode* JsonNode::find(std::string_view member) const {
  const auto found = std::ranges::find(children, member, &JsonNode::key);
  return found == children.end() ? nullptr : &*found;
}

const std::vector<JsonNode>& JsonNode::items_of(std::string_view member) const {
  static const std::vector<JsonNode> none;
  const JsonNode* found = find(member);
  return found != nullptr ? found->children : none;
}

std::string JsonNode::text_of(std::string_view member) const {
  const JsonNode* found = find(member);
  return found != nullptr ? found->text : "";
}

std::string JsonNode::summary() const {
  if (kind != Kind::list && kind != Kind::object) return text;
  std::vector<std::string> parts;
  for (const JsonNode& child : children)
    parts.push_back(kind == Kind::object ? fmt::format("{}={}", child.key, child.summary()) : child.summary());
  return join(parts, ", ");
}

std::expected<JsonNode, Problem> parse_json(const SourceFile& file) {
  TextArena arena;
  const std::vector<Token> tokens = lex(file.text(), &file, arena);
  if (tokens.empty()) return JsonNode{.kind = Kind::object, .range = {&file}};

  // Only what the lexer saw is judged, in the same places, so that the two cannot disagree about a comment.
  std::string text(file.text().size(), ' ');
  for (const Token& token : tokens) text.replace(token.range.begin, token.text.size(), token.text);
  std::ptrdiff_t depth = 0;
  for (const auto& [before, token, next] : tokens | std::views::adjacent<3>) {
    const bool trails =
        token.is(",") && is_one_of(next.text, {"}", "]"}) && !is_one_of(before.text, {"{", "["});
    if (trails) text[token.range.begin] = ' ';
    depth += (token.is("{") || token.is("[") ? 1 : 0) - (token.is("}") || token.is("]") ? 1 : 0);
    if (std::cmp_greater(depth, limits::nesting)) {
      return std::unexpected(Problem{ProblemKind::invalid_setting, token.range,
                                     fmt::format("this nests deeper than the limit of {}", limits::nesting)});
    }
  }
  try {
    std::ignore = Json::parse(text);
    Tokens rest = tokens;
    return take_value(rest);
  } catch (const Json::parse_error& error) {
    return std::unexpected(syntax_problem(file, error, error.byte));
  } catch (const Json::exception& error) {
    return std::unexpected(syntax_problem(file, error, 1));
  }
}

}  // namespace core
