#include "core/languages/hlsl/checker/attributes.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace core {

std::span<const Attribute> hlsl_attributes() {
  using enum AttributeSite;
  static constexpr auto all = std::to_array<Attribute>({
      {"numthreads", function, 3, 3},
      {"RootSignature", function, 1, 1},
      {"shader", function, 1, 1,
       "vertex hull domain geometry pixel compute amplification mesh raygeneration intersection anyhit "
       "closesthit miss callable node"},
      {"earlydepthstencil", function},
      {"maxvertexcount", function, 1, 1},
      {"instance", function, 1, 1},
      {"domain", function, 1, 1, "tri quad isoline"},
      {"partitioning", function, 1, 1, "integer fractional_even fractional_odd pow2"},
      {"outputtopology", function, 1, 1, "point line triangle triangle_cw triangle_ccw"},
      {"outputcontrolpoints", function, 1, 1},
      {"patchconstantfunc", function, 1, 1},
      {"maxtessfactor", function, 1, 1},
      {"WaveSize", function, 1, 3},
      {"WaveOpsIncludeHelperLanes", function},
      {"noinline", function},
      {"NodeLaunch", function, 1, 1},
      {"NodeIsProgramEntry", function},
      {"NodeDispatchGrid", function, 3, 3},
      {"NodeMaxDispatchGrid", function, 3, 3},
      {"NodeMaxRecursionDepth", function, 1, 1},
      {"NodeLocalRootArgumentsTableIndex", function, 1, 1},
      {"NodeShareInputOf", function, 1, 2},
      {"NodeID", declaration, 1, 2},
      {"MaxRecords", declaration, 1, 1},
      {"NodeArraySize", declaration, 1, 1},
      {"AllowSparseNodes", declaration},
      {"raypayload", declaration},
      {"unroll", loop, 0, 1},
      {"loop", loop},
      {"fastopt", loop},
      {"allow_uav_condition", loop},
      {"branch", branch},
      {"flatten", branch},
      {"forcecase", branch},
      {"call", branch},
      {"vk::binding", declaration, 1, 2},
      {"vk::counter_binding", declaration, 1, 1},
      {"vk::push_constant", declaration},
      {"vk::constant_id", declaration, 1, 1},
      {"vk::location", declaration, 1, 1},
      {"vk::index", declaration, 1, 1},
      {"vk::offset", declaration, 1, 1},
      {"vk::builtin", declaration, 1, 1},
      {"vk::image_format", declaration, 1, 1},
      {"vk::input_attachment_index", declaration, 1, 1},
      {"vk::combinedImageSampler", declaration},
      {"vk::shader_record_ext", declaration},
  });
  return all;
}

const Attribute* find_attribute(std::string_view name) {
  const std::string wanted = lowercase(name);
  const std::span<const Attribute> all = hlsl_attributes();
  const auto found = std::ranges::find_if(all, [&wanted](const Attribute& each) {
    return each.name.size() == wanted.size() && lowercase(each.name) == wanted;
  });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace core
