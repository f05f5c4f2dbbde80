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
    // Each step may settle what the last left unknown.
    for (bool is_final = false; unit && !is_final;) {
      is_final = !target_windows_if_needed(*unit) &&
                 (answer_from(*unit) || (!force_precompiled_header(*unit) && !stop_omitting(*unit)));
      if (!is_final) unit = parse();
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
    clang::Reach reach = project_.reach_of(input_.path, input_.flags);
    if (!reach.refusal.empty()) return fail("{}", reach.refusal);
    input_.unplaced = std::move(reach.unplaced);
    input_.own_files = std::move(reach.own_files);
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
    input_ = {
        .path = path, .flags = command_->flags, .is_from_build = command_->is_from_build, .is_quick = true};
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

  // These three change the input for another parse, and say whether they did.

  /// A program that includes windows.h on every system is for Windows alone, where `long` and bit-fields
  /// differ.
  bool target_windows_if_needed(const CppUnit& unit) {
    if (!unit.stand_ins().contains(StandIn::windows) || !library_->installation.target.empty() ||
        std::ranges::contains(input_.flags, "-target"))
      return false;
    input_.flags.append_range(std::array<std::string, 2>{"-target", "x86_64-pc-windows-msvc"});
    additions_.emplace_back("MSVC's layout");
    return true;
  }

  /// The nearest that is beside the file or above it.
  bool force_precompiled_header(const CppUnit& unit) {
    if (command_->is_from_build || std::ranges::contains(input_.flags, "-include")) return false;
    std::vector<Path> headers = project_.precompiled_headers();
    if (std::ranges::any_of(headers, [&unit](const Path& path) { return unit.file_at(path) != nullptr; }))
      return false;
    std::erase_if(headers, [this](const Path& path) { return !input_.path.within(path.parent()); });
    if (headers.empty()) return false;
    const Path nearest =
        std::ranges::max(headers, {}, [this](const Path& path) { return path.shared_depth(input_.path); });
    input_.flags.append_range(std::array<std::string, 2>{"-include", nearest.text()});
    additions_.push_back(fmt::format("{} included first", nearest.name()));
    return true;
  }

  bool stop_omitting(const CppUnit& unit) {
    return unit.has_omissions() && std::exchange(input_.is_quick, false);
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
    parts.append_range(additions_);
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
  std::vector<std::string> additions_;  // to the command, for the user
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
