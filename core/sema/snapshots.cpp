#include "core/sema/snapshots.hpp"

#include <algorithm>

namespace core {
namespace {

/// Enough for a header, alone and in its context, on every target.
constexpr std::size_t max_snapshots = 12;

}  // namespace

Declarations SnapshotCopies::take(const Declarations& original, std::size_t more) {
  const std::scoped_lock lock{mutex_};
  if (!without_tokens_) without_tokens_.emplace(original).tokens = std::vector<Token>{};
  Declarations copy = *without_tokens_;
  const std::size_t count = original.tokens.size();
  if (spare_.capacity() >= count + more) {
    copy.tokens = std::exchange(spare_, {});
    copy.tokens.resize(count);
  } else {
    // Twice the room, or each token that is typed would outgrow the spare.
    copy.tokens.reserve(count + 2 * more);
    copy.tokens.append_range(original.tokens);
  }
  return copy;
}

void SnapshotCopies::give_back(std::vector<Token> tokens) {
  const std::scoped_lock lock{mutex_};
  spare_ = std::move(tokens);
}

void Snapshots::keep_for(const Path& path) {
  if (std::exchange(edited_, path) != path) clear();
}

std::shared_ptr<const Snapshot>& Snapshots::of(const Path& shader, const ReadContext& context) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.shader == shader && entry.options == *context.options && entry.lookup == *context.lookup;
  });
  if (found == entries_.end()) {
    if (entries_.size() == max_snapshots) entries_.pop_front();
    return entries_.emplace_back(shader, *context.options, *context.lookup).snapshot;
  }
  std::shared_ptr<const Snapshot>& snapshot = found->snapshot;
  const auto has_changed = [&](const LexedRef& lexed) {
    const bool is_read_anew = snapshot->checkpoint && lexed->file->path() == edited_;
    return !is_read_anew && context.lookup->files().load(lexed->file->path()) != lexed->file;
  };
  if (snapshot && std::ranges::any_of(snapshot->declarations.sources.files, has_changed)) snapshot.reset();
  return snapshot;
}

}  // namespace core
