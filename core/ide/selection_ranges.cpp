#include "core/ide/selection_ranges.hpp"

#include "core/base/text.hpp"
#include "core/sema/body.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

/// Gathers the spans that touch one place.
class SpanFinder {
 public:
  SpanFinder(const SourceFile& file, SourceOffset offset) : file_(&file), offset_(offset) {}

  void add(const SourceRange& range) {
    if (range.file == file_ && range.begin <= offset_ && offset_ <= range.end && range.begin < range.end)
      spans_.push_back({range.begin, range.end});
  }

  /// The token, the directive and the brackets around the place.
  void add_written(Tokens all) {
    std::vector<const Token*> open;
    for (const Token& token : all) {
      if (token.kind != TokenKind::punctuation) add(token.range);
      if (token.is("#") && token.starts_line)
        add(covering(token.range, first_line(all.subspan(&token - all.data())).back().range));
      if (is_one_of(token.text, {"(", "[", "{"})) open.push_back(&token);
      if (!is_one_of(token.text, {")", "]", "}"})) continue;
      // Whatever is still open at the end of a block is half typed.
      while (token.is("}") && !open.empty() && !open.back()->is("{")) open.pop_back();
      if (open.empty() || open.back()->is("{") != token.is("}")) continue;
      if (open.back()->range.begin < offset_ && offset_ < token.range.end) {
        if (open.back() + 1 != &token) add(covering((open.back() + 1)->range, (&token - 1)->range));
        add(covering(open.back()->range, token.range));
      }
      open.pop_back();
    }
  }

  void add_with_ancestors(SyntaxNode node) {
    for (; node && !node.is(SyntaxKind::module); node = node.parent()) {
      const SourceRange& first = node.first_token().range;
      const SourceRange& last = node.last_token().range;
      // Else it starts or ends in the middle of a macro's arguments.
      if (first == last || first.end <= last.begin) add(covering(first, last));
    }
  }

  std::vector<TextSpan> nested() {
    // Of two that meet at the place, the one that starts there comes first.
    std::ranges::sort(spans_, {}, [this](const TextSpan& each) {
      return std::pair{each.end - each.begin, each.end == offset_};
    });
    std::vector<TextSpan> chain;
    for (const TextSpan& span : spans_) {
      if (chain.empty() ||
          (span != chain.back() && span.begin <= chain.back().begin && chain.back().end <= span.end))
        chain.push_back(span);
    }
    return chain;
  }

 private:
  const SourceFile* file_;
  SourceOffset offset_;
  std::vector<TextSpan> spans_;
};

/// The word that ends at `offset`, or else the token that is there or follows. One that is written wins over
/// the macro whose argument it is.
std::optional<TokenIndex> token_near(const Declarations& source, const SourceFile& file, SourceOffset offset) {
  std::optional<TokenIndex> nearest;
  const auto distance = [&](TokenIndex at) { return source.tokens[at].range.end - offset; };
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    const Token& token = source.tokens[at];
    const bool is_behind = token.range.end < offset + (token.kind == TokenKind::punctuation ? 1 : 0);
    if (token.range.file == &file && !is_behind && (!nearest || distance(at) < distance(*nearest)))
      nearest = at;
  }
  return nearest;
}

}  // namespace

std::vector<TextSpan> selection_ranges_at(const Declarations& source, const SourceFile& file,
                                          SourceOffset offset) {
  SpanFinder finder{file, offset};
  if (const LexedFile* lexed = lexed_file(source, file)) {
    finder.add_written(lexed->tokens);
    for (const SourceRange& comment : lexed->comments) finder.add(comment);
  }
  const std::optional<TokenIndex> token = token_near(source, file, offset);
  if (const Body* body = token ? body_at(source, *token) : nullptr) {
    finder.add_with_ancestors(body->block().node_at(*token));
    finder.add_with_ancestors(body->declaration().node_at(*token));
  }
  finder.add({&file, 0, static_cast<SourceOffset>(file.text().size())});
  return finder.nested();
}

}  // namespace core
