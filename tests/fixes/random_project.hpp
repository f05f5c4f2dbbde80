// A vertex and a fragment shader that share a struct, with a few of the things that make an edit unsafe.
#pragma once

#include <fmt/format.h>
#include <array>

#include "core/base/text.hpp"
#include "core/model/shader_kind.hpp"
#include "tests/fixes/edit_session.hpp"
#include "tests/support/dice.hpp"

namespace tests {

class RandomProject {
 public:
  RandomProject(std::uint32_t seed, core::Language language) : dice_(seed), language_(language) {
    is_for_vulkan = language != core::Language::hlsl || dice_.one_in(2);
    const std::string definition = random_struct();
    const bool is_copied = dice_.one_in(5);
    const std::string header = language == core::Language::slang ? "shared.slang" : "shared.h";
    std::string head = definition;
    if (!is_copied) {
      files[header] = definition;
      head = language == core::Language::slang ? "import shared;\n" : "#include \"shared.h\"\n";
    }
    if (is_glsl()) add_glsl_stages(head);
    if (!is_glsl()) add_hlsl_stages(head);
    const bool states_variants = dice_.one_in(3);
    files["shadelens.json"] =
        fmt::format(R"({{"targets": [{}]{}}})", is_for_vulkan ? R"("vulkan", "d3d12")" : R"("d3d12", "vulkan")",
                    states_variants ? R"(, "matrix": {"EXTRA": [null, 1]})" : "");
  }

  Files files;
  bool is_for_vulkan = true;  // its first target

 private:
  [[nodiscard]] bool is_glsl() const { return language_ == core::Language::glsl; }
  [[nodiscard]] std::string vector_of(std::uint32_t size) const {
    return size == 1 ? "float" : fmt::format("{}{}", is_glsl() ? "vec" : "float", size);
  }
  std::string sometimes_inactive(const std::string& line) {
    return dice_.one_in(2) ? fmt::format("#ifdef EXTRA\n{}\n#endif\n", line) : line + "\n";
  }

  std::string random_struct() {
    std::string members = "  float m0;\n";
    std::string macro;
    sizes_ = {1};
    if (dice_.one_in(8)) members += fmt::format("#ifdef EXTRA\n  {} extra;\n#endif\n", vector_of(2));
    if (dice_.one_in(8)) {
      macro = "#ifndef COUNT\n#define COUNT 1\n#endif\n";
      members += "  float counted[COUNT];\n";
    }
    is_plain_ = members == "  float m0;\n";
    for (std::uint32_t left = dice_.between(1, 3); left > 0; --left) {
      sizes_.push_back(dice_.between(sizes_.size() == 1 ? 2 : 1, 4));
      members += fmt::format("  {} m{};\n", vector_of(sizes_.back()), sizes_.size() - 1);
    }
    return fmt::format("{}struct S {{\n{}}};\n", macro, members);
  }

  /// A statement that stores a constant, which depends on the members of S in about one of three.
  std::string random_use() {
    std::vector<std::string> values;
    std::uint32_t floats = 0;
    for (const std::uint32_t size : sizes_) {
      floats += size;
      values.push_back(
          fmt::format("{}({})", vector_of(size), core::join(std::vector(size, std::to_string(floats)), ", ")));
    }
    const std::string list = core::join(values, ", ");
    const std::string last = fmt::format("m{}{}", sizes_.size() - 1, sizes_.back() > 1 ? ".x" : "");
    std::vector<std::string> uses{fmt::format("{{ S t = {{{}}}; results[1] = t.{}; }}", list, last)};
    if (language_ != core::Language::hlsl) uses.push_back(fmt::format("results[1] = S({}).{};", list, last));
    if (!is_glsl()) uses.insert(uses.end(), {"results[1] = sizeof(S);", "results[1] = sizeof(Alias);"});
    if (language_ == core::Language::hlsl)
      uses.push_back(fmt::format("{{ S t = (S)0; t.{} = 7; float v[{}] = (float[{}])t; results[1] = v[{}]; }}",
                                 last, floats, floats, floats - sizes_.back()));
    if (is_plain_ && dice_.one_in(5)) return sometimes_inactive(dice_.one_of(uses));
    return sometimes_inactive(fmt::format("results[1] = {};", floats));
  }

  void add_glsl_stages(const std::string& head) {
    const auto block = [](std::string_view name, int binding) {
      return fmt::format(
          "layout(binding = {0}) uniform Block{1} {{ float {1}0; vec3 {1}1; S {1}2; float {1}3; }};\n", binding,
          name);
    };
    const bool shares_block = dice_.one_in(3);
    const bool passes_struct = dice_.one_in(8);
    const std::string start = "#version 450\n#extension GL_GOOGLE_include_directive : require\n" + head;
    const std::string vertex_use = random_use();
    files["a.vert"] = fmt::format(
        "{}{}layout(std430, binding = 4) buffer Results {{ float results[]; }};\n{}"
        "void main() {{\n{}gl_Position = vec4(v0 + v2.m0 + v3);\n}}\n",
        start, block("v", 1),
        passes_struct ? "layout(location = 0) out S passed;\nlayout(location = 9) out float after;\n" : "",
        vertex_use);

    std::string more = passes_struct ? "layout(location = 0) in S passed;\n" : "";
    std::string body = fmt::format("colour = vec4({0}0 + {0}2.m0 + {0}3);\n", shares_block ? "v" : "f");
    if (dice_.one_in(2)) {
      more += fmt::format("layout(binding = {}) uniform sampler2D image;\n", shares_block ? 1 : 0);
      body += "colour += texture(image, vec2(0));\n";
    }
    if (dice_.one_in(3)) {
      more += "layout(std430, binding = 3) buffer Pool { float total; S items[]; } pool;\n";
      body += sometimes_inactive("colour.x += pool.items[1].m0 + pool.total;");
    }
    if (dice_.one_in(3)) {
      more += "#ifdef EXTRA\nlayout(binding = 2) uniform sampler2D detail;\n#endif\n";
      body += "#ifdef EXTRA\ncolour += texture(detail, vec2(0));\n#endif\n";
    }
    const std::string fragment_use = random_use();
    files["a.frag"] = fmt::format(
        "{}{}{}layout(std430, binding = 4) buffer Results {{ float results[]; }};\n"
        "layout(location = 0) out vec4 colour;\nvoid main() {{\n{}{}}}\n",
        start, shares_block ? block("v", 1) : block("f", 0), more, body, fragment_use);
  }

  void add_hlsl_stages(const std::string& head) {
    static constexpr std::array buffers{
        std::pair{"ConstantBuffer<S> data : register(b0);", "data.m0"},
        std::pair{"StructuredBuffer<S> data : register(t1);", "data[1].m0"},
        std::pair{"cbuffer Block : register(b2) { float before; S data; float after; };", "data.m0 + after"}};
    const bool is_slang = language_ == core::Language::slang;
    const auto* buffer = &dice_.one_of(buffers);
    for (const bool is_vertex : {true, false}) {
      if (dice_.one_in(3)) buffer = &dice_.one_of(buffers);
      const bool takes_struct = is_plain_ && dice_.one_in(12);
      const std::string use = random_use();
      files[fmt::format("a_{}.{}", is_vertex ? "vs" : "ps", name_of(language_))] = fmt::format(
          "{}typedef S Alias;\n{}\nRWStructuredBuffer<float> results : register(u3);\n[shader(\"{}\")]\n"
          "float4 main({}float late : TEXCOORD{}) : {} {{\n{}return late + {};\n}}\n",
          head, buffer->first, is_vertex ? "vertex" : "pixel", takes_struct ? "S input : TEXCOORD0, " : "",
          is_slang ? 8 : 20, is_vertex ? "SV_Position" : "SV_Target", use, buffer->second);
    }
  }

  Dice dice_;
  core::Language language_;
  std::vector<std::uint32_t> sizes_;  // of the members that every build has
  bool is_plain_ = true;              // there are no others
};

}  // namespace tests
