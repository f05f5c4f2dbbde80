#include "server/platform/streams.hpp"

#include <fcntl.h>
#include <io.h>
#include <cstdio>

#include "core/base/windows/win32.hpp"

namespace server::platform {
namespace {

std::optional<DWORD> console_mode_of(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0 ? std::optional{mode} : std::nullopt;
}

bool takes_escapes(DWORD stream) {
  return (console_mode_of(stream).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

/// The console is the shell's too, so it gets its settings back.
class ConsoleSettings {
 public:
  ConsoleSettings() {
    if (!mode_) return;
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(GetStdHandle(stream_),
                   *mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }

  ~ConsoleSettings() {
    std::fflush(stdout);
    restore();
  }

  void restore() const {
    // UTF-8 may be the doing of another run in this console, which then puts the rest back.
    if (!mode_ || code_page_ == CP_UTF8) return;
    SetConsoleOutputCP(code_page_);
    SetConsoleMode(GetStdHandle(stream_), *mode_);
  }

  ConsoleSettings(const ConsoleSettings&) = delete;
  ConsoleSettings& operator=(const ConsoleSettings&) = delete;

 private:
  DWORD stream_ = console_mode_of(STD_OUTPUT_HANDLE) ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE;
  std::optional<DWORD> mode_ = console_mode_of(stream_);
  UINT code_page_ = GetConsoleOutputCP();
};

/// No child inherits it.
HANDLE copy_of_stream(DWORD stream) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(stream), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return copy;
}

}  // namespace

void prepare_standard_streams() {
  static const ConsoleSettings console;
  // Ctrl+C runs no destructor.
  SetConsoleCtrlHandler(
      [](DWORD /*signal*/) -> BOOL {
        console.restore();
        return FALSE;
      },
      TRUE);
  for (std::FILE* stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    // With no buffer, a console may get the bytes of one character apart.
    std::setvbuf(stream, nullptr, _IOFBF, 65536);
  }
}

Streams claim_standard_streams() {
  HANDLE input = copy_of_stream(STD_INPUT_HANDLE);
  HANDLE output = copy_of_stream(STD_OUTPUT_HANDLE);
  // A library's runtime looks at standard input as it loads, and would wait behind our read of that pipe.
  std::ignore = std::freopen("NUL", "rb", stdin);
  SetStdHandle(STD_INPUT_HANDLE, CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                                             OPEN_EXISTING, 0, nullptr));
  _dup2(_fileno(stderr), _fileno(stdout));
  SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
  const auto read_some = [input](std::span<char> buffer) -> std::size_t {
    DWORD size = 0;
    // On a pipe, an empty write arrives as an empty read, and the end as an error.
    while (ReadFile(input, buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr) != 0) {
      if (size > 0 || GetFileType(input) != FILE_TYPE_PIPE) return size;
    }
    return 0;
  };
  const auto write_all = [output](std::string_view bytes) {
    for (DWORD size = 0; !bytes.empty(); bytes.remove_prefix(size)) {
      if (WriteFile(output, bytes.data(), static_cast<DWORD>(bytes.size()), &size, nullptr) == 0) return false;
    }
    return true;
  };
  return {read_some, write_all};
}

bool stdout_is_terminal() { return takes_escapes(STD_OUTPUT_HANDLE); }

bool stderr_is_terminal() { return takes_escapes(STD_ERROR_HANDLE); }

}  // namespace server::platform
