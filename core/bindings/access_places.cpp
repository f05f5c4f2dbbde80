#include "core/bindings/access_places.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/body.hpp"

namespace core {
namespace {

/// What is between the brackets of each `array[...]` that is written on one line.
std::vector<SyntaxNode> indices_on(Tokens line, std::string_view array, const Declarations& source) {
  std::vector<SyntaxNode> indices;
  const SourceRange range = line.empty() ? SourceRange{} : covering(line.front().range, line.back().range);
  for (TokenIndex at = 0; range && at < source.tokens.size(); ++at) {
    const Token& token = source.tokens[at];
    if (token.range.file != range.file || !range.contains(*range.file, token.range.begin) || !token.is(array))
      continue;
    const Body* body = source.token(at + 1).from_macro ? nullptr : body_at(source, at);
    const SyntaxNode index = body != nullptr ? body->node_at(at + 1) : SyntaxNode{};
    // A macro may use its argument many times.
    const bool is_written =
        index.is(SyntaxKind::index) && index.child(1) && !index.has_error() && !index.last_token().from_macro;
    if (is_written && !std::ranges::contains(indices, index.child(1).source_range(), &SyntaxNode::source_range))
      indices.push_back(index.child(1));
  }
  return indices;
}

/// Whether each mark in the shader is right inside an index, so that none can reach another index.
bool marks_stay_in_place(const Declarations& source, std::string_view mark) {
  const auto is_loose = [mark](const Token& before, const Token& token) {
    return token.is(mark) && !before.is("[");
  };
  return std::ranges::adjacent_find(source.tokens, is_loose) == source.tokens.end();
}

/// As they are written. None if the file was not read.
Tokens tokens_on_line(const Declarations& source, const Path& path, std::uint32_t line) {
  const auto lexed = std::ranges::find(source.sources.files, path,
                                       [](const auto& each) -> const Path& { return each->file->path(); });
  if (lexed == source.sources.files.end() || line == 0) return {};
  const SourceFile& file = *(*lexed)->file;
  return std::ranges::equal_range((*lexed)->tokens, line, {},
                                  [&file](const Token& token) { return file.line_of(token.range.begin); });
}

}  // namespace

void place_access(TracedAccess& traced, const ShaderFacts& facts, const Declarations& source) {
  Access& access = traced.access;
  access.nonuniform &=
      !std::ranges::all_of(access.indices, [](const auto& index) { return index.has_value(); });
  const Tokens line = tokens_on_line(source, access.path, access.line);
  if (!line.empty()) traced.line = covering(line.front().range, line.back().range);
  if (!access.index_varies || !traced.resource || access.indices.size() != 1) return;
  const std::string_view array = split(facts.resources[*traced.resource].name, '.').back();
  const std::string_view mark = facts.language_traits().nonuniform_mark;
  std::vector<SyntaxNode> indices =
      indices_on(tokens_on_line(source, access.index_path, access.index_line), array, source);
  const bool is_marked =
      std::erase_if(indices, [mark](SyntaxNode index) { return index.first_token().is(mark); }) > 0;
  std::erase_if(indices, [](SyntaxNode index) { return index.is(SyntaxKind::literal); });
  if (indices.size() == 1) traced.index = indices.front().source_range();
  // Slang's SPIR-V spreads one mark to every use of its value, which DXC does not.
  const MarkReach reach = facts.language_traits().mark_reach;
  const bool goes_through_dxc =
      reach == MarkReach::index || (reach == MarkReach::index_in_dxil && facts.target_traits().takes_dxil());
  if (access.nonuniform && goes_through_dxc && traced.index && marks_stay_in_place(source, mark) && !is_marked)
    access.nonuniform = false;
}

}  // namespace core
