#include "core/host/csharp/csharp_declarations.hpp"

#include <algorithm>
#include <map>

#include "core/base/text.hpp"

namespace core::csharp {
namespace {

bool is_branch(std::string_view kind) {
  return kind.starts_with("preproc_if") || kind.starts_with("preproc_el");
}

bool declares_type(std::string_view kind) {
  return is_one_of(kind, {"struct_declaration", "class_declaration", "record_declaration", "enum_declaration",
                          "interface_declaration"});
}

QualifiedName keyword_type(std::string_view keyword) {
  static const std::map<std::string_view, std::string_view> types{
      {"bool", "Boolean"},  {"byte", "Byte"},    {"sbyte", "SByte"},   {"short", "Int16"},
      {"ushort", "UInt16"}, {"int", "Int32"},    {"uint", "UInt32"},   {"long", "Int64"},
      {"ulong", "UInt64"},  {"float", "Single"}, {"double", "Double"}, {"char", "Char"}};
  const auto found = types.find(keyword);
  return found == types.end() ? QualifiedName{} : QualifiedName{"", "System", std::string{found->second}};
}

class Collector {
 public:
  explicit Collector(Declarations& out) : out_(&out) {}

  /// `context` says whether the whole body is conditional or damaged.
  void collect(const HostNode& body, Scope* scope, Declaration context) {
    if (depth_ == limits::nesting) return;
    ++depth_;
    context.is_damaged |= body.kind() == "ERROR";
    bool follows_error = false;
    for (const auto& [node, is_conditional] : members_in(body)) {
      Declaration next = context;
      next.node = node;
      next.is_conditional |= is_conditional;
      next.is_damaged |= std::exchange(follows_error, node.kind() == "ERROR");
      if (node.kind() == "file_scoped_namespace_declaration") {
        scope = &open(*scope, path_of(node.field("name")));
      } else {
        add(next, *scope);
      }
    }
    --depth_;
  }

 private:
  Scope& open(Scope& outer, const QualifiedName& names) {
    Scope* scope = &outer;
    for (const std::string& name : names | std::views::take(limits::nesting)) {
      scope = &out_->scopes.emplace_back(Scope{scope->file, scope, scope->name});
      scope->name.push_back(name);
    }
    return *scope;
  }

  void declare(Declaration declaration, Wanted kind, const HostNode& identifier, const Scope& scope) {
    declaration.kind = kind;
    declaration.identifier = identifier;
    declaration.scope = &scope;
    declaration.name = scope.name;
    if (kind == Wanted::constant) declaration.name.push_back(plain_identifier(identifier));
    declaration.is_damaged |= declaration.node.has_error();
    out_->all.push_back(std::move(declaration));
  }

  void add(const Declaration& next, Scope& scope) {
    const HostNode& node = next.node;
    const std::string_view kind = node.kind();
    if (kind == "ERROR") collect(node, &scope, next);
    if (kind == "namespace_declaration")
      collect(node.field("body"), &open(scope, path_of(node.field("name"))), next);
    if (kind == "enum_member_declaration") declare(next, Wanted::constant, node.field("name"), scope);
    if (kind == "field_declaration" && has_modifier(node, "const")) {
      for (const HostNode& variable : node.child("variable_declaration").children()) {
        if (variable.kind() == "variable_declarator")
          declare(next, Wanted::constant, variable.field("name"), scope);
      }
    }
    if (kind == "using_directive") {
      const std::vector<HostNode> parts = node.children();
      (node.child("global") ? out_->global_usings : scope.usings)
          .push_back({plain_identifier(node.field("name")),
                      parts.empty() ? QualifiedName{} : path_of(parts.back()),
                      {scope.file, node},
                      next.is_conditional});
    }
    if (declares_type(kind)) {
      Scope& inner = open(scope, {plain_identifier(node.field("name"))});
      inner.type = node;
      declare(next, Wanted::type, node.field("name"), inner);
      collect(node.field("body"), &inner, next);
    }
  }

  Declarations* out_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string Declaration::describe() const {
  return fmt::format("{} at {}", name.back(), HostSyntax{scope->file, identifier}.place());
}

void Declarations::add_file(const ParsedHost& file) {
  Collector{*this}.collect(file.tree.root(), &scopes.emplace_back(Scope{&file}), {});
}

std::string plain_identifier(const HostNode& identifier) {
  return std::string{identifier.text().substr(identifier.text().starts_with('@') ? 1 : 0)};
}

QualifiedName path_of(const HostNode& node) {
  if (node.kind() == "predefined_type") return keyword_type(node.text());
  QualifiedName path;
  for (HostNode rest = node;; rest = rest.first()) {
    const bool has_more =
        is_one_of(rest.kind(), {"qualified_name", "member_access_expression", "alias_qualified_name"});
    const HostNode name = has_more ? rest.field("name") : rest;
    if (name.kind() != "identifier") return {};
    path.push_back(plain_identifier(name));
    if (!has_more) break;
  }
  if (path.size() > 1 && path.back() == "global") path.back().clear();
  std::ranges::reverse(path);
  return path;
}

bool has_modifier(const HostNode& declaration, std::string_view modifier) {
  return std::ranges::any_of(declaration.children(), [modifier](const HostNode& each) {
    return each.kind() == "modifier" && each.text() == modifier;
  });
}

std::vector<Member> members_in(const HostNode& body) {
  std::vector<Member> members;
  SourceOffset conditional_end = 0;
  body.walk([&](const HostNode& node) {
    if (node == body) return true;
    if (is_branch(node.kind())) conditional_end = std::max(conditional_end, node.end());
    if (!node.kind().starts_with("preproc_") && node.kind() != "comment")
      members.push_back({node, node.begin() < conditional_end});
    return is_branch(node.kind());
  });
  return members;
}

std::vector<Member> attributes_of(const HostNode& declaration, std::string_view name) {
  std::vector<Member> found;
  for (const auto& [list, is_conditional] : members_in(declaration)) {
    if (list.kind() != "attribute_list") continue;
    for (const HostNode& attribute : list.children()) {
      const QualifiedName path = path_of(attribute.field("name"));
      if (!path.empty() && (path.back() == name || path.back() == fmt::format("{}Attribute", name)))
        found.push_back({attribute, is_conditional});
    }
  }
  return found;
}

}  // namespace core::csharp
