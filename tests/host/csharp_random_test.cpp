// Seeded C# structs are read, and held against a program that prints their layouts, in memory and marshalled.
#include "core/base/text.hpp"
#include "tests/host/host_compilers.hpp"
#include "tests/host/host_sources.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/random_struct.hpp"

namespace tests {
namespace {

class RandomAssembly {
 public:
  std::string structs = R"(using System; using System.Numerics; using System.Runtime.InteropServices;
using Parts; using static Parts.Sizes; using Real = System.Double;
namespace Game;
)";
  std::string printing;
  static constexpr const char* parts = R"(namespace Parts {
public static class Sizes { public const int Two = 1 << 1, Three = (int)Kind.Last; }
public enum Kind : short { First = Sizes.Two, Last }
public enum Mode { On }
public struct Empty {}
[System.Runtime.CompilerServices.InlineArray(3)] public struct Trio { ushort element; }
})";

  void add(std::uint32_t seed) {
    Dice dice{seed};
    const bool is_explicit = dice.one_in(4);
    const std::string name = fmt::format("S{}", nested_.size());
    Nested made;
    std::string body = "  public static long shared; const int N = 3; public int Computed => N;\n";
    Strings in_memory;
    Strings marshalled;
    for (std::uint32_t at = 0, count = dice.between(1, 6); at < count; ++at) {
      const Field field = random_field(dice, name, fmt::format("f{}", at), made);
      if (is_explicit) body += fmt::format("  [field: FieldOffset({})]", dice.between(0, 40));
      body += fmt::format("  {}\n", field.declaration);
      in_memory.push_back(fmt::format("f{} {{{}}}", at, field.in_memory));
      marshalled.push_back(fmt::format("f{} {{{}}}", at, field.marshalled));
    }
    std::string layout = is_explicit ? "LayoutKind.Explicit" : "LayoutKind.Sequential";
    if (dice.one_in(2)) layout += fmt::format(", Pack = {}", (1U << dice.between(0, 5)) / 2);
    if (dice.one_in(4))
      layout += fmt::format(", Size = {}", made.most_bytes += std::size_t{8} * dice.between(0, 3));
    if (layout != "LayoutKind.Sequential" || dice.one_in(2))
      structs += fmt::format("[StructLayout({})]\n", layout);
    structs += fmt::format("public unsafe struct {} {{\n{}}}\n", name, body);
    printing += fmt::format(
        "{{ {0} s = default; Console.WriteLine($\"{1}; {{sizeof({0})}} and {2}; {{Marshal.SizeOf<{0}>()}}\"); "
        "}}\n",
        name, core::join(in_memory, ", "), core::join(marshalled, ", "));
    nested_.push_back(made);
  }

 private:
  struct Nested {
    std::size_t depth = 0;
    std::size_t most_bytes = 40;  // a multiple of 8
  };
  struct Field {
    std::string declaration;
    std::string in_memory;  // expressions for its offset
    std::string marshalled;
  };

  Field random_field(Dice& dice, const std::string& owner, const std::string& name, Nested& made) {
    static constexpr std::array numbers{"byte", "sbyte", "short", "ushort", "int",
                                        "uint", "float", "long",  "ulong",  "double"};
    static constexpr std::array others{"Vector2",   "Vector3",   "Vector4", "Quaternion", "Plane",
                                       "Matrix3x2", "Matrix4x4", "Half",    "Kind",       "Parts.Mode",
                                       "Real",      "UInt16",    "Empty",   "Trio"};
    static constexpr std::array lengths{"1",           "N", "Two", "Sizes.Three * 2 - 1", "sizeof(float) / 2",
                                        "(N + 3) & ~3"};
    const auto offset_of = [&owner](const std::string& field) {
      return fmt::format("Marshal.OffsetOf<{}>(\"{}\")", owner, field);
    };
    made.most_bytes += 72;
    std::string type = dice.one_of(numbers);
    if (dice.one_in(5))
      return {fmt::format("public fixed {} {}[{}];", type, name, dice.one_of(lengths)),
              fmt::format("(byte*)s.{} - (byte*)&s", name), offset_of(name)};
    if (dice.one_in(3)) type = dice.one_of(others);
    const std::size_t inner = nested_.empty() ? 0 : dice.between(0, nested_.size() - 1);
    if (!nested_.empty() && dice.one_in(4) && nested_[inner].depth < 2) {
      type = fmt::format("S{}", inner);
      made = {std::max(made.depth, nested_[inner].depth + 1), made.most_bytes + nested_[inner].most_bytes};
    }
    if (dice.one_in(8)) {
      const std::string offset = offset_of(fmt::format("<{}>k__BackingField", name));
      return {fmt::format("public {} {} {{ get; set; }}", type, name), offset, offset};
    }
    if (dice.one_in(16)) type = "bool";
    return {fmt::format("{}public {} {};", type == "bool" ? "[MarshalAs(UnmanagedType.U1)] " : "", type, name),
            fmt::format("(byte*)&s.{} - (byte*)&s", name), offset_of(name)};
  }

  std::vector<Nested> nested_;
};

}  // namespace

TEST_CASE("random C# structs have the layouts that .NET gives them", "[csharp][random]") {
  needs_host_compiler("dotnet");
  RandomAssembly assembly;
  Strings names;
  for (std::uint32_t seed = 0; seed < random_struct_count(300); ++seed) {
    assembly.add(seed);
    names.push_back(fmt::format("S{}", seed));
  }
  const Project project{
      {"structs.cs", assembly.structs},
      {"parts.cs", RandomAssembly::parts},
      {"main.cs", "using System; using System.Runtime.InteropServices; using Game;\nunsafe {\n" +
                      assembly.printing + "}"}};
  const std::string printed = run_csharp(project.folder(), "-warn:0 structs.cs parts.cs main.cs");
  const std::vector<std::string_view> lines = core::split(printed, '\n');
  const core::HostResult result = read_twins(project, "structs.cs", names);
  REQUIRE(result.answers.size() == names.size());
  for (std::size_t at = 0; at < names.size(); ++at) {
    const std::size_t start = assembly.structs.rfind("}\n", assembly.structs.find("struct " + names[at] + " "));
    INFO(assembly.structs.substr(start == std::string::npos ? 0 : start, 600));
    CHECK(fmt::format("{0} and {0}", summary_of(result.answers[at])) == lines.at(at));
  }
}

}  // namespace tests
