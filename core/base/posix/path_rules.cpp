#include "core/base/path_rules.hpp"

#include "core/base/text.hpp"

namespace core {

namespace fs = std::filesystem;

static std::optional<fs::path> child_ignoring_case(const fs::path& folder, const fs::path& name) {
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

bool path_rules::are_windows() { return false; }

std::string path_rules::with_one_separator(std::string_view written) { return std::string{written}; }

std::size_t path_rules::root_size(std::string_view written) { return written.starts_with('/') ? 1 : 0; }

std::string path_rules::identity_of(std::string_view text) { return std::string{text}; }

std::string path_rules::resolved(std::string_view written) {
  std::error_code error;
  const fs::path absolute = fs::absolute(written, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : real;
}

std::optional<Path> path_rules::entry_ignoring_case(const Path& folder, const std::string& names) {
  fs::path found = folder.native();
  for (const fs::path& part : fs::path{names}) {
    const std::optional<fs::path> entry = child_ignoring_case(found, part);
    if (!entry) return std::nullopt;
    found = *entry;
  }
  return Path::canonical(found.native());
}

fs::path Path::native() const { return text(); }

}  // namespace core
