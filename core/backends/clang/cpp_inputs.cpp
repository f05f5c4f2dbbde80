#include "core/backends/clang/cpp_inputs.hpp"

#include <algorithm>
#include <set>

#include "core/base/digest.hpp"
#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/host/stamps.hpp"
#include "core/source/encoding.hpp"

namespace core::clang {
namespace {

/// Adds the operands of `__has_include`. False if a macro gives one.
bool add_queried_names(std::string_view text, std::set<std::string>& names) {
  constexpr std::string_view query = "__has_include";
  // libclang does not name the files that are embedded.
  bool are_all_known = !text.contains("#embed") && !text.contains("__has_embed");
  for (std::size_t at = text.find(query); at != std::string_view::npos; at = text.find(query, at + 1)) {
    std::string_view rest = text.substr(at + query.size());
    const auto take = [&rest](std::string_view word) {
      rest.remove_prefix(std::min(rest.find_first_not_of(" \t\\\r\n"), rest.size()));
      const bool is_there = rest.starts_with(word);
      if (is_there) rest.remove_prefix(word.size());
      return is_there;
    };
    take("_next");
    // Headers test for the operator itself, and define it for compilers that lack it.
    const std::string_view before = trim(text.substr(0, at).substr(text.substr(0, at).rfind('\n') + 1));
    if (before.ends_with("define")) continue;
    if (!take("(")) {
      const bool may_be_renamed = before.contains("define ") && !before.contains("defined");
      are_all_known &= !may_be_renamed;
      continue;
    }
    if (take("\"") || take("<")) {
      names.emplace(rest.substr(0, rest.find_first_of("\">\n")));
    } else {
      are_all_known = false;
    }
  }
  return are_all_known;
}

/// Those that clang is told of, and its own that may hold nothing yet.
PathSet stated_folders(const ClangInstallation& installation, const std::vector<std::string>& flags) {
  PathSet folders{std::from_range, installation.include_folders};
  const BuiltIns built_ins{installation.library};
  for (const std::string& flag : flags) {
    if (!is_absolute(flag) || built_ins.holds(Path::verbatim(flag))) continue;
    // It may be a system root.
    const Path folder = Path::verbatim(flag);
    folders.insert({folder, folder / "usr/include", folder / "usr/local/include"});
  }
  return folders;
}

}  // namespace

void add_inputs(const CppUnit& unit, const std::vector<std::string>& flags, HostResult& result) {
  const Library& library = unit.library();
  IncludeSearch& search = result.search;
  PathSet folders = stated_folders(library.installation, flags);
  folders.insert_range(search.folders);
  // A digest that is there is of the text on disk, of which clang may have been given only the start.
  PathSet stamped;
  for (const FileStamp& stamp : result.stamps) {
    if (!stamp.digest.empty()) stamped.insert(stamp.path);
  }
  result.stamps.push_back(stamp_of(library.installation.library));
  // For the editor, which goes by the stamps alone.
  for (const auto& [name, includer] : unit.missing_includes()) {
    result.stamps.push_back(stamp_of(includer.parent() / name));
    for (const Path& folder : stated_folders(library.installation, flags))
      result.stamps.push_back(stamp_of(folder / name));
  }

  std::set<std::string> names{std::from_range, search.names};
  for (const Cursor& child : unit.children()) {
    if (child.kind != CursorKind::inclusion) continue;
    std::string name = library.take(library.name_of(child));
    if (!BuiltIns{library.installation.library}.holds(Path::verbatim(name))) names.insert(std::move(name));
  }
  for (const std::string& flag : flags) search.is_complete &= add_queried_names(flag, names);
  // A forced include is looked for in the current folder first.
  if (std::ranges::contains(flags, "-include") || std::ranges::contains(flags, "-imacros"))
    folders.insert(Path::verbatim("."));

  for (Handle file : unit.files()) {
    const Path path = unit.path_of(file);
    if (!stamped.contains(path)) {
      result.stamps.push_back(stamp_of(path));
      result.stamps.back().digest = digest_of(text_of_bytes(unit.text_of(file)));
    }
    search.is_complete &= add_queried_names(unit.text_of(file), names);
    folders.insert(path.parent());
    // Where `a/b.h` was found is one of the folders that clang searches.
    for (Path above = path.parent(); above != above.parent(); above = above.parent()) {
      if (names.contains(std::string{path.within(above).value_or("")})) folders.insert(above);
    }
  }
  search.folders.assign_range(folders);
  search.names.assign_range(names);
}

}  // namespace core::clang
