#include <algorithm>

#include "core/base/text.hpp"
#include "core/host/csharp/csharp_layout.hpp"

namespace core::csharp {
namespace {

/// The compiler makes one for a property with `get;`, and since C# 14 for one that says `field`.
bool is_auto_property(const HostNode& property) {
  if (has_modifier(property, "partial") || has_modifier(property, "extern")) return false;
  return std::ranges::any_of(members_in(property.field("accessors")), [](const Member& accessor) {
    return accessor.node.kind() == "accessor_declaration" && !accessor.node.field("body");
  });
}

bool says_field(const HostNode& property) {
  bool found = false;
  property.walk([&found](const HostNode& node) {
    found |= node.kind() == "identifier" && node.text() == "field";
    return !found;
  });
  return found;
}

Result<void> add_storage(const Scope& scope, const HostNode& member, std::vector<Storage>& out) {
  if (has_modifier(member, "static") || has_modifier(member, "const")) return {};
  if (member.kind() == "property_declaration") {
    const Storage property{&scope, member, member.field("type"), member.field("name")};
    if (is_auto_property(member)) {
      out.push_back(property);
    } else if (says_field(member)) {
      return fail("whether {} has a field depends on the version of C#: declare one", property.describe());
    }
  } else if (is_one_of(member.kind(), {"field_declaration", "event_field_declaration"})) {
    const HostNode variables = member.child("variable_declaration");
    for (const HostNode& variable : variables.children()) {
      if (variable.kind() == "variable_declarator")
        out.push_back({&scope, member, variables.field("type"), variable.field("name"),
                       variable.child("bracketed_argument_list").first().first()});
    }
  }
  return {};
}

}  // namespace

std::string Storage::describe() const {
  return fmt::format("'{}' at {}", plain_identifier(identifier), HostSyntax{scope->file, identifier}.place());
}

Result<std::vector<Storage>> storage_of(const Declaration& part) {
  std::vector<Storage> fields;
  for (const HostNode& parameter : part.node.child("parameter_list").children()) {
    if (part.node.kind() != "record_declaration")
      return fail("{} has a primary constructor, whose parameters may become fields", part.describe());
    fields.push_back({part.scope, parameter, parameter.field("type"), parameter.field("name")});
  }
  const std::vector<Storage> positional = fields;
  for (const auto& [member, is_conditional] : members_in(part.node.field("body"))) {
    const std::size_t before = fields.size();
    if (Result<void> added = add_storage(*part.scope, member, fields); !added)
      return std::unexpected(added.error());
    if (is_conditional && fields.size() > before) return fail("{} depends on an #if", fields.back().describe());
    const auto is_redeclared = [&](const Storage& parameter) {
      const auto has_its_name = [&](const Storage& each) {
        return each.identifier.text() == parameter.identifier.text();
      };
      return member.field("name").text() == parameter.identifier.text() ||
             std::ranges::any_of(fields | std::views::drop(before), has_its_name);
    };
    if (std::ranges::any_of(positional, is_redeclared))
      return fail("{} declares one of its parameters again: make it a plain struct", part.describe());
  }
  return fields;
}

}  // namespace core::csharp
