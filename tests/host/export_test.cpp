#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/host/host_compilers.hpp"
#include "tests/support/project.hpp"
#include "tests/support/random_struct.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* lamp_to_export = R"(#version 450
layout(set = 1, binding = 2) uniform Lamp { float reach; vec3 origin; bool type; float new[2]; } lamp;
layout(binding = 0) buffer Sparks { uint count; vec3 places[]; };
void main() {}
)";

struct Sample {
  std::string file;
  std::string target;
  std::string text;
  std::size_t buffers = 0;
};

/// Random buffers under one rule, each paired with the struct that will be exported for it.
Sample random_sample(const std::string& kind, const std::string& twin) {
  const bool is_glsl = !kind.ends_with("Buffer");
  Sample sample{is_glsl ? "a.comp" : "a.hlsl", is_glsl ? "vulkan" : "d3d12",
                is_glsl ? std::string{glsl_preamble} : "", random_struct_count(60)};
  const RandomOptions options = is_glsl
                                    ? RandomOptions{.explicit_offsets = true}
                                    : RandomOptions{.without = {"int8_t", "uint8_t"}, .thin_matrices = true};
  for (std::uint32_t seed = 0; seed < sample.buffers; ++seed) {
    const RandomStruct random = random_struct(seed, options);
    const std::string comment = fmt::format("// shadelens: host {} {}\n", twin, random.name);
    sample.text += is_glsl
                       ? as_glsl(random, fmt::format("{}layout({}, binding = {}) buffer", comment, kind, seed),
                                 "data" + random.name)
                       : fmt::format("{0}{1}{2}<{3}> data{3};\n", as_hlsl(random), comment, kind, random.name);
  }
  sample.text += is_glsl ? "void main() {}\n" : "[numthreads(1, 1, 1)] void main() {}\n";
  return sample;
}

void export_to(const Project& project, const Sample& sample, const std::string& language,
               const std::string& name) {
  const Outcome outcome =
      project.run({"export", sample.file, "--target", sample.target, "--lang", language, "-o", name});
  INFO(outcome.error);
  REQUIRE(outcome.status == 0);
  REQUIRE_THAT(read_file(project.folder().path(name)), !ContainsSubstring("Left out"));
}

void check_agreement(const Project& project, const Sample& sample) {
  const Json unit = project.inspect({sample.file, "--target", sample.target}).at(0);
  REQUIRE(unit.at("resources").size() == sample.buffers);
  std::vector<Json> findings = unit.at("findings");
  std::erase_if(findings, [](const Json& each) { return each.at("severity") == "hint"; });
  INFO(Json(findings).dump().substr(0, 2000));
  for (const Json& resource : unit.at("resources")) CHECK(resource.at("host").at(0).at("verdict") == "agrees");
}

Strings kinds_of_buffer() { return {"std140", "std430", "scalar", "ConstantBuffer", "StructuredBuffer"}; }

}  // namespace

TEST_CASE("an export has explicit padding, assertions and the bindings", "[export]") {
  const Project project{{"lamp.comp", lamp_to_export}};
  const std::string cpp = project.run({"export", "lamp.comp"}).out;
  for (const char* line :
       {"std::uint8_t padding0[12];", "float origin[3];", "std::uint32_t type;", "float new_[2][4];",
        "static_assert(sizeof(Lamp) == 64);", "static_assert(offsetof(Lamp, origin) == 16);", "lamp_set = 1;",
        "lamp_binding = 2;", "Sparks_places_offset = 16;", "Sparks_places_stride = 16;"})
    CHECK_THAT(cpp, ContainsSubstring(line));
  const std::string rust = project.run({"export", "lamp.comp", "--lang", "rust"}).out;
  for (const char* line :
       {"pub type_: u32,", "offset_of!(Lamp, origin) == 16", "pub const LAMP_BINDING: u32 = 2;"})
    CHECK_THAT(rust, ContainsSubstring(line));
}

TEST_CASE("a committed export is checked, in any line ending", "[export]") {
  const Project project{{"lamp.comp", lamp_to_export}};
  const Strings check{"export", "lamp.comp", "--check", "lamp.hpp"};
  CHECK(project.run(check).status == 2);
  REQUIRE(project.run({"export", "lamp.comp", "-o", "lamp.hpp"}).status == 0);
  CHECK(project.run(check).status == 0);

  const std::string copy = read_file(project.folder().path("lamp.hpp"));
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : copy) windows += c == '\n' ? "\r\n" : std::string{c};
  project.folder().write("lamp.hpp", windows);
  CHECK(project.run(check).status == 0);

  std::string changed = lamp_to_export;
  project.folder().write("lamp.comp", changed.replace(changed.find("vec3 origin"), 4, "vec2"));
  const Outcome stale = project.run(check);
  CHECK(stale.status == 1);
  CHECK_THAT(stale.out, ContainsSubstring("lamp.hpp:") && ContainsSubstring("stale"));
  CHECK(read_file(project.folder().path("lamp.hpp")) == windows);
}

TEST_CASE("a failed export loses nothing", "[export]") {
  const Project project{
      {"lamp.comp", lamp_to_export}, {"bad.comp", "#version 450\nuniform B { vec9 a; };"}, {"a.hpp", "kept"}};
  const Outcome broken = project.run({"export", "bad.comp", "-o", "a.hpp"});
  CHECK(broken.status == 2);
  CHECK_THAT(broken.error, ContainsSubstring("cannot export bad.comp: bad.comp:2: "));
  CHECK(read_file(project.folder().path("a.hpp")) == "kept");
  CHECK(project.run({"export", "lamp.comp", "-o", "./lamp.comp"}).status == 2);
  CHECK(read_file(project.folder().path("lamp.comp")) == lamp_to_export);
}

TEST_CASE("HLSL that speaks of Vulkan is exported for Vulkan", "[export]") {
  const Project project{{"a.hlsl", "struct S { float3 a; };\n[[vk::binding(3)]] StructuredBuffer<S> s;"}};
  CHECK_THAT(project.run({"export", "a.hlsl"}).out, ContainsSubstring("sizeof(S) == 16"));
  CHECK_THAT(project.run({"export", "a.hlsl", "--target", "d3d12"}).out, ContainsSubstring("sizeof(S) == 12"));
}

TEST_CASE("a structured buffer of vectors exports its stride", "[export]") {
  const Project project{{"a.hlsl", "[[vk::binding(3)]] StructuredBuffer<float3> s;"}};
  CHECK_THAT(project.run({"export", "a.hlsl"}).out, ContainsSubstring("s_stride = 16;"));
  CHECK_THAT(project.run({"export", "a.hlsl", "--target", "d3d12"}).out, ContainsSubstring("s_stride = 12;"));
}

TEST_CASE("exported C++ for random structs compiles, and agrees with its shader", "[export][random]") {
  needs_program("g++");
  const std::string kind = GENERATE(from_range(kinds_of_buffer()));
  INFO(kind);
  const Sample sample = random_sample(kind, "a.hpp");
  const Project project{{sample.file, sample.text}, {"a.cpp", "#include \"a.hpp\"\n"}};
  export_to(project, sample, "cpp", "a.hpp");
  output_of(project.folder(), "c++ -std=c++17 -Wall -Wextra -Wpadded -Werror -fsyntax-only a.cpp");
  check_agreement(project, sample);
}

TEST_CASE("exported Rust for the same structs compiles, and agrees", "[export][random]") {
  needs_host_compiler("rustc");
  const std::string kind = GENERATE(from_range(kinds_of_buffer()));
  INFO(kind);
  const Sample sample = random_sample(kind, "a.rs");
  const Project project{{sample.file, sample.text}};
  export_to(project, sample, "rust", "a.rs");
  check_with_rustc(project.folder(), "-Dwarnings a.rs");
  check_agreement(project, sample);
}

TEST_CASE("exported C# for the same structs compiles, agrees, and has those layouts on .NET",
          "[export][random]") {
  needs_host_compiler("dotnet");
  // One program for all, since the compiler is slow to start.
  const Project project{
      {"main.cs", R"(using System; using System.Reflection; using System.Runtime.InteropServices;
class Program { static void Main() {
foreach (Type type in Assembly.GetExecutingAssembly().GetTypes()) {
  if (!type.IsExplicitLayout) continue;
  if (Marshal.SizeOf(type) != type.StructLayoutAttribute.Size) Console.WriteLine(type);
  Activator.CreateInstance(type);
}
Console.Write("all loaded"); } }
)"}};
  for (const std::string& kind : kinds_of_buffer()) {
    INFO(kind);
    Sample sample = random_sample(kind, kind + ".cs");
    sample.file = kind + sample.file;
    project.folder().write(sample.file, sample.text);
    export_to(project, sample, "csharp", kind + ".cs");
    check_agreement(project, sample);
  }
  CHECK(run_csharp(project.folder(), "-warnaserror -langversion:7.3 *.cs") == "all loaded");
}

TEST_CASE("exported C# indexes long arrays of structs, and avoids the names that C# keeps", "[export]") {
  needs_host_compiler("dotnet");
  const Project project{{"a.comp", R"(#version 450
struct Light { vec3 Light; float base; };
struct Light_x16 { float ToString; };
// shadelens: host a.cs Constants_
layout(binding = 3) uniform Constants { Light lights[30000]; Light_x16 System; mat2x3 turn; } event;
void main() {}
)"},
                        {"main.cs", R"(unsafe {
  var all = new a_comp.Constants_();
  all.lights[29999].base_ = 7;
  all.lights[1].Light_[2] = 5;
  all.turn[1][2] = 9;
  System.Console.Write($"{((float*)&all)[29999 * 4 + 3]} {((float*)&all)[6]} {((float*)&all)[30001 * 4 + 6]} {a_comp.Constants.event_binding}");
  try { all.lights[30000].base_ = 1; } catch (System.IndexOutOfRangeException) { System.Console.Write(" refused"); }
})"}};
  REQUIRE(project.run({"export", "a.comp", "--lang", "csharp", "-o", "a.cs"}).status == 0);
  CHECK(run_csharp(project.folder(), "-warnaserror a.cs main.cs") == "7 5 9 3 refused");
  CHECK(project.inspect({"a.comp"}).at(0).at("resources").at(0).at("host").at(0).at("verdict") == "agrees");
  CHECK(project.run({"export", "a.comp", "--lang", "csharp", "--check", "a.cs"}).status == 0);
}

}  // namespace tests
