#include "core/bindings/access_places.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {
namespace {

/// The one index of `array` among `tokens` that is neither a literal nor marked, if there is just one.
SourceRange unmarked_index(Tokens tokens, std::string_view array) {
  SourceRange found;
  for (std::size_t at = 0; at + 3 < tokens.size(); ++at) {
    if (!tokens[at].is(array) || !tokens[at + 1].is("[")) continue;
    std::size_t close = at + 2;
    for (int depth = 0; close < tokens.size() && (depth > 0 || !tokens[close].is("]")); ++close)
      depth += static_cast<int>(tokens[close].is("[")) - static_cast<int>(tokens[close].is("]"));
    const Token& first = tokens[at + 2];
    const bool is_literal = close == at + 3 && first.kind == TokenKind::number;
    if (close == tokens.size() || is_literal ||
        is_one_of(first.text, {"nonuniformEXT", "NonUniformResourceIndex"}))
      continue;
    if (found) return {};
    found = covering(first.range, tokens[close - 1].range);
  }
  return found;
}

bool is_marked_on_line(Tokens tokens, std::string_view array) {
  return !std::ranges::search(tokens, names(array, "[", "NonUniformResourceIndex"), {}, &Token::text).empty();
}

/// Whether each mark in the shader is right inside an index, so that none can reach another index.
bool marks_stay_in_place(const Declarations& source) {
  const auto is_loose = [](const Token& before, const Token& token) {
    return token.is("NonUniformResourceIndex") && !before.is("[");
  };
  return std::ranges::adjacent_find(source.tokens, is_loose) == source.tokens.end();
}

}  // namespace

Tokens tokens_on_line(const Declarations& source, const Path& path, std::uint32_t line) {
  const auto lexed = std::ranges::find(source.sources.files, path,
                                       [](const auto& each) -> const Path& { return each->file->path(); });
  if (lexed == source.sources.files.end() || line == 0) return {};
  const SourceFile& file = *(*lexed)->file;
  return std::ranges::equal_range((*lexed)->tokens, line, {},
                                  [&file](const Token& token) { return file.line_of(token.range.begin); });
}

void place_access(TracedAccess& traced, const ShaderFacts& facts, const Declarations& source) {
  Access& access = traced.access;
  access.nonuniform &=
      !std::ranges::all_of(access.indices, [](const auto& index) { return index.has_value(); });
  const Tokens line = tokens_on_line(source, access.path, access.line);
  if (!line.empty()) traced.line = covering(line.front().range, line.back().range);
  if (!access.index_varies || !traced.resource || access.indices.size() != 1) return;
  const std::string_view array = split(facts.resources[*traced.resource].name, '.').back();
  traced.index = unmarked_index(tokens_on_line(source, access.index_path, access.index_line), array);
  // Slang's SPIR-V spreads one mark to every use of its value, which DXC does not.
  const MarkReach reach = facts.language_traits().mark_reach;
  const bool goes_through_dxc =
      reach == MarkReach::index || (reach == MarkReach::index_in_dxil && facts.target_traits().takes_dxil());
  if (access.nonuniform && goes_through_dxc && traced.index && marks_stay_in_place(source) &&
      !is_marked_on_line(tokens_on_line(source, access.index_path, access.index_line), array))
    access.nonuniform = false;
}

}  // namespace core
