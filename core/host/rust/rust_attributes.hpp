// `#[repr(C, align(16))]` and its kin, which the grammar leaves as tokens.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/host/syntax/host_tree.hpp"

namespace core::rust {

/// An attribute, or one of the arguments of one.
struct Attribute {
  std::string name;  // a path, or a literal
  std::vector<Attribute> arguments;
  HostNode value;               // after `=`
  bool is_conditional = false;  // it was in a `cfg_attr`
};

using Attributes = std::vector<Attribute>;

/// Takes an `attribute_item`, or the tokens between its brackets. A `cfg_attr` gives those in it.
void add_attributes(const HostNode& written, Attributes& out);

const Attribute* find_attribute(std::span<const Attribute> attributes, std::string_view name);

/// The arguments of all of that name.
Attributes arguments_of(const Attributes& attributes, std::string_view name);

/// By the last name of the trait's path.
bool derives(const Attributes& attributes, std::string_view trait);

/// One that may be a macro, and so may rewrite its item. Null if there is none.
const Attribute* find_macro_attribute(const Attributes& attributes);

}  // namespace core::rust
