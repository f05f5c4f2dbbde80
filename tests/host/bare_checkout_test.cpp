// C++ twins in a project with no flags, no submodules and no SDKs. Sizes follow from the libraries' manuals and
// from the x86-64 ABIs of System V and of Microsoft.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "core/backends/clang/cpp_project.hpp"
#include "core/backends/clang/host_reader.hpp"
#include "server/platform/environment.hpp"
#include "server/platform/libclang.hpp"
#include "tests/support/project.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/system.hpp"

namespace tests::bare_checkout {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Pairs each of `types` with a block of one float.
void pair_with(const Project& project, std::string_view path, const Strings& types) {
  std::string shader = "#version 450\n";
  for (const auto& [index, type] : types | std::views::enumerate)
    shader += fmt::format("// shadelens: host {} {}\nlayout(binding = {}) uniform B{} {{ float probe{}; }};\n",
                          path, type, index, index, index);
  project.folder().write("probe.comp", shader + "void main() {}\n");
}

std::vector<Json> twins_in(const Project& project, std::string_view path, const Strings& types) {
  pair_with(project, path, types);
  std::vector<Json> twins;
  const Json units = project.inspect({"probe.comp"});
  for (const Json& resource : units.at(0).at("resources")) twins.push_back(resource.at("host").at(0));
  REQUIRE(twins.size() == types.size());
  return twins;
}

/// Or why it is unknown.
std::string size_in(const Json& twin) { return twin.value("unknown", twin.value("size", Json{}).dump()); }

std::string size_of_t(const Project& project, std::string_view path = "main.cpp") {
  return size_in(twins_in(project, path, {"T"}).front());
}

std::string report_on_t(const Project& project, std::string_view path = "main.cpp") {
  pair_with(project, path, {"T"});
  return project.run({"inspect", "probe.comp"}).out;
}

void needs_no_installed(const std::string& header) {
  for (const char* folder : {"/usr/include/", "/usr/local/include/"}) {
    if (std::filesystem::exists(folder + header)) SKIP(header + " is installed, so no stand-in is used");
  }
}

std::string settings_with_real_glm(Strings flags = {}) {
  const core::Path toolchain = server::platform::find_program("clang-format").value().parent().parent();
  REQUIRE(std::filesystem::exists((toolchain / "include/glm/glm.hpp").text()));
  flags.push_back("-I" + (toolchain / "include").text());
  return Json{{"host", {{"flags", flags}}}}.dump();
}

Strings glm_types() {
  Strings types{"quat",          "dquat",          "f32quat", "f64quat", "uint",
                "vec<3, short>", "mat<2, 3, int>", "f32",     "float64"};
  for (const char* bits : {"8", "16", "32", "64"}) {
    for (const char* kind : {"i", "u", "int", "uint"}) types.push_back(fmt::format("{}{}", kind, bits));
  }
  for (const char* prefix :
       {"",    "d",   "f",   "i",   "u",   "b",   "f32",   "f64",    "i8",        "u8",
        "i16", "u16", "i32", "u32", "i64", "u64", "lowp_", "lowp_i", "mediump_u", "highp_d"}) {
    for (const int length : {1, 2, 3, 4}) types.push_back(fmt::format("{}vec{}", prefix, length));
  }
  for (const char* prefix : {"", "d", "f32", "f64", "lowp_"}) {
    for (const char* shape : {"2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"})
      types.push_back(fmt::format("{}mat{}", prefix, shape));
  }
  return types;
}

}  // namespace

TEST_CASE("the stand-in for glm has the real one's sizes, alignments and scalar types", "[host]") {
  needs_libclang();
  needs_no_installed("glm");
  std::string source =
      "#include <glm/glm.hpp>\n#include <glm/gtc/quaternion.hpp>\n#include <glm/gtc/type_precision.hpp>\n"
      "struct Base { glm::vec3 a; char b; };\nstruct T : Base { char in_padding; };\n";
  Strings names{"T"};
  for (const auto& [index, type] : glm_types() | std::views::enumerate) {
    source += fmt::format("struct Alone{0} {{ glm::{1} a; }}; struct After{0} {{ char a; glm::{1} b; }};\n",
                          index, type);
    names.append_range(Strings{fmt::format("Alone{}", index), fmt::format("After{}", index)});
  }
  const Project bare{{"main.cpp", source}};
  const Project whole{{"main.cpp", source}, {"shadelens.json", settings_with_real_glm()}};
  for (const auto& [ours, real] :
       std::views::zip(twins_in(bare, "main.cpp", names), twins_in(whole, "main.cpp", names))) {
    CHECK(real.value("unknown", "").empty());
    CHECK(ours == real);
  }
  CHECK_THAT(report_on_t(bare),
             ContainsSubstring("(read with no compile command, and built-in stand-ins for glm)"));
  CHECK_THAT(report_on_t(whole), ContainsSubstring("(read with the flags in the settings)"));
}

TEST_CASE("glm's types are unknown where the project may align them", "[host]") {
  needs_libclang();
  needs_no_installed("glm");
  const std::string macro = "GLM_FORCE_DEFAULT_ALIGNED_GENTYPES";
  const std::string uses_glm =
      "#include <glm/glm.hpp>\nstruct T { glm::vec3 a, b; };\nstruct Plain { float a; };\n";
  const auto size_with = [&](const std::string& before, const std::string& file = "other.txt",
                             const std::string& text = "") {
    const std::vector<Json> twins =
        twins_in({{"main.cpp", before + uses_glm}, {file, text}}, "main.cpp", {"T", "Plain"});
    CHECK(size_in(twins[1]) == "4");
    return size_in(twins[0]);
  };
  CHECK(size_with("#define GLM_FORCE_RADIANS\n#include <GLFW/absent.h>\n// #define " + macro + "\n") == "24");
  CHECK(size_with("#include <glm/vec2.hpp>\n#include \"config.h\"\n") == "24");
  CHECK_THAT(size_with("#define " + macro + "\n"), ContainsSubstring("Fetch glm"));
  CHECK_THAT(size_with("#define GLM_FORCE_ALIGNED\n"), ContainsSubstring("Fetch glm"));
  CHECK_THAT(size_with("", "shadelens.json", R"({"host": {"flags": "-D)" + macro + "\"}}"),
             ContainsSubstring("Fetch glm"));
  CHECK(size_with("", "CMakeLists.txt", "add_definitions(-DGLM_FORCE_ALIGNED_GENTYPES)") == "24");
  CHECK_THAT(size_with("#include \"config.h\"\n"),
             ContainsSubstring("which the missing 'config.h' may define"));
  CHECK_THAT(size_with("#if FAST\n#define " + macro + "\n#endif\n"),
             ContainsSubstring("which main.cpp may define"));
  CHECK_THAT(size_with("", "src/pch.h", "#define " + macro), ContainsSubstring("which pch.h may define"));
  CHECK_THAT(size_with("", "app.vcxproj", macro), ContainsSubstring("which app.vcxproj may define"));
  CHECK(size_with("#include \"config.h\"\n", "shadelens.json", R"({"host": {"flags": "-U)" + macro + "\"}}") ==
        "24");
  CHECK(size_with("#define GLM_FORCE_INTRINSICS\n#define " + macro + "\n", "shadelens.json",
                  settings_with_real_glm()) == "32");
}

TEST_CASE("what a stand-in leaves out is unknown", "[host]") {
  needs_libclang();
  needs_no_installed("glm");
  const auto size_of = [](const std::string& members) {
    return size_of_t({{"main.cpp", "#include <glm/glm.hpp>\nstruct T {\n" + members + "\n};"}});
  };
  CHECK_THAT(size_of("glm::aligned_vec3 a;"), ContainsSubstring("'glm/glm.hpp' cannot be found"));
  CHECK_THAT(size_of("#if GLM_VERSION > 990\nfloat a;\n#endif\nfloat b;"),
             ContainsSubstring("the macro GLM_VERSION"));
  CHECK(size_of("glm::vec3 a = glm::normalize(glm::vec3(1) * 2.0f); glm::mat2 b{1.0f};") == "28");
}

TEST_CASE("a program for Windows has its types and MSVC's layout on any system", "[host]") {
  needs_libclang();
  const Project project{{"main.cpp", R"(#include <Windows.h>
    #include <DirectXMath.h>
    #include <DirectXPackedVector.h>
    #include <array>
    #include <cstdint>
    using namespace DirectX;
    struct T { FLOAT a; DWORD b; LONG c; BOOL d; long e; void set(_In_reads_(2) const UINT* f, _Out_opt_ INT* g); };
    struct Bits { std::uint8_t a : 1; std::uint32_t b : 1; };
    struct Simd { float a; XMVECTOR b; float c; XMMATRIX d; };
    struct Stored { XMFLOAT3 a; XMFLOAT3X3 b; XMFLOAT4X3 c; XMUINT2 d; std::array<XMINT4, 2> e; };
    struct Aligned { float a; XMFLOAT3A b; float c; };
    struct Packed { PackedVector::HALF a; PackedVector::XMHALF4 b; PackedVector::XMCOLOR c; };
    __declspec(align(256)) struct Page { __forceinline void f() {} unsigned __int64 a; };)"}};
  const Strings types{"T", "Bits", "Simd", "Stored", "Aligned", "Packed", "Page"};
  CHECK(Strings{std::from_range, twins_in(project, "main.cpp", types) | std::views::transform(size_in)} ==
        Strings{"20", "8", "112", "136", "48", "24", "256"});
  CHECK_THAT(report_on_t(project),
             ContainsSubstring("MSVC's layout, and built-in stand-ins for DirectXMath, the Windows SDK"));
}

TEST_CASE("DirectXMath without intrinsics aligns nothing", "[host]") {
  needs_libclang();
  const std::string source = "#include <DirectXMath.h>\nstruct T { float a; DirectX::XMVECTOR b; };";
  CHECK(size_of_t({{"main.cpp", source}}) == "32");
  CHECK(size_of_t({{"main.cpp", "#define _XM_NO_INTRINSICS_\n" + source}}) == "20");
  CHECK_THAT(size_of_t({{"main.cpp", source}, {"CMakeLists.txt", "add_definitions(-D_XM_NO_INTRINSICS_)"}}),
             ContainsSubstring("which CMakeLists.txt may define"));
}

TEST_CASE("the scalar types of Vulkan, OpenGL and SDL are known, in C too", "[host]") {
  needs_libclang();
  const std::string path = GENERATE("main.c", "main.cpp");
  CHECK(size_of_t({{path,
                    "#include <volk.h>\n#include <glad/glad.h>\n#include <SDL3/SDL.h>\n"
                    "typedef struct T { VkBool32 a; VkDeviceAddress b; Uint16 c; bool d; GLfloat e; } T;"}},
                  path) == "24");
}

TEST_CASE("a real header wins over a stand-in, and the system's over a guess", "[host]") {
  needs_libclang();
  needs_no_installed("glm");
  CHECK(size_of_t({{"main.cpp",
                    "#include <glm/glm.hpp>\n#include <stdint.h>\n#include <elf.h>\n"
                    "struct T { glm::vec2 a; int32_t b; Elf32_Word c; };"},
                   {"extern/glm/glm/glm.hpp", "namespace glm { struct vec2 { double x, y; }; }"},
                   {"old/stdint.h", "typedef double int32_t;"},
                   {"old/elf.h", "typedef double Elf32_Word;"}}) == "24");
}

TEST_CASE("includes that were written on Windows are followed", "[host]") {
  needs_libclang();
  const Project project{
      {"app/main.cpp", "#include \"..\\core\\REAL.h\"\n#include <Math\\Pair.h>\nstruct T { Real a; Pair b; };"},
      {"Core/real.h", "using Real = float;"},
      {"include/math/pair.h", "struct Pair {\n#if WIDE\nfloat z;\n#endif\nfloat x, y; };"}};
  CHECK_THAT(size_of_t(project, "app/main.cpp"), ContainsSubstring("the macro WIDE"));
  project.folder().write("shadelens.json", R"({"host": {"flags": "-UWIDE"}})");
  CHECK(size_of_t(project, "app/main.cpp") == "12");
}

TEST_CASE("a header is read as the project includes it", "[host]") {
  needs_libclang();
  const Project project{{"shared/frame.h", "struct T { char a; real b; };"}};
  CHECK_THAT(size_of_t(project, "shared/frame.h"), ContainsSubstring("unknown type name 'real'"));
  project.folder().write("pch.h", "using real = float;");
  CHECK(size_of_t(project, "shared/frame.h") == "8");
  project.folder().write("src/pass.h", "#pragma pack(push, 1)\n#include <frame.h>\n#pragma pack(pop)");
  project.folder().write(
      "src/pass.cpp", "namespace math { using real = double; }\nusing namespace math;\n#include \"pass.h\"\n");
  CHECK_THAT(report_on_t(project, "shared/frame.h"),
             ContainsSubstring("size 9") && ContainsSubstring("what precedes it in pass.cpp"));
  project.folder().write("src/pass.cpp", "#if 0\n#include \"pass.h\"\n#endif\n");
  CHECK(size_of_t(project, "shared/frame.h") == "8");
}

TEST_CASE("a condition in the shaders' part of a shared struct does not matter", "[host]") {
  needs_libclang();
  CHECK(size_of_t({{"main.cpp",
                    "struct T {\n#ifndef __cplusplus\n#if EXTRA\nfloat a;\n#endif\n#endif\nfloat b;\n};"}}) ==
        "4");
}

TEST_CASE("a type that needs an expensive standard header is still known", "[host]") {
  needs_libclang();
  CHECK(size_of_t({{"main.cpp", "#include <algorithm>\nstruct T { float a[std::max(2, 3)]; };"}}) == "12");
  CHECK(size_of_t({{"main.cpp",
                    "#include <vector>\n#include \"other.h\"\nstd::vector<int> all;\n"
                    "void draw() { for (int each : all) { struct T { float a, b; }; } }"},
                   {"other.h", "struct T { float a; };"}}) == "8");
}

TEST_CASE("an include of a pipe or a device is not opened", "[host]") {
  needs_libclang();
  const std::string include =
      GENERATE("#include \"pipe.h\"", "#include \"/dev/zero\"", "#include \"deep.h\"",
               "#define NAME \"pipe.h\"\n#include NAME", "#if __has_include(\"pipe.h\")\n#endif");
  const Project project{{"main.cpp", include + "\nstruct T { float a; };"},
                        {"far/deep.h", "#  include \\\r\n \"../pipe.h\""}};
  make_special_file(project.folder().path("pipe.h"));
  CHECK_THAT(size_of_t(project), ContainsSubstring("it is not a regular file"));
}

TEST_CASE("on Windows, C++ that includes from a server is refused before libclang sees it", "[host]") {
  const ScopedVariable none{"SHADELENS_FILE_SERVERS", ""};
  const Project project{
      {"main.cpp", "#include \"deep.h\""},
      {"far/deep.h", GENERATE(R"(#include "\\localhost\c$\a.h")", "#include <//localhost/c$/a.h>")}};
  const core::Path root = core::Path::canonical(project.folder().path());
  const core::HostRequest request{.source = {.path = root / "main.cpp", .root = root}};
  const core::CppCommand command;
  const core::ClangInstallation installation;
  core::HostResult result;
  const core::clang::Reach reach =
      core::clang::CppProject{request, command, installation, result}.reach_of(request.source.path, {});
  CHECK(reach.own_files.contains(root / "far/deep.h"));
  CHECK(reach.refusal.contains("the server 'localhost'") == is_windows);
}

TEST_CASE("unsaved text is read in place of a file", "[host]") {
  needs_libclang();
  const Project project{{"main.cpp", "struct T { char a; };"},
                        {"real.h", "using real = float;"},
                        {"far/new.h", "using real = double;"}};
  const core::Path root = core::Path::canonical(project.folder().path());
  const std::string text = "#include \"real.h\"\n\nstruct T { real a, b; };";
  const core::HostResult result =
      core::read_host_types({.source = {.path = root / "main.cpp", .root = root},
                             .types = {"T"},
                             .unsaved = {{root / "main.cpp", text}, {root / "real.h", "#include \"new.h\""}}},
                            server::platform::load_libclang);
  INFO(result.failure);
  const core::HostType second = result.answers.at(0).type.value().children.at(1);
  CHECK(second.offset == 8);
  CHECK(second.path == root / "main.cpp");
  CHECK(second.position == text.find("b;"));
}

}  // namespace tests::bare_checkout
