#include "core/backends/slang/slang_messages.hpp"

#include "core/base/text.hpp"

namespace core {
namespace {

constexpr std::uint32_t cannot_open_file = 1;
constexpr std::uint32_t include_not_found = 15300;
constexpr std::uint32_t internal_errors_from = 99997;

std::optional<CompilerMessage> start_message(std::string_view severity, std::string_view code,
                                             std::string_view text) {
  if (!severity.ends_with("error") && severity != "warning") return std::nullopt;
  CompilerMessage message{.kind = severity == "warning" ? ProblemKind::warning : ProblemKind::error,
                          .code = parse_decimal(code.substr(code.starts_with('E') ? 1 : 0)).value_or(0),
                          .text = std::string{trim(text)}};
  if (message.code == cannot_open_file || message.code == include_not_found)
    message.kind = ProblemKind::missing_include;
  if (message.code >= internal_errors_from) message.kind = ProblemKind::compiler_failed;
  return message;
}

bool is_noise(const CompilerMessage& message) {
  switch (message.code) {
    // These only say that the errors before them stopped the compile.
    case 40003: return true;
    case 39999: return message.text.contains("compilation error");
    // The shader needs more than the profile, which we chose and the user did not.
    case 41012:
    // A macro that is not defined counts as 0 in `#if`, which code relies on.
    case 15205:
    // Slots that overlap, or a register with no vk::binding, are as often meant as not.
    case 39001:
    case 39029:
      return message.kind == ProblemKind::warning;
      // The first is not so when a geometry or tessellation stage follows. The second is no choice of the
      // user's.
    default:
      return message.kind == ProblemKind::warning &&
             (message.text.contains("SV_Position") || message.text.contains("has been renamed"));
  }
}

class LogReader {
 public:
  std::vector<CompilerMessage> read(std::string_view log) {
    for (const std::string_view line : split(log, '\n')) {
      const std::vector<std::string_view> fields = split(line, '\t');
      if (fields.size() >= 8 && fields[0].starts_with('E')) {
        read_row(fields);
      } else {
        read_prose(trim(line));
      }
    }
    std::erase_if(messages_, is_noise);
    return std::move(messages_);
  }

 private:
  void start(std::optional<CompilerMessage> message) {
    awaits_detail_ = message.has_value();
    if (message) messages_.push_back(std::move(*message));
  }

  /// Code, severity, file, start line, start column, end line, end column, text.
  void read_row(const std::vector<std::string_view>& fields) {
    if (fields[1] == "span") {
      // The first span has the full message.
      if (std::exchange(awaits_detail_, false) && !trim(fields[7]).empty())
        messages_.back().text = trim(fields[7]);
      return;
    }
    if (fields[1].contains("note") && !messages_.empty())
      messages_.back().involves_builtin |= !is_absolute(fields[2]);
    start(start_message(fields[1], fields[0], fields[7]));
    if (awaits_detail_) place(fields[2], fields[3], fields[4]);
  }

  /// `error[E30015]: undefined identifier`, then `--> path:3:5`.
  void read_prose(std::string_view line) {
    const std::size_t open = line.find("[E");
    const std::size_t close = line.find("]: ");
    if (open < close && close != std::string_view::npos && !line.substr(0, open).contains('|')) {
      return start(
          start_message(line.substr(0, open), line.substr(open + 1, close - open - 1), line.substr(close + 3)));
    }
    const std::size_t column = line.rfind(':');
    if (!line.starts_with("--> ") || column == std::string_view::npos || !std::exchange(awaits_detail_, false))
      return;
    const std::size_t row = line.rfind(':', column - 1);
    if (row != std::string_view::npos)
      place(line.substr(4, row - 4), line.substr(row + 1, column - row - 1), line.substr(column + 1));
  }

  void place(std::string_view path, std::string_view line, std::string_view column) {
    CompilerMessage& message = messages_.back();
    message.line = parse_decimal(line).value_or(0);
    message.column = parse_decimal(column).value_or(0);
    if (message.line > 0) message.path = Path::verbatim(path);
  }

  std::vector<CompilerMessage> messages_;
  bool awaits_detail_ = false;
};

}  // namespace

std::vector<CompilerMessage> parse_slang_messages(std::string_view log) { return LogReader{}.read(log); }

}  // namespace core
