#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/fixes/affected_types.hpp"
#include "core/fixes/fix_project.hpp"

namespace core {

/// Finds a second declaration, in another shader, of a buffer that a fix changes. The fix would leave that one
/// behind, though the two must link, or are filled with the same bytes.
class Copies {
 public:
  /// Notes the buffers of a shader that has the changed struct.
  void add_original(const ShaderFacts& shader, const AffectedTypes& affected, FixProject& project);
  /// The files that could have a copy outside the `edited` ones.
  PathSet candidates(const PathSet& edited, FixProject& project) const;
  /// `affected` is that of `shader`. With `only_stages`, a copy matters only in another stage.
  [[nodiscard]] Result<void> check(const ShaderFacts& shader, const AffectedTypes& affected,
                                   bool only_stages) const;
  /// Whether `shader` may be linked with an original.
  [[nodiscard]] bool is_other_stage(const ShaderFacts& shader) const;

 private:
  struct Shape {
    std::string name;
    std::vector<std::string> members;
    auto operator<=>(const Shape&) const = default;
  };
  /// A buffer, and all the shaders that have it.
  struct Original {
    std::set<Shape> changed;  // the structs in it that the fix changes
    std::set<Shape> shapes;   // those, and the ones around them
    Target target{};
    ResourceKind kind = ResourceKind::unknown;
    Slot slot;
    std::vector<EntryPoint> stages;
    OtherStages others;
  };

  static Shape shape_of(const Type& type);
  static std::set<Shape> changed_in(const Type& type, const AffectedTypes& affected);
  static bool is_copy(const Original& original, const ShaderFacts& shader, const Resource& buffer,
                      const Type& type);

  std::vector<Original> originals_;
};

}  // namespace core
