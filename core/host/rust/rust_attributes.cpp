#include "core/host/rust/rust_attributes.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace core::rust {
namespace {

Attributes split_attributes(const HostNode& tokens, std::size_t depth) {
  Attributes list(1);
  bool is_value = false;
  for (const HostNode& token : tokens.all_children()) {
    const std::string_view kind = token.kind();
    if (is_one_of(kind, {"(", ")", "[", "]"})) continue;
    if (kind == ",") {
      list.emplace_back();
    } else if (is_value) {
      list.back().value = token;
    } else if (kind == "token_tree") {
      if (depth < limits::nesting) list.back().arguments = split_attributes(token, depth + 1);
    } else if (kind != "=") {
      list.back().name += token.text();
    }
    is_value = kind == "=";
  }
  if (list.back().name.empty()) list.pop_back();
  return list;
}

void add_unwrapped(Attribute attribute, Attributes& out) {
  if (attribute.name != "cfg_attr") return out.push_back(std::move(attribute));
  for (Attribute& inner : attribute.arguments | std::views::drop(1)) {
    inner.is_conditional = true;
    add_unwrapped(std::move(inner), out);
  }
}

std::string_view last_name_of(const Attribute& attribute) {
  return std::string_view{attribute.name}.substr(attribute.name.rfind(':') + 1);
}

bool is_inert(const Attribute& attribute) {
  return is_one_of(attribute.name.substr(0, attribute.name.find(':')),
                   {"allow", "cfg", "clippy", "deny", "deprecated", "derive", "diagnostic", "doc", "expect",
                    "forbid", "must_use", "non_exhaustive", "repr", "rustfmt", "warn"});
}

bool is_built_in_derive(const Attribute& trait) {
  return is_one_of(last_name_of(trait),
                   {"Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"});
}

/// Those of bytemuck, which have only one helper attribute, of that name.
bool is_bytemuck_derive(const Attribute& trait) {
  return is_one_of(last_name_of(trait), {"AnyBitPattern", "NoUninit", "Pod", "Zeroable"});
}

}  // namespace

void add_attributes(const HostNode& written, Attributes& out) {
  const HostNode tokens = written.kind() == "token_tree" ? written : written.child("attribute");
  for (Attribute& attribute : split_attributes(tokens, 0)) add_unwrapped(std::move(attribute), out);
}

const Attribute* find_attribute(std::span<const Attribute> attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

Attributes arguments_of(const Attributes& attributes, std::string_view name) {
  Attributes all;
  for (const Attribute& attribute : attributes) {
    if (attribute.name != name) continue;
    for (const Attribute& argument : attribute.arguments)
      all.emplace_back(argument).is_conditional = attribute.is_conditional;
  }
  return all;
}

bool derives(const Attributes& attributes, std::string_view trait) {
  return std::ranges::contains(arguments_of(attributes, "derive"), trait, last_name_of);
}

const Attribute* find_macro_attribute(const Attributes& attributes) {
  // A derive's helper, such as `serde(...)`, comes after the derive, and changes nothing.
  bool may_be_helper = false;
  for (const Attribute& attribute : attributes) {
    const bool is_helper = (may_be_helper && !attribute.name.contains(':')) || attribute.name == "bytemuck";
    if (!is_inert(attribute) && !is_helper) return &attribute;
    may_be_helper |=
        attribute.name == "derive" && std::ranges::any_of(attribute.arguments, [](const Attribute& trait) {
          return !is_built_in_derive(trait) && !is_bytemuck_derive(trait);
        });
  }
  return nullptr;
}

}  // namespace core::rust
