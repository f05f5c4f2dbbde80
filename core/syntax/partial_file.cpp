#include "core/syntax/partial_file.hpp"

#include <algorithm>

namespace core {

std::string text_within(const SourceFile& file, std::span<const TextSpan> spans) {
  const std::string& whole = file.text();
  std::string text = whole;
  std::replace_if(
      text.begin() + file.line_start(1), text.end(), [](char c) { return c != '\n' && c != '\r'; }, ' ');
  for (const auto [begin, end] : spans) text.replace(begin, end - begin, whole, begin, end - begin);
  return text;
}

LexedRef tokens_within(const FileRef& file, std::span<const TextSpan> spans, TokenCache& cache) {
  return spans.empty() ? cache.tokens_of(file) : lex_file(file, text_within(*file, spans));
}

}  // namespace core
