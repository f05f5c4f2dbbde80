#include "core/base/path.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {

namespace fs = std::filesystem;

namespace {

std::optional<fs::path> entry_ignoring_case(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = lowercase(name.string());
  std::optional<fs::path> match;
  for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
       entry.increment(error)) {
    if (lowercase(entry->path().filename().string()) != wanted) continue;
    if (match) return std::nullopt;
    match = entry->path();
  }
  return match;
}

}  // namespace

/// The one rule of identity: two spellings are the same Path when this gives the same for both. Where a file
/// system ignores letter case, this is the place to fold it. It must keep each byte's position.
static std::string identity_of(std::string_view spelling) { return std::string{spelling}; }

struct Path::Spelling {
  explicit Spelling(std::string_view given) : text(given), identity(identity_of(given)) {}

  std::string text;
  std::string identity;
  std::size_t hash = std::hash<std::string>{}(identity);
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

Path Path::canonical(std::string_view written) {
  std::error_code error;
  const fs::path absolute = fs::absolute(written, error);
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  std::string text = (error ? absolute.lexically_normal() : resolved).generic_string();
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return verbatim(text);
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
  return verbatim(std::string_view{text()}.substr(0, std::max<std::size_t>(text().rfind('/'), 1)));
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

Path Path::follow(std::string_view written) const { return canonical((native() / written).generic_string()); }

std::optional<Path> Path::find_entry(std::string_view written) const {
  fs::path found = native();
  for (const fs::path& part : fs::path{with_forward_slashes(written)}) {
    const std::optional<fs::path> entry = entry_ignoring_case(found, part);
    if (!entry) return std::nullopt;
    found = *entry;
  }
  return canonical(found.generic_string());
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

bool is_absolute(std::string_view written) { return written.starts_with('/'); }

std::string joined_text(std::string_view folder, std::string_view rest) {
  return (fs::path{folder} / rest).lexically_normal().generic_string();
}

}  // namespace core
