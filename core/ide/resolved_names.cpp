#include "core/ide/resolved_names.hpp"

#include "core/sema/directives.hpp"

namespace core {

const Symbol* ResolvedName::symbol() const {
  const bool is_one = reference != nullptr && reference->resolution == Resolution::symbol;
  return is_one ? &body->symbols()[reference->symbol] : nullptr;
}

std::vector<TokenIndex> places_in_code(const Declarations& source, const Token& written) {
  std::vector<TokenIndex> places;
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    if (source.tokens[at].range == written.range && !source.tokens[at].from_macro) places.push_back(at);
  }
  return places;
}

std::vector<ResolvedName> resolve_name_at(const Declarations& source, const SourceFile& file,
                                          SourceOffset offset) {
  std::vector<ResolvedName> names;
  const Token* written = written_name_at(source, file, offset);
  if (written == nullptr) return names;
  for (const TokenIndex at : places_in_code(source, *written)) {
    if (const Body* body = body_at(source, at)) names.push_back({body, at, body->reference_at(at)});
  }
  return names;
}

std::vector<const Body*> bodies_in(const Declarations& source, const SourceFile& file, TextSpan span) {
  std::vector<const Body*> bodies;
  for (ItemId item = 0; item < source.items.size(); ++item) {
    const SourceRange& first = source.items[item].node.first_token().range;
    const SourceRange& last = source.items[item].node.last_token().range;
    const bool is_outside =
        (first.file == &file && first.begin > span.end) || (last.file == &file && last.end < span.begin);
    if ((first.file == &file || last.file == &file) && !is_outside) bodies.push_back(&body_of(source, item));
  }
  return bodies;
}

}  // namespace core
