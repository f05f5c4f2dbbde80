#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/host/stamps.hpp"
#include "tests/host/host_compilers.hpp"
#include "tests/host/host_sources.hpp"

namespace tests {

using Catch::Matchers::ContainsSubstring;

// The numbers follow from the fields that Unity's sources declare.
TEST_CASE("Unity's types have their alignments and sizes", "[csharp]") {
  const auto [type, expected] = GENERATE(table<std::string, std::string>({
      {"Vector3", "4; 16"},
      {"Vector2Int", "4; 12"},
      {"Color", "4; 20"},
      {"Color32", "4; 8"},
      {"Matrix4x4", "4; 68"},
      {"Bounds", "4; 28"},
      {"float3", "4; 16"},
      {"uint2", "4; 12"},
      {"half3", "2; 8"},
      {"bool4", "1; 5"},
      {"double2x3", "8; 56"},
      {"quaternion", "4; 20"},
  }));
  const Project project{
      {"a.cs", fmt::format("using UnityEngine; using Unity.Mathematics; struct S {{ byte a; {} b; }}", type)}};
  CHECK(twin_layout(project, "a.cs") == "a 0, b " + expected);
}

TEST_CASE("a C# type that could have another layout is unknown, with the reason", "[csharp]") {
  const auto [text, reason] = GENERATE(table<std::string, std::string>({
      {"struct S { bool a; }", "1 byte in memory and 4 when"},
      {"struct S { System.Boolean a; }", "1 byte in memory and 4 when"},
      {"struct S { [MarshalAs(UnmanagedType.Bool)] bool a; }", "MarshalAs"},
      {"unsafe struct S { fixed char a[4]; }", "2 bytes in memory"},
      {"struct S { string a; }", "not plain data"},
      {"struct S { float[] a; }", "not plain data"},
      {"struct S { nint a; }", "not plain data"},
      {"struct S { int? a; }", "not plain data"},
      {"class C {} struct S { C a; }", "C at a.cs:1 is a reference type"},
      {"record S(int A);", "reference type"},
      {"struct S { int a; event System.Action e; }", "'System.Action'"},
      {"[StructLayout(LayoutKind.Auto)] struct S { int a; }", "LayoutKind.Auto"},
      {"[StructLayout(LayoutKind.Sequential, Size = 6)] struct S { int a; }", "multiple of 4"},
      {"[StructLayout(LayoutKind.Explicit)] struct S { int a; }", "no FieldOffset"},
      {"struct S {\n#if A\nint a;\n#endif\nint b; }", "'a' at a.cs:3 depends on an #if"},
      {"struct S {\n#if A\n#else\nint a { get; }\n#endif\n}", "depends on an #if"},
      {"#if A\n[StructLayout(LayoutKind.Sequential, Pack = 1)]\n#endif\nstruct S { int a; }",
       "depends on an #if"},
      {"#if A\nusing R = System.Double;\n#else\nusing R = System.Single;\n#endif\nstruct S { R a; }",
       "depends on an #if"},
      {"#if A\nstruct S { int a; }\n#else\nstruct S { long a; }\n#endif\n", "could mean"},
      {"unsafe struct S {\n#if A\nconst int N = 1;\n#else\nconst int N = 2;\n#endif\nfixed int a[N]; }",
       "could mean"},
      {"using UnityEngine; using System.Numerics; struct S { Vector3 a; }", "could mean"},
      {"using Other; struct S { Vector3 a; }", "'Vector3' at a.cs:1 is neither"},
      {"struct S<T> { T a; }", "generic"},
      {"struct T { int a; } class C<T> { struct S { T a; } }", "type parameter"},
      {"partial struct S { int a; } partial struct S { int b; }", "no order"},
      {"struct S(int a) { int F() => a; }", "primary constructor"},
      {"struct S { int A { get => field; } }", "version of C#"},
      {"struct S { int a int b; }", "syntax error"},
      {"struct S { S a; }", "itself"},
      {"unsafe struct S { const int N = N; fixed int a[N]; }", "itself"},
  }));
  INFO(text);
  const core::HostAnswer answer = read_twins({{"a.cs", text}}, "a.cs", {"S"}).answers.at(0);
  CHECK(!answer.type);
  CHECK(!answer.is_absent);
  CHECK_THAT(answer.why_unknown, ContainsSubstring(reason));
}

TEST_CASE("C# names are followed through the project, as the compiler follows them", "[csharp]") {
  const Project project{
      {"a.cs", R"(using System.Runtime.InteropServices;
namespace Game.Render {
  partial class Pass : Base {
    public unsafe partial struct S {
#region data
      public byte @in; public Vector3 own; public Vector2 library; public Inner inherited; public fixed short list[Count];
#endregion
#if DEBUG
      public void Print() {}
#endif
    }
    public record struct R(byte A, double B) { public short C { get; init; } }
    public struct M { public byte a; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] b; }
  }
})"},
      {"more/usings.cs", "global using System.Numerics;"},
      {"more/b.cs", R"(namespace Game;
struct Vector3 { public double x, y, z; }
class Base { protected const int Count = 3; public struct Inner { int a; } })"},
      {"more/c.cs", R"(using System.Runtime.InteropServices;
namespace Game.Render; partial class Pass { [StructLayout(LayoutKind.Sequential, Pack = 2)] public partial struct S {} })"},
      {"main.cs", R"(using System; using System.Reflection; using System.Runtime.InteropServices;
foreach (Type type in new[] { typeof(Game.Render.Pass.S), typeof(Game.Render.Pass.R), typeof(Game.Render.Pass.M) }) {
  var fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
  var parts = Array.ConvertAll(fields, f => $"{f.Name.TrimStart('<').Split('>')[0]} {Marshal.OffsetOf(type, f.Name)}");
  Console.WriteLine($"{string.Join(", ", parts)}; {Marshal.SizeOf(type)}");
})"}};
  std::string ours;
  for (const char* name : {"Game.Render.Pass.S", "Pass::R", "M"})
    ours += twin_layout(project, "a.cs", name) + "\n";
  needs_host_compiler("dotnet");
  const std::string printed = run_csharp(project.folder(), "-warn:0 a.cs main.cs more/*.cs");
  CHECK(ours == printed);
}

TEST_CASE("a type of another C# project counts only where nothing else has its name", "[csharp]") {
  const Project project{
      {"one/one.csproj", ""},
      {"one/a.cs", "using System.Numerics; struct S { Vertex a; } struct T { Vector3 a; } struct U { Far a; }"},
      {"one/b.cs", "struct Vertex { int a; }"},
      {"two/two.csproj", ""},
      {"two/b.cs", "struct Vertex { long a; } struct Vector3 { long a; } struct Far { short a; }"}};
  CHECK(twin_layout(project, "one/a.cs") == "a 0; 4");
  CHECK_THAT(twin_layout(project, "one/a.cs", "T"),
             ContainsSubstring("could mean Vector3 or System.Numerics.Vector3"));
  CHECK(twin_layout(project, "one/a.cs", "U") == "a 0; 2");
}

TEST_CASE("a C# answer has its members' places, and follows edits", "[csharp]") {
  const std::string text = "// \u00e9\r\nstruct Light {\r\n\tReal reach; }";
  const Project project{{"a.cs", "\xEF\xBB\xBF" + text}, {"b.cs", "struct Real { float value; }"}};
  const core::HostResult result = read_twins(project, "a.cs", {"Light", "Other"});
  const core::HostType& reach = result.answers.at(0).type.value().children.at(0);
  CHECK(reach.position == text.find("reach"));
  CHECK(reach.children.at(0).path == path_in(project, "b.cs"));
  CHECK(result.answers.at(1).is_absent);

  const core::UnsavedText edited{path_in(project, "b.cs"), "struct Real { double value; }"};
  CHECK(summary_of(read_twins(project, "a.cs", {"Light"}, {edited}).answers.at(0)) == "reach 0; 8");
  CHECK(core::DiskSurvey{}.confirms(result));
  project.folder().write("new/c.cs", "");
  CHECK(!core::DiskSurvey{}.confirms(result));
  CHECK(core::is_current(result));
  project.folder().write("b.cs", "");
  CHECK(!core::is_current(result));
}

TEST_CASE("a C# file that is cut anywhere gives its layout or none", "[csharp]") {
  const std::string text =
      "using UnityEngine;\nclass C {\n[StructLayout(LayoutKind.Sequential, Pack = 2)]\nstruct S { byte a; "
      "Vector2 b; }\nvoid F() {} }";
  const Project project{{"a.cs", text}};
  for (std::size_t size = 0; size <= text.size(); ++size) {
    const core::HostAnswer answer =
        read_twins(project, "a.cs", {"S"}, {{path_in(project, "a.cs"), text.substr(0, size)}}).answers.at(0);
    INFO(text.substr(0, size));
    if (answer.type || size == text.size()) CHECK(summary_of(answer) == "a 0, b 2; 10");
  }
}

TEST_CASE("lint compares a shader with its C# twin, and notices a new file", "[csharp]") {
  const Project project{
      {"a.hlsl", "// shadelens: host a.cs Lamp\ncbuffer Lamp : register(b0) { float2 cone; float3 origin; };"},
      {"a.cs", "using UnityEngine; struct Lamp { Vector2 cone; Vector3 origin; }"}};
  CHECK(project.findings() == Strings{"host-mismatch a.hlsl:2"});
  project.folder().write("b.cs", "struct Vector2 { float x, y, pad0, pad1; }");
  CHECK(project.findings().empty());
}

}  // namespace tests
