#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "core/fixes/fix_project.hpp"

namespace core {

/// The slots that are taken around one resource: in every shader that declares it, in their variants and
/// inactive branches, and in the other stages of their pipelines.
class FreeSlots {
 public:
  /// An error if they cannot all be known.
  static Result<FreeSlots> around(const Resource& resource, const FixContext& context);

  /// An error if another stage has the resource too, so that it cannot move in one alone.
  [[nodiscard]] Result<void> check_is_unshared() const;
  /// What the number that is `written` for it can become: the next after that, or else the lowest.
  [[nodiscard]] std::optional<std::int64_t> number_instead_of(std::int64_t written) const;
  /// A GLSL binding above all that are taken.
  [[nodiscard]] std::uint32_t binding_above_all() const;

 private:
  struct Declarer {
    ShaderFacts shader;
    std::size_t resource = 0;
  };

  Result<void> add_written(const Declarations& source, FixProject& project);

  std::vector<Declarer> declarers_;
  std::vector<ShaderFacts> other_stages_;
  PathSet certain_stages_;
  std::set<std::uint32_t> inactive_;
  std::uint32_t above_written_ = 0;  // GLSL has slots only on Vulkan and OpenGL, so its text is read too
};

}  // namespace core
