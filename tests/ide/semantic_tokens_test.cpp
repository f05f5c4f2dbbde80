#include "core/ide/semantic_tokens.hpp"

#include <fmt/format.h>

#include "tests/ide/marked_shader.hpp"

namespace tests {

TEST_CASE("each name that resolves has a semantic token of its role") {
  // In the order of NameRole.
  constexpr std::string_view marks = "nasietpvmkfhx";
  const auto check = [marks](const std::string& name, std::string_view marked) {
    const MarkedShader shader{name, marked};
    const auto tokens = semantic_tokens_in(shader.declarations(), shader.file(), {0, 9999});
    for (const core::SemanticToken& token : tokens) {
      CAPTURE(token.range.text(), token.range.begin);
      CHECK(shader.mark_at(token.range.begin) == marks.at(std::to_underlying(token.role)));
    }
    CHECK(std::ssize(tokens) == std::ranges::count(marked, '@'));
  };
  check("a.hlsl", R"(#define @xTWICE(a) a + a
    namespace @nN { enum @eE { @kone }; typedef float @aReal; }
    template <typename @tT> struct @sBox { @tT @mheld; @tT @hget() { return @mheld; } };
    cbuffer @sFrame { float @vtime; };
    float @ff(@sBox<float3> @pbox) {
    #ifndef @xTWICE
      box.get();
    #endif
      @nN::@aReal @vlength = @xTWICE(@pbox.@hget().@mx) + missing + @nN::@kone;
      return @fsin(@vlength * @vtime);
    })");
  check("a.slang",
        "interface @iI { int @hm(); } struct @sS : @iI { __init() {} property int @mp { get { return 1; } } }");
}

TEST_CASE("semantic tokens have modifiers, and keep to a range") {
  const MarkedShader shader{"a.frag",
                            "const int n = 1; int m;\n@avoid f(const int p) { gl_FragDepth = n + p; @bm; }"};
  std::string text;
  for (const core::SemanticToken& each :
       semantic_tokens_in(shader.declarations(), shader.file(), {shader.place_of('a'), shader.place_of('b')})) {
    text += fmt::format("{}:{}{}{} ", each.range.text(), each.is_declaration ? "d" : "",
                        each.is_constant ? "c" : "", each.is_builtin ? "b" : "");
  }
  CHECK(text == "f:d p:dc gl_FragDepth:b n:c p:c ");
}

}  // namespace tests
