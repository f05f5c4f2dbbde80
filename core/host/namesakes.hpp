// Which of the host's members stands for one of the shader's, by their names.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/host/host_bytes.hpp"

namespace core {

/// The host's record whose names stand for those of a shader's struct, as far as they are between two offsets.
struct Enclosure {
  HostMember record;
  Bytes begin = 0;
  Bytes end = std::numeric_limits<Bytes>::max();
};

std::vector<HostMember> named_in(const Enclosure& scope, const std::string& name);

/// Those that must be where `member` is, which is at `offset`.
std::vector<HostMember> namesakes_of(const MemberLayout& member, Bytes offset, const Enclosure& scope);

/// 0 for a struct.
std::uint64_t scalars_in(const Type& type);

/// One member of a shader's struct among its neighbours, and the host's. It must have an offset.
struct Neighbourhood {
  /// The host's member for a later one of the shader's, and where the shader has that.
  struct Later {
    HostMember host;
    Bytes shader_offset = 0;
  };

  const TypeLayout* holder = nullptr;
  Bytes holder_offset = 0;
  const MemberLayout* member = nullptr;
  Enclosure scope;

  /// A member of the host, from this one's place up to `end`, that is named more like a later one.
  [[nodiscard]] std::optional<Later> moved_up(Bytes end) const;
  /// The host's member after this one's place, if it is named like this one, and the one there is not.
  [[nodiscard]] std::optional<HostMember> moved_down_by_likeness() const;
  /// The same, if its name and the next one's are like the host's only crosswise, which is no accident.
  [[nodiscard]] std::optional<HostMember> swapped_by_likeness() const;

 private:
  [[nodiscard]] std::optional<Later> later_namesake() const;
  [[nodiscard]] Bytes offset_of(const MemberLayout& each) const { return holder_offset + *each.offset; }
  [[nodiscard]] std::vector<HostMember> host_members_from_here() const;
};

}  // namespace core
