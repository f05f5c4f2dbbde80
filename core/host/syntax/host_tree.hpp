// The syntax of a file of C++, Rust or C#, from tree-sitter. Any text gives a tree: what the grammar cannot
// place is in nodes of the kind "ERROR". The kinds and fields are those of each grammar's node-types.json.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/host.hpp"

struct TSLanguage;
struct TSNode;
struct TSTree;

namespace core {

/// Valid while its tree lives. A lookup that finds nothing gives the null node, which has no kind, text or
/// children, so lookups can be chained.
class HostNode {
 public:
  HostNode() = default;

  explicit operator bool() const { return id_ != nullptr; }
  bool operator==(const HostNode& other) const { return id_ == other.id_; }

  /// For a keyword or a punctuation mark, its text.
  [[nodiscard]] std::string_view kind() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] SourceOffset begin() const;
  [[nodiscard]] SourceOffset end() const;
  /// From 1.
  [[nodiscard]] std::uint32_t line() const;
  /// In it or anywhere below it.
  [[nodiscard]] bool has_error() const;

  /// It is searched for from the root, so it takes time.
  [[nodiscard]] HostNode parent() const;
  [[nodiscard]] HostNode field(std::string_view name) const;
  [[nodiscard]] std::vector<HostNode> fields(std::string_view name) const;
  /// Those that have a name in the grammar, without comments.
  [[nodiscard]] std::vector<HostNode> children() const;
  /// With keywords and punctuation marks, without comments.
  [[nodiscard]] std::vector<HostNode> all_children() const;
  /// The first of `all_children` of that kind.
  [[nodiscard]] HostNode child(std::string_view kind) const;
  /// The first of `children`.
  [[nodiscard]] HostNode first() const;
  /// The smallest named node in it that holds the byte.
  [[nodiscard]] HostNode descendant_at(SourceOffset offset) const;
  /// Visits it and the named nodes below it in source order, without recursion. False skips a node's children.
  void walk(const std::function<bool(const HostNode&)>& visit) const;

 private:
  friend class HostTree;
  HostNode(const TSNode& node, const char* source);
  [[nodiscard]] TSNode raw() const;

  // A TSNode's members, so that only one file needs tree-sitter's header.
  std::array<std::uint32_t, 4> context_{};
  const void* id_ = nullptr;
  const TSTree* tree_ = nullptr;
  const char* source_ = nullptr;
};

/// Moving it keeps its nodes valid.
class HostTree {
 public:
  /// Takes UTF-8.
  HostTree(HostLanguage language, std::string text);
  /// For a Cargo.toml.
  static HostTree of_toml(std::string text);

  [[nodiscard]] HostNode root() const;
  [[nodiscard]] std::string_view text() const { return *text_; }

 private:
  HostTree(const TSLanguage* grammar, std::string text);

  std::unique_ptr<const std::string> text_;
  std::unique_ptr<TSTree, void (*)(TSTree*)> tree_;
};

}  // namespace core
