#include "server/lsp/host_watch.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/search/twin_finder.hpp"

namespace server {

HostWatch::HostWatch(protocol::EventLoop& loop, DiskWatch& watch, const core::Overlays& documents,
                     Timeout timeout)
    : loop_(&loop),
      files_(documents),
      layouts_(loop, watch, files_, timeout, std::bind_front(&HostWatch::announce_readers_of, this)),
      indexes_(loop, watch, files_, [this](const core::Path& path) {
        for (const bool is_open : {true, false}) announce({path, is_open});
      }) {}

HostWatch::Needs HostWatch::apply(const Shader& shader, std::span<core::ShaderFacts> facts) {
  Needs needs;
  for (core::ShaderFacts& each : facts) {
    if (!each.host_search.is_on || each.resources.empty()) continue;
    const core::Path& root = each.host_search.source.root;
    needs.roots.insert(root);
    if (const core::HostIndex* index = indexes_.index_at(root)) find_twins(each, *index);
  }
  needs.requests = host_requests(facts);
  check_pairs(shader, facts, needs.requests);
  for (core::ShaderFacts& each : facts) {
    const core::HostSearch& search = each.host_search;
    check_host_bindings(each,
                        search.is_on ? indexes_.provisions_for(search.source.root, shader.path) : nullptr);
    for (core::Mismatch& mismatch : each.mismatches | std::views::filter(is_with_host)) {
      needs.has_mismatch = true;
      core::SourceRange& range = mismatch.other.range;
      range = files_.in_newest_text(range);
      if (const core::FileRef text = range ? files_.overlay_at(range.file->path()) : nullptr)
        core::add_unique(each.related_files, text);
    }
  }
  return needs;
}

void HostWatch::check_pairs(const Shader& shader, std::span<core::ShaderFacts> facts,
                            std::span<const core::HostRequest> requests) {
  // The two sides of a shared header must be of one text.
  core::Overlays texts;
  for (const core::ShaderFacts& each : requests.empty() ? facts.first(0) : facts) {
    for (const core::FileRef& file : each.files) texts.emplace(file->path(), file);
  }
  const core::HostResults results = layouts_.results_for(requests, texts);

  const bool lacks_libclang =
      std::ranges::any_of(results | std::views::values, &core::HostResult::lacks_libclang);
  if (!lacks_libclang && notes_libclang_ == shader) notes_libclang_.reset();
  if (lacks_libclang && !notes_libclang_ && shader.is_open) notes_libclang_ = shader;
  core::PairHistory history;
  // A stated pair gets its note all the same.
  if (notes_libclang_ != shader) history.first_without_libclang.emplace();

  core::FileStore files;
  files.set_overlays(std::move(texts));
  check_host_pairs(facts, results, files, history);
}

void HostWatch::follow(const Shader& shader, const Needs& needs, Listener listener) {
  if (needs.requests.empty() && needs.roots.empty()) return forget(shader);
  const Needs before = std::exchange(followed_[shader], {needs, std::move(listener)}).needs;
  if (before.requests != needs.requests || before.roots != needs.roots) update_wants();
}

void HostWatch::adopt(const Shader& shader, Listener listener) {
  followed_[shader].listener = std::move(listener);
  announce(shader);
}

void HostWatch::forget(const Shader& shader) {
  if (notes_libclang_ == shader) notes_libclang_.reset();
  if (followed_.erase(shader) > 0) update_wants();
}

void HostWatch::update_wants() {
  HostLayouts::Types types;
  HostIndexes::Shaders shaders;
  for (const auto& [shader, followed] : followed_) {
    for (const core::HostRequest& request : followed.needs.requests)
      types[request.source].insert_range(request.types);
    for (const core::Path& root : followed.needs.roots) shaders[root].insert(shader.path);
  }
  layouts_.want(types);
  indexes_.want(shaders);
}

void HostWatch::set_text(const std::string& uri, const core::Path& path, std::string text) {
  files_.set_text(uri, path, std::move(text));
  on_text(path);
}

void HostWatch::close(const std::string& uri) {
  if (const HostFiles::Open* open = files_.under(uri)) on_text(open->text->path());
  files_.close(uri);
}

void HostWatch::on_text(const core::Path& path) {
  with_new_text_.insert(path);
  is_typing_ = true;
}

core::PathSet HostWatch::catch_up() {
  if (with_new_text_.empty()) return {};
  indexes_.check_all();
  // Until they are read again, their mismatches only move with the text.
  for (const core::HostSource& source : layouts_.on_texts(with_new_text_)) announce_readers_of(source);
  if (std::ranges::any_of(with_new_text_,
                          [this](const core::Path& path) { return files_.at(path) != nullptr; })) {
    for (const auto& [shader, followed] : followed_) {
      if (followed.needs.has_mismatch) announce(shader);
    }
  }
  return std::exchange(with_new_text_, {});
}

core::SourceRange HostWatch::name_range_of(const core::HostType& type, const core::HostPair& pair) const {
  const core::FileRef file = layouts_.text_read(pair.source, type.path);
  if (!file || type.position > file->text().size()) return {};
  const std::string_view name = std::string_view{type.name}.substr(type.name.find_last_of(":.") + 1);
  const bool spells_name = std::string_view{file->text()}.substr(type.position).starts_with(name);
  return files_.in_newest_text(
      {file.get(), type.position,
       static_cast<core::SourceOffset>(type.position + (spells_name ? name.size() : 0))});
}

bool HostWatch::is_settled() const {
  return with_new_text_.empty() && !has_news() && !layouts_.is_busy() && !indexes_.is_busy();
}

void HostWatch::announce_readers_of(const core::HostSource& source) {
  for (const auto& [shader, followed] : followed_) {
    if (std::ranges::contains(followed.needs.requests, source, &core::HostRequest::source)) announce(shader);
  }
}

void HostWatch::announce(const Shader& shader) {
  if (!followed_.contains(shader) || std::ranges::contains(with_news_, shader)) return;
  if (with_news_.empty()) loop_->post([this] { announce_next(); });
  with_news_.push_back(shader);
}

/// One at a time, each behind the messages that have arrived, so that a request waits for one shader at most.
void HostWatch::announce_next() {
  const auto found = followed_.find(with_news_.front());
  with_news_.pop_front();
  if (!with_news_.empty()) loop_->post([this] { announce_next(); });
  if (found == followed_.end()) return;
  const Listener listener = found->second.listener;  // which `follow` replaces while it runs
  listener();
}

}  // namespace server
