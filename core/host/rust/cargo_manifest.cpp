#include "core/host/rust/cargo_manifest.hpp"

#include <algorithm>

#include "core/base/limits.hpp"

namespace core::rust {
namespace {

std::string as_crate_name(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

std::string unquoted(const HostNode& node) {
  const std::string_view text = node.text();
  const bool is_quoted = text.size() > 1 && (text.front() == '"' || text.front() == '\'');
  return std::string{is_quoted ? text.substr(1, text.size() - 2) : text};
}

void add_values(const HostNode& node, std::string key, std::size_t depth,
                std::multimap<std::string, std::string>& out) {
  if (depth > limits::nesting) return;
  if (node.kind() == "string" || node.kind() == "boolean") out.emplace(key, unquoted(node));
  for (const HostNode& child : node.children()) {
    if (!child.kind().ends_with("_key")) {
      add_values(child, key, depth + 1, out);
      continue;
    }
    child.walk([&key](const HostNode& part) {
      if (part.kind() == "dotted_key") return true;
      key += (key.empty() ? "" : ".") + as_crate_name(unquoted(part));
      return false;
    });
  }
}

}  // namespace

std::optional<std::string> Manifests::Manifest::find(const std::string& key) const {
  const auto found = values.find(key);
  return found == values.end() ? std::nullopt : std::optional{found->second};
}

Path Manifests::Manifest::library_root() const {
  return folder.follow(find("lib.path").value_or("src/lib.rs"));
}

const Manifests::Manifest* Manifests::manifest_in(const Path& folder) {
  const auto [entry, is_new] = by_folder_.try_emplace(folder);
  std::optional<Manifest>& manifest = entry->second;
  if (is_new) {
    if (const Result<FileRef> file = files_->load(folder / "Cargo.toml")) {
      manifest = Manifest{folder};
      add_values(HostTree::of_toml((*file)->text()).root(), "", 0, manifest->values);
    }
  }
  return manifest ? &*manifest : nullptr;
}

const std::vector<const Manifests::Manifest*>& Manifests::manifests_above(const Path& file) {
  const auto [entry, is_new] = by_file_.try_emplace(file);
  for (Path inner = file; is_new && inner != inner.parent(); inner = inner.parent()) {
    const Manifest* manifest = manifest_in(inner.parent());
    if (manifest == nullptr) continue;
    entry->second.push_back(manifest);
    if (std::ranges::any_of(manifest->values,
                            [](const auto& each) { return each.first.starts_with("workspace."); }))
      break;
  }
  return entry->second;
}

Dependency Manifests::dependency(const Path& file, const std::string& name) {
  const std::vector<const Manifest*>& manifests = manifests_above(file);
  if (manifests.empty()) return {name};
  const Manifest* manifest = manifests.front();
  // A package's programs and examples call its library by name.
  if (as_crate_name(manifest->find("lib.name").value_or(manifest->find("package.name").value_or(""))) == name)
    return {name, manifest->library_root()};
  std::string key = "dependencies." + name;
  if (manifest->find(key + ".workspace")) {
    manifest = manifests.back();
    key = "workspace." + key;
  }
  Dependency found{as_crate_name(manifest->find(key + ".package").value_or(name))};
  if (const std::optional<std::string> path = manifest->find(key + ".path")) {
    if (const Manifest* other = manifest_in(manifest->folder.follow(*path)))
      found.root_file = other->library_root();
  }
  return found;
}

Feature Manifests::glam_feature(const Path& file, std::string_view feature) {
  const std::vector<const Manifest*>& manifests = manifests_above(file);
  Feature state = Feature::off;
  for (const Manifest* manifest : manifests) {
    for (const auto& [key, value] : manifest->values) {
      if (!value.ends_with(feature) || !(key.contains("glam") || value.contains("glam"))) continue;
      const bool is_own = key == "dependencies.glam.features" && manifest == manifests.front();
      const bool is_inherited = key == "workspace.dependencies.glam.features" &&
                                manifests.front()->find("dependencies.glam.workspace");
      if (is_own || is_inherited) return Feature::on;
      state = Feature::undecided;
    }
  }
  return state;
}

}  // namespace core::rust
