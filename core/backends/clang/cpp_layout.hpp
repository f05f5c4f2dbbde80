#pragma once

#include "core/backends/clang/cpp_trust.hpp"
#include "core/model/host.hpp"

namespace core::clang {

/// The layout of a type, or of a variable's type, less any array dimensions. The error says why it is unknown.
Result<HostType> layout_of(Cursor declaration, const CppUnit& unit, Trust& trust);

}  // namespace core::clang
