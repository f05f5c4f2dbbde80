// The phrases that hints, hovers and reports share.
#pragma once

#include <string>
#include <vector>

#include "core/model/finding.hpp"
#include "core/model/resource.hpp"

namespace server {

enum class SlotWording : std::uint8_t { whole, within_space };

/// `t2..t5, space1`, `set 0, binding 1, count 4` or `push constants`. Empty when there is no known slot.
std::string slot_text(const core::Resource& resource, SlotWording wording = SlotWording::whole);
/// As slot_text, but with `unknown` and the reason where there is none.
std::string explained_slot_text(const core::Resource& resource);

/// `size 56`, `size 16 + 32 per element` or `size unknown`.
std::string size_text(const core::TypeLayout& layout, std::optional<core::Bytes> size);

/// One aligned line for each member at any depth and for each hole, under a heading.
/// Offsets count from the start of `layout`, through each array's first element.
std::vector<std::string> layout_table(const core::TypeLayout& layout, std::size_t max_rows);

/// "1 file" or "2 files". The plural has an s unless it is given.
std::string counted(std::size_t count, std::string_view noun, std::string_view plural = {});

/// The message, then the targets and variants that it holds for, unless that is all of them.
std::string message_with_scope(const core::Finding& finding);

/// `text` with whatever could drive a terminal, and bytes that are not UTF-8, replaced.
std::string printable(std::string_view text);

}  // namespace server
