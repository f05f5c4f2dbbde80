#include "core/backends/slang/slang_files.hpp"

#include <cstring>

#include "core/backends/common/compiler_text.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

/// Slang reads the paths in blobs as C strings.
SlangResult give_path(const Path& path, ISlangBlob** out) {
  *out = slang_createBlob(path.text().c_str(), path.text().size() + 1);
  return SLANG_OK;
}

bool is(const SlangUUID& uuid, const SlangUUID& other) { return std::memcmp(&uuid, &other, sizeof uuid) == 0; }

}  // namespace

std::string SlangFiles::include_of(const Path& path) {
  const std::string alias = fmt::format("shadelens:{}", aliases_.size());
  aliases_[alias] = path;
  return fmt::format("#include \"{}\"\n", alias);
}

Path SlangFiles::new_version_of(const Path& path) {
  given_.erase(path);
  return versions_.emplace(Path::verbatim(fmt::format("{}.{}.slang", path, versions_.size())), path)
      .first->first;
}

std::vector<Path> SlangFiles::paths() const { return {std::from_range, given_ | std::views::keys}; }

Path SlangFiles::real_path(const Path& path) const {
  if (const auto version = versions_.find(path); version != versions_.end()) return version->second;
  if (!is_absolute(path.text()) || given_.contains(path) || lookup_.files().overlays().contains(path))
    return path;
  return lookup_.files().exists(path) ? path.without_links() : lookup_.find(path.text(), path).value_or(path);
}

const std::string& SlangFiles::text_of(const SourceFile& file) {
  auto given = given_.find(file.path());
  // With a line ending, because Slang makes no blob of an empty text.
  if (given == given_.end())
    given = given_.try_emplace(file.path(), file.path(), text_for_compiler(file) + "\n").first;
  return given->second.text();
}

std::uint32_t SlangFiles::byte_column(const Path& path, std::uint32_t line, std::uint32_t column) const {
  const auto given = given_.find(path);
  if (given == given_.end()) return 0;
  const std::string_view text = given->second.line_text(line);
  std::size_t bytes = 0;
  for (; column > 1 && bytes < text.size(); --column) bytes += character_size(text.substr(bytes));
  return static_cast<std::uint32_t>(bytes) + 1;
}

SlangResult SlangFiles::queryInterface(const SlangUUID& uuid, void** out) noexcept {
  *out = castAs(uuid);
  return *out != nullptr ? SLANG_OK : SLANG_E_NO_INTERFACE;
}

void* SlangFiles::castAs(const SlangUUID& uuid) noexcept {
  const bool known = is(uuid, ISlangUnknown::getTypeGuid()) || is(uuid, ISlangCastable::getTypeGuid()) ||
                     is(uuid, ISlangFileSystem::getTypeGuid()) || is(uuid, ISlangFileSystemExt::getTypeGuid());
  return known ? this : nullptr;
}

SlangResult SlangFiles::loadFile(const char* path, ISlangBlob** out) noexcept {
  const Result<FileRef> file = lookup_.files().load(real_path(Path::verbatim(path)));
  if (!file) return SLANG_E_NOT_FOUND;
  const std::string& text = text_of(**file);
  *out = slang_createBlob(text.data(), text.size());
  return SLANG_OK;
}

SlangResult SlangFiles::getFileUniqueIdentity(const char* path, ISlangBlob** out) noexcept {
  const Path asked = Path::verbatim(path);
  return give_path(versions_.contains(asked) ? asked : real_path(asked), out);
}

SlangResult SlangFiles::calcCombinedPath(SlangPathType from_type, const char* from, const char* name,
                                         ISlangBlob** out) noexcept {
  if (const auto alias = aliases_.find(name); alias != aliases_.end()) return give_path(alias->second, out);
  const Path includer =
      from_type == SLANG_PATH_TYPE_FILE ? real_path(Path::verbatim(from)) : Path::verbatim(from) / ".";
  std::optional<Path> path =
      from_type == SLANG_PATH_TYPE_FILE ? includes_.next_quoted(name, includer) : includes_.next_angled(name);
  if (!path) path = lookup_.find(name, includer);
  return give_path(path.value_or(is_absolute(name) ? Path::verbatim(name) : includer.parent() / name), out);
}

SlangResult SlangFiles::getPathType(const char* path, SlangPathType* out) noexcept {
  *out = SLANG_PATH_TYPE_FILE;
  // Slang prefers a precompiled module to its source, which would hide edits.
  const bool is_source = !std::string_view{path}.ends_with(".slang-module") &&
                         !std::ranges::contains(hidden_, Path::verbatim(path));
  return is_source && is_absolute(path) && lookup_.files().exists(real_path(Path::verbatim(path)))
             ? SLANG_OK
             : SLANG_E_NOT_FOUND;
}

SlangResult SlangFiles::getPath(PathKind /*kind*/, const char* path, ISlangBlob** out) noexcept {
  return give_path(Path::verbatim(path), out);
}

}  // namespace core
