#include "server/render/diff_members.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <span>

#include "core/base/text.hpp"

namespace server {
namespace {

using core::MemberChange;
using core::MemberChangeKind;
using core::MemberState;

std::string bytes_or_unknown(std::optional<core::Bytes> bytes) {
  return bytes ? std::to_string(*bytes) : "unknown";
}

std::string declaration_text(const MemberState& member) {
  const std::string text = member.type + " " + member.name;
  return member.bit_count ? fmt::format("{} : {}", text, *member.bit_count) : text;
}

std::string offset_text(const MemberState& member) {
  return bytes_or_unknown(member.offset) + (member.first_bit ? fmt::format(" bit {}", *member.first_bit) : "");
}

std::string placed_text(const MemberState& member) {
  return declaration_text(member) + (member.offset ? " at " + offset_text(member) : "");
}

std::string member_line(const MemberChange& change) {
  if (!change.before) return "+   " + placed_text(*change.after);
  if (!change.after) return "-   " + placed_text(*change.before);
  const MemberState& before = *change.before;
  const MemberState& after = *change.after;
  if (change.kind == MemberChangeKind::renamed)
    return fmt::format("~   {}, renamed from {}", placed_text(after), before.name);

  std::vector<std::string> parts;
  if (change.kind == MemberChangeKind::retyped) parts.push_back("was " + declaration_text(before));
  if (offset_text(before) != offset_text(after))
    parts.push_back(fmt::format("offset {} -> {}", offset_text(before), offset_text(after)));
  const auto add = [&](std::string_view noun, std::optional<core::Bytes> MemberState::* number) {
    if (before.*number && after.*number && before.*number != after.*number)
      parts.push_back(fmt::format("{} {} -> {}", noun, *(before.*number), *(after.*number)));
  };
  add("size", &MemberState::size);
  add("stride", &MemberState::stride);
  add("matrix stride", &MemberState::matrix_stride);
  if (before.matrix_stride && after.matrix_stride && before.row_major != after.row_major)
    parts.emplace_back(after.row_major ? "now row-major" : "now column-major");
  const bool stays = offset_text(before) == offset_text(after);
  return fmt::format("~   {}: {}", stays ? placed_text(after) : declaration_text(after),
                     core::join(parts, ", "));
}

bool is_plain_move(const MemberChange& change) {
  return change.kind == MemberChangeKind::moved && change.before->first_bit == change.after->first_bit;
}

std::int64_t shift_of(const MemberChange& change) {
  return static_cast<std::int64_t>(*change.after->offset) - static_cast<std::int64_t>(*change.before->offset);
}

std::string run_line(std::span<const MemberChange> run) {
  if (run.size() == 1) return member_line(run.front());
  const auto [least, most] = std::ranges::minmax(run | std::views::transform(shift_of));
  return fmt::format("~   {} members, {} to {}, moved by {}", run.size(), run.front().after->name,
                     run.back().after->name,
                     least == most ? fmt::format("{:+}", least) : fmt::format("{:+} to {:+}", least, most));
}

/// Each alignment after an edit can start another run, and the later ones say nothing new.
void add_runs(std::span<const MemberChange> moves, std::vector<std::string>& lines) {
  constexpr std::size_t most_runs = 3;
  for (std::size_t count = 1; !moves.empty(); ++count) {
    std::size_t size = 1;
    while (size < moves.size() && (count == most_runs || shift_of(moves[size]) == shift_of(moves.front())))
      ++size;
    lines.push_back(run_line(moves.first(size)));
    moves = moves.subspan(size);
  }
}

}  // namespace

std::vector<std::string> member_change_lines(const core::LayoutChange& change) {
  const auto are_moved_neighbours = [](const MemberChange& one, const MemberChange& next) {
    return is_plain_move(one) && is_plain_move(next) && one.after->position + 1 == next.after->position;
  };
  std::vector<std::string> lines;
  for (const auto neighbours : change.members | std::views::chunk_by(are_moved_neighbours))
    add_runs(neighbours, lines);
  return lines;
}

std::string size_change_text(const core::LayoutChange& change) {
  if (change.size_before == change.size_after)
    return change.size_after ? fmt::format("size {}", *change.size_after) : "";
  // One that ends in an unsized array has none.
  const auto text = [](std::optional<core::Bytes> size) { return size ? std::to_string(*size) : "?"; };
  return fmt::format("size {} -> {}", text(change.size_before), text(change.size_after));
}

}  // namespace server
