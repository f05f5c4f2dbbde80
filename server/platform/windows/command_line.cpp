#include "server/platform/windows/command_line.hpp"

#include <algorithm>

namespace server::platform {

std::string command_line_for(const core::Path& executable, const std::vector<std::string>& arguments) {
  std::string line = fmt::format("\"{}\"", executable);
  std::ranges::replace(line, '/', '\\');
  for (const std::string& argument : arguments) {
    line += " \"";
    // Backslashes are special only before a quote.
    std::size_t backslashes = 0;
    for (const char c : argument) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\').append("\"");
  }
  return line;
}

}  // namespace server::platform
