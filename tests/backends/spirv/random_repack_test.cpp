#include "tests/support/random_struct.hpp"
#include "tests/support/repacking.hpp"

namespace tests {
namespace {

constexpr std::array<std::string_view, 3> rules{"std140", "std430", "scalar"};

/// A bool is a uint in a buffer, and glslang emits invalid SPIR-V for some copies of arrays of them.
RandomStruct without_bool(std::uint32_t seed, bool explicit_offsets = false) {
  return random_struct(seed, {.without = {"bool"}, .explicit_offsets = explicit_offsets});
}

/// `target` and `other` share all their types, and each member is copied whole in both directions.
std::string twin_blocks(const RandomStruct& random, std::string_view rule) {
  std::string source =
      fmt::format("{}{}layout({}, binding = 1) buffer Other {{\n{}}} other;\nvoid main() {{\n", glsl_preamble,
                  as_glsl(random, fmt::format("layout({}, binding = 0) buffer", rule), "target"), rule,
                  glsl_members(random));
  for (const RandomMember& member : random.members)
    source += fmt::format("  other.{0} = target.{0};\n  target.{0} = other.{0};\n", member.name);
  return source + fmt::format("  target{0} = other{0};\n}}\n", path_to_a_scalar(random));
}

/// SPIR-V 1.0 converts arrays element by element, which makes large modules, so it gets fewer turns.
SpirvVersion version_for(std::uint32_t seed) { return seed % 4 == 0 ? SpirvVersion::v1_0 : SpirvVersion::v1_6; }

}  // namespace

TEST_CASE("a repacked random block is laid out as glslang would, and its twin is not disturbed", "[random]") {
  for (std::uint32_t seed = 0; seed < random_struct_count(200); ++seed) {
    const RandomStruct random = without_bool(seed);
    std::vector<Words> compiled;
    for (const std::string_view rule : rules)
      compiled.push_back(spirv_of_glsl(twin_blocks(random, rule), version_for(seed)));

    const Words& input = compiled[seed % rules.size()];
    INFO(twin_blocks(random, rules.at(seed % rules.size())));
    for (std::size_t to = 0; to < rules.size(); ++to) {
      INFO("under " << rules.at(to));
      const Words result = repacked(input, random.name, rules.at(to)).words;
      CHECK(layout_text(result, "target") == layout_text(compiled[to], "target"));
      CHECK(layout_text(result, "other") == layout_text(input, "other"));
    }
  }
}

TEST_CASE("a random block that follows a rule is not changed by its offset-keeping variant", "[random]") {
  for (std::uint32_t seed = 0; seed < random_struct_count(90); ++seed) {
    const std::string_view rule = rules.at(seed % rules.size());
    const RandomStruct random = without_bool(seed, true);
    INFO(twin_blocks(random, rule));
    const Words input = spirv_of_glsl(twin_blocks(random, rule));
    CHECK(disassembled(repacked(input, random.name, fmt::format("{}EnhancedLayout", rule)).words) ==
          disassembled(input));
  }
}

TEST_CASE("the blocks that hold a repacked random struct stay valid, and settle", "[random]") {
  for (std::uint32_t seed = 0; seed < random_struct_count(120); ++seed) {
    const RandomStruct random = without_bool(seed);
    const auto holder =
        std::ranges::find_if(random.members, [](const auto& member) { return member.part.has_value(); });
    if (holder == random.members.end()) continue;
    const std::string source = twin_blocks(random, rules.at(seed % rules.size()));
    const Words input = spirv_of_glsl(source, version_for(seed));
    const std::string part = random.part_name(*holder->part);
    for (const std::string_view rule : {"std140", "std430", "scalar", "std140EnhancedLayout"}) {
      INFO(source << part << " under " << rule);
      const Words result = repacked(input, part, rule).words;
      CHECK(layout_text(repacked(result, part, rule).words, "other") == layout_text(result, "other"));
    }
  }
}

}  // namespace tests
