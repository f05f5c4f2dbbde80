#include "core/backends/clang/cpp_project.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/backends/clang/stand_ins.hpp"
#include "core/base/digest.hpp"
#include "core/base/file_servers.hpp"
#include "core/base/text.hpp"

namespace core::clang {
namespace {

/// Sources that are tried as a header's includer. Each that is tried is also watched.
constexpr std::size_t max_includers = 256;

struct Directive {
  std::string text;  // after the `#`, with continued lines joined
  std::size_t end = 0;
};

std::vector<Directive> directives_of(std::string_view text) {
  std::vector<Directive> all;
  for (std::size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at)) {
    const std::size_t start = text.rfind('\n', at) + 1;
    const std::string_view before = trim(text.substr(start, at - start));
    std::string joined;
    for (bool continues = true; continues && at < text.size();) {
      const std::size_t end = std::min(text.find('\n', at), text.size());
      std::string_view line = text.substr(at, end - at);
      if (line.ends_with('\r')) line.remove_suffix(1);
      continues = line.ends_with('\\');
      joined += line.substr(0, line.size() - (continues ? 1 : 0));
      at = std::min(end + 1, text.size());
    }
    if (before.empty() || before.ends_with("*/"))
      all.push_back({std::string{trim(std::string_view{joined}.substr(1))}, at});
  }
  return all;
}

/// The first `"name"` or `<name>`, with its opening character. Empty if there is none.
std::string_view operand_in(std::string_view text) {
  const std::size_t open = text.find_first_of("\"<");
  if (open == std::string_view::npos || text.substr(0, open).contains("//")) return {};
  const std::size_t close = text.find(text[open] == '<' ? '>' : '"', open + 1);
  return close == std::string_view::npos || close == open + 1 ? "" : text.substr(open, close - open);
}

bool has_header_extension(const Path& path) {
  return is_one_of(path.extension(), {"h", "hh", "hpp", "hxx", "inl", "inc"});
}

std::optional<std::string> danger_in(const Path& path) {
  if (std::optional<std::string> refusal = file_servers::refusal_of(path)) return refusal;
  // Opening a pipe or a device could block for ever.
  if (disk::exists(path) && !disk::is_file(path) && !disk::is_folder(path)) return "it is not a regular file";
  return std::nullopt;
}

}  // namespace

CppProject::CppProject(const HostRequest& request, const CppCommand& command,
                       const ClangInstallation& installation, HostResult& result)
    : command_(&command), installation_(&installation), result_(&result) {
  result.search.root = request.source.root;
  for (const auto& [path, text] : request.unsaved) files_.set_overlay(path, text);
  for (const auto& [flag, value] : command.flags | std::views::pairwise) {
    if (is_one_of(flag, {"-I", "-iquote", "-isystem", "-idirafter"})) folders_.push_back(Path::verbatim(value));
    if (is_one_of(flag, {"-isystem", "-idirafter"})) system_folders_.push_back(Path::verbatim(value));
  }
}

std::string_view CppProject::text_of(const Path& path) {
  const auto [known, is_new] = texts_.try_emplace(path);
  if (is_new) {
    result_->stamps.push_back(stamp_of(path));
    known->second = files_.load_if_present(path);
    if (known->second) result_->stamps.back().digest = digest_of(known->second->text());
  }
  return known->second ? std::string_view{known->second->text()} : "";
}

std::vector<Path> CppProject::files_named(const std::string& name) {
  add_unique(result_->search.guessed, name);
  return disk_.files_named(result_->search.root, name);
}

std::vector<CppProject::Include> CppProject::scan(std::string_view text) {
  std::vector<Include> found;
  std::set<std::string> queried;
  for (const Directive& directive : directives_of(text)) {
    const std::string_view line = directive.text;
    const auto add = [&](std::string_view operand) {
      found.push_back({.name = with_forward_slashes(operand.substr(1)),
                       .end = directive.end,
                       .is_quoted = operand.starts_with('"')});
    };
    const std::string_view operand = operand_in(line);
    if (operand.empty()) continue;
    // An include may take its name from a macro.
    if (line.starts_with("include") || line.starts_with("import") || line.starts_with("embed") ||
        (line.starts_with("pragma") && line.contains(" dependency")) ||
        (line.starts_with("define") && has_header_extension(Path::verbatim(operand))))
      add(operand);
    for (std::size_t at = line.find("__has_"); at != std::string_view::npos; at = line.find("__has_", at + 1)) {
      const std::string_view query = line.substr(at, line.find(')', at) - at);
      if (operand_in(query).empty()) continue;
      add(operand_in(query));
      queried.insert(found.back().name);
    }
  }
  for (Include& include : found) include.is_optional = queried.contains(include.name);
  return found;
}

/// The file of that name that is nearest to the includer, if one is.
Path CppProject::guess(const std::string& name, const Path& includer) {
  std::vector<Path> found = files_named(std::string{last_name_in(name)});
  // Written on Windows, it may differ only in letter case from one beside the includer.
  if (const std::optional<Path> beside = includer.parent().find_entry(name); beside && disk::is_file(*beside))
    return *beside;
  const std::string ending = "/" + lowercase(name);
  std::erase_if(found, [&ending](const Path& path) { return !lowercase(path.text()).ends_with(ending); });
  const auto nearness = [&includer](const Path& path) { return path.shared_depth(includer); };
  std::ranges::sort(found, std::greater{}, nearness);
  return found.empty() || (found.size() > 1 && nearness(found[0]) == nearness(found[1])) ? Path{} : found[0];
}

void CppProject::place(Include& include, const Path& includer) {
  const auto path_in = [&include](const Path& folder) {
    return is_absolute(include.name) ? Path::verbatim(include.name) : folder / include.name;
  };
  const auto is_safe_in = [&](const Path& folder) {
    const std::optional<std::string> danger = danger_in(path_in(folder));
    if (danger) include.refusal = fmt::format("{} includes {}: {}", includer.name(), include.name, *danger);
    return !danger;
  };
  std::vector<Path> folders = folders_;
  if (include.is_quoted) folders.insert(folders.begin(), includer.parent());
  for (const Path& folder : folders) {
    if (!is_safe_in(folder)) return;
    if (!files_.exists(path_in(folder))) continue;
    // A link's own includes are looked for beside the link.
    include.target = path_in(folder).parent().without_links() / path_in(folder).name();
    include.is_placed = true;
    return;
  }
  if (!std::ranges::all_of(installation_->include_folders, is_safe_in) || !is_safe_in(includer.parent()))
    return;
  const std::optional<StandIn> stand_in = stand_in_for(include.name);
  const bool is_standard = stand_in == StandIn::c_library || stand_in == StandIn::cpp_library;
  const bool may_be_own = !command_->is_from_build && (include.is_quoted || !is_standard);
  if (may_be_own && !include.is_optional && !is_absolute(include.name))
    include.target = guess(include.name, includer);
}

const std::vector<CppProject::Include>& CppProject::includes_of(const Path& file) {
  const auto [known, is_new] = includes_.try_emplace(file);
  if (!is_new) return known->second;
  known->second = scan(text_of(file));
  for (Include& include : known->second) place(include, file);
  return known->second;
}

Reach CppProject::reach_of(const Path& source, const std::vector<std::string>& flags) {
  std::vector<Include> pending{{.is_placed = true, .target = source}};
  for (const auto& [flag, value] : flags | std::views::pairwise) {
    if (!is_one_of(flag, {"-include", "-imacros"})) continue;
    pending.push_back({.name = value, .is_quoted = true});
    place(pending.back(), source);
  }
  Reach reach;
  PathSet seen;
  while (!pending.empty() && reach.refusal.empty()) {
    const Include include = std::move(pending.back());
    pending.pop_back();
    reach.refusal = include.refusal;
    if (!include.is_placed && !include.is_optional) {
      // Clang has one answer for a name, whoever asks.
      Path& meant = reach.unplaced.try_emplace(include.name, include.target).first->second;
      if (meant != include.target) meant = {};
    }
    if (include.target.empty() || !seen.insert(include.target).second) continue;
    pending.append_range(includes_of(include.target));
    const auto holds_it = [&include](const Path& folder) { return include.target.within(folder).has_value(); };
    if (std::ranges::none_of(system_folders_, holds_it)) reach.own_files.insert(include.target.without_links());
  }
  return reach;
}

bool CppProject::leads_to(const Path& file, const Path& header, PathSet& seen) {
  for (std::vector<Path> pending{file}; !pending.empty();) {
    const Path path = std::move(pending.back());
    pending.pop_back();
    if (path == header) return true;
    if (path.empty() || !seen.insert(path).second) continue;
    pending.append_range(includes_of(path) | std::views::transform(&Include::target));
  }
  return false;
}

std::optional<Includer> CppProject::includer_of(const Path& header) {
  std::vector<Path> sources;
  for (const char* pattern : {"*.cpp", "*.cc", "*.cxx", "*.c"}) sources.append_range(files_named(pattern));
  std::ranges::stable_sort(sources, std::greater{}, [&header](const Path& source) {
    return std::pair{source.stem() == header.stem(), source.shared_depth(header)};
  });
  PathSet seen;
  for (const Path& source : sources | std::views::take(max_includers)) {
    for (const Include& include : includes_of(source)) {
      if (leads_to(include.target, header, seen))
        return Includer{source, std::string{text_of(source).substr(0, include.end)}};
    }
  }
  return std::nullopt;
}

std::vector<Path> CppProject::precompiled_headers() {
  std::vector<Path> all;
  for (const char* name : {"pch.h", "pch.hpp", "stdafx.h", "precomp.h", "precompiled.h"})
    all.append_range(files_named(name));
  return all;
}

void CppProject::finish_search() {
  IncludeSearch& search = result_->search;
  PathSet folders{std::from_range, search.folders};
  std::set<std::string> names{std::from_range, search.names};
  for (const auto& [file, includes] : includes_) {
    folders.insert(file.parent());
    names.insert_range(includes | std::views::transform(&Include::name));
  }
  search.folders.assign_range(folders);
  search.names.assign_range(names);
  search.outcome = disk_.outcome_of(search);
}

}  // namespace core::clang
