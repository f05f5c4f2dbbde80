// Whether code relies on a struct's members is decided by the types of its expressions, and not by their names.
#include <fmt/format.h>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/fixes/edit_session.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr auto buffered_struct = "struct S { float a; float4 b; };\nConstantBuffer<S> s : register(b0);\n";

/// Each piece of code goes after `head`, where its last line must stop the padding of `S`, or must not.
void check_uses(const std::string& file, std::string_view head, std::initializer_list<const char*> positional,
                std::initializer_list<const char*> harmless) {
  EditSession session{{}};
  const auto refusal_with = [&](const char* code) {
    session.save({{file, fmt::format("{}{}\n", head, code)}});
    return session.refusal(file, "S {", "Make the padding");
  };
  for (const char* code : positional) {
    INFO(code);
    const auto last_line = std::ranges::count(fmt::format("{}{}\n", head, code), '\n');
    CHECK_THAT(refusal_with(code), ContainsSubstring(fmt::format("{}:{} may rely", file, last_line)));
  }
  for (const char* code : harmless) {
    INFO(code);
    CHECK(refusal_with(code).empty());
  }
}

}  // namespace

TEST_CASE("HLSL relies on members wherever a struct becomes another type") {
  check_uses("a.hlsl", buffered_struct,
             {
                 "struct T { float x; float4 y; }; T f(S t) { return t; }",
                 "struct T { float x; float4 y; }; S f(T t) { return t; }",
                 "struct T { float x; float4 y; }; void g(S t) {} void f(T t) { g(t); }",
                 "struct T { float x; float4 y; }; void g(S t, T u) {} void f(S t) { g(t, t); }",
                 "struct G { S operator[](int i) { return (S)0; } }; uint f(G g) { return sizeof(g[0]); }",
                 R"(struct G { template <class T> uint operator*(T t) { return sizeof(T); } };
                    uint f(G g, S t) { return g * t; })",
                 "template <class T = S> uint size() { return sizeof(T); }",
                 "uint f() { struct L { S inner; }; return sizeof(L); }",
                 "struct D : S { uint size() { return sizeof(this); } };",
                 "StructuredBuffer<S> all; uint f() { return sizeof(all.Load(0)); }",
                 "[numthreads(sizeof(S), 1, 1)] void main() {}",
             },
             {
                 "S f(float x) { return (S)x; }",
                 "struct D : S { float c; }; float f(D d) { S t = d; return t.a + ((S)d).a; }",
                 "float f() { typedef S T; T t = (T)0; return t.a; }",
                 R"(uint g(S t) { return 1; } template <class T> uint g(T t, int i) { return sizeof(T); }
                    uint f(S t) { return g(t); })",
                 "AppendStructuredBuffer<S> more; void f(S t, S u, bool c) { more.Append(c ? t : (u)); }",
                 "struct D : S { D twin(D other) { return other; } }; D f(D d) { return d.twin(d); }",
                 "float f(S t) { float v[2] = {t.a, s.a}; return v[0]; } uint g(float t) { return sizeof(t); }",
                 "float f() { StructuredBuffer<S> all = ResourceDescriptorHeap[0]; return all[0].a; }",
             });
}

TEST_CASE("a stride that is never read does not count, whatever else has its name") {
  check_uses("a.hlsl", "struct S { float a; float4 b; };\ncbuffer B { S s; };\nStructuredBuffer<S> all;\n",
             {"void f(out uint n, out uint stride) { all.GetDimensions(n, stride); }"},
             {"uint f() { uint n, stride; all.GetDimensions(n, stride); return n; } "
              "uint g(uint stride) { return stride; }"});
}

TEST_CASE("code that cannot be typed counts where it could involve the struct") {
  check_uses("a.hlsl", buffered_struct,
             {
                 "void f(S t) { absent(t); }",
                 "void f() { S t = absent(); }",
                 "void f(S t) { float v[5] = (float[5] t; }",
                 "void f(S t) { absent({1, 2}); }",
                 "static_assert(sizeof(S) == 20);",
                 "struct O { S inner; }; template <class T> uint f(T t) { return sizeof(t.inner); }",
             },
             {"void f() { absent({1, 2}); float x = ; }", "float f(S t) { return absent(t.a); }"});
}

TEST_CASE("Slang's braces, interfaces and late declarations are followed") {
  check_uses("a.slang", fmt::format("Early early();\nstruct Early {{ S inner; }}\n{}", buffered_struct),
             {
                 "void g(S t) {} void f() { g({1, float4(2)}); }",
                 "S f() { return (S)1; }",
                 "uint f() { return sizeof(early()); }",
                 "uint size<T>(T t) { return sizeof(T); } uint f() { var t = s; return size(t); }",
             },
             {"S f() { S t = {}; var u = t; return u; }", "S f() { return (S)0; }",
              "float2 g(float2 v) { return v; } float2 f(S t) { return g({t.a, 2}); }"});
}

TEST_CASE("a split renames the uses of the block, and not its namesakes") {
  EditSession session{{{"a.comp",
                        "#version 450\nlayout(binding = 0) buffer Pool { uint alive; float ages[]; } pool;\n"
                        "struct Other { float ages; };\nfloat f(Other pool) { return pool.ages; }\n"
                        "void main() { (pool).ages[0] = pool.alive; }\n"}}};
  CHECK_THAT(session.after(session.action("a.comp", "Pool", "Move 'ages' out")).at("a.comp"),
             ContainsSubstring("return pool.ages;") && ContainsSubstring("(pool_array).ages[0] = pool.alive"));
}

}  // namespace tests
