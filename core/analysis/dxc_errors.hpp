#pragma once

#include "core/model/compile.hpp"

namespace core {

/// What a message of DXC is about. DXC gives its messages no codes, so this goes by their words.
DxcError dxc_error_of(const CompilerMessage& message);

}  // namespace core
