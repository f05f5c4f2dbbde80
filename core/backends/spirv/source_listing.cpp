#include "core/backends/spirv/source_listing.hpp"

#include "core/base/text.hpp"

namespace core {

Disassembly listing_of_source(std::string_view text, const SourceNamer& real_path) {
  constexpr std::string_view directive = "#line ";
  Disassembly listing;
  Path path;
  std::uint32_t next = 0;
  for (const std::string_view line : split(trim(text.substr(0, text.find('\0'))), '\n')) {
    if (!line.starts_with(directive)) {
      const bool has_origin = next > 0 && is_absolute(path.text()) && !trim(line).empty();
      listing.lines.push_back({std::string{line}, has_origin ? path : Path{}, has_origin ? next : 0});
      if (next > 0) ++next;
      continue;
    }
    const std::size_t quote = line.find('"');
    next = parse_decimal(trim(line.substr(0, quote).substr(directive.size()))).value_or(0);
    if (quote != std::string_view::npos)
      path = real_path(Path::verbatim(line.substr(quote + 1, line.rfind('"') - quote - 1)));
  }
  return listing;
}

}  // namespace core
