#include "core/base/path.hpp"

#include <algorithm>

#include "core/base/file_servers.hpp"
#include "core/base/path_rules.hpp"
#include "core/base/text.hpp"

namespace core {

using path_rules::root_size;

/// `rest` after `folder`, as it is written.
static std::string appended(std::string_view folder, std::string_view rest) {
  const std::size_t root = root_size(rest);
  if (root > 1 || folder.empty()) return std::string{rest};
  // On Windows a leading slash stays on the folder's drive.
  if (root == 1)
    return std::string{folder.substr(0, std::max<std::size_t>(root_size(folder), 1) - 1)}.append(rest);
  return std::string{folder}.append(folder.ends_with('/') ? "" : "/").append(rest);
}

struct Path::Spelling {
  explicit Spelling(std::string_view given) : text(path_rules::with_one_separator(given)) {
    // The root of a share ends in a slash, as every other does.
    if (!text.ends_with('/') && root_size(text) == text.size()) text += '/';
    identity = path_rules::identity_of(text);
    hash = std::hash<std::string>{}(identity);
  }

  std::string text;
  std::string identity;
  std::size_t hash = 0;
};

Path Path::verbatim(std::string_view text) {
  Path path;
  if (!text.empty()) path.spelling_ = std::make_shared<const Spelling>(text);
  return path;
}

const std::string& Path::text() const {
  static const std::string none;
  return spelling_ ? spelling_->text : none;
}

std::string_view Path::identity() const { return spelling_ ? spelling_->identity : std::string_view{}; }

std::size_t Path::hash() const { return spelling_ ? spelling_->hash : 0; }

static Path resolved_path(std::string_view written) {
  std::string text = path_rules::resolved(written);
  if (text.size() > root_size(text) && text.ends_with('/')) text.pop_back();
  return Path::verbatim(text);
}

Path Path::canonical(std::string_view written) {
  file_servers::allow(written);
  return resolved_path(written);
}

std::string_view Path::name() const { return std::string_view{text()}.substr(text().rfind('/') + 1); }

std::string_view Path::stem() const {
  // The dot that hides a file starts no extension.
  const std::size_t dot = name().rfind('.');
  return dot == 0 ? name() : name().substr(0, dot);
}

std::string Path::extension() const {
  return lowercase(name().substr(std::min(stem().size() + 1, name().size())));
}

Path Path::parent() const {
  return verbatim(std::string_view{text()}.substr(0, std::max(text().rfind('/'), root_size(text()))));
}

Path Path::operator/(std::string_view names) const {
  return verbatim(std::string{text()}.append(text().ends_with('/') ? "" : "/").append(names));
}

Path Path::joined(std::string_view written) const { return verbatim(joined_text(text(), written)); }

std::optional<std::string_view> Path::within(const Path& folder) const {
  std::string_view start = folder.identity();
  if (start.ends_with('/')) start.remove_suffix(1);
  if (!identity().starts_with(start) || !identity().substr(start.size()).starts_with('/')) return std::nullopt;
  return std::string_view{text()}.substr(start.size() + 1);
}

std::string Path::relative_to(const Path& folder) const {
  std::string up;
  for (Path at = folder; !at.empty(); at = at.parent(), up += "../") {
    if (at == *this) return up.empty() ? "." : up.substr(0, up.size() - 1);
    if (const std::optional<std::string_view> rest = within(at)) return up.append(*rest);
    if (at == at.parent()) break;
  }
  return text();
}

std::size_t Path::shared_depth(const Path& other) const {
  const std::string_view own = identity();
  const std::string_view theirs = other.identity();
  return static_cast<std::size_t>(std::count(own.begin(), std::ranges::mismatch(own, theirs).in1, '/'));
}

Path Path::without_links() const { return resolved_path(text()); }

Path Path::follow(std::string_view written) const {
  return resolved_path(appended(text(), path_rules::with_one_separator(written)));
}

std::optional<Path> Path::find_entry(std::string_view written) const {
  return path_rules::entry_ignoring_case(*this, with_forward_slashes(written));
}

Path Path::resolve(std::string_view written) const {
  if (std::optional<Path> path = find_entry(written)) return std::move(*path);
  return follow(with_forward_slashes(written));
}

std::string with_forward_slashes(std::string_view written) {
  std::string path{written};
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::string_view last_name_in(std::string_view written) {
  return written.substr(written.find_last_of("/\\") + 1);
}

bool is_absolute(std::string_view written) { return root_size(written) > 0; }

bool has_folder(std::string_view written) { return path_rules::with_one_separator(written).contains('/'); }

std::string joined_text(std::string_view folder, std::string_view rest) {
  const std::string whole =
      appended(path_rules::with_one_separator(folder), path_rules::with_one_separator(rest));
  const std::string root = whole.substr(0, root_size(whole));
  std::vector<std::string_view> names;
  for (const std::string_view name : split(std::string_view{whole}.substr(root.size()), '/')) {
    if (name == ".." && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else if (name == ".." ? root.empty() : !name.empty() && name != ".") {
      names.push_back(name);
    }
  }
  return root.empty() && names.empty() ? "." : root + join(names, "/");
}

}  // namespace core
