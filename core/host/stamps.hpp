#pragma once

#include <string>

#include "core/model/host.hpp"

namespace core {

FileStamp stamp_of(const std::string& path);

/// Whether reading the C++ again would give the same.
bool is_current(const HostResult& result);

}  // namespace core
