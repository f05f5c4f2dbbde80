#include "core/model/shader_kind.hpp"

#include "core/base/text.hpp"

namespace core {

std::optional<Stage> parse_stage(std::string_view name) {
  // In the order of Stage.
  static constexpr auto other_names =
      names("vert vs vsh", "tesc tcs hs hull tesscontrol", "tese tes ds domain tesseval", "geom gs gsh",
            "frag fs fsh ps pixel", "comp cs csh", "as amplification", "ms", "rgen raygeneration raygen",
            "rint", "rahit anyhit", "rchit closesthit", "rmiss", "rcall");
  static_assert(other_names.size() == enum_names<Stage>.size());

  const std::string lowered = lowercase(name);
  for (std::size_t stage = 0; stage < other_names.size(); ++stage) {
    if (std::ranges::contains(split(other_names[stage], ' '), lowered)) return static_cast<Stage>(stage);
  }
  return from_name<Stage>(lowered);
}

}  // namespace core
