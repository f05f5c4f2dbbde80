#include "tests/support/command.hpp"

#include "core/base/windows/win32.hpp"
#include "server/platform/process.hpp"

namespace tests {

Outcome run_program(const std::string& executable, const ScratchFolder& folder,
                    const std::vector<std::string>& arguments) {
  const ScratchFolder streams;
  SetEnvironmentVariableW(L"LOCALAPPDATA", core::win32::widen(folder.path(".cache")).c_str());
  const core::Result<int> status = server::platform::run_to_end(
      core::Path::verbatim(executable), arguments, core::Path::verbatim(folder.path()),
      streams.path("out").c_str(), streams.path("error").c_str());
  if (!status) throw std::runtime_error{fmt::format("{}: {}", executable, status.error().message)};
  return {*status, read_file(streams.path("out")), read_file(streams.path("error"))};
}

}  // namespace tests
