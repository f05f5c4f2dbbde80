// Phrases about the C++ twins of structs.
#pragma once

#include <string>
#include <vector>

#include "core/model/facts.hpp"

namespace server {

/// `agrees`, `differs` or `unchecked`.
std::string_view verdict_of(const core::HostPair& pair);

/// `Frame: FrameData in frame.h, size 48, agrees (read with ...)`.
std::string twin_text(const core::HostPair& pair);

/// For a buffer: a line for each pair in it, or one that says that it has none.
std::vector<std::string> twin_lines(const core::ShaderFacts& shader, const core::Resource& buffer);

/// What C++ has for a member, in each pair that holds it.
std::vector<std::string> counterpart_lines(const core::ShaderFacts& shader, const core::Field& field);

/// The members of the C++ type, as aligned lines under a heading.
std::vector<std::string> host_table(const core::HostType& host, std::size_t max_rows);

}  // namespace server
