#include "core/host/syntax/host_tree.hpp"

#include <tree_sitter/api.h>

#include <algorithm>
#include <utility>

extern "C" {
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_rust();
const TSLanguage* tree_sitter_c_sharp();
const TSLanguage* tree_sitter_toml();
}

namespace core {
namespace {

const TSLanguage* grammar_of(HostLanguage language) {
  switch (language) {
    case HostLanguage::cpp: return tree_sitter_cpp();
    case HostLanguage::rust: return tree_sitter_rust();
    case HostLanguage::csharp: return tree_sitter_c_sharp();
  }
  std::unreachable();
}

TSTree* parse_tree(const TSLanguage* grammar, std::string_view text) {
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammar);
  return ts_parser_parse_string(parser.get(), nullptr, text.data(), static_cast<std::uint32_t>(text.size()));
}

class TreeCursor {
 public:
  explicit TreeCursor(TSNode node) : cursor_(ts_tree_cursor_new(node)) {}
  TreeCursor(const TreeCursor&) = delete;
  TreeCursor& operator=(const TreeCursor&) = delete;
  ~TreeCursor() { ts_tree_cursor_delete(&cursor_); }

  bool down() { return ts_tree_cursor_goto_first_child(&cursor_); }
  bool next() { return ts_tree_cursor_goto_next_sibling(&cursor_); }
  bool up() { return ts_tree_cursor_goto_parent(&cursor_); }
  [[nodiscard]] TSNode node() const { return ts_tree_cursor_current_node(&cursor_); }
  [[nodiscard]] std::string_view field() const {
    const char* name = ts_tree_cursor_current_field_name(&cursor_);
    return name ? name : "";
  }

 private:
  TSTreeCursor cursor_;
};

bool is_comment_node(TSNode node) { return std::string_view(ts_node_type(node)).ends_with("comment"); }

}  // namespace

HostNode::HostNode(const TSNode& node, const char* source)
    : context_(std::to_array(node.context)), id_(node.id), tree_(node.tree), source_(source) {}

TSNode HostNode::raw() const { return {{context_[0], context_[1], context_[2], context_[3]}, id_, tree_}; }

std::string_view HostNode::kind() const { return id_ ? ts_node_type(raw()) : ""; }
std::string_view HostNode::text() const { return {source_ + begin(), source_ + end()}; }
SourceOffset HostNode::begin() const { return id_ ? ts_node_start_byte(raw()) : 0; }
SourceOffset HostNode::end() const { return id_ ? ts_node_end_byte(raw()) : 0; }
std::uint32_t HostNode::line() const { return id_ ? ts_node_start_point(raw()).row + 1 : 0; }
bool HostNode::has_error() const { return id_ && ts_node_has_error(raw()); }

HostNode HostNode::parent() const { return id_ ? HostNode(ts_node_parent(raw()), source_) : HostNode(); }

HostNode HostNode::field(std::string_view name) const {
  if (!id_) return {};
  return {ts_node_child_by_field_name(raw(), name.data(), static_cast<std::uint32_t>(name.size())), source_};
}

std::vector<HostNode> HostNode::fields(std::string_view name) const {
  std::vector<HostNode> found;
  if (!id_) return found;
  TreeCursor cursor(raw());
  for (bool has = cursor.down(); has; has = cursor.next())
    if (cursor.field() == name) found.push_back({cursor.node(), source_});
  return found;
}

std::vector<HostNode> HostNode::all_children() const {
  std::vector<HostNode> found;
  if (!id_) return found;
  TreeCursor cursor(raw());
  for (bool has = cursor.down(); has; has = cursor.next())
    if (!is_comment_node(cursor.node())) found.push_back({cursor.node(), source_});
  return found;
}

std::vector<HostNode> HostNode::children() const {
  std::vector<HostNode> found = all_children();
  std::erase_if(found, [](const HostNode& node) { return !ts_node_is_named(node.raw()); });
  return found;
}

HostNode HostNode::child(std::string_view kind) const {
  const std::vector<HostNode> all = all_children();
  const auto found = std::ranges::find(all, kind, &HostNode::kind);
  return found == all.end() ? HostNode() : *found;
}

HostNode HostNode::first() const {
  const std::vector<HostNode> named = children();
  return named.empty() ? HostNode() : named.front();
}

HostNode HostNode::descendant_at(SourceOffset offset) const {
  if (!id_) return {};
  return {ts_node_named_descendant_for_byte_range(raw(), offset, offset + 1), source_};
}

void HostNode::walk(const std::function<bool(const HostNode&)>& visit) const {
  if (!id_) return;
  TreeCursor cursor(raw());
  while (true) {
    const TSNode node = cursor.node();
    if (ts_node_is_named(node) && visit({node, source_}) && cursor.down()) continue;
    while (!cursor.next())
      if (!cursor.up()) return;
  }
}

HostTree::HostTree(HostLanguage language, std::string text) : HostTree(grammar_of(language), std::move(text)) {}

HostTree HostTree::of_toml(std::string text) { return {tree_sitter_toml(), std::move(text)}; }

HostTree::HostTree(const TSLanguage* grammar, std::string text)
    : text_(std::make_unique<const std::string>(std::move(text))),
      tree_(parse_tree(grammar, *text_), ts_tree_delete) {}

HostNode HostTree::root() const { return {ts_tree_root_node(tree_.get()), text_->data()}; }

}  // namespace core
