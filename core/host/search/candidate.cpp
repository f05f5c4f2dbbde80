// A candidate needs less likeness the closer its file is to the shader. The weights and the thresholds were set
// on the projects of docs/host-structs.md, to the loosest that gave no false warning there.
#include "core/host/search/candidate.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/layout/member_names.hpp"

namespace core {
namespace {

/// What the names of two structs, and of their members, have in common.
struct Likeness {
  MemberResemblance members;
  double shader_share = 0;  // of its members that the host has
  double host_share = 0;
  bool has_type_name = false;
  bool has_variable_name = false;
  bool has_role = false;  // the host's name says that it is for this kind of buffer
  bool starts_alike = false;
};

/// Its own, and those of its variables.
std::vector<SplitName> names_of(const ScannedStruct& host) {
  std::vector<SplitName> all{host.variables.begin(), host.variables.end()};
  if (!host.name.empty()) all.emplace_back(host.name);
  return all;
}

double best_resemblance(const SplitName& ours, std::span<const SplitName> theirs) {
  double best = 0;
  for (const SplitName& each : theirs) best = std::max(best, resemblance(ours, each));
  return best;
}

/// The kind of buffer that `UniformData`, `pushConstants` or `SkyCB` is named for.
ResourceKind role_of(std::span<const SplitName> names) {
  ResourceKind role = ResourceKind::unknown;
  for (const std::string& word : names | std::views::transform(&SplitName::words) | std::views::join) {
    if (word.starts_with("push")) return ResourceKind::push_constant;
    if (word.starts_with("uniform") || word.starts_with("const") || word.starts_with("ubo") ||
        word.starts_with("cb") || word.ends_with("cb"))
      role = ResourceKind::uniform_buffer;
  }
  return role;
}

bool is_enough(const Likeness& likeness, Tie tie) {
  const auto& [members, shader_share, host_share, has_type_name, has_variable_name, has_role, starts_alike] =
      likeness;
  const double lesser = std::min(shader_share, host_share);
  if (has_type_name && (tie == Tie::names_file || (tie > Tie::included && shader_share >= 0.4))) return true;
  // A few members from the middle of a struct are likelier to be passed without it.
  if (!starts_alike && lesser < 0.6) return false;
  if (tie > Tie::included) {
    if (has_variable_name && shader_share >= 0.4) return true;
    if (has_role && std::max(shader_share, host_share) >= 0.5 && (members.same > 0 || lesser >= 0.4))
      return true;
    return shader_share >= 0.6 && host_share >= 0.3 && members.total >= 1.5;
  }
  if (has_type_name)
    return tie == Tie::included ? shader_share >= 0.4 : shader_share >= 0.5 && host_share >= 0.4;
  if (tie == Tie::included && has_role && members.same_anywhere >= 2 && lesser >= 0.6) return true;
  return members.same >= 3 && lesser >= 0.7;
}

}  // namespace

WantedStruct::WantedStruct(const HostPair& pair, const Resource& buffer, const Path& shader)
    : type(pair.name),
      variable(buffer.name),
      file(shader.name().substr(0, shader.name().find('.'))),
      kind(buffer.kind) {
  for (const MemberLayout& member : pair.layout->members) {
    if (is_padding_name(member.field->name)) continue;
    starts_late |= members.empty() && member.offset > 0;
    members.emplace_back(member.field->name);
  }
}

TwinCandidate::TwinCandidate(const IndexedStruct& host_struct, Tie file_tie, const WantedStruct& wanted)
    : host(host_struct), tie(file_tie), has_type_name(plain_name(host.scanned->name) == wanted.type.plain) {
  std::vector<SplitName> members;
  for (const ScannedMember& member : host.scanned->members) {
    if (!is_padding_name(member.name)) members.emplace_back(member.name);
  }
  if (members.empty() || wanted.members.empty()) return;
  // A lone value is often pushed bare, by a file whose larger struct of that name is for another shader.
  if (wanted.kind == ResourceKind::push_constant && wanted.members.size() == 1 && members.size() > 2 &&
      !wanted.starts_late && resemblance(wanted.members.front(), members.front()) == 0)
    return;
  const std::vector<SplitName> names = names_of(*host.scanned);
  const ResourceKind role = role_of(names);
  // Two of each, since the first may be the one that has drifted.
  const auto is_near_start = [&members](const SplitName& ours) {
    return best_resemblance(ours, std::span{members} | std::views::take(2)) > 0;
  };
  const MemberResemblance alike = resemblance(wanted.members, members);
  const Likeness likeness{
      .members = alike,
      .shader_share = alike.total / static_cast<double>(wanted.members.size()),
      .host_share = alike.total / static_cast<double>(members.size()),
      .has_type_name = has_type_name,
      .has_variable_name = std::ranges::contains(names, wanted.variable.plain, &SplitName::plain),
      .has_role = role == wanted.kind,
      .starts_alike =
          wanted.starts_late || std::ranges::any_of(wanted.members | std::views::take(2), is_near_start)};
  has_same_members = alike.same == wanted.members.size() && alike.same == members.size();
  is_plausible = is_enough(likeness, tie);
  const bool has_other_role = role == ResourceKind::push_constant && role != wanted.kind;
  score = likeness.shader_share + 0.3 * likeness.host_share +
          0.3 * std::max(best_resemblance(wanted.type, names), best_resemblance(wanted.variable, names)) +
          0.15 * best_resemblance(wanted.file, names) + (likeness.has_role ? 0.15 : 0) -
          (has_other_role ? 0.3 : 0) + (tie > Tie::included ? 0.3 : 0);
}

}  // namespace core
