#include "core/project/include_graph.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/source/encoding.hpp"

namespace core {
namespace {

bool is_foreign_source(const Path& path) {
  return is_one_of(path.extension(),
                   {"c", "cc", "cpp", "cxx", "c++", "cppm", "ixx", "m", "mm", "cu", "cl", "ispc", "metal"});
}

/// Such a file is a shader's if a shader includes it.
bool may_be_foreign(const Path& path) {
  return is_one_of(path.extension(),
                   {"h", "hh", "hpp", "hxx", "h++", "inl", "ipp", "cuh", "shader", "compute", "raytrace"});
}

}  // namespace

void IncludeGraph::set_files(const std::vector<Path>& listed) {
  listed_.clear();
  link_names_.clear();
  for (const Path& path : listed) {
    const bool is_link = disk::is_link(path);
    const auto added =
        listed_.emplace(include_key_of(path.name()), Listed{path, is_link ? path.without_links() : path});
    if (is_link) link_names_.emplace(added->second.target, added->first);
  }
}

void IncludeGraph::connect(const PathSet& shaders) {
  shader_files_ = shaders;
  shader_edges_.clear();
  foreign_edges_.reset();
  for (std::vector<Path> pending{std::from_range, shaders}; !pending.empty();) {
    const Path path = std::move(pending.back());
    pending.pop_back();
    for (const auto& [name, is_part] : includes_of(path)) {
      const Edge& edge = shader_edges_.emplace(include_key_of(name), Edge{path, name})->second;
      std::ranges::copy_if(resolve(edge), std::back_inserter(pending),
                           [this](const Path& each) { return shader_files_.insert(each).second; });
    }
  }
}

PathSet IncludeGraph::with_dependents(const PathSet& paths) const {
  PathSet all = paths;
  const auto [first, last] = shader_edges_.equal_range("");
  for (const auto& [key, by_macro] : std::ranges::subrange{first, last}) all.insert(by_macro.includer);
  for (std::vector<Path> pending{std::from_range, all}; !pending.empty();) {
    const Path path = std::move(pending.back());
    pending.pop_back();
    std::ranges::copy_if(includers_in(shader_edges_, path), std::back_inserter(pending),
                         [&all](const Path& each) { return all.insert(each).second; });
  }
  return all;
}

PathSet IncludeGraph::included_by(const Path& includer, std::string_view text) const {
  PathSet paths;
  for (const auto& [name, is_part] : scan_includes(text)) paths.insert_range(resolve({includer, name}));
  return paths;
}

const IncludeGraph::EdgesByName& IncludeGraph::foreign_edges() {
  if (foreign_edges_) return *foreign_edges_;
  foreign_edges_.emplace();
  for (const Listed& file : listed_ | std::views::values) {
    if (!is_foreign_source(file.path) && (!may_be_foreign(file.path) || shader_files_.contains(file.target)))
      continue;
    for (const auto& [name, is_part] : includes_of(file.target))
      foreign_edges_->emplace(include_key_of(name), Edge{file.target, name});
  }
  return *foreign_edges_;
}

std::optional<Path> IncludeGraph::foreign_includer_of(const PathSet& paths) {
  for (const Path& path : paths) {
    const std::vector<Path> includers = includers_in(foreign_edges(), path);
    if (!includers.empty()) return includers.front();
  }
  return std::nullopt;
}

PathSet IncludeGraph::foreign_readers_of(const PathSet& paths) {
  PathSet readers;
  for (std::vector<Path> pending{std::from_range, paths}; !pending.empty();) {
    const Path path = std::move(pending.back());
    pending.pop_back();
    std::ranges::copy_if(includers_in(foreign_edges(), path), std::back_inserter(pending),
                         [&readers](const Path& each) { return readers.insert(each).second; });
  }
  return readers;
}

PathSet IncludeGraph::hard_links_of(const Path& path) const {
  PathSet names{path};
  if (!disk::has_hard_links(path)) return names;
  for (const Listed& file : listed_ | std::views::values) {
    if (disk::are_same_file(path, file.target)) names.insert(file.target);
  }
  return names;
}

std::vector<ScannedInclude> IncludeGraph::includes_of(const Path& path) {
  if (const auto open = files_->overlays().find(path); open != files_->overlays().end())
    return scan_includes(open->second->text());
  const disk::Version version = disk::version_of(path);
  Scan& scan = scans_[path];
  if (scan.version != version) {
    std::string text = text_of_bytes(read_bytes(path).value_or(""));
    // MSVC reads UTF-16 that has no byte order mark too, so such a file's includes must still stop an edit.
    if (text.contains('\0')) std::erase(text, '\0');
    scan = {version, scan_includes(text)};
  }
  return scan.includes;
}

/// The file beside the includer; else those whose path ends in the name; else all namesakes.
std::vector<Path> IncludeGraph::resolve(const Edge& edge) const {
  const auto [first, last] = listed_.equal_range(include_key_of(edge.name));
  if (first == last) return {};
  const Path beside = edge.includer.parent().joined(edge.name);
  const std::size_t last_dots = edge.name.rfind("./");
  const std::string ending = "/" + edge.name.substr(last_dots == std::string::npos ? 0 : last_dots + 2);
  std::vector<Path> with_ending;
  std::vector<Path> namesakes;
  for (const Listed& file : std::ranges::subrange{first, last} | std::views::values) {
    if (file.path == beside && file.target != edge.includer) return {file.target};
    (file.path.text().ends_with(ending) ? with_ending : namesakes).push_back(file.target);
  }
  return with_ending.empty() ? namesakes : with_ending;
}

std::vector<Path> IncludeGraph::includers_in(const EdgesByName& edges, const Path& path) const {
  const auto [first_link, last_link] = link_names_.equal_range(path);
  std::vector<std::string> keys{std::from_range,
                                std::ranges::subrange{first_link, last_link} | std::views::values};
  add_unique(keys, include_key_of(path.name()));
  std::vector<Path> includers;
  for (const std::string& key : keys) {
    const auto [first, last] = edges.equal_range(key);
    for (const Edge& edge : std::ranges::subrange{first, last} | std::views::values) {
      const std::vector<Path> targets = resolve(edge);
      // A file that git ignores, or that was never saved, is not listed.
      if (targets.empty() || std::ranges::contains(targets, path)) includers.push_back(edge.includer);
    }
  }
  return includers;
}

}  // namespace core
