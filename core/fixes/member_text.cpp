#include "core/fixes/member_text.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"

namespace core {

Result<void> check_editable(const Field& field) {
  if (field.specifiers) return {};
  return fail("'{}' comes from a macro, has a semantic, or is not a plain declaration", field.name);
}

bool has_initializer(const Field& field) { return covering(field.name_range, field.end).text().contains('='); }

const Token* token_from(Tokens tokens, SourceOffset offset) {
  return std::to_address(
      std::ranges::lower_bound(tokens, offset, {}, [](const Token& token) { return token.range.begin; }));
}

std::string separator_near(const Field& field) {
  const SourceFile& file = *field.specifiers.file;
  const std::uint32_t line = file.line_of(field.specifiers.begin);
  const std::string_view indent = SourceRange{&file, file.line_start(line), field.specifiers.begin}.text();
  if (line == 1 || !trim(indent).empty()) return " ";
  const auto end_above = static_cast<SourceOffset>(file.line_start(line - 1) + file.line_text(line - 1).size());
  return std::string{SourceRange{&file, end_above, field.specifiers.begin}.text()};
}

SourceOffset end_of_trailing_comment(const SourceFile& file, SourceOffset offset) {
  const std::string_view text = file.text();
  for (std::size_t end = offset;;) {
    const std::size_t next = std::min(text.find_first_not_of(" \t", end), text.size());
    const std::string_view rest = text.substr(next);
    if (rest.starts_with("//"))
      return static_cast<SourceOffset>(std::min(text.find_first_of("\r\n", next), text.size()));
    if (!rest.starts_with("/*") || !rest.contains("*/"))
      return rest.empty() || rest[0] == '\r' || rest[0] == '\n' ? end : offset;
    end = text.find("*/", next + 2) + 2;
  }
}

TextEdit insert_after(const Field& field, const std::string& declarations) {
  const SourceFile& file = *field.end.file;
  if (field.end.text() == ",")
    return {field.end, fmt::format("; {} {}", declarations, field.specifiers.text())};
  const SourceOffset end = end_of_trailing_comment(file, field.end.end);
  const std::string separator = separator_near(field);
  // After `//`, only a new line will do.
  const SourceOffset place = separator == " " ? field.end.end : end;
  return {{&file, place, place}, separator + declarations};
}

}  // namespace core
