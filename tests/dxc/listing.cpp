#include "tests/dxc/listing.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "core/base/text.hpp"

namespace tests {
namespace {

using ListingLines = std::vector<std::string_view>;

/// The lines after `heading`, less the `;` that starts each.
ListingLines comments_after(std::string_view heading, std::string_view listing) {
  ListingLines lines;
  const std::size_t start = listing.find(heading);
  if (start == std::string_view::npos) return lines;
  for (const std::string_view line : core::split(listing.substr(listing.find('\n', start) + 1), '\n')) {
    if (!line.starts_with(';')) break;
    lines.push_back(core::trim(line.substr(1)));
  }
  return lines;
}

std::optional<std::uint32_t> number_after(std::string_view label, std::string_view line) {
  const std::size_t at = line.find(label);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = core::trim(line.substr(at + label.size()));
  return core::parse_decimal(rest.substr(0, rest.find(' ')));
}

std::string_view last_word(std::string_view text) { return text.substr(text.rfind(' ') + 1); }

/// From `float2 m[2];  ; Offset: 16`, or `} lights[4];;  ; Offset: 64` after the members of a struct.
core::CompiledType member_in(std::string_view line, std::vector<core::CompiledType> inner) {
  core::CompiledType member{.member_name = std::string{last_word(line.substr(0, line.find_first_of("[;")))},
                            .kind = line.starts_with('}') ? core::TypeKind::structure : core::TypeKind::unknown,
                            .offset = number_after("; Offset:", line),
                            .size = number_after("Size:", line),
                            .children = std::move(inner)};
  // The listing counts from the start of the buffer.
  for (core::CompiledType& child : member.children) child.offset = child.offset.value() - member.offset.value();
  return member;
}

/// By the name of the resource.
std::map<std::string_view, core::CompiledType> buffer_definitions(std::string_view listing) {
  std::map<std::string_view, core::CompiledType> buffers;
  std::vector<std::vector<core::CompiledType>> open;  // the members so far, for each open brace
  std::string_view name;
  for (const std::string_view line : comments_after("; Buffer Definitions:", listing)) {
    if (line == "{") {
      open.emplace_back();
    } else if (open.empty()) {
      name = last_word(line);
    } else if (line == "}") {
      if (!open.back().empty()) buffers[name] = std::move(open.back().front());
      open.clear();
    } else if (line.contains("; Offset:")) {
      std::vector<core::CompiledType> inner;
      if (line.starts_with('}')) {
        inner = std::move(open.back());
        open.pop_back();
      }
      open.back().push_back(member_in(line, std::move(inner)));
    }
  }
  return buffers;
}

/// From `name  cbuffer  NA  NA  CB1  cb1,space2  3`. A long value runs into the column before it.
core::Slot slot_in(std::string_view row) {
  const std::string_view count = row.ends_with("unbounded") ? "unbounded" : last_word(row);
  core::Slot slot{.count = count == "unbounded" ? 0 : core::parse_decimal(count)};
  if (!slot.count) return {};
  row.remove_suffix(count.size());
  std::string_view bind = last_word(core::trim(row));
  slot.space = number_after(",space", bind).value_or(0);
  bind = bind.substr(0, bind.find(','));
  const std::size_t letter = bind.find_last_of("btus");
  slot.slot_class = core::from_name<core::SlotClass>(bind.substr(letter, 1));
  slot.index = core::parse_decimal(bind.substr(letter + 1));
  return slot;
}

}  // namespace

core::Result<std::vector<core::CompiledResource>> resources_in_listing(std::string_view listing) {
  const auto buffers = buffer_definitions(listing);
  std::vector<core::CompiledResource> resources;
  for (const std::string_view row : comments_after("; ------------------------------ ---------- ", listing)) {
    if (row.empty()) break;
    const std::string_view name = row.substr(0, row.find(' '));
    resources.push_back({.name = std::string{name}, .slot = slot_in(row), .used = true});
    if (!resources.back().slot.index)
      return core::fail("DXC's listing runs the register of '{}' into its count", name);
    if (const auto found = buffers.find(name); found != buffers.end())
      resources.back().contents = found->second;
    // An array inside a struct is split into `maps.0`, `maps.1`: each proves use, but none is the array.
    ListingLines parts = core::split(name, '.');
    if (std::erase_if(parts, [](std::string_view part) { return core::parse_decimal(part).has_value(); }) > 0)
      resources.back() = {.name = core::join(parts, "."), .used = true};
  }
  return resources;
}

}  // namespace tests
