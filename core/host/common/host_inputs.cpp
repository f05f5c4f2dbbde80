#include "core/host/common/host_inputs.hpp"

#include <fmt/format.h>
#include <ranges>

#include "core/base/digest.hpp"
#include "core/host/stamps.hpp"

namespace core {

std::string HostSyntax::place() const { return fmt::format("{}:{}", file->path.name(), node.line()); }

HostInputs::HostInputs(const HostRequest& request, HostLanguage language) : language_(language) {
  for (const UnsavedText& unsaved : request.unsaved) store_.set_overlay(unsaved.path, unsaved.text);
}

Result<FileRef> HostInputs::load(const Path& path) {
  if (stamps_.contains(path)) return store_.load(path);
  // Before the text is read, so that a save in between makes the result stale.
  FileStamp& stamp = stamps_[path] = stamp_of(path);
  Result<FileRef> file = store_.load(path);
  if (file && !store_.overlays().contains(path)) stamp.digest = digest_of((*file)->text());
  return file;
}

Result<const ParsedHost*> HostInputs::parse(const Path& path) {
  if (const auto known = parsed_.find(path); known != parsed_.end()) return &known->second;
  return load(path).transform([&](const FileRef& file) -> const ParsedHost* {
    return &parsed_.emplace(path, ParsedHost{path, {language_, file->text()}}).first->second;
  });
}

std::vector<Path> HostInputs::find_files(const Path& root, const std::string& pattern) {
  DiskSurvey disk;
  // A project file decides which of the sources are built together.
  search_ = {.root = root, .guessed = {pattern, "*.csproj", "*.asmdef"}};
  search_.outcome = disk.outcome_of(search_);
  return disk.files_named(root, pattern);
}

HostResult HostInputs::result() const {
  return {.stamps = {std::from_range, std::views::values(stamps_)}, .search = search_};
}

}  // namespace core
