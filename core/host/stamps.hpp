// Whether reading the C++ again would give the same.
#pragma once

#include <string>

#include "core/model/host.hpp"

namespace core {

FileStamp stamp_of(const Path& path);

/// A digest of the files that it finds on disk now.
std::string outcome_of(const IncludeSearch& search);

/// By the sizes and times of files alone, which is quick enough to ask twice a second.
bool is_current(const HostResult& result);
/// Also by their contents, and by what each include would find.
bool is_surely_current(const HostResult& result);

}  // namespace core
