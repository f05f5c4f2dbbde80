// Each child is in a job of its own, which Windows ends when our handle to it is closed, however we end.
#include "server/platform/process.hpp"

#include <io.h>
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <ranges>
#include <span>

#include "core/base/text.hpp"
#include "core/base/windows/win32.hpp"
#include "server/platform/windows/command_line.hpp"

namespace server::platform {
namespace {

namespace win32 = core::win32;
using win32::Handle;

/// As a process ends after Ctrl+C.
constexpr DWORD killed = STATUS_CONTROL_C_EXIT;

bool is_exception(DWORD status) { return status >= 0xC0000000; }

std::string status_text(DWORD status) {
  return is_exception(status) ? fmt::format("exception 0x{:08X}", status)
                              : fmt::format("exit status {}", status);
}

DWORD wait_for_status(HANDLE process) {
  DWORD status = killed;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  return status;
}

Handle make_job(DWORD limits, std::size_t memory_bytes = 0) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION all{};
  all.BasicLimitInformation.LimitFlags = limits | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  all.ProcessMemoryLimit = memory_bytes;
  Handle job{CreateJobObjectW(nullptr, nullptr)};
  if (!job || SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &all, sizeof all) == 0)
    return nullptr;
  return job;
}

Handle open_nowhere() {
  return win32::own(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                nullptr, OPEN_EXISTING, 0, nullptr));
}

struct Pipe {
  Handle ours;
  Handle theirs;
};

/// It has a name because Asio cannot wait on an anonymous one.
Pipe make_pipe(DWORD our_direction, DWORD their_access) {
  constexpr DWORD buffer_bytes = 65536;
  std::random_device random;
  const std::wstring name = win32::widen(
      fmt::format(R"(\\.\pipe\shadelens-{}-{:08x}{:08x})", GetCurrentProcessId(), random(), random()));
  Pipe pipe{win32::own(
      CreateNamedPipeW(name.c_str(), our_direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                       PIPE_REJECT_REMOTE_CLIENTS, 1, buffer_bytes, buffer_bytes, 0, nullptr))};
  if (pipe.ours)
    pipe.theirs = win32::own(CreateFileW(name.c_str(), their_access, 0, nullptr, OPEN_EXISTING, 0, nullptr));
  return pipe;
}

std::wstring environment_with(const std::vector<std::string>& changes) {
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> all{GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW};
  std::wstring block;
  for (std::wstring_view entry = all.get(); !entry.empty(); entry = entry.data() + entry.size() + 1) {
    const std::string name = core::uppercase(win32::narrow(entry.substr(0, entry.find(L'='))));
    if (!std::ranges::contains(changes, name, core::uppercase)) block.append(entry).push_back(L'\0');
  }
  for (const std::string& change : changes) {
    if (change.contains('=')) block.append(win32::widen(change)).push_back(L'\0');
  }
  return block;
}

/// Under an editor we have no console, and Windows would open a window for each child's.
DWORD console_flags_for(const core::Path& executable) {
  if (executable == this_executable()) return DETACHED_PROCESS;
  return GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0;
}

/// Searching so deep a stack for a handler takes seconds, and no compiler could go on afterwards.
LONG WINAPI end_at_stack_overflow(EXCEPTION_POINTERS* exception) {
  if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW)
    TerminateProcess(GetCurrentProcess(), EXCEPTION_STACK_OVERFLOW);
  return EXCEPTION_CONTINUE_SEARCH;
}

struct Launch {
  std::array<HANDLE, 3> streams{};
  std::vector<std::string> changes;
  core::Path folder;  // ours if it is empty
};

struct Started {
  DWORD id = 0;
  Handle process;
  Handle job;
};

core::Result<Started> start(const core::Path& executable, const std::vector<std::string>& arguments,
                            const Launch& launch) {
  const auto failure = [] { return core::fail("cannot start a process: {}", win32::last_error().message()); };
  Handle job = make_job(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
  if (!job) return failure();

  // Only these are inherited, or a child that another thread starts would hold this one's pipes open.
  std::array<HANDLE, 3> inherited{};
  std::vector<Handle> copies;
  for (auto&& [stream, copy] : std::views::zip(launch.streams, inherited)) {
    if (stream == nullptr || DuplicateHandle(GetCurrentProcess(), stream, GetCurrentProcess(), &copy, 0, TRUE,
                                             DUPLICATE_SAME_ACCESS) == 0)
      return failure();
    copies.emplace_back(copy);
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<std::byte> room(size);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = inherited[0],
                                         .hStdOutput = inherited[1],
                                         .hStdError = inherited[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
  if (InitializeProcThreadAttributeList(startup.lpAttributeList, 2, 0, &size) == 0) return failure();
  const std::shared_ptr<void> attributes{startup.lpAttributeList, DeleteProcThreadAttributeList};
  const auto set = [&startup](DWORD_PTR attribute, std::span<HANDLE> handles) {
    return UpdateProcThreadAttribute(startup.lpAttributeList, 0, attribute, static_cast<void*>(handles.data()),
                                     handles.size_bytes(), nullptr, nullptr) != 0;
  };
  std::array<HANDLE, 1> jobs{job.get()};
  if (!set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited) || !set(PROC_THREAD_ATTRIBUTE_JOB_LIST, jobs))
    return failure();

  std::wstring line = win32::widen(command_line_for(executable, arguments));
  std::wstring environment = environment_with(launch.changes);
  PROCESS_INFORMATION started{};
  if (CreateProcessW(win32::widen(executable.text()).c_str(), line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | console_flags_for(executable),
                     environment.data(),
                     launch.folder.empty() ? nullptr : win32::widen(launch.folder.text()).c_str(),
                     &startup.StartupInfo, &started) == 0)
    return failure();
  CloseHandle(started.hThread);
  return Started{started.dwProcessId, Handle{started.hProcess}, std::move(job)};
}

}  // namespace

core::Path this_executable() {
  // Its libraries are not beside a link to it.
  static const core::Path path = win32::file_of_module(nullptr).without_links();
  return path;
}

core::Result<Child> spawn(const core::Path& executable, const std::vector<std::string>& arguments,
                          const std::vector<std::string>& changes) {
  Pipe input = make_pipe(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES);
  Pipe output = make_pipe(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  const Handle nowhere = errors == nullptr || errors == INVALID_HANDLE_VALUE ? open_nowhere() : nullptr;
  const Launch launch{{input.theirs.get(), output.theirs.get(), nowhere ? nowhere.get() : errors}, changes};
  return start(executable, arguments, launch).transform([&](Started child) {
    return Child{.id = static_cast<int>(child.id),
                 .its_output = output.ours.release(),
                 .its_input = input.ours.release(),
                 .process = child.process.release(),
                 .job = child.job.release()};
  });
}

bool has_ended(const Child& child) { return WaitForSingleObject(child.process, 0) != WAIT_TIMEOUT; }

Ending finish(const Child& child) {
  const Handle process{child.process};
  const Handle job{child.job};
  TerminateJobObject(job.get(), killed);
  const DWORD status = wait_for_status(process.get());
  return {.description = status_text(status), .is_success = status == 0};
}

bool process_exists(int id) {
  const Handle process{OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id))};
  return process ? WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT
                 : GetLastError() == ERROR_ACCESS_DENIED;
}

core::Result<int> run_to_end(const core::Path& executable, const std::vector<std::string>& arguments,
                             const core::Path& folder, const char* output, const char* errors) {
  const Handle nowhere = open_nowhere();
  const Handle output_file = win32::open(folder.joined(output), GENERIC_WRITE, CREATE_ALWAYS);
  const Handle errors_file = win32::open(folder.joined(errors), GENERIC_WRITE, CREATE_ALWAYS);
  const Launch launch{.streams = {nowhere.get(), output_file.get(), errors_file.get()}, .folder = folder};
  return start(executable, arguments, launch).and_then([](const Started& child) -> core::Result<int> {
    const DWORD status = wait_for_status(child.process.get());
    if (is_exception(status)) return core::fail("{}", status_text(status));
    return static_cast<int>(status);
  });
}

void confine_worker(std::size_t memory_bytes) {
  // A job lasts for as long as a process is in it.
  AssignProcessToJobObject(make_job(JOB_OBJECT_LIMIT_PROCESS_MEMORY, memory_bytes).get(), GetCurrentProcess());
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  AddVectoredExceptionHandler(1, end_at_stack_overflow);
  _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
  for (std::FILE* stream : {stdout, stderr}) std::ignore = std::freopen("NUL", "wb", stream);
}

}  // namespace server::platform
