#include "tests/support/processes.hpp"

#include <functional>
#include <utility>

#include "core/base/windows/win32.hpp"
#include "server/platform/process.hpp"

// After windows.h, whose types it uses.
#include <tlhelp32.h>

namespace tests {

static void for_each_thread(int process, const std::function<void(HANDLE)>& action) {
  const core::win32::Handle all = core::win32::own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0));
  THREADENTRY32 entry{.dwSize = sizeof entry};
  for (BOOL found = Thread32First(all.get(), &entry); found != 0; found = Thread32Next(all.get(), &entry)) {
    if (std::cmp_equal(entry.th32OwnerProcessID, process))
      action(core::win32::Handle{OpenThread(THREAD_ALL_ACCESS, FALSE, entry.th32ThreadID)}.get());
  }
}

std::vector<int> children_of(int process) {
  std::vector<int> children;
  const core::win32::Handle all = core::win32::own(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  PROCESSENTRY32W entry{.dwSize = sizeof entry};
  for (BOOL found = Process32FirstW(all.get(), &entry); found != 0; found = Process32NextW(all.get(), &entry)) {
    // A console's host is the child of the first process that needs it.
    if (std::cmp_equal(entry.th32ParentProcessID, process) &&
        std::wstring_view{entry.szExeFile} != L"conhost.exe")
      children.push_back(static_cast<int>(entry.th32ProcessID));
  }
  return children;
}

bool is_running(int process) { return server::platform::process_exists(process); }

void stop(int process) {
  for_each_thread(process, [](HANDLE thread) {
    SuspendThread(thread);
    // This returns only once it has stopped.
    CONTEXT context{.ContextFlags = CONTEXT_CONTROL};
    GetThreadContext(thread, &context);
  });
}

void resume(int process) { for_each_thread(process, ResumeThread); }

void kill_process(int process) {
  TerminateProcess(
      core::win32::Handle{OpenProcess(PROCESS_TERMINATE, FALSE, static_cast<DWORD>(process))}.get(), 9);
}

}  // namespace tests
