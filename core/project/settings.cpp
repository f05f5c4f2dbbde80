#include "core/project/settings.hpp"

#include <cctype>

#include "core/base/text.hpp"

namespace core {

Result<Define> parse_define(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view name = text.substr(0, equals);
  if (name.empty() || (std::isalpha(static_cast<unsigned char>(name[0])) == 0 && name[0] != '_')) {
    return fail("'{}' is not a define: write NAME or NAME=VALUE", text);
  }
  if (text.find_first_of("\r\n") != std::string_view::npos)
    return fail("the define '{}' has a line break", name);
  return Define{std::string{name},
                equals == std::string_view::npos ? "1" : std::string{text.substr(equals + 1)}};
}

Result<EntryPoint> parse_entry_point(std::string_view text) {
  const std::size_t colon = text.find(':');
  EntryPoint entry{.name = std::string{text.substr(0, colon)}};
  if (entry.name.empty()) return fail("'{}' is not an entry point: write NAME or NAME:STAGE", text);
  if (colon == std::string_view::npos) return entry;
  entry.stage = parse_stage(text.substr(colon + 1));
  if (!entry.stage) {
    return fail("'{}' is not a stage: use one of {}", text.substr(colon + 1), join(enum_names<Stage>, ", "));
  }
  return entry;
}

}  // namespace core
