// The names of parameters, to show before the arguments of calls.
#pragma once

#include "core/sema/declarations.hpp"
#include "core/syntax/partial_file.hpp"

namespace core {

struct ParameterHint {
  SourceOffset offset = 0;  // where the argument starts
  std::string_view name;
};

/// For the calls that reach into that part of `file`, in order. There is none where the overload is in doubt,
/// or where the name would add nothing.
std::vector<ParameterHint> parameter_hints_in(const Declarations& source, const SourceFile& file,
                                              TextSpan span);

}  // namespace core
