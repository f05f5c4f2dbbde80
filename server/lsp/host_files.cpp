#include "server/lsp/host_files.hpp"

#include <algorithm>
#include <ranges>

namespace server {

void HostFiles::set_text(const std::string& uri, const core::Path& path, std::string text) {
  const Open* old = under(uri);
  // What was read from the same text then stays current.
  Open open{uri, old != nullptr && old->text->path() == path && old->text->text() == text
                     ? old->text
                     : std::make_shared<const core::SourceFile>(path, std::move(text))};
  close(open.uri);
  open_.insert(open_.begin(), std::move(open));
}

void HostFiles::close(const std::string& uri) {
  std::erase_if(open_, [&uri](const Open& open) { return open.uri == uri; });
}

const HostFiles::Open* HostFiles::under(const std::string& uri) const {
  const auto found = std::ranges::find(open_, uri, &Open::uri);
  return found != open_.end() ? &*found : nullptr;
}

const HostFiles::Open* HostFiles::at(const core::Path& path) const {
  const auto found =
      std::ranges::find_if(open_, [&path](const Open& open) { return open.text->path() == path; });
  return found != open_.end() ? &*found : nullptr;
}

core::Overlays HostFiles::overlays() const {
  core::Overlays overlays = *documents_;
  for (const Open& open : open_) overlays.emplace(open.text->path(), open.text);
  return overlays;
}

core::FileRef HostFiles::overlay_at(const core::Path& path) const {
  if (const auto document = documents_->find(path); document != documents_->end()) return document->second;
  const Open* open = at(path);
  return open != nullptr ? open->text : nullptr;
}

core::SourceRange HostFiles::in_newest_text(const core::SourceRange& range) const {
  const core::FileRef newest = range ? overlay_at(range.file->path()) : nullptr;
  if (!newest || newest.get() == range.file) return range;
  const std::string_view before = range.file->text();
  const std::string_view now = newest->text();
  if (now.starts_with(before.substr(0, range.end))) return {newest.get(), range.begin, range.end};
  const std::string_view rest = before.substr(range.begin);
  if (!now.ends_with(rest)) return {};
  const auto begin = static_cast<core::SourceOffset>(now.size() - rest.size());
  return {newest.get(), begin, begin + (range.end - range.begin)};
}

}  // namespace server
