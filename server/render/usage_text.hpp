// Phrases about what entry points do with resources.
#pragma once

#include <string>
#include <vector>

#include "core/model/facts.hpp"

namespace server {

/// `b0 · t0..t3, t5 · s0`, or `set 0: 0..2, 5 · set 1: 0`. Empty when they are unknown.
std::string ranges_text(const core::EntryUse& use);

/// Whether the resource is used, then a line for each function that reads or writes it.
std::vector<std::string> usage_lines(const core::ShaderFacts& shader, const core::Resource& resource);

/// `format rgba8 (declared)`. Empty for anything but a storage image.
std::string format_text(const core::Resource& resource);

/// `reads atlas[2] (set 1, binding 2), non-uniform`.
std::string access_text(const core::ShaderFacts& shader, const core::TracedAccess& traced);

}  // namespace server
