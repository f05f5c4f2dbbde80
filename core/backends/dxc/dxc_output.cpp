#include "core/backends/dxc/dxc_output.hpp"

#include <fmt/format.h>

#include "core/backends/common/message_causes.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

constexpr std::string_view digits = "0123456789";

/// Takes `:12` off the end of `place`.
std::optional<std::uint32_t> take_number(std::string_view& place) {
  const std::size_t colon = place.rfind(':');
  const std::optional<std::uint32_t> number =
      colon == std::string_view::npos ? std::nullopt : parse_decimal(place.substr(colon + 1));
  if (number) place = place.substr(0, colon);
  return number;
}

/// `path:line:column: error: text`, or `error: text`. Anything else is a quote from the source, or a note.
std::optional<CompilerMessage> message_in(std::string_view line) {
  for (const std::string_view label : {"fatal error: ", "error: ", "warning: "}) {
    const std::size_t at = line.starts_with(label) ? 0 : line.find(fmt::format(": {}", label));
    if (at == std::string_view::npos) continue;
    CompilerMessage message{.kind = label == "warning: " ? ProblemKind::warning : ProblemKind::error,
                            .text = std::string{line.substr(at + (at == 0 ? 0 : 2) + label.size())}};
    std::string_view place = line.substr(0, at);
    if (place.empty() || place.starts_with("Function: ")) return message;
    const std::optional<std::uint32_t> last = take_number(place);
    const std::optional<std::uint32_t> first = take_number(place);
    if (!last) continue;
    message.path = Path::verbatim(place);
    message.line = first.value_or(*last);
    message.column = first ? *last : 0;
    return message;
  }
  return std::nullopt;
}

bool is_caret_line(std::string_view line) {
  return line.contains('^') && line.find_first_not_of(" \t^~") == std::string_view::npos;
}

/// From `; name  texture  f32  2d  T3  t7,space2  1`. A long value runs into the column before it.
CompiledResource binding_in(std::string_view row) {
  constexpr std::size_t count_width = 6;
  CompiledResource resource{.name = std::string{row.substr(2, row.find(' ', 2) - 2)}};
  const bool is_unbounded = row.ends_with("unbounded");
  row.remove_suffix(is_unbounded ? std::string_view{"unbounded"}.size() : 0);
  const std::size_t count_size = is_unbounded ? 0 : row.size() - row.find_last_not_of(digits) - 1;
  const std::size_t space = row.rfind(",space");
  // Nothing shows where the register ends and so long a count starts.
  if (space == std::string_view::npos && count_size >= count_width) return resource;
  const std::string_view bind = trim(row.substr(0, std::min(space, row.size() - count_size)));
  resource.slot.index = parse_decimal(bind.substr(bind.find_last_not_of(digits) + 1));
  return resource;
}

std::vector<std::string> lines_of(std::istream& text) {
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line.substr(0, line.find('\r')));
  return lines;
}

}  // namespace

DxcDiagnostics dxc_diagnostics(std::istream& errors, const SourceNamer& real_path) {
  DxcDiagnostics found;
  const std::vector<std::string> lines = lines_of(errors);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool is_quote = at + 1 < lines.size() && is_caret_line(lines[at + 1]);
    std::optional<CompilerMessage> message = is_quote ? std::nullopt : message_in(lines[at]);
    if (!message) continue;
    const bool is_heading = message->text == "validation errors";
    found.failed_validation |= is_heading;
    // These are about how DXC is installed and called, and not about the file.
    if (is_heading || message->text.contains("will not be signed") ||
        message->text.contains("Gec flag is a deprecated"))
      continue;
    if (!message->path.empty()) message->path = real_path(message->path);
    classify(*message);
    found.messages.push_back(std::move(*message));
  }
  return found;
}

std::optional<std::vector<CompiledResource>> dxc_bindings(std::istream& listing) {
  std::string line;
  for (const std::string_view start : {"; Resource Bindings:", "; ---"}) {
    while (std::getline(listing, line) && !line.starts_with(start)) {
    }
  }
  if (!listing) return std::nullopt;
  std::vector<CompiledResource> resources;
  while (std::getline(listing, line) && line.starts_with("; ") && trim(line).size() > 2)
    resources.push_back(binding_in(trim(line)));
  return resources;
}

}  // namespace core
