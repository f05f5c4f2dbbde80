// Nearly all the time of a parse goes into standard headers such as <format> and <chrono>, whose types no
// shader can read. So a file is first parsed without them. That causes errors, as any missing header does, and
// `Trust` tells which types they touched; only if one of those is asked for is the file parsed whole.
#include "core/backends/clang/host_reader.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/backends/clang/cpp_inputs.hpp"
#include "core/backends/clang/cpp_search.hpp"
#include "core/base/file_servers.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

using clang::CppInput;
using clang::CppUnit;
using clang::StandIn;

/// libclang opens files by itself, but a change to one that we may not look at would go unnoticed.
Result<void> check_servers_of(const auto& names) {
  for (const std::string& name : names) {
    if (const auto refusal = file_servers::refusal_of(Path::verbatim(name)))
      return fail("it needs {}: {}", name, *refusal);
  }
  return {};
}

class HostReader {
 public:
  HostReader(const clang::Library& library, const HostRequest& request, const CppCommand& command,
             HostResult& result)
      : library_(&library),
        request_(&request),
        command_(&command),
        result_(&result),
        project_(request, command, library.installation, result) {}

  Result<void> read() {
    Result<CppUnit> unit = parse_in_context();
    if (unit && needs_windows_target(*unit)) {
      is_retargeted_ = true;
      input_.flags.append_range(std::array<std::string, 2>{"-target", "x86_64-pc-windows-msvc"});
      unit = parse();
    }
    if (unit && !answer_from(*unit) && unit->has_omissions()) {
      input_.is_quick = false;
      unit = parse();
      if (unit) answer_from(*unit);
    }
    if (!unit) {
      result_->answers.clear();
      return std::unexpected(unit.error());
    }
    result_->flags_origin = origin_of(*unit);
    project_.finish_search();
    return {};
  }

 private:
  Result<CppUnit> parse() {
    Result<CppUnit> unit = CppUnit::parse(*library_, input_);
    if (!unit) return unit;
    const auto name_of = [&unit](clang::Handle file) { return unit->path_of(file).text(); };
    return check_servers_of(unit->files() | std::views::transform(name_of)).transform([&] {
      add_inputs(*unit, input_.flags, *result_);
      return std::move(*unit);
    });
  }

  /// With `text` in place of the file's, if there is any.
  Result<CppUnit> parse_from(const Path& path, std::optional<std::string> text = {}) {
    clang::Reach reach = project_.reach_of(path);
    if (!reach.refusal.empty()) return fail("{}", reach.refusal);
    input_ = {.path = path,
              .flags = command_->flags,
              .unplaced = std::move(reach.unplaced),
              .root = command_->is_from_build ? Path{} : request_->source.root,
              .is_quick = true};
    for (const UnsavedText& unsaved : request_->unsaved) input_.texts[unsaved.path.text()] = unsaved.text;
    if (text) input_.texts[path.text()] = std::move(*text);
    return parse();
  }

  /// What comes before a header may give it types, macros and packing, even if it compiles alone.
  Result<CppUnit> parse_in_context() {
    const Path& path = request_->source.path;
    if (is_one_of(path.extension(), {"c", "cc", "cpp", "cxx", "c++"})) return parse_from(path);
    if (std::optional<clang::Includer> includer = project_.includer_of(path)) {
      Result<CppUnit> unit = parse_from(includer->path, std::move(includer->text));
      // The include may be in a branch that is off.
      if (unit && unit->file_at(path) != nullptr) return unit;
    }
    return parse_from(path);
  }

  /// A program that includes windows.h on every system is for Windows alone, where `long` and bit-fields
  /// differ.
  [[nodiscard]] bool needs_windows_target(const CppUnit& unit) const {
    return unit.stand_ins().contains(StandIn::windows) && library_->installation.target.empty() &&
           !std::ranges::contains(input_.flags, "-target");
  }

  /// False if more headers could settle a type that is unknown.
  bool answer_from(const CppUnit& unit) {
    clang::Trust trust{unit, *command_, project_};
    clang::Search search{unit, request_->source.path, trust};
    result_->answers.clear();
    for (const std::string& name : request_->types) result_->answers.push_back(search.answer(name));
    return !trust.has_doubted_text() && !search.may_have_missed_a_name();
  }

  [[nodiscard]] std::string origin_of(const CppUnit& unit) const {
    std::vector<std::string> parts{command_->origin};
    if (input_.path != request_->source.path)
      parts.push_back(fmt::format("what precedes it in {}", input_.path.name()));
    if (unit.has_guesses()) parts.emplace_back("guessed include paths");
    if (is_retargeted_) parts.emplace_back("MSVC's layout");
    std::vector<std::string_view> titles;
    for (const StandIn each : unit.stand_ins())
      titles.push_back(enum_names<StandIn>.at(std::to_underlying(each)));
    if (!titles.empty()) parts.push_back("built-in stand-ins for " + join(titles, ", "));
    if (parts.size() > 1) parts.back().insert(0, "and ");
    return join(parts, ", ");
  }

  const clang::Library* library_;
  const HostRequest* request_;
  const CppCommand* command_;
  HostResult* result_;
  clang::CppProject project_;
  CppInput input_;
  bool is_retargeted_ = false;
};

Result<void> answer_all(const clang::Library& library, const HostRequest& request, HostResult& result) {
  const CppCommand command = CppCommands{}.command_for(request.source);
  result.stamps.append_range(command.stamps);
  if (!command.failure.empty()) return fail("{}", command.failure);
  return check_servers_of(command.flags).and_then([&] {
    return HostReader{library, request, command, result}.read();
  });
}

}  // namespace

HostResult read_host_types(const HostRequest& request, ClangLoader load) {
  HostResult result{.stamps = {stamp_of(request.source.path)}};
  if (!std::ranges::contains(request.unsaved, request.source.path, &UnsavedText::path))
    result.failure = read_bytes(request.source.path).error_or(Error{}).message;
  if (!result.failure.empty()) return result;
  const Result<clang::Library> library = load(request.source.libclang).and_then(clang::bind_library);
  if (!library) return {.failure = library.error().message, .lacks_libclang = true};
  result.failure = answer_all(*library, request, result).error_or(Error{}).message;
  return result;
}

}  // namespace core
