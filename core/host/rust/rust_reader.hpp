// The layouts of Rust types, from their source alone: nothing is built, and no macro is expanded.
#pragma once

#include "core/model/host.hpp"

namespace core {

HostResult read_rust_types(const HostRequest& request);

}  // namespace core
