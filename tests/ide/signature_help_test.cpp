#include "core/ide/signature_help.hpp"

#include "tests/ide/marked_shader.hpp"

namespace tests {
namespace {

core::SignatureHelp help_in(const std::string& name, std::string_view marked) {
  const MarkedShader shader{name, marked};
  return signature_help_at(shader.declarations(), shader.file(), shader.place_of('|'));
}

/// The active signature, with its active parameter in «».
std::string signature_in(const std::string& name, std::string_view marked) {
  const core::SignatureHelp help = help_in(name, marked);
  if (help.signatures.empty()) return {};
  const core::Signature& signature = help.signatures.at(help.active);
  std::string text = signature.label.text;
  if (signature.active_parameter >= signature.label.parameters.size()) return text;
  const core::TextSpan span = signature.label.parameters[signature.active_parameter];
  return text.insert(span.end, "»").insert(span.begin, "«");
}

}  // namespace

TEST_CASE("signature help follows a call while it is typed") {
  const auto typed = [](const std::string& code) {
    return signature_in("a.hlsl",
                        "int g(int a, int b); int h(int c); template <int A, int B> int k(); static int n[2];\n"
                        "void f() {\n  " +
                            code + "\n  float later = 1;\n}");
  };
  CHECK(typed("g(@|") == "int g(«int a», int b)");
  CHECK(typed("g(@|);") == "int g(«int a», int b)");
  CHECK(typed("int x = g(1, @|") == "int g(int a, «int b»)");
  CHECK(typed("g(1@|, 2);") == "int g(«int a», int b)");
  CHECK(typed("g(1, 2, @|") == "int g(int a, int b)");
  CHECK(typed("g(h(@|") == "int h(«int c»)");
  CHECK(typed("g(h(@|);") == "int h(«int c»)");
  CHECK(typed("g(h(1)@|") == "int g(«int a», int b)");
  CHECK(typed("g(g(1, 2), n[@|") == "int g(int a, «int b»)");
  CHECK(typed("g(1, (2 + @|") == "int g(int a, «int b»)");
  CHECK(typed("g(int2(1, @|") == "int g(«int a», int b)");
  CHECK(typed("g(k<1, 2>()@|") == "int g(«int a», int b)");
  CHECK(typed("g(/* , */ \",\" @|") == "int g(«int a», int b)");
  CHECK(typed("g(1,\n    @|") == "int g(int a, «int b»)");
  CHECK(typed("if (g(1, @|") == "int g(int a, «int b»)");
  CHECK(typed("for (int i = 0; i < g(1, @|") == "int g(int a, «int b»)");
  CHECK(typed("g(\n#if 1\n1,\n#else\n2,\n#endif\n@|);") == "int g(int a, «int b»)");
  CHECK(typed("g@|(1, 2);").empty());
  CHECK(typed("g(1, 2)@|;").empty());
  CHECK(typed("g(1, missing(@|").empty());
  CHECK(typed("if (@|").empty());
  CHECK(signature_in("a.hlsl", "int g(int a); static int x = g(@|") == "int g(«int a»)");
  CHECK(signature_in("a.hlsl", "int g(int a); int g(@|").empty());
}

TEST_CASE("the active overload is the one that the arguments so far suit") {
  const auto typed = [](const std::string& code) {
    return signature_in(
        "a.hlsl",
        "struct S { int i; }; void g(); void g(S s, int n); void g(float3 v); void g(float3 v, S s);"
        "void f(S s, float3 v) { " +
            code + "\n}");
  };
  CHECK(typed("g(@|);") == "void g()");
  CHECK(typed("g(s@|") == "void g(«S s», int n)");
  CHECK(typed("g(v@|);") == "void g(«float3 v»)");
  CHECK(typed("g(v, @|") == "void g(float3 v, «S s»)");
  CHECK(typed("g(v, 1@|") == "void g(float3 v, «S s»)");
  CHECK(typed("g(@|v, s);") == "void g(«float3 v», S s)");
  CHECK(help_in("a.hlsl", "void g(int a); void g(int a) {} void g(bool b); void f() { g(1@|); }")
            .signatures.size() == 2);
}

TEST_CASE("a built-in's signatures are narrowed, and have names and types") {
  const std::string glsl = "uniform sampler2D t; void main() { ";
  CHECK(signature_in("a.frag", glsl + "texture(t, @|") == "vec4 texture(sampler2D tex, «vec2 coord»)");
  CHECK(help_in("a.frag", glsl + "texture(t, @|").signatures.size() == 2);
  CHECK(signature_in("a.frag", glsl + "clamp(@|") == "float clamp(«float x», float low, float high)");
  CHECK(signature_in("a.frag", glsl + "debugPrintfEXT(\"\", 1, @|") == "void debugPrintfEXT(«...»)");
  CHECK(signature_in("a.hlsl", "Texture2DArray<float2> t; SamplerState s; void f() { t.SampleLevel(s, @|") ==
        "float2 SampleLevel(SamplerState s, «float3 location», float level, int2 offset = 0)");
  CHECK(signature_in("a.hlsl", "ByteAddressBuffer b; void f() { b.Load<float3>(@|") ==
        "float3 Load<float3>(«uint offset»)");
}

TEST_CASE("signature help knows methods, namespaces and constructors") {
  CHECK(signature_in("a.hlsl", "struct B { void m(int a); }; struct D : B { void f() { m(@|); } };") ==
        "void m(«int a»)");
  CHECK(signature_in("a.hlsl", "namespace N { void g(int a); } void g(bool b); void f() { N::g(@|") ==
        "void g(«int a»)");
  CHECK(signature_in("a.slang", "namespace N { void g(int a); } void f() { N.g(@|") == "void g(«int a»)");
  CHECK(signature_in("a.frag", "struct Ray { vec3 from; float t[2]; }; void f() { Ray(vec3(0), @|") ==
        "Ray(vec3 from, «float[2] t»)");
  CHECK(signature_in("a.slang", "struct Ray { float t; __init(int a, int b) {} } void f() { Ray(1, @|") ==
        "Ray(int a, «int b»)");
  CHECK(signature_in("a.slang", "struct Ray { float t; } void f() { Ray(@|") == "Ray(«float t»)");
  CHECK(signature_in("a.hlsl", "struct Ray { float t; }; void f() { Ray(@|").empty());
}

TEST_CASE("signature help knows macros") {
  const auto typed = [](const std::string& code) {
    return signature_in("a.hlsl",
                        "#define ADD(a,b) a + b\n#define LOG(text, ...)\n#define TWO 1, 2\n#define ALIAS g\n"
                        "int g(int x, int y, int z); void f() {\n  " +
                            code + "\n}");
  };
  CHECK(typed("ADD(1, @|") == "ADD(a, «b»)");
  CHECK(typed("ADD(g(1, 2, 3)@|, 2);") == "ADD(«a», b)");
  CHECK(typed("ADD(g(1, @|), 2);") == "int g(int x, «int y», int z)");
  CHECK(typed("LOG(1, 2, 3@|);") == "LOG(text, «...»)");
  CHECK(typed("g(TWO, @|") == "int g(int x, int y, «int z»)");
  CHECK(typed("ALIAS(@|") == "int g(«int x», int y, int z)");
  CHECK(typed("#define NEW(a, @|").empty());
  CHECK(help_in("a.hlsl", "// Doubles.\n#define M(a) a\nstatic int x = M(@|);")
            .signatures.at(0)
            .documentation.text == "Doubles.");
}

}  // namespace tests
