// The layouts of C# structs, from their source alone: nothing is built, and no assembly is read.
#pragma once

#include "core/model/host.hpp"

namespace core {

HostResult read_csharp_types(const HostRequest& request);

}  // namespace core
