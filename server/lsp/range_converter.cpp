#include "server/lsp/range_converter.hpp"

namespace server {

protocol::Position RangeConverter::position_of(const core::SourceFile& file, core::SourceOffset offset) {
  const std::uint32_t line = file.line_of(offset);
  const core::SourceOffset start = line == 1 ? 0 : file.line_start(line);  // a client counts a BOM that it sent
  const core::SourceOffset next = file.line_start(line + 1);
  const bool is_last = next == file.line_start(line);
  const std::string_view text =
      std::string_view{file.text()}.substr(start, is_last ? std::string_view::npos : next - start);
  const protocol::LineIndex& columns = lines_.try_emplace(text.data(), text, encoding_).first->second;
  return {line - 1, columns.position_of(offset - start).character};
}

}  // namespace server
