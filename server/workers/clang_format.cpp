#include "server/workers/clang_format.hpp"

#include "core/source/disk.hpp"
#include "server/platform/environment.hpp"
#include "server/workers/child_process.hpp"

namespace server {
namespace {

bool has_style_file(const core::Path& path) {
  for (core::Path folder = path.parent();; folder = folder.parent()) {
    if (core::disk::is_file(folder / ".clang-format") || core::disk::is_file(folder / "_clang-format"))
      return true;
    if (folder == folder.parent()) return false;
  }
}

std::string style_for(const core::Path& path, TabOptions tabs) {
  // These would change more than white space.
  constexpr std::string_view turned_off =
      "SortIncludes: false, SortUsingDeclarations: false, FixNamespaceComments: false, BreakStringLiterals: "
      "false, "
      "ReflowComments: false";
  constexpr std::string_view newer_turned_off =
      "QualifierAlignment: Leave, InsertBraces: false, RemoveBracesLLVM: false, RemoveSemicolon: false, "
      "RemoveParentheses: Leave";
  if (has_style_file(path))
    return fmt::format("{{BasedOnStyle: InheritParentConfig, {}, {}}}", turned_off, newer_turned_off);
  // With no limit on columns, the lines stay broken where the user broke them.
  return fmt::format(
      "{{BasedOnStyle: LLVM, ColumnLimit: 0, IndentWidth: {0}, ContinuationIndentWidth: {0}, "
      "TabWidth: {0}, UseTab: {1}, {2}}}",
      tabs.size, tabs.inserts_spaces ? "Never" : "ForContinuationAndIndentation", turned_off);
}

}  // namespace

core::Result<std::string> run_clang_format(const std::string& program, const std::string& text,
                                           const core::Path& path, TabOptions tabs) {
  constexpr std::chrono::seconds time_limit{10};
  const auto child = platform::find_program(program).and_then([&](const core::Path& found) {
    // By its extension it picks the language, and so the part of .clang-format.
    return ChildProcess::start(found, {"--Wno-error=unknown", "--style=" + style_for(path, tabs),
                                       fmt::format("--assume-filename={}.cpp", path)});
  });
  if (!child) {
    return core::fail("formatting needs clang-format, and {}. The setting 'clangFormat' can also give its path",
                      child.error().message);
  }
  // It reads all before it writes. If it has ended instead, its status tells.
  const ChildProcess::Deadline deadline = std::chrono::steady_clock::now() + time_limit;
  std::ignore = (*child)->write(text, deadline);
  (*child)->end_input();
  return (*child)->output(deadline).transform_error([](const core::Error& why) {
    return core::Error{
        fmt::format("clang-format {}. Its message is in the server's log: check .clang-format, and that it is "
                    "version 13 or later",
                    why.message)};
  });
}

}  // namespace server
