// What a hover says of any name, from the reader alone. For bytes and slots, see subject.hpp.
#pragma once

#include "core/ide/documentation.hpp"

namespace core {

struct Description {
  SourceRange range;
  /// With a constant's value. Several when the call may mean any of them, and none for a label such as a
  /// semantic.
  std::vector<std::string> declarations;
  std::string owner;  // the struct, block or namespace that it is in
  Documentation documentation;
  bool is_specialized = false;  // the value is a default, which the host can change
  bool may_be_bound = false;    // it may have an offset or a slot, or be the type of something that has

  bool operator==(const Description&) const = default;
};

/// None when the name does not resolve, and several when a macro gives its argument several meanings.
std::vector<Description> describe_name_at(const Declarations& source, const SourceFile& file,
                                          SourceOffset offset);

}  // namespace core
