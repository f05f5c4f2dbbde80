#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/host/stamps.hpp"
#include "tests/host/host_sources.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Its alignment and size, as "16 64", or the reason why they are unknown.
std::string rust_measures(const std::string& type, const std::string& manifest = "") {
  const Project project{{"Cargo.toml", manifest},
                        {"src/lib.rs", fmt::format("#[repr(C)] struct S(u8, {});", type)}};
  const core::HostAnswer answer = read_twins(project, "src/lib.rs", {"S"}).answers.at(0);
  if (!answer.type) return answer.why_unknown;
  return fmt::format("{} {}", answer.type->children.at(1).offset, answer.type->children.at(1).size);
}

}  // namespace

// The numbers are rustc's, for glam 0.34, nalgebra 0.35, cgmath 0.18, mint 0.5 and half 2.7 on x86-64.
TEST_CASE("the types of Rust's math crates have their alignments and sizes", "[rust]") {
  const auto [feature, type, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"", "glam::Vec2", "4 8"},
      {"", "glam::Vec3", "4 12"},
      {"", "glam::Vec3A", "16 16"},
      {"", "glam::Vec4", "16 16"},
      {"", "glam::Quat", "16 16"},
      {"", "glam::Mat2", "16 16"},
      {"", "glam::Mat3", "4 36"},
      {"", "glam::Mat3A", "16 48"},
      {"", "glam::Mat4", "16 64"},
      {"", "glam::Affine2", "16 32"},
      {"", "glam::Affine3", "4 48"},
      {"", "glam::Affine3A", "16 64"},
      {"", "glam::UVec4", "4 16"},
      {"", "glam::I16Vec3", "2 6"},
      {"", "glam::DMat4", "8 128"},
      {"", "glam::DQuat", "8 32"},
      {"", "glam::DAffine3", "8 96"},
      {"scalar-math", "glam::Vec4", "4 16"},
      {"scalar-math", "glam::Vec3A", "16 16"},
      {"scalar-math", "glam::Quat", "4 16"},
      {"scalar-math", "glam::Mat2", "4 16"},
      {"scalar-math", "glam::Mat4", "4 64"},
      {"scalar-math", "glam::Affine2", "4 24"},
      {"cuda", "glam::Vec2", "8 8"},
      {"cuda", "glam::Vec3", "4 12"},
      {"cuda", "glam::IVec4", "16 16"},
      {"cuda", "glam::U8Vec4", "4 4"},
      {"cuda", "glam::DVec4", "16 32"},
      {"cuda", "glam::DQuat", "8 32"},
      {"cuda", "glam::DMat2", "16 32"},
      {"cuda", "glam::DAffine2", "16 48"},
      {"", "nalgebra::Vector3<f32>", "4 12"},
      {"", "nalgebra::Vector6<f64>", "8 48"},
      {"", "nalgebra::Point2<u16>", "2 4"},
      {"", "nalgebra::Matrix3x4<f32>", "4 48"},
      {"", "nalgebra::SMatrix<f32, 5, 2>", "4 40"},
      {"", "nalgebra::SVector<i32, 4>", "4 16"},
      {"", "nalgebra::UnitQuaternion<f32>", "4 16"},
      {"", "nalgebra::Rotation3<f32>", "4 36"},
      {"", "nalgebra::Translation3<f32>", "4 12"},
      {"", "cgmath::Matrix4<f32>", "4 64"},
      {"", "cgmath::Point3<f64>", "8 24"},
      {"", "cgmath::Quaternion<f32>", "4 16"},
      {"", "cgmath::Rad<f32>", "4 4"},
      {"", "mint::Vector4<u8>", "1 4"},
      {"", "mint::ColumnMatrix3x4<f32>", "4 48"},
      {"", "mint::RowMatrix2x3<f32>", "4 24"},
      {"", "half::f16", "2 2"},
  }));
  INFO(type << " " << feature);
  CHECK(rust_measures(type, fmt::format("[dependencies]\nglam = {{ features = [\n'{}'] }}\n", feature)) ==
        expected);
}

TEST_CASE("Cargo.toml decides glam's features, or leaves them open", "[rust]") {
  CHECK(rust_measures("glam::Vec4", "[dependencies.glam]\nfeatures = [\"scalar-math\"]") == "4 16");
  CHECK(rust_measures("glam::Vec4", "[dependencies]\nglam = '1' # not scalar-math") == "16 16");
  CHECK(
      rust_measures(
          "glam::Vec4",
          "[workspace.dependencies]\nglam.features = ['scalar-math']\n[dependencies]\nglam.workspace = true") ==
      "4 16");
  const std::string optional = "[features]\nportable = ['glam/scalar-math']";
  CHECK_THAT(rust_measures("glam::Vec4", optional), ContainsSubstring("scalar-math"));
  CHECK(rust_measures("glam::Vec3", optional) == "4 12");
  CHECK(rust_measures("na::Vector3<f32>", "[dependencies]\nna = { package = 'nalgebra' }") == "4 12");
}

TEST_CASE("a Rust type that could have another layout is unknown, with the reason", "[rust]") {
  const auto [text, reason] = GENERATE(table<std::string, std::string>({
      {"struct S { a: u8, b: u32 }", "S at a.rs:1 has no #[repr(C)]"},
      {"#[repr(packed)] struct S { a: u8, b: u32 }", "no #[repr(C)]"},
      {"struct T(u32);\n#[repr(C)] struct S { a: T }", "T at a.rs:1 has no #[repr(C)]"},
      {"#[repr(C)] struct S { #[cfg(unix)] a: u8 }", "depends on a cfg"},
      {"#[repr(C)] #[cfg_attr(unix, repr(align(16)))] struct S { a: u8 }", "depends on a cfg"},
      {"#[cfg(a)] type T = u8; #[cfg(not(a))] type T = u32; #[repr(C)] struct S(T);", "could mean"},
      {"use glam::*; #[cfg(a)] type Vec3 = u8; #[repr(C)] struct S(Vec3);", "could mean"},
      {"#[cfg(a)] #[repr(C)] struct S(u8); #[cfg(not(a))] #[repr(C)] struct S(u32);", "could mean"},
      {"mod a { #[repr(C)] struct S(u8); } mod b { #[repr(C)] struct S(u32); }", "a::S at a.rs:1, b::S"},
      {"type T = u8; fn f() { use other::*; #[repr(C)] struct S(T); }", "may have another 'T'"},
      {"#[repr(C)] struct S<T> { a: T }", "generic"},
      {"#[repr(C)] struct S { a: real!() }", "macro"},
      {"use glam::*; make! { struct Vec3; } #[repr(C)] struct S(Vec3);", "the macro make!"},
      {"#[padded] #[repr(C)] struct S { a: u8 }", "#[padded] may be a macro"},
      {"#[repr(C)] struct S { a: u8 b: u32 }", "syntax error"},
      {"#[repr(C)] struct S { a: usize }", "depends on the target"},
      {"#[repr(C)] struct S { a: (u8, u32) }", "tuple"},
      {"#[repr(C)] struct S { a: Vec<u32> }", "pointer"},
      {"#[repr(C)] struct S { a: Vec3 }", "'Vec3' at a.rs:1 is neither"},
      {"use other::Vec3; use glam::*; #[repr(C)] struct S { a: Vec3 }", "other::Vec3"},
      {"enum E { A } #[repr(C)] struct S(E);", "#[repr(u32)]"},
      {"#[repr(u32)] enum E { A(u8) } #[repr(C)] struct S(E);", "no fields"},
      {"#[repr(C)] struct S([u8; count()]);", "'count()'"},
      {"#[repr(C)] struct S([u8; 300u32 as u8 as usize]);", "cannot be worked out"},
      {"#[repr(C)] struct S([u8; !0 >> 60]);", "cannot be worked out"},
      {"#[repr(C)] struct S([u8; 1 / 0]);", "cannot be worked out"},
      {"#[repr(C)] struct S([[u64; 1 << 30]; 1 << 30]);", "4 GiB"},
      {"#[repr(C)] struct S(S);", "itself"},
      {"const N: usize = N; #[repr(C)] struct S([u8; N]);", "itself"},
      {"mod gone; #[repr(C)] struct S(gone::T);", "'gone'"},
  }));
  INFO(text);
  const core::HostAnswer answer = read_twins({{"a.rs", text}}, "a.rs", {"S"}).answers.at(0);
  CHECK(!answer.type);
  CHECK(!answer.is_absent);
  CHECK_THAT(answer.why_unknown, ContainsSubstring(reason));
}

TEST_CASE("Rust names are followed through modules, imports and the crates of a workspace", "[rust]") {
  const Project project{
      {"Cargo.toml", "[workspace]\n[workspace.dependencies]\ngpu-types = { path = 'shared' }"},
      {"shared/Cargo.toml", "[package]\nname = 'gpu-types'"},
      {"shared/src/lib.rs",
       "bitflags::bitflags! { #[repr(transparent)] pub struct Flags: u16 { const A = 1; } }"},
      {"app/Cargo.toml", "[dependencies]\ngpu-types.workspace = true"},
      {"app/src/main.rs", "mod render; #[path = \"odd.rs\"] mod math; pub use math::*; pub use render::*;"},
      {"app/src/odd.rs",
       "use nalgebra as na; pub use na::*; pub type V = na::Vector2<f32>; type Vec4 = u8; pub use crate::*;"},
      {"app/src/render.rs", "pub mod pass; pub mod light; const COUNT: usize = 2;"},
      {"app/src/render/light/mod.rs", "#[repr(C)] pub struct Light { pub reach: f64 }"},
      {"app/src/render/pass.rs", R"(use bevy::prelude::*;
use crate::*;
use super::{light::{self}, COUNT};
impl Pass { fn draw() {
  #[repr(C)] #[derive(Serialize)] #[serde(transparent)]
  struct S { r#type: gpu_types::Flags, v: V, w: Vector3<f32>, lights: [light::Light; COUNT], colour: Vec4 }
} })"}};
  for (const char* name : {"S", "draw::S", "Pass::S", "Pass.draw.S", "::Pass::draw::S"})
    CHECK(twin_layout(project, "app/src/render/pass.rs", name) ==
          "type 0, v 4, w 12, lights 24, colour 48; 64");
}

TEST_CASE("a Rust answer has its members' places, and rests on each file that was read or looked for",
          "[rust]") {
  const std::string text = "// \u00e9\r\nmod other;\r\n#[repr(C)]\r\nstruct Light {\r\n\treach: other::Real }";
  const Project project{{"lib.rs", "\xEF\xBB\xBF" + text}, {"other/mod.rs", "pub type Real = f32;"}};
  const core::HostResult result = read_twins(project, "lib.rs", {"Light", "Lights"});
  const core::HostType& light = result.answers.at(0).type.value();
  CHECK(light.position == text.find("Light"));
  CHECK(light.children.at(0).position == text.find("reach"));
  CHECK(light.children.at(0).path == path_in(project, "lib.rs"));
  CHECK(result.answers.at(1).is_absent);
  CHECK_THAT(result.answers.at(1).why_unknown, ContainsSubstring("did you mean 'Light'"));

  const core::UnsavedText edited{path_in(project, "other/mod.rs"), "pub type Real = f64;"};
  CHECK(summary_of(read_twins(project, "lib.rs", {"Light"}, {edited}).answers.at(0)) == "reach 0; 8");
  CHECK(core::DiskSurvey{}.confirms(result));
  project.folder().write("other.rs", "");
  CHECK(!core::is_current(result));
  CHECK_THAT(read_twins(project, "gone.rs", {"Light"}).failure, ContainsSubstring("gone.rs"));
}

TEST_CASE("a Rust file that is cut anywhere gives its layout or none", "[rust]") {
  const std::string text =
      "use glam::{Vec4 as V};\nconst N: usize = 12;\n#[repr(C, align(64))]\nstruct S { a: [u8; N], b: V }\nfn "
      "f() {}";
  const Project project{{"a.rs", text}};
  for (std::size_t size = 0; size <= text.size(); ++size) {
    const core::HostAnswer answer =
        read_twins(project, "a.rs", {"S"}, {{path_in(project, "a.rs"), text.substr(0, size)}}).answers.at(0);
    INFO(text.substr(0, size));
    if (answer.type || size == text.size()) CHECK(summary_of(answer) == "a 0, b 16; 64");
  }
}

// The numbers are those of WGSL's "Alignment and Size", and encase 0.13 writes the same.
TEST_CASE("a struct that derives ShaderType has the layout that encase writes", "[rust]") {
  const Project project{{"a.rs", R"(use glam::*;
#[derive(encase::ShaderType)] struct Inner { a: Vec3 }
#[derive(ShaderType)] struct S { a: f32, b: Vec3, c: u32, d: Mat3, e: Mat2, f: [Vec3; 2], g: Inner, h: Vec2 }
#[derive(ShaderType)] struct Moved { #[size(12)] a: f32, b: f32, #[shader(align(32), size(8))] c: f32, d: f32 }
#[derive(ShaderType)] struct List { count: encase::ArrayLength, #[shader(size(runtime))] items: Vec<Inner> }
#[repr(C)] struct Plain(u32);
#[derive(ShaderType)] struct ByHand { a: Plain }
)"}};
  CHECK(twin_layout(project, "a.rs") == "a 0, b 16, c 28, d 32, e 80, f 96, g 128, h 144; 160");
  CHECK(twin_layout(project, "a.rs", "Moved") == "a 0, b 12, c 32, d 40; 64");
  CHECK(twin_layout(project, "a.rs", "List") == "count 0, items 16; 16");
  CHECK_THAT(twin_layout(project, "a.rs", "ByHand"),
             ContainsSubstring("Plain at a.rs:6 does not derive ShaderType"));
}

TEST_CASE("lint compares a shader with its Rust twin, with no libclang", "[rust]") {
  const Project project{{"a.comp",
                         "#version 450\n// shadelens: host a.rs Lamp\nlayout(binding = 0) uniform Lamp { float "
                         "reach; vec3 origin; };\nvoid main() {}"},
                        {"a.rs", "#[repr(C)] struct Lamp { reach: f32, origin: glam::Vec3 }"}};
  const Strings arguments{"--libclang", "absent.so"};
  CHECK(project.findings(arguments) == Strings{"host-mismatch a.comp:3"});
  project.folder().write("a.rs", "#[repr(C)] struct Lamp { reach: f32, origin: glam::Vec3A }");
  CHECK(project.findings(arguments).empty());
  project.folder().write("a.rs", "struct Lamp { reach: f32, origin: glam::Vec3A }");
  CHECK_THAT(project.message(arguments), ContainsSubstring("has no #[repr(C)]"));
}

}  // namespace tests
