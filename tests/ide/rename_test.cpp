#include "core/ide/rename/rename.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/ide/rename/dependences.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {
namespace {

/// Files in which `@` stands before each name that is to be renamed.
class RenamedProject {
 public:
  RenamedProject(std::initializer_list<std::pair<std::string, std::string>> files) {
    user_.folders = {core::Path::canonical(folder_.path())};
    for (const auto& [name, marked] : files) {
      std::string text;
      for (const char byte : marked) {
        if (byte == '@') marks_.emplace_back(name, text.size());
        if (byte != '@') text += byte;
      }
      folder_.write(name, text);
    }
    std::ranges::sort(marks_);
  }

  /// From each mark, all the marks and nothing else are renamed.
  void check(std::string_view new_name = "fresh") {
    for (const Place& mark : marks_) {
      CAPTURE(mark.first, mark.second);
      const core::Result<core::Renaming> renaming = rename_from(mark, new_name);
      if (!renaming) FAIL(renaming.error().message);
      std::vector<std::string> edited;
      std::vector<std::string> expected;
      for (const core::TextEdit& edit : renaming->edits)
        edited.push_back(fmt::format("{}:{}", edit.range.file->path().name(), edit.range.begin));
      for (const auto& [name, offset] : marks_) expected.push_back(fmt::format("{}:{}", name, offset));
      CHECK(edited == expected);
    }
  }

  /// From the first mark.
  void check_refused(std::string_view new_name, const std::string& reason) {
    CAPTURE(new_name);
    const core::Result<core::Renaming> renaming = rename_from(marks_.front(), new_name);
    CHECK_THAT(renaming ? "it was renamed" : renaming.error().message,
               Catch::Matchers::ContainsSubstring(reason));
  }

  std::string caution() { return rename_from(marks_.front(), "fresh").value().caution; }

 private:
  using Place = std::pair<std::string, std::size_t>;

  core::Result<core::Renaming> rename_from(const Place& mark, std::string_view new_name) {
    const auto units = project_.workspace().read(core::Path::canonical(folder_.path(mark.first)), user_);
    return rename_at(units.value().front(), mark.second, new_name, project_, user_);
  }

  ScratchFolder folder_;
  core::UserSettings user_;
  core::FixProject project_;
  std::vector<Place> marks_;
};

RenamedProject slang_to_rename(const std::string& marked) { return RenamedProject{{"a.slang", marked}}; }

RenamedProject hlsl_to_rename(const std::string& marked) { return {{"a.hlsl", marked}}; }

}  // namespace

TEST_CASE("a rename follows scopes, and leaves comments and namesakes", "[rename]") {
  hlsl_to_rename(R"(struct S { float t; };
static float t;
float f(S s) { float @t = s.t; { int t = 1; s.t += t; } return @t; } // t
float g() { return t; })")
      .check();
  hlsl_to_rename(R"(struct A { float @x; float get() { return @x; } }; struct B { float x; };
float f(A a, B b, float2 v) { return a.@x + b.x + v.x; })")
      .check();
  hlsl_to_rename("float4 f(float4 @COLOR : COLOR) { return @COLOR; }").check();
  hlsl_to_rename(
      "template <typename @T> @T f(@T a) { return a; }\ntemplate <typename T> T g(T a) { return a; }")
      .check();
  hlsl_to_rename("struct L { float a; };\nfloat f(float @L) { return (@L) - 1; }\nL g() { return (L) - 1; }")
      .check();
  hlsl_to_rename("cbuffer light { float @light; }\nfloat f() { return @light; }").check();
  hlsl_to_rename("namespace @N { float a; }\nnamespace @N { float b; }\nfloat f() { return @N::a; }").check();
}

TEST_CASE("overloads and prototypes are renamed together", "[rename]") {
  hlsl_to_rename(R"(float @scale(float a);
float f() { return @scale(1); }
float @scale(float a) { return a; }
float2 @scale(float2 a) { return a; }
struct S { float scale() { return 1; } };)")
      .check();
}

TEST_CASE("a rename follows a base's name after a dot, and a template's call into namespaces", "[rename]") {
  hlsl_to_rename(
      "struct @P { float len() { return 1; } }; struct Q : @P {};\nfloat f(Q q) { return q.@P::len(); }")
      .check();
  hlsl_to_rename(R"(float @ev(float a) { return 1; }
template <typename T> float g(T t) { return @ev(t); }
namespace N { struct B { float x; }; float @ev(B b) { return 2; } })")
      .check();
}

TEST_CASE("a rename reaches every includer, and no stranger", "[rename]") {
  RenamedProject{
      {"common.h", "struct Light { float @power; };\n"},
      {"a.hlsl", "#include \"common.h\"\nfloat4 main(Light l) : SV_Target { return l.@power; }"},
      {"b.comp", "#version 450\r\n#include \"common.h\"\r\nvoid main() { Light l; l.@power = 1; }"},
      {"c.hlsl", "struct Light { float power; };\nfloat4 main(Light l) : SV_Target { return l.power; }"}}
      .check();
}

TEST_CASE("what a header takes from its includers is renamed in each", "[rename]") {
  for (const std::string header :
       {"float fog() { return @density; }\n", "#ifdef FOG\nfloat fog() { return @density; }\n#endif\n"}) {
    RenamedProject{
        {"fog.hlsli", header},
        {"a.hlsl", "float @density;\n#include \"fog.hlsli\"\nfloat4 main() : SV_Target { return 0; }"},
        {"b.hlsl", "float @density;\n#include \"fog.hlsli\"\nfloat4 main() : SV_Target { return @density; }"}}
        .check();
  }
}

TEST_CASE("a rename follows imports, interfaces and extensions", "[rename]") {
  RenamedProject{{"shape.slang", "public interface IShape { float @area(); }\n"},
                 {"disc.slang",
                  "import shape;\nstruct Disc : IShape { float @area() { return 3; } }\n"
                  "struct Box {}\nextension Box : IShape { float @area() { return 4; } }\n"
                  "struct Field { float area() { return 5; } }\n"
                  "float f<T : IShape>(T t, Disc d, Field e) { return t.@area() + d.@area() + e.area(); }"}}
      .check();
  RenamedProject{{"shape.slang", "public struct @shape {}\n"}, {"a.slang", "import shape;\n@shape s;"}}.check();
  RenamedProject{{"a.slang", "struct S : IComparable { bool @lessThan(S o) { return true; } }"}}.check_refused(
      "fresh", "'IComparable' may ask for a member");
}

TEST_CASE("a rename goes through macros' arguments and bodies", "[rename]") {
  hlsl_to_rename(R"(#define TWICE(v) ((v) + (v))
#define SCALED(gain) (gain * 2)
#define GAINED(v) (v * @gain)
#define UNUSED (@gain + 1)
#define DROP(v)
float @gain;
float f() { DROP(@gain); return TWICE(@gain) + GAINED(1) + SCALED(3); })")
      .check();
  hlsl_to_rename(R"(#define NEXT (@i + 1)
int f(int @i) { return NEXT; }
#ifdef MORE
int g(int @i) { return NEXT; }
#endif
int h(int i) { return i; })")
      .check();
}

TEST_CASE("macros and their parameters are renamed", "[rename]") {
  RenamedProject{
      {"common.hlsli", "#if defined(@FAST) && @FAST > 1\n#endif\n#define STEPS (@FAST * 2)\n"},
      {"a.hlsl",
       "#ifdef LOW\n#define @FAST 1\n#else\n#define @FAST 2\n#endif\n#include \"common.hlsli\"\n"
       "#define OTHER(FAST) FAST\nfloat4 main() : SV_Target { return @FAST + STEPS; }\n#undef @FAST\n"}}
      .check();
  hlsl_to_rename("#ifdef A\n#define @N 1\n#else\nstatic const int @N = 2;\n#endif\nint f() { return @N; }")
      .check();
  hlsl_to_rename("#define @half_of(v) (v / 2)\nfloat f(float half_of) { return @half_of(half_of); }").check();
  hlsl_to_rename("#define ADD(@a, b) (@a + b)\nfloat a;").check();
  hlsl_to_rename("#define ADD(@a, b) (a + b)\n").check_refused("b", "collide with the 'b' at a.hlsl:1");
  hlsl_to_rename("#ifndef @GUARD\n#define @GUARD\nfloat a;\n#endif\n").check();
}

TEST_CASE("inactive branches are read as a build would read them", "[rename]") {
  hlsl_to_rename(R"(struct A { float @depth; };
#ifdef SHADOW
struct B { float depth; };
#endif
float f(A a) {
#if 0
  float depth = a.@depth;
#elif defined(SHADOW)
  B b;
#  if QUALITY == 2
  return b.depth + a.@depth;
#  endif
#endif
  return a.@depth;
})")
      .check();
  hlsl_to_rename(
      "#ifdef A\nfloat f(float @v)\n#else\nfloat f(half @v)\n#endif\n{ return @v; }\nfloat g(float v) { return "
      "v; }")
      .check();
  RenamedProject{
      {"extra.hlsli", "float g() { return @gain; }\n"},
      {"a.hlsl",
       "float @gain;\n#ifdef EXTRA\n#include \"extra.hlsli\"\n#endif\nfloat4 main() : SV_Target { return 0; }"}}
      .check();
  // Without A, the last one is the global.
  hlsl_to_rename("#define A\nstatic float @v;\nfloat f() {\n#ifdef A\n  float @v = 1;\n#endif\n  return @v;\n}")
      .check();
}

TEST_CASE("a branch that decides what a use means is read, though it does not spell the name", "[rename]") {
  const std::string types = "struct A { float @w; }; struct B { float @w; }; struct C { float w; };\n";
  std::string too_many_to_sweep;
  for (std::size_t count = 0; count < core::renaming::max_swept_branches; ++count)
    too_many_to_sweep += "#ifdef IDLE\n#endif\n";
  const auto either = [](std::string_view one, std::string_view other) {
    return fmt::format("\n#ifdef X\n{}\n#else\n{}\n#endif\n", one, other);
  };
  for (const std::string& code :
       {either("ConstantBuffer<B> s;", "ConstantBuffer<A> s;") + "float f() { return s.@w; }",
        either("typedef B T;", "typedef A T;") + "float f(T s) { return s.@w; }",
        either("#define T B", "#define T A") +
            "#define U T\nstruct H { U t[2]; };\nH g();\nfloat f() { return g().t[1].@w; }",
        either("float f(B s)", "float f(A s)") + "{ return s.@w; }",
        "A a; B b;\nfloat f() { return" + either("b", "a") + ".@w; }",
        "struct D :" + either("B", "A") + "{ float f() { return @w; } };",
        "float f() {" + either("", "#define LATE") + "A s;\n{\n#ifdef Y\nB s;\n#endif\nreturn s.@w; } }",
        "#define T A" + either("#undef T\n#define T B", "") +
            "#ifdef Y\nfloat f(T s) { return s.@w; }\n#endif\n"}) {
    CAPTURE(code);
    hlsl_to_rename(types + code).check();
    hlsl_to_rename(fmt::format("{}{}{}", too_many_to_sweep, types, code)).check();
  }
  hlsl_to_rename(
      "struct A { float @w; }; struct B { float @w; }; struct C { float @w; };\n"
      "#ifdef Y\ntypedef C J;\n#else\ntypedef B J;\n#endif" +
      either("typedef J K;", "typedef A K;") + "float f(K k) { return k.@w; }")
      .check();
  const std::string spaces =
      "namespace A { float @g(); } namespace B { float @g(); } namespace C { float g(); }";
  hlsl_to_rename(spaces + either("#define NS B", "#define NS A") + "float f() { return NS::@g(); }").check();
  hlsl_to_rename(spaces + either("using namespace B;", "using namespace A;") + "float f() { return @g(); }")
      .check();
  RenamedProject{{"a.hlsli", "typedef A T;\n"},
                 {"b.hlsli", "typedef B T;\n"},
                 {"c.hlsl", types + either("#include \"b.hlsli\"", "#include \"a.hlsli\"") +
                                "float4 main(T s) : SV_Target { return s.@w; }"}}
      .check();
  hlsl_to_rename("struct A { float @x; };" + either("float2 s;", "A s;") + "float f() { return s.x; }")
      .check_refused("fresh", "built into the language");
}

TEST_CASE("a branch is read although nothing shows that a use depends on it", "[rename]") {
  const auto under_x = [](std::string_view code) { return fmt::format("\n#ifdef X\n{}\n#endif\n", code); };
  const std::string types = "struct A { float @w; }; struct B { float @w; }; struct C { float w; };" +
                            under_x("#define K B") + "#ifndef K\n#define K A\n#endif\n";
  hlsl_to_rename(types + "struct L { K operator[](int i); };\nfloat f(L l) { return l[0].@w; }").check();
  hlsl_to_rename(types + "struct D : K { float f(); };\nfloat D::f() { return @w; }").check();
  hlsl_to_rename("static float @k; struct Base { float @k; };\nstruct D" + under_x(": Base") +
                 "{ float f() { return @k; } };")
      .check();
  hlsl_to_rename("static float @k; struct Base { float j; };\nstruct D" + under_x(": Base") +
                 "{ float f() { return k; } };")
      .check_refused("j", "would come to mean");
  RenamedProject{
      {"a.slang", "interface I { float @f(); }\nstruct A" + under_x(": I") + "{ float @f() { return 1; } }"}}
      .check();
  const std::string start = "#version 330 core\nstruct L { vec3 @c; };";
  RenamedProject{{"a.vert", start + "uniform L l; void main() {}"},
                 {"a.frag", start + under_x("uniform L l;") + "void main() {}"}}
      .check();
}

TEST_CASE("branches that no build takes together join nothing", "[rename]") {
  const std::string types = "struct A { float @w; }; struct B { float w; };\n";
  hlsl_to_rename(types + "#if 0\ntypedef B K;\n#else\ntypedef A K;\n#endif\nfloat f(K k) { return k.@w; }")
      .check();
  hlsl_to_rename(
      types +
      "#ifdef X\nB s;\n#else\nA s;\n#endif\nfloat f() {\n#ifdef X\nreturn s.w;\n#else\nreturn s.@w;\n#endif\n}")
      .check();
}

TEST_CASE("a declaration under one condition is read with a name under another", "[rename]") {
  const auto with_local = [](std::string_view local, std::string_view use) {
    return hlsl_to_rename(
        fmt::format("float @gain;\nfloat f() {{\n#ifdef A\nfloat {} = 5;\n#endif\n#ifdef B\nreturn "
                    "{};\n#endif\nreturn 0; }}",
                    local, use));
  };
  with_local("k", "gain").check_refused("k", "a.hlsl:4");
  with_local("@gain", "@gain").check();
  hlsl_to_rename("#ifdef A\nfloat @a;\n#endif\n#ifdef B\nfloat b;\n#endif\n").check_refused("b", "collide");
  hlsl_to_rename("#ifdef A\nfloat @a;\n#else\nfloat b;\n#endif\n").check("b");
}

TEST_CASE("Slang's enumerator is no namesake outside its enum, unless that is unscoped", "[rename]") {
  slang_to_rename(
      "struct @Ball { static float size() { return 1; } }\nenum Kind { Ball }\n"
      "float f(Kind kind) { return kind == Kind.Ball ? @Ball.size() : 0; }")
      .check();
  slang_to_rename("[UnscopedEnum] enum Kind { @Ball }\nbool f(Kind kind) { return kind == @Ball; }").check();
  slang_to_rename("enum { @Ball }\nint f() { return int(@Ball); }").check();
}

TEST_CASE("an interface's member is renamed with all that meets it", "[rename]") {
  slang_to_rename(
      "interface I { float @f() { return 1; } }\nstruct Base { float @f() { return 2; } }\n"
      "struct A : Base, I {}\nstruct Other { float f() { return 3; } }")
      .check();
  slang_to_rename(
      "interface I { float g(); } interface J { float @f(); }\ntypealias IJ = I & J;\n"
      "struct A : IJ { float g() { return 1; } float @f() { return 1; } }")
      .check();
  slang_to_rename("interface I { float @f(); }\nstruct A : I, IDifferentiable { float @f() { return 1; } }")
      .check();
  slang_to_rename("interface I { float @f(); }\nextension float : I { float @f() { return this; } }").check();
  slang_to_rename("interface I { int @getCount(); }\nextension<T, let N : int> Array<T, N> : I {}")
      .check_refused("fresh", "'Array<T, N>' may ask for a member of that name or have one");
  slang_to_rename("interface I { float4 @Load(int3 at); }\nextension Texture2D<float4> : I {}")
      .check_refused("fresh", "'Texture2D<float4>' may");
}

TEST_CASE("a name that identifies a node of a work graph is kept", "[rename]") {
  const std::string start = "struct R { uint x; };\n[Shader(\"node\")] [NodeLaunch(\"thread\")]\n";
  hlsl_to_rename(start + "void @second() {}").check_refused("fresh", "[NodeID(\"second\")]");
  hlsl_to_rename(start + "void first([MaxRecords(1)] NodeOutput<R> @second) {}")
      .check_refused("fresh", "a work graph");
  hlsl_to_rename("struct R { uint x; };\nvoid helper(NodeOutput<R> @second) {}").check();
  hlsl_to_rename(start + "[NodeID(\"second\")] void @second() {}").check();
  hlsl_to_rename(start + "void first([NodeID(\"next\")] NodeOutput<R> @second) {}").check();
}

TEST_CASE("a rename holds in every variant", "[rename]") {
  RenamedProject{
      {"shadelens.json", R"({"matrix": {"T": ["A", "B"]}})"},
      {"a.hlsl",
       "struct A { float @v; }; struct B { float @v; }; struct C { float v; };\nfloat f(T t) { return t.@v; }"}}
      .check();
}

TEST_CASE("stages that are linked by name are renamed together", "[rename]") {
  const std::string version = "#version 330 core\n";
  RenamedProject{{"a.vert", version + "in vec2 p; out vec2 @uv; void main() { @uv = p; }"},
                 {"a.frag", version + "in vec2 @uv; out vec4 c; void main() { c = @uv.xyxy; }"},
                 {"b.vert", version + "out vec2 uv; void main() { uv = vec2(0); }"},
                 {"b.frag", version + "in vec2 uv; out vec4 c; void main() { c = uv.xyxy; }"}}
      .check();
  RenamedProject{{"a.vert", version + "out Data { vec2 @uv; } o; void main() { o.@uv = vec2(0); }"},
                 {"a.frag", version + "in Data { vec2 @uv; } i; out vec4 c; void main() { c = i.@uv.xyxy; }"}}
      .check();
  RenamedProject uniform{
      {"a.vert", version + "uniform float @time; void main() { gl_Position = vec4(@time); }"},
      {"a.frag", version + "uniform float @time; out vec4 c; void main() { c = vec4(@time); }"}};
  uniform.check();
  CHECK_THAT(uniform.caution(), Catch::Matchers::ContainsSubstring("may ask for 'time' by name"));
  RenamedProject{{"a.vert", version + "uniform float @time; void main() { gl_Position = vec4(time); }"},
                 {"a.frag", version + "uniform float fade; out vec4 c; void main() { c = vec4(fade); }"}}
      .check_refused("fade", "another stage has a uniform called 'fade' at a.frag:2");
}

TEST_CASE("another stage's inactive branches are linked too", "[rename]") {
  const auto with_fragment = [](const std::string& vertex, const std::string& conditional) {
    return RenamedProject{
        {"a.vert", "#version 330 core\n" + vertex + " void main() {}"},
        {"b.frag", "#version 330 core\n#ifdef FOG\n" + conditional + "\n#endif\nvoid main() {}"}};
  };
  with_fragment("out float @fog;", "in float @fog;").check();
  with_fragment("#ifdef FOG\nout float @fog;\n#endif\n", "in float @fog;").check();
  with_fragment("uniform float @a;", "uniform float b;").check_refused("b", "another stage has a uniform");
}

TEST_CASE("stages that are linked by location keep their own names", "[rename]") {
  RenamedProject project{
      {"shadelens.json", R"({"targets": "vulkan"})"},
      {"a.vert", "#version 450\nlayout(location = 0) out vec2 @uv; void main() { @uv = vec2(0); }"},
      {"a.frag",
       "#version 450\nlayout(location = 0) in vec2 uv; layout(location = 0) out vec4 c; void main() { c = "
       "uv.xyxy; }"}};
  project.check();
  CHECK(project.caution().empty());
}

TEST_CASE("a patch constant function is renamed in its attribute", "[rename]") {
  hlsl_to_rename("float @edges() { return 1; }\n[patchconstantfunc(\"@edges\")] void hull() {}").check();
}

TEST_CASE("a rename refuses a collision or a capture", "[rename]") {
  hlsl_to_rename("float @a; float b;").check_refused("b", "collide with the 'b' at a.hlsl:1");
  hlsl_to_rename("struct S { float @a;\nfloat b; };").check_refused("b", "collide with the 'b' at a.hlsl:2");
  const std::string in_n = "static float @a; namespace N { static float b; }\n";
  hlsl_to_rename(in_n + "using namespace N;\nfloat f() { return a; }").check_refused("b", "collide");
  hlsl_to_rename(in_n + "float f() { using namespace N; return a; }").check_refused("b", "collide");
  hlsl_to_rename(in_n + "float f() { return @a + N::b; }").check("b");
  hlsl_to_rename("void f(float b) { float @a; }").check_refused("b", "collide");
  hlsl_to_rename("float b; float f() { float @a = 1; return a + b; }").check_refused("b", "would come to mean");
  hlsl_to_rename("float @a; float f() { float b = 1; return a + b; }").check_refused("b", "would come to mean");
  hlsl_to_rename("float b() { return 1; } float f() { float @a = 1; return a + b(); }")
      .check_refused("b", "Choose another name");
  hlsl_to_rename("float b; float f() { float @a = 1;\n#ifdef X\nreturn b;\n#endif\nreturn a; }")
      .check_refused("b", "a.hlsl:3");
  hlsl_to_rename("#ifdef X\n#define b 1\n#endif\nfloat @a;")
      .check_refused("b", "collide with the 'b' at a.hlsl:2");
  hlsl_to_rename("#define @A 1\n#ifdef B\n#endif\n").check_refused("B", "collide with the 'B' at a.hlsl:2");
  hlsl_to_rename("float @a;\n#define M(b) (a + b)\n").check_refused("b", "has a parameter 'b'");
  RenamedProject{{"a.hlsli", "float @a;\n"},
                 {"b.hlsl", "#include \"a.hlsli\"\nfloat4 main() : SV_Target { return 0; }"},
                 {"c.hlsl", "#include \"a.hlsli\"\nfloat b;\nfloat4 main() : SV_Target { return 0; }"}}
      .check_refused("b", "collide with the 'b' at c.hlsl:2");
  hlsl_to_rename("float f() { float @a = 1; return @a; } float g() { float b = 1; return b; }").check("b");
  hlsl_to_rename("float b; struct S { float @a; };").check("b");
}

TEST_CASE("a rename refuses a new name that the language does not allow", "[rename]") {
  RenamedProject hlsl = hlsl_to_rename("float @a;");
  for (const std::string_view name : {"", "2a", "a b", "größe"}) hlsl.check_refused(name, "is not a name");
  for (const std::string_view name : {"if", "cbuffer", "linear", "__x", "_Atomic"})
    hlsl.check_refused(name, "HLSL reserves");
  for (const std::string_view name : {"float3", "lerp"}) hlsl.check_refused(name, "is built into HLSL");
  hlsl.check("input");
  RenamedProject glsl{{"a.comp", "#version 450\nfloat @a; void main() {}"}};
  for (const std::string_view name : {"input", "gl_Mine", "a__b"}) glsl.check_refused(name, "GLSL reserves");
}

TEST_CASE("a rename refuses what is not the project's to name", "[rename]") {
  hlsl_to_rename("float f() { return @sin(1); }").check_refused("fresh", "built into the language");
  hlsl_to_rename("float4 f() : @SV_Target { return 0; }").check_refused("fresh", "a semantic");
  hlsl_to_rename("float4 @main() : SV_Target { return 0; }").check_refused("fresh", "entry point");
  hlsl_to_rename("float f() { return @nowhere; }").check_refused("fresh", "its declaration cannot be found");
  hlsl_to_rename("#ifdef GL\n#define @lerp mix\n#endif\nfloat f() { return lerp(0, 1, 2); }")
      .check_refused("fresh", "at a.hlsl:4 it is built into");
}

TEST_CASE("a rename refuses a name that is pasted or made a string", "[rename]") {
  hlsl_to_rename("#define DECLARE(n) float n##_x;\nDECLARE(a)\nfloat f() { return @a_x; }")
      .check_refused("fresh", "the macro at a.hlsl:2 makes it by pasting");
  hlsl_to_rename("#define USE(n) n##_x\nfloat @a_x;\n#ifdef X\nfloat f() { return USE(a); }\n#endif\n")
      .check_refused("fresh", "the macro at a.hlsl:4 makes it by pasting");
  hlsl_to_rename(
      "float @a_x;\n#ifdef X\n#define USE(n) n##_x\n#else\n#define USE(n) 1\n#endif\nfloat f() { return "
      "USE(a); }")
      .check_refused("fresh", "the macro at a.hlsl:7 makes it by pasting");
  hlsl_to_rename("#define PAIR(n) float n; float n##_x;\nPAIR(@a)\n")
      .check_refused("fresh", "pastes it into 'a_x'");
  hlsl_to_rename("#define @A_X 1\n#define GET(n) n##_X\nint f() { return GET(A); }")
      .check_refused("fresh", "pasted together");
  hlsl_to_rename("#define SHOW(v) printf(#v, v)\nvoid f(float @a) { SHOW(a); }")
      .check_refused("fresh", "makes a string");
}

TEST_CASE("a rename refuses a name that settings, flags or C++ depend on", "[rename]") {
  const auto with = [](const std::string& settings, const std::string& marked) {
    return RenamedProject{{"shadelens.json", settings}, {"a.hlsl", marked}};
  };
  with(R"({"entryPoints": "blur:compute"})", "[numthreads(1, 1, 1)] void @blur() {}")
      .check_refused("fresh", "an entry point");
  with(R"({"matrix": {"N": [null, 2]}})", "#define @N 1\n").check_refused("fresh", "name it as a macro");
  with(R"({"matrix": {"b": [null, 2]}})", "void f() { float @a; }").check_refused("b", "define 'b' as a macro");
  with(R"({"defines": ["T=S"]})", "struct @S {}; T t;").check_refused("fresh", "flags define T as it");
  with(R"({"rootSignatureMacro": "RS"})", "#define @RS \"CBV(b0)\"\n")
      .check_refused("fresh", "the root signature");
  hlsl_to_rename("#ifndef N\n#define @N 4\n#endif\n").check_refused("fresh", "only gives it a default");
  const auto beside = [](const std::string& cpp) {
    return RenamedProject{{"a.h", "struct Light { float @power; };\n"},
                          {"b.hlsl", "#include \"a.h\"\nfloat4 main(Light l) : SV_Target { return l.@power; }"},
                          {"app.cpp", "#include \"a.h\"\n" + cpp}};
  };
  beside("void f(Light l) { l.power = 1; }").check_refused("fresh", "the C++ at app.cpp:2");
  beside("void f(Light l) {} // power").check();
}

TEST_CASE("a name that does not resolve is renamed only if it can mean nothing else", "[rename]") {
  const std::string user = "template <typename T> float f(T t) { return t.";
  hlsl_to_rename("struct A { float @mass; };\n" + user + "@mass; }").check();
  hlsl_to_rename("struct A { float @mass; }; struct B { float mass; };\n" + user + "mass; }")
      .check_refused("fresh", "the 'mass' at a.hlsl:2 cannot be resolved");
  hlsl_to_rename("struct A { float @x; };\n" + user + "x; }").check_refused("fresh", "cannot be resolved");
  hlsl_to_rename("float g(float @mass) { return @mass; }\n" + user + "mass; }").check();
}

}  // namespace tests
