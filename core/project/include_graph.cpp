#include "core/project/include_graph.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "core/base/text.hpp"
#include "core/project/project_index.hpp"

namespace core {
namespace {

/// What follows `include` or `import`: a file's name, a module's as a file's, or empty for a macro.
std::optional<std::string> name_after_keyword(std::string_view before, std::string_view after) {
  const std::string_view rest = trim(after);
  if (before.contains("//") || rest.empty()) return std::nullopt;
  const bool is_directive = trim(before).ends_with('#');
  std::string name;
  if (rest.starts_with('"') || rest.starts_with('<')) {
    name = with_forward_slashes(rest.substr(1, rest.find_first_of("\">", 1) - 1));
  } else if (rest.data() == after.data()) {
    return std::nullopt;
  } else if (!is_directive) {
    name = trim(rest.substr(0, rest.find_first_of(";/")));
    std::ranges::replace(name, '.', '/');
  }
  return is_directive || name.ends_with(".slang") ? name : name + ".slang";
}

/// The string that a macro stands for, which an `#include` of that macro would take for a file's name.
std::optional<std::string> name_after_define(std::string_view after) {
  const std::vector<std::string_view> parts = split(after, '"');
  return parts.size() == 3 && parts[1].contains('.') ? std::optional{with_forward_slashes(parts[1])}
                                                     : std::nullopt;
}

/// Far quicker than lexing, which matters for a project's C++.
std::vector<std::string> included_names_in(std::string_view text) {
  constexpr std::size_t longest_line = 512;
  std::vector<std::string> names;
  for (const std::string_view keyword : {"include", "import", "define"}) {
    for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at + 1)) {
      const std::string_view before = text.substr(at - std::min(at, longest_line), std::min(at, longest_line));
      const std::string_view after = text.substr(at + keyword.size(), longest_line);
      const std::string_view rest = after.substr(0, after.find_first_of("\r\n"));
      std::optional<std::string> name =
          keyword == "define" ? name_after_define(rest)
                              : name_after_keyword(before.substr(before.find_last_of("\r\n") + 1), rest);
      if (name) add_unique(names, std::move(*name));
    }
  }
  return names;
}

std::string dotted_extension_of(const std::string& path) {
  return lowercase(std::filesystem::path{path}.extension().string());
}

bool is_foreign_source(const std::string& path) {
  return is_one_of(dotted_extension_of(path), {".c", ".cc", ".cpp", ".cxx", ".c++", ".cppm", ".ixx", ".m",
                                               ".mm", ".cu", ".cl", ".ispc", ".metal"});
}

/// Such a file is a shader's if a shader includes it.
bool may_be_foreign(const std::string& path) {
  return is_one_of(dotted_extension_of(path), {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".cuh",
                                               ".shader", ".compute", ".raytrace"});
}

}  // namespace

void IncludeGraph::set_files(const std::vector<std::string>& listed) {
  listed_.clear();
  link_names_.clear();
  for (const std::string& path : listed) {
    std::error_code error;
    const bool is_link = std::filesystem::is_symlink(path, error);
    const auto added =
        listed_.emplace(include_key_of(path), Listed{path, is_link ? canonical_path(path) : path});
    if (is_link) link_names_.emplace(added->second.target, added->first);
  }
}

void IncludeGraph::connect(const PathSet& shaders) {
  shader_files_ = shaders;
  shader_edges_.clear();
  foreign_edges_.reset();
  for (std::vector<std::string> pending{std::from_range, shaders}; !pending.empty();) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    for (const std::string& name : names_included_by(path)) {
      const Edge& edge = shader_edges_.emplace(include_key_of(name), Edge{path, name})->second;
      std::ranges::copy_if(resolve(edge), std::back_inserter(pending),
                           [this](const std::string& each) { return shader_files_.insert(each).second; });
    }
  }
}

PathSet IncludeGraph::with_dependents(const PathSet& paths) const {
  PathSet all = paths;
  const auto [first, last] = shader_edges_.equal_range("");
  for (const auto& [key, by_macro] : std::ranges::subrange{first, last}) all.insert(by_macro.includer);
  for (std::vector<std::string> pending{std::from_range, all}; !pending.empty();) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    std::ranges::copy_if(includers_in(shader_edges_, path), std::back_inserter(pending),
                         [&all](const std::string& each) { return all.insert(each).second; });
  }
  return all;
}

PathSet IncludeGraph::included_by(const std::string& includer, std::string_view text) const {
  PathSet paths;
  for (const std::string& name : included_names_in(text)) paths.insert_range(resolve({includer, name}));
  return paths;
}

std::optional<std::string> IncludeGraph::foreign_includer_of(const PathSet& paths) {
  if (!foreign_edges_) {
    foreign_edges_.emplace();
    for (const Listed& file : listed_ | std::views::values) {
      if (!is_foreign_source(file.path) && (!may_be_foreign(file.path) || shader_files_.contains(file.target)))
        continue;
      for (const std::string& name : names_included_by(file.target))
        foreign_edges_->emplace(include_key_of(name), Edge{file.target, name});
    }
  }
  for (const std::string& path : paths) {
    const std::vector<std::string> includers = includers_in(*foreign_edges_, path);
    if (!includers.empty()) return includers.front();
  }
  return std::nullopt;
}

PathSet IncludeGraph::hard_links_of(const std::string& path) const {
  PathSet names{path};
  std::error_code error;
  if (std::filesystem::hard_link_count(path, error) == 1 || error) return names;
  for (const Listed& file : listed_ | std::views::values) {
    if (std::filesystem::equivalent(path, file.target, error)) names.insert(file.target);
  }
  return names;
}

std::vector<std::string> IncludeGraph::names_included_by(const std::string& path) {
  if (const auto open = files_->overlays().find(path); open != files_->overlays().end())
    return included_names_in(open->second->text());
  std::error_code error;
  const std::int64_t modified = std::filesystem::last_write_time(path, error).time_since_epoch().count();
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  Scan& scan = scans_[path];
  if (scan.modified != modified || scan.size != size) {
    std::string bytes = read_bytes(path).value_or("");
    // DXC and MSVC read UTF-16 too.
    if (bytes.contains('\0')) std::erase(bytes, '\0');
    scan = {modified, size, included_names_in(bytes)};
  }
  return scan.names;
}

/// The file beside the includer; else those whose path ends in the name; else all namesakes.
std::vector<std::string> IncludeGraph::resolve(const Edge& edge) const {
  namespace fs = std::filesystem;
  const auto [first, last] = listed_.equal_range(include_key_of(edge.name));
  if (first == last) return {};
  const std::string beside = (fs::path{parent_of(edge.includer)} / edge.name).lexically_normal();
  const std::size_t last_dots = edge.name.rfind("./");
  const std::string ending = "/" + edge.name.substr(last_dots == std::string::npos ? 0 : last_dots + 2);
  std::vector<std::string> with_ending;
  std::vector<std::string> namesakes;
  for (const Listed& file : std::ranges::subrange{first, last} | std::views::values) {
    if (file.path == beside && file.target != edge.includer) return {file.target};
    (file.path.ends_with(ending) ? with_ending : namesakes).push_back(file.target);
  }
  return with_ending.empty() ? namesakes : with_ending;
}

std::vector<std::string> IncludeGraph::includers_in(const EdgesByName& edges, const std::string& path) const {
  const auto [first_link, last_link] = link_names_.equal_range(path);
  std::vector<std::string> keys{std::from_range,
                                std::ranges::subrange{first_link, last_link} | std::views::values};
  add_unique(keys, include_key_of(path));
  std::vector<std::string> includers;
  for (const std::string& key : keys) {
    const auto [first, last] = edges.equal_range(key);
    for (const Edge& edge : std::ranges::subrange{first, last} | std::views::values) {
      const std::vector<std::string> targets = resolve(edge);
      // A file that git ignores, or that was never saved, is not listed.
      if (targets.empty() || std::ranges::contains(targets, path)) includers.push_back(edge.includer);
    }
  }
  return includers;
}

}  // namespace core
