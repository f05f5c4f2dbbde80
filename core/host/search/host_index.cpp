#include "core/host/search/host_index.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "core/base/text.hpp"
#include "core/host/search/plain_data.hpp"
#include "core/host/search/shader_names.hpp"
#include "core/layout/member_names.hpp"
#include "core/project/file_kind.hpp"
#include "core/project/project_index.hpp"

namespace core {
namespace {

bool is_vendored(const Path& path, const Path& root) {
  return std::ranges::any_of(split(path.parent().within(root).value_or(""), '/'), [](std::string_view folder) {
    std::string name = lowercase(folder);
    std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return is_one_of(name, {"3rdparty", "dependencies", "deps", "extern", "external", "externals",
                            "nodemodules", "packagecache", "submodules", "subprojects", "thirdparty",
                            "vcpkginstalled", "vendor", "vendored", "vendors"});
  });
}

bool is_cpp_header(const Path& path) { return is_one_of(path.extension(), {"h", "hpp", "hh", "hxx", "inl"}); }

/// `.cs` is also a compute shader's extension.
bool is_compute_shader(const HostFile& file) {
  return file.path().extension() == "cs" && (file.has_name("gl_GlobalInvocationID") ||
                                             file.has_name("local_size_x") || file.has_name("numthreads"));
}

template <class Table>
std::span<const typename Table::mapped_type::value_type> entries_at(const Table& table, const auto& key) {
  const auto found = table.find(key);
  if (found == table.end()) return {};
  return found->second;
}

}  // namespace

struct HostIndex::Tables {
  struct Scanned {
    std::shared_ptr<const HostFile> file;  // null if it cannot be read
    disk::Version version;
    bool is_unsaved = false;
  };

  std::map<Path, disk::Version> folders;  // and their .gitignore files
  std::map<Path, Scanned> scanned;

  std::map<Path, const HostFile*> files;
  std::array<std::size_t, enum_names<HostLanguage>.size()> files_by_language{};
  std::unordered_map<const HostFile*, std::vector<const HostFile*>> includes;
  std::map<std::string, std::vector<Path>> resolved_by_name;  // where an include could lead
  std::unordered_set<const HostFile*> compiled;               // the sources, and all that they include
  std::unordered_set<const HostFile*> loaders;
  std::map<Path, std::vector<ShaderMention>> mentions;
  std::unordered_map<std::string_view, std::vector<const HostFile*>> by_string;
  std::unordered_map<std::string, std::vector<const HostFile*>> by_stem;  // in lower case
  std::unordered_map<const HostFile*, std::vector<IndexedStruct>> structs_by_file;
  std::unordered_map<std::string, std::vector<IndexedStruct>> structs_by_name;
  std::unordered_map<std::string, std::vector<IndexedStruct>> structs_by_member;

  void scan(const Path& path, const Overlays& unsaved, const Tables* before) {
    const auto overlay = unsaved.find(path);
    Scanned now{.version = disk::version_of(path), .is_unsaved = overlay != unsaved.end()};
    const Scanned* old =
        before != nullptr && before->scanned.contains(path) ? &before->scanned.at(path) : nullptr;
    if (old != nullptr && is_current(path, *old, unsaved)) {
      now = *old;
    } else if (const FileRef source = now.is_unsaved ? overlay->second : FileStore{}.load_if_present(path)) {
      now.file = scan_host_file(source);
    }
    if (now.file && !is_compute_shader(*now.file)) files.emplace(path, now.file.get());
    scanned.emplace(path, std::move(now));
  }

  static bool is_current(const Path& path, const Scanned& scanned, const Overlays& unsaved) {
    const auto overlay = unsaved.find(path);
    if (overlay != unsaved.end()) return scanned.file && scanned.file->source == overlay->second;
    return !scanned.is_unsaved && scanned.version == disk::version_of(path);
  }

  /// Beside the includer, else the nearest file whose path ends so.
  const HostFile* resolve(std::string_view written, const Path& includer, ProjectIndex& project) {
    std::string name = with_forward_slashes(written);
    if (const auto beside = files.find(includer.parent().joined(name)); beside != files.end())
      return beside->second;
    while (name.starts_with("../") || name.starts_with("./")) name.erase(0, name.find('/') + 1);
    auto found = resolved_by_name.find(name);
    if (found == resolved_by_name.end()) found = resolved_by_name.emplace(name, project.ending_in(name)).first;
    const HostFile* nearest = nullptr;
    for (const Path& path : found->second) {
      if (files.contains(path) &&
          (nearest == nullptr || path.shared_depth(includer) > nearest->path().shared_depth(includer)))
        nearest = files.at(path);
    }
    return nearest;
  }

  void connect(const HostFile& file, ProjectIndex& project, const ShaderNames& shaders) {
    const auto mention = [&](std::string_view text) {
      const auto position = static_cast<SourceOffset>(text.data() - file.source->text().data());
      for (const Path& shader : shaders.meant_by(text, file.path())) {
        if (shader == file.path()) continue;
        mentions[shader].push_back({&file, position});
        loaders.insert(&file);
      }
    };
    for (const std::string_view name : file.includes) {
      if (const HostFile* header = resolve(name, file.path(), project)) {
        includes[&file].push_back(header);
      } else if (file.source->text()[name.data() - file.source->text().data() - 1] == '"') {
        mention(name);  // the build makes it
      }
    }
    for (const ScannedString& string : file.strings) {
      mention(string.text);
      std::vector<const HostFile*>& having = by_string[string.text];
      if (having.empty() || having.back() != &file) having.push_back(&file);
    }
    for (const HostFile* header : entries_at(includes, &file)) {
      if (loaders.contains(&file) && header->path().stem() == file.path().stem()) loaders.insert(header);
    }
  }

  void fill_lookups() {
    const std::vector<const HostFile*> all{std::from_range, files | std::views::values};
    for (const HostFile* file : all) {
      by_stem[lowercase(file->path().stem())].push_back(file);
      ++files_by_language.at(std::to_underlying(host_language_of(file->path()).value_or(HostLanguage::cpp)));
    }
    for (const IndexedStruct& each : plain_data_structs(all)) {
      structs_by_file[each.file].push_back(each);
      if (!each.scanned->name.empty()) structs_by_name[plain_name(each.scanned->name)].push_back(each);
      for (const ScannedMember& member : each.scanned->members)
        structs_by_member[plain_name(member.name)].push_back(each);
    }
  }
};

HostIndex::HostIndex(Path root, const Overlays& unsaved, const HostIndex* before, const std::stop_token& stop)
    : root_(std::move(root)) {
  const auto tables = std::make_shared<Tables>();
  tables_ = tables;
  FileStore store;
  ProjectIndex project{root_, store};
  const std::vector<Path>& listed = project.listing().files;
  for (const Path& path : project.inputs()) {
    const auto folder = project.listing().folders.find(path);
    if (is_vendored(path / "any", root_)) continue;
    tables->folders[path] = folder != project.listing().folders.end() ? folder->second : disk::version_of(path);
  }
  for (const Path& path : listed) {
    if (stop.stop_requested()) return;
    if (host_language_of(path) && !is_vendored(path, root_))
      tables->scan(path, unsaved, before != nullptr ? before->tables_.get() : nullptr);
  }

  std::vector<Path> others = listed;
  std::erase_if(others, [&](const Path& path) { return tables->files.contains(path); });
  const ShaderNames shaders{others};
  std::vector<const HostFile*> pending;
  for (const auto& [path, file] : tables->files) {
    tables->connect(*file, project, shaders);
    if (!is_cpp_header(path)) pending.push_back(file);
  }
  while (!pending.empty()) {
    const HostFile* file = pending.back();
    pending.pop_back();
    if (tables->compiled.insert(file).second) pending.append_range(entries_at(tables->includes, file));
  }
  // Shaders have headers named .h too.
  std::erase_if(tables->files, [&](const auto& entry) {
    return !tables->compiled.contains(entry.second) && project.is_included(entry.first);
  });
  tables->fill_lookups();
}

bool HostIndex::is_current(const Overlays& unsaved) const {
  const auto has_same_entries = [](const auto& folder) {
    return disk::version_of(folder.first) == folder.second;
  };
  const auto has_same_text = [&](const auto& file) {
    return Tables::is_current(file.first, file.second, unsaved);
  };
  return std::ranges::all_of(tables_->folders, has_same_entries) &&
         std::ranges::all_of(tables_->scanned, has_same_text);
}

std::vector<Path> HostIndex::inputs() const {
  std::vector<Path> paths{std::from_range, tables_->folders | std::views::keys};
  paths.append_range(tables_->scanned | std::views::keys);
  return paths;
}

HostLanguage HostIndex::main_language() const {
  const auto& counts = tables_->files_by_language;
  return static_cast<HostLanguage>(std::ranges::max_element(counts) - counts.begin());
}

std::vector<const HostFile*> HostIndex::files() const {
  return {std::from_range, tables_->files | std::views::values};
}

const HostFile* HostIndex::file_at(const Path& path) const {
  const auto found = tables_->files.find(path);
  return found != tables_->files.end() ? found->second : nullptr;
}

std::vector<const HostFile*> HostIndex::included_by(const HostFile& file) const {
  std::vector<const HostFile*> found{&file};
  std::unordered_set<const HostFile*> seen{&file};
  for (std::size_t at = 0; at < found.size(); ++at) {
    for (const HostFile* header : entries_at(tables_->includes, found[at])) {
      if (seen.insert(header).second) found.push_back(header);
    }
  }
  found.erase(found.begin());
  return found;
}

std::vector<ShaderMention> HostIndex::mentions_of(const Path& shader) const {
  return {std::from_range, entries_at(tables_->mentions, shader)};
}

std::vector<const HostFile*> HostIndex::files_named_like(const Path& shader) const {
  std::vector<const HostFile*> found;
  const Path folder = shader.parent();
  for (const std::string_view name : {shader.name().substr(0, shader.name().find('.')), folder.name()}) {
    const std::string stem = lowercase(name);
    if (stem != "main" && !stem.starts_with("shader")) found.append_range(entries_at(tables_->by_stem, stem));
  }
  return found;
}

bool HostIndex::is_compiled(const HostFile& file) const { return tables_->compiled.contains(&file); }

bool HostIndex::names_a_shader(const HostFile& file) const { return tables_->loaders.contains(&file); }

std::span<const HostFile* const> HostIndex::files_with_string(std::string_view text) const {
  return entries_at(tables_->by_string, text);
}

std::span<const IndexedStruct> HostIndex::structs_in(const HostFile& file) const {
  return entries_at(tables_->structs_by_file, &file);
}

std::span<const IndexedStruct> HostIndex::structs_named(std::string_view name) const {
  return entries_at(tables_->structs_by_name, plain_name(name));
}

std::span<const IndexedStruct> HostIndex::structs_with_member(std::string_view name) const {
  return entries_at(tables_->structs_by_member, plain_name(name));
}

}  // namespace core
