// The places where the old name is written, sorted into groups that must keep one name between them.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "core/ide/rename/written_file.hpp"

namespace core::renaming {

/// How a declaration can be named.
struct Visibility {
  SourceRange extent;      // of the function or the template that it is local to, if it is
  bool is_member = false;  // after a dot, or inside its type
  bool is_dotted = false;  // after a dot too, where that can follow a namespace
  bool is_global = false;  // at file scope, where settings can name it
  bool is_function = false;
};

class Site {
 public:
  explicit Site(const Mention& mention) : range(mention.range), role(mention.role), prefix(mention.prefix) {}
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  /// Merges their groups.
  void join(Site& other) {
    if (Site& ours = leader(); &ours != &other.leader()) ours.parent_ = &other.leader();
  }
  [[nodiscard]] bool is_joined_to(Site& other) { return &leader() == &other.leader(); }

  SourceRange range;
  Role role;
  Prefix prefix;
  std::optional<Visibility> declares;  // a macro too
  bool is_known = false;               // some build has told what it means
  bool is_named_by_host = false;
  std::string obstacle;  // why it cannot be renamed, and what to do about that

 private:
  Site& leader() {
    Site* site = this;
    for (; site->parent_ != site; site = site->parent_) site->parent_ = site->parent_->parent_;
    return *site;
  }

  Site* parent_ = this;
};

class Sites {
 public:
  /// The same for the same range.
  Site& at(const Mention& mention) {
    const auto [found, is_new] =
        by_range_.try_emplace({mention.range.file, mention.range.begin, mention.range.end});
    if (is_new) found->second = &all_.emplace_back(mention);
    return *found->second;
  }
  /// In the order in which they were met.
  std::deque<Site>& all() { return all_; }

 private:
  std::deque<Site> all_;
  std::map<std::tuple<const SourceFile*, SourceOffset, SourceOffset>, Site*> by_range_;
};

}  // namespace core::renaming
