// Files that others hold, standard streams, and where libclang is.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <thread>

#include "core/base/windows/win32.hpp"
#include "core/source/disk.hpp"
#include "server/platform/atomic_write.hpp"
#include "tests/support/project.hpp"
#include "tests/support/scoped_variable.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

core::win32::Handle hold(const std::string& path, DWORD sharing) {
  core::win32::Handle file = core::win32::own(CreateFileW(
      core::Path::verbatim(path).native().c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr));
  REQUIRE(file);
  return file;
}

std::size_t entries_in(const ScratchFolder& folder) {
  return core::disk::list(core::Path::verbatim(folder.path())).entries.size();
}

}  // namespace

TEST_CASE("a file that another program holds is written if that lets it be, and else is left whole") {
  const ScratchFolder folder;
  folder.write("a.json", "the old text");
  const std::string path = folder.path("a.json");
  const bool shares_writes = GENERATE(false, true);
  const core::win32::Handle held = hold(path, FILE_SHARE_READ | (shares_writes ? FILE_SHARE_WRITE : 0));
  const core::Result<void> written = server::platform::write_atomically(path, "new");
  CHECK(read_file(path) == (shares_writes ? "new" : "the old text"));
  CHECK(written.error_or(core::Error{}).message.starts_with("cannot write " + path) != shares_writes);
  CHECK(entries_in(folder) == 1);
}

TEST_CASE("a write waits for a program that holds the file for a moment") {
  const ScratchFolder folder;
  folder.write("a.comp", "old");
  const std::string path = folder.path("a.comp");
  const std::jthread scanner{[held = hold(path, FILE_SHARE_READ), &folder]() mutable {
    // The draft comes before the first attempt.
    while (entries_in(folder) == 1) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
    held.reset();
  }};
  CHECK(server::platform::rewrite_in_place(path, "old", "new").has_value());
  CHECK(read_file(path) == "new");
}

TEST_CASE("two saves of one size within a second are two versions") {
  const ScratchFolder folder;
  const core::Path path = core::Path::verbatim(folder.path("a.h"));
  folder.write("a.h", "");
  const auto version_at = [&path](DWORD ticks) {
    const FILETIME time{.dwLowDateTime = ticks, .dwHighDateTime = 30'000'000};
    SetFileTime(core::win32::open(path, FILE_WRITE_ATTRIBUTES).get(), nullptr, nullptr, &time);
    return core::disk::version_of(path);
  };
  CHECK(version_at(0) != version_at(10'000));
}

TEST_CASE("reports have no carriage returns") {
  const Outcome outcome =
      Project{{"a.comp", "#version 450\nvoid main() { typo; }"}}.run({"lint", "a.comp", "gone.comp"});
  for (const std::string& stream : {outcome.out, outcome.error})
    CHECK_THAT(stream, ContainsSubstring("\n") && !ContainsSubstring("\r") && !ContainsSubstring("\x1B"));
}

TEST_CASE("libclang is looked for where LLVM and Visual Studio install it, and not in the project") {
  const auto [variable, below] = GENERATE(table<const char*, std::string>({
      {"ProgramW6432", "LLVM"},
      {"ProgramW6432", "Microsoft Visual Studio/2022/Community/VC/Tools/Llvm/x64"},
      {"ProgramFiles(x86)", "Microsoft Visual Studio/2019/BuildTools/VC/Tools/Llvm/x64"},
      {"VCINSTALLDIR", "Tools/Llvm/x64"},
  }));
  CAPTURE(variable, below);
  // Any library shows that it was found, since it is then refused for what it is.
  const std::string library =
      read_file(core::win32::file_of_module(LoadLibraryW(L"slang-glsl-module.dll")).text());
  const Project project{
      {"a.comp",
       "#version 450\n// shadelens: host t.h T\nlayout(binding = 0) uniform B { float a; };\nvoid main() {}"},
      {"t.h", "struct T { float a; };"},
      {"libclang.dll", library}};
  const ScratchFolder programs;
  const ScopedVariable folder{variable, programs.path()};
  CHECK_THAT(project.message(), ContainsSubstring("libclang is not installed"));
  programs.write(below + "/bin/libclang.dll", library);
  CHECK_THAT(project.message(), ContainsSubstring("is not libclang"));
}

}  // namespace tests
