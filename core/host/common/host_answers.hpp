// Which of a file's types a request means by a name.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/host/common/sized_type.hpp"

namespace core {

/// `A::B`, as {"A", "B"}. It starts with an empty name if it starts from the outermost scope.
using QualifiedName = std::vector<std::string>;

/// Takes `::` or `.` between the names.
QualifiedName split_qualified(std::string_view written);

struct DeclaredType {
  QualifiedName name;  // with all its scopes in the file
  HostSyntax identifier;
  std::function<Result<SizedType>()> lay_out;
};

/// `wanted` needs only as many of its scopes as tell it apart.
HostAnswer answer_among(std::span<const DeclaredType> declared, const std::string& wanted,
                        const ParsedHost& file);

}  // namespace core
