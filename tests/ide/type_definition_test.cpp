#include "core/ide/type_definition.hpp"

#include "tests/ide/marked_shader.hpp"

namespace tests {

TEST_CASE("a name leads to the declaration of its type") {
  const auto check = [](const std::string& name, std::string_view marked, std::string_view from,
                        std::string_view to) {
    const MarkedShader shader{name, marked};
    std::string found;
    for (const char mark : from) {
      const core::SourceRange range =
          type_definition_at(shader.declarations(), shader.file(), shader.place_of(mark));
      found += range ? shader.mark_at(range.begin) : '-';
    }
    CHECK(found == to);
  };
  check("a.hlsl", R"(
    struct @LLight { float power; }; enum @MMode { on }; typedef float3 @CColour;
    template <typename T> struct @BBox { T held; T get(); };
    StructuredBuffer<Light> lights; Texture2D map; Light first();
    void f(Box<Light> box, Light all[2], Colour tint, Mode mode) {
      @alights[0].@bpower; @cbox.@dheld; box.@eget(); @ffirst(); all@g; @htint; @imode; @jmap; @kmissing;
    })",
        "abcdefghijk", "L-BLLLLCM--");
  check("a.frag", "uniform @UU { float x; } u; void f() { @au.x; }", "a", "U");
  check("a.slang", "struct @SS {} void f(S* p) { let @aq = @bp[0]; }", "ab", "SS");
}

}  // namespace tests
