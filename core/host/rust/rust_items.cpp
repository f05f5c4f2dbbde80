#include "core/host/rust/rust_items.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core::rust {
namespace {

std::optional<ItemKind> item_kind_of(std::string_view kind) {
  if (kind == "struct_item" || kind == "union_item") return ItemKind::record;
  if (kind == "enum_item") return ItemKind::enumeration;
  if (kind == "type_item") return ItemKind::alias;
  if (kind == "const_item") return ItemKind::constant;
  if (kind == "mod_item") return ItemKind::module;
  return std::nullopt;
}

class Collector {
 public:
  explicit Collector(std::deque<Scope>& scopes) : scopes_(&scopes) {}

  /// `owner` has the constants of an `impl`.
  void collect(const HostNode& body, Scope& scope, Scope* owner = nullptr) {
    if (depth_ == limits::nesting) return;
    ++depth_;
    const bool is_error = body.kind() == "ERROR";
    Item next{.scope = &scope, .is_damaged = is_error};
    for (const HostNode& node : body.children()) {
      next.is_damaged |= node.has_error();
      if (node.kind() == "attribute_item") {
        add_attributes(node, next.attributes);
        continue;
      }
      next.node = node;
      next.identifier = node.field("name");
      next.name = plain_identifier(next.identifier);
      next.is_public = static_cast<bool>(node.child("visibility_modifier"));
      add(std::move(next), scope, owner);
      next = {.scope = &scope, .is_damaged = is_error || node.kind() == "ERROR"};
    }
    --depth_;
  }

 private:
  Scope& open(const Scope& outer, const std::string& name) {
    Scope& inner = scopes_->emplace_back(Scope{
        .file = outer.file, .parent = &outer, .name_in_file = outer.name_in_file, .folder = outer.folder});
    if (!name.empty()) inner.name_in_file.push_back(name);
    return inner;
  }

  static void insert(Item item, ItemKind kind, Scope& scope) {
    item.kind = kind;
    const std::string name = item.name;
    scope.items.emplace(name, std::move(item));
  }

  void add(Item item, Scope& scope, Scope* owner) {
    const HostNode node = item.node;
    const std::optional<ItemKind> kind = item_kind_of(node.kind());
    if (kind && owner != nullptr) {
      item.name = join(scope.self_type, "::") + "::" + item.name;
      if (kind == ItemKind::constant) insert(std::move(item), *kind, *owner);
    } else if (kind) {
      if (kind == ItemKind::module && node.field("body")) item.body = &add_module(item, scope);
      insert(std::move(item), *kind, scope);
    } else if (node.kind() == "use_declaration") {
      add_imports(item, node.field("argument"), {}, scope);
    } else if (node.kind() == "extern_crate_declaration") {
      item.target = {"", item.name};
      if (node.field("alias")) item.name = plain_identifier(node.field("alias"));
      insert(std::move(item), ItemKind::import, scope);
    } else if (node.kind() == "ERROR") {
      collect(node, scope, owner);
    } else {
      add_nested(item, scope);
    }
  }

  Scope& add_module(const Item& item, const Scope& outer) {
    Scope& module = open(outer, item.name);
    const Attribute* path = find_attribute(item.attributes, "path");
    module.is_module = true;
    module.folder = outer.folder.joined(path != nullptr ? path->value.first().text() : item.name);
    collect(item.node.field("body"), module);
    return module;
  }

  /// Any block may hold items.
  void add_nested(const Item& item, Scope& scope) {
    const HostNode macro = item.node.kind() == "expression_statement" ? item.node.first() : item.node;
    if (macro.kind() == "macro_invocation") return add_macro_types(item, macro, scope);
    if (item.node.kind() == "impl_item") {
      const HostNode type = item.node.field("type");
      const QualifiedName name = path_of(type.kind() == "generic_type" ? type.field("type") : type);
      Scope& inner = open(scope, name.empty() ? "" : name.back());
      inner.self_type = name;
      return collect(item.node.field("body"), inner, &scope);
    }
    item.node.walk([&](const HostNode& node) {
      if (node.kind() != "block") return true;
      collect(node, open(scope, item.node.kind() == "function_item" ? item.name : ""));
      return false;
    });
  }

  void add_imports(const Item& declaration, const HostNode& tree, QualifiedName path, Scope& scope) {
    const std::string_view kind = tree.kind();
    if (path.size() > limits::nesting || depth_ == limits::nesting) return;
    if (kind == "scoped_use_list" || kind == "use_list") {
      const bool is_scoped = kind == "scoped_use_list";
      if (is_scoped) path.append_range(tree.field("path") ? path_of(tree.field("path")) : QualifiedName{""});
      ++depth_;
      for (const HostNode& each : (is_scoped ? tree.field("list") : tree).children())
        add_imports(declaration, each, path, scope);
      --depth_;
      return;
    }
    path.append_range(path_of(kind == "use_as_clause" || kind == "use_wildcard" ? tree.first() : tree));
    if (path.size() > 1 && path.back() == "self") path.pop_back();
    if (path.empty()) return;
    Item item = declaration;
    item.name = kind == "use_as_clause" ? plain_identifier(tree.field("alias")) : path.back();
    if (kind == "use_wildcard") item.name = "*";
    item.identifier = tree;
    item.target = std::move(path);
    insert(std::move(item), ItemKind::import, scope);
  }

  /// So that such a name is not taken for another type's.
  static void add_macro_types(const Item& invocation, const HostNode& macro, Scope& scope) {
    const bool is_bitflags = macro.field("macro").text().ends_with("bitflags");
    macro.walk([&](const HostNode& tree) {
      const std::vector<HostNode> tokens = tree.all_children();
      Attributes attributes;
      for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at].text() == "#") add_attributes(tokens[at + 1], attributes);
        if (!is_one_of(tokens[at].text(), {"struct", "enum", "union", "type"}) ||
            tokens[at + 1].kind() != "identifier")
          continue;
        const bool is_flags = is_bitflags && at + 3 < tokens.size() && tokens[at + 2].text() == ":";
        Item item = invocation;
        item.identifier = tokens[at + 1];
        item.name = plain_identifier(item.identifier);
        item.node = is_flags ? tokens[at + 3] : macro.field("macro");
        item.attributes.append_range(std::exchange(attributes, {}));
        item.is_public = true;
        insert(std::move(item), is_flags ? ItemKind::flags : ItemKind::in_macro, scope);
      }
      return true;
    });
  }

  std::deque<Scope>* scopes_;
  std::size_t depth_ = 0;
};

}  // namespace

Scope& add_scopes(const ParsedHost& file, const Scope* parent, Path folder, std::deque<Scope>& scopes) {
  Scope& module = scopes.emplace_back(
      Scope{.file = &file, .parent = parent, .is_module = true, .folder = std::move(folder)});
  Collector{scopes}.collect(file.tree.root(), module);
  return module;
}

std::string plain_identifier(const HostNode& identifier) {
  return std::string{identifier.text().substr(identifier.text().starts_with("r#") ? 2 : 0)};
}

QualifiedName path_of(const HostNode& node) {
  QualifiedName path;
  HostNode rest = node;
  for (; rest.kind().starts_with("scoped_"); rest = rest.field("path"))
    path.push_back(plain_identifier(rest.field("name")));
  const bool is_name =
      is_one_of(rest.kind(), {"identifier", "type_identifier", "primitive_type", "crate", "self", "super"});
  if (!is_name && (rest || path.empty())) return {};
  path.push_back(plain_identifier(rest));
  std::ranges::reverse(path);
  return path;
}

std::vector<Member> members_in(const HostNode& body) {
  std::vector<Member> members;
  Attributes attributes;
  for (const HostNode& node : body.children()) {
    if (node.kind() == "attribute_item") {
      add_attributes(node, attributes);
    } else if (node.kind() != "visibility_modifier") {
      members.push_back({node, std::exchange(attributes, {})});
    }
  }
  return members;
}

}  // namespace core::rust
