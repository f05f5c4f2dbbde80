#include "core/backends/clang/host_reader.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <functional>
#include <ranges>

#include "core/backends/clang/cpp_inputs.hpp"
#include "core/backends/clang/cpp_layout.hpp"
#include "core/base/file_servers.hpp"
#include "core/base/path.hpp"
#include "core/base/path_rules.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/host/cpp_command.hpp"
#include "core/host/stamps.hpp"
#include "core/project/project_index.hpp"
#include "core/source/encoding.hpp"
#include "core/source/file_store.hpp"

namespace core {
namespace {

using clang::CppUnit;
using clang::Cursor;
using clang::CursorKind;

struct Named {
  std::string name;  // after its namespaces, classes and functions, and `::` first of all
  Cursor cursor;

  [[nodiscard]] bool is_variable() const {
    return cursor.kind == CursorKind::variable || cursor.kind == CursorKind::field;
  }
};

/// Every type and variable that is declared outside the system's headers.
void collect_names(const clang::Library& library, Cursor parent, const std::string& scope,
                   std::vector<Named>& out) {
  using enum CursorKind;
  for (const Cursor& child : library.children_of(parent)) {
    const bool is_template = child.kind == class_template || child.kind == partial_specialization ||
                             child.kind == function_template || child.kind == alias_template;
    const bool is_directive = child.kind >= CursorKind{500} && child.kind < CursorKind{600};
    if (is_template || is_directive || library.is_in_system_header(library.location_of(child)) != 0) continue;
    const bool is_scope = is_record(child.kind) || child.kind == name_space || is_function(child.kind);
    const bool is_leaf = child.kind == type_definition || child.kind == type_alias || child.kind == variable ||
                         child.kind == field;
    const std::string own = is_scope || is_leaf ? library.take(library.name_of(child)) : "";
    std::string name = scope;
    if (const Cursor owner = library.parent_of(child);
        is_function(child.kind) && is_record(owner.kind) && !is_record(parent.kind))
      name += "::" + library.take(library.name_of(owner));
    if (!own.empty() && !own.contains(' ')) name += "::" + own;
    if (name != scope && (is_leaf || (is_record(child.kind) && library.is_definition(child) != 0)))
      out.push_back({name, child});
    if (!is_leaf) collect_names(library, child, name, out);
  }
}

/// Drops the candidates that lack a merit, if any has it.
void prefer(std::vector<Named>& candidates, const auto& has_merit) {
  if (std::ranges::any_of(candidates, has_merit)) std::erase_if(candidates, std::not_fn(has_merit));
}

class Search {
 public:
  Search(const CppUnit& unit, const Path& path, const CppCommand& command)
      : unit_(&unit), library_(&unit.library()), path_(&path), trust_(unit, command) {
    collect_names(*library_, unit.root(), "", names_);
  }

  /// Those in the named file win over those that it includes, and a type wins over a variable.
  [[nodiscard]] std::vector<Named> candidates_for(const std::string& wanted) const {
    const std::string suffix = wanted.starts_with("::") ? wanted : "::" + wanted;
    std::vector<Named> found;
    std::ranges::copy_if(names_, std::back_inserter(found), [&](const Named& each) {
      return (wanted.starts_with("::") ? each.name == wanted : each.name.ends_with(suffix)) &&
             (!each.is_variable() || !is_scalar(each.cursor));
    });
    prefer(found, [this](const Named& each) { return is_in_main_file(each); });
    prefer(found, [](const Named& each) { return !each.is_variable(); });
    prefer(found, [&suffix](const Named& each) { return each.name == suffix; });
    prefer(found, [](const Named& each) { return is_record(each.cursor.kind); });
    return found;
  }

  [[nodiscard]] bool is_in_main_file(const Named& named) const {
    return unit_->path_of(place_of(named).file) == *path_;
  }

  HostAnswer answer(const std::string& wanted) {
    const std::vector<Named> found = candidates_for(wanted);
    if (found.empty())
      return {.name = wanted, .why_unknown = absence_of(wanted), .is_absent = unit_->errors().empty()};
    const auto type_of = [this](const Named& each) {
      return library_->canonical(library_->type_of(each.cursor)).data;
    };
    if (!std::ranges::all_of(found,
                             [&](const Named& each) { return type_of(each) == type_of(found.front()); })) {
      const auto describe = [this](const Named& each) {
        return fmt::format("{} at {}", each.name.substr(2), unit_->describe(place_of(each)));
      };
      return {.name = wanted,
              .why_unknown = fmt::format("the name could mean {}: write it with its namespace",
                                         join_some(found | std::views::transform(describe), 4))};
    }
    Result<HostType> layout = layout_of(found.front().cursor, *unit_, trust_);
    if (!layout) return {.name = wanted, .why_unknown = layout.error().message};
    layout->name = wanted;
    return {.name = wanted, .type = std::move(*layout)};
  }

 private:
  [[nodiscard]] clang::Place place_of(const Named& named) const {
    return library_->place_of(library_->location_of(named.cursor));
  }

  [[nodiscard]] bool is_scalar(Cursor variable) const {
    return library_->canonical(library_->type_of(variable)).kind < clang::TypeKind::record &&
           library_->is_invalid(variable) == 0;
  }

  [[nodiscard]] std::string absence_of(const std::string& wanted) const {
    if (wanted.contains('<')) return "a template's instance is found only through an alias: name one of it";
    std::string text = fmt::format("{} has no type or variable of that name", path_->name());
    std::vector<std::string_view> known;
    for (const Named& each : names_) {
      if (!each.is_variable()) known.push_back(std::string_view{each.name}.substr(each.name.rfind(':') + 1));
    }
    if (const std::string_view meant = closest(wanted, known); !meant.empty())
      return fmt::format("{}: did you mean '{}'?", text, meant);
    if (unit_->errors().empty()) return text;
    const clang::Diagnostic& error = unit_->errors().front();
    return fmt::format("{}, and {} has the error \"{}\"", text, unit_->describe(error.place), error.message);
  }

  const CppUnit* unit_;
  const clang::Library* library_;
  const Path* path_;
  clang::Trust trust_;
  std::vector<Named> names_;
};

/// Adds the folders of the project that hold the missing includes. Says whether there were any.
bool guess_include_paths(const CppUnit& unit, ProjectIndex& project, std::vector<std::string>& flags) {
  const std::size_t before = flags.size();
  for (const auto& [written, includer] : unit.missing_includes()) {
    const std::string name = path_rules::identity_of(path_rules::with_one_separator(written));
    std::vector<Path> found = project.ending_in(name);
    std::erase_if(found, [&name](const Path& path) {
      return !path_rules::identity_of(path.text()).ends_with("/" + name);
    });
    const auto nearness = [&includer](const Path& path) { return path.shared_depth(includer); };
    std::ranges::sort(found, std::greater{}, nearness);
    if (found.empty() || (found.size() > 1 && nearness(found[0]) == nearness(found[1]))) continue;
    const std::string& best = found.front().text();
    const std::string folder = best.substr(0, best.size() - name.size() - 1);
    if (std::ranges::contains(flags, folder)) continue;
    flags.append_range(std::array<std::string, 2>{"-I", folder});
  }
  return flags.size() > before;
}

Result<CppUnit> parse_with_guesses(const clang::Library& library, const HostSource& source, CppCommand& command,
                                   std::vector<std::string>& guessed) {
  constexpr int max_rounds = 4;
  FileStore files;
  ProjectIndex project{source.root, files};
  for (int round = 0;; ++round) {
    Result<CppUnit> unit = CppUnit::parse(library, source.path, command.flags, false);
    if (!unit || command.is_from_build || round == max_rounds) return unit;
    for (const clang::MissingInclude& missing : unit->missing_includes()) add_unique(guessed, missing.name);
    if (!guess_include_paths(*unit, project, command.flags)) return unit;
    if (round == 0) command.origin += ", and guessed include paths";
  }
}

/// libclang opens files by itself, but a change to one that we may not look at would go unnoticed.
Result<void> check_servers_of(const std::vector<Path>& paths) {
  for (const Path& path : paths) {
    if (const auto refusal = file_servers::refusal_of(path)) return fail("it needs {}: {}", path, *refusal);
  }
  return {};
}

Result<void> answer_all(const clang::Library& library, const HostRequest& request, HostResult& result) {
  const HostSource& source = request.source;
  CppCommand command = command_for(source);
  result.stamps.append_range(command.stamps);
  if (!command.failure.empty()) return fail("{}", command.failure);
  std::vector<Path> paths;
  for (const std::string& flag : command.flags) paths.push_back(Path::verbatim(flag));
  Result<CppUnit> unit = check_servers_of(paths).and_then(
      [&] { return parse_with_guesses(library, source, command, result.search.guessed); });
  if (!unit) return std::unexpected(unit.error());
  for (clang::Handle file : unit->files()) paths.push_back(unit->path_of(file));
  if (Result<void> checked = check_servers_of(paths); !checked) return checked;
  add_inputs(*unit, command.flags, result);
  result.search.root = source.root;
  result.search.outcome = outcome_of(result.search);
  result.flags_origin = command.origin;
  std::optional<Search> search{std::in_place, *unit, source.path, command};
  const std::string text = text_of_bytes(read_bytes(source.path).value_or(""));
  const auto may_be_local = [&](const std::string& name) {
    const std::vector<Named> found = search->candidates_for(name);
    return text.contains(name.substr(name.rfind(':') + 1)) &&
           (found.empty() || !search->is_in_main_file(found.front()));
  };
  if (std::ranges::any_of(request.types, may_be_local)) {
    search.reset();
    unit = CppUnit::parse(library, source.path, command.flags, true);
    if (!unit) return std::unexpected(unit.error());
    search.emplace(*unit, source.path, command);
  }
  for (const std::string& name : request.types) result.answers.push_back(search->answer(name));
  return {};
}

}  // namespace

HostResult read_host_types(const HostRequest& request, ClangLoader load) {
  HostResult result{.stamps = {stamp_of(request.source.path)}};
  result.failure = read_bytes(request.source.path).error_or(Error{}).message;
  if (!result.failure.empty()) return result;
  const Result<clang::Library> library = load(request.source.libclang).and_then(clang::bind_library);
  if (!library) return {.failure = library.error().message, .lacks_libclang = true};
  result.failure = answer_all(*library, request, result).error_or(Error{}).message;
  return result;
}

}  // namespace core
