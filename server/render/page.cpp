#include "server/render/page.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

std::string escaped_for_markdown(std::string_view words) {
  std::string safe;
  for (const char c : words) {
    if (std::string_view{"\\`*_[]<>&~|$"}.contains(c)) safe += '\\';
    safe += c;
  }
  return safe;
}

/// At the start of a line, more can make a heading, a list or a rule.
std::string escaped_line(std::string_view line) {
  std::string safe = escaped_for_markdown(line);
  const std::size_t mark = safe.find_first_not_of("0123456789");
  if (mark != std::string::npos && std::string_view{mark == 0 ? "#-+=" : ".)"}.contains(safe[mark]))
    safe.insert(mark, "\\");
  return safe;
}

}  // namespace

void Page::text(std::string_view words) {
  paragraphs_.push_back(markup_ == Markup::markdown ? escaped_for_markdown(words) : std::string{words});
}

void Page::list(const std::vector<std::string>& items) {
  std::vector<std::string> lines;
  for (const std::string& item : items)
    lines.push_back("- " + (markup_ == Markup::markdown ? escaped_for_markdown(item) : item));
  paragraphs_.push_back(core::join(lines, "\n"));
}

void Page::code(std::string_view language, std::string_view lines) {
  std::string fence = "```";
  while (lines.contains(fence)) fence += '`';
  paragraphs_.push_back(markup_ == Markup::markdown ? fmt::format("{0}{1}\n{2}\n{0}", fence, language, lines)
                                                    : std::string{lines});
}

void Page::documentation(const core::Documentation& about) {
  const bool is_markdown = markup_ == Markup::markdown;
  const std::string text = shortened(about.text);
  bool continues = false;
  for (const std::string_view line : core::split(text, '\n')) {
    const std::string safe = is_markdown ? escaped_line(line) : std::string{line};
    if (!line.empty() && continues) paragraphs_.back() += (is_markdown ? "  \n" : "\n") + safe;
    if (!line.empty() && !continues) paragraphs_.push_back(safe);
    continues = !line.empty();
  }
  if (!about.link.empty())
    paragraphs_.push_back(is_markdown ? fmt::format("[Reference]({})", about.link) : about.link);
}

std::string Page::str() const { return core::join(paragraphs_, "\n\n"); }

std::string shortened(std::string_view text) {
  constexpr std::size_t max_bytes = 2000;
  std::string start;
  for (std::size_t size = 0; !text.empty() && start.size() < max_bytes; text.remove_prefix(size)) {
    size = core::character_size(text);
    if (text.front() != '\r') start += text.front() == '\n' ? "\n" : printable(text.substr(0, size));
  }
  return text.empty() ? start : start + " …";
}

std::string documentation_text(const core::Documentation& about, Markup markup) {
  Page page{markup};
  page.documentation(about);
  return page.str();
}

}  // namespace server
