#pragma once

#include <span>

#include "core/model/compile.hpp"

namespace core {

/// What a message of DXC is about. DXC gives its messages no codes, so this goes by their words.
DxcError dxc_error_of(const CompilerMessage& message);

/// Whether `cause` is what DXC reported. In a library it names no entry point, and one resource of an overlap.
bool accounts_for(const DxcError& cause, const DxcError& reported);
/// Whether DXC gave an error for `cause`, which proves that it kept the resources.
bool was_refused_for(const DxcError& cause, std::span<const Problem> problems);

}  // namespace core
