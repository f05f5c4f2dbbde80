// The reader and the layout engine against the compilers. Our side is analyzed without a compiler's
// answer, so nothing can correct it.
#include <catch2/generators/catch_generators.hpp>
#include <ranges>

#include "core/backends/in_process.hpp"
#include "core/workspace/workspace.hpp"
#include "tests/support/random_struct.hpp"
#include "tests/support/spirv_modules.hpp"

namespace tests {
namespace {

using core::Target;
using Batch = std::vector<RandomStruct>;
using Compiled = std::vector<core::CompiledResource>;

enum class MatrixStrides : std::uint8_t { compared, ignored };

/// As many structs as go in one shader, until there have been enough.
auto batches(const RandomOptions& options) {
  return std::views::iota(0U, random_struct_count(300)) | std::views::chunk(100) |
         std::views::transform([options](auto seeds) {
           Batch batch;
           for (const std::uint32_t seed : seeds) batch.push_back(random_struct(seed, options));
           return batch;
         });
}

std::string buffer_of(const RandomStruct& random) { return "data" + random.name; }

std::string number(std::optional<core::Bytes> bytes) { return bytes ? std::to_string(*bytes) : "?"; }

/// In the form of `layout_text`.
std::string our_text(const core::TypeLayout& layout, MatrixStrides matrices) {
  std::vector<std::string> members;
  for (const core::MemberLayout& member : layout.members) {
    std::string text = fmt::format("{} {}", member.field->name, number(member.offset));
    const core::TypeLayout* inner = member.layout.get();
    for (; inner->element; inner = inner->element.get()) text += " /" + number(inner->stride);
    if (inner->stride && matrices == MatrixStrides::compared) text += " /" + number(inner->stride);
    if (!inner->members.empty()) text += fmt::format(" {{{}}}", our_text(*inner, matrices));
    members.push_back(std::move(text));
  }
  return core::join(members, ", ");
}

core::Unit read(const std::string& path, const std::string& source, Target target) {
  core::Workspace workspace;
  workspace.files().set_overlay(core::Path::verbatim(path), source);
  return workspace.read(core::Path::verbatim(path), {.settings = {.targets = {target}}}).value().front();
}

template <class Resource>
const Resource& named(const std::vector<Resource>& resources, const std::string& name) {
  const auto found = std::ranges::find(resources, name, &Resource::name);
  if (found == resources.end()) FAIL("no buffer is named " << name);
  return *found;
}

std::string slang_buffers(const Batch& batch, std::string_view buffer, std::string_view more_arguments = "") {
  std::string source;
  for (const RandomStruct& random : batch)
    source += fmt::format("{}{}<{}{}> {};\n", as_hlsl(random), buffer, random.name, more_arguments,
                          buffer_of(random));
  return source;
}

void compare_with_reflection(Target target, std::string_view buffer, const RandomOptions& options) {
  static core::InProcessCompiler compiler;
  for (const Batch& batch : batches(options)) {
    const core::Unit unit = read("/project/a.slang", slang_buffers(batch, buffer), target);
    const core::ShaderFacts ours = analyze(unit, nullptr);
    const core::CompileResult theirs = compiler.compile(unit.request.value());
    if (theirs.has_failed()) FAIL(theirs.messages.front().text);
    for (const RandomStruct& random : batch) {
      INFO(buffer << " of\n" << as_hlsl(random));
      // Reflection has no matrix strides. They show in the offsets and array strides that follow from them.
      CHECK(our_text(*named(ours.resources, buffer_of(random)).layout.value().root, MatrixStrides::ignored) ==
            layout_text(named(theirs.resources.value(), buffer_of(random)).contents.value()));
    }
  }
}

}  // namespace

TEST_CASE("random nested blocks with explicit offsets are laid out as glslang does", "[random]") {
  const std::string rule = GENERATE("std140", "std430", "scalar");
  const std::string head = fmt::format("layout({}, binding = 0) buffer", rule);
  for (const Batch& batch : batches({.explicit_offsets = true})) {
    std::string source{glsl_preamble};
    for (const RandomStruct& random : batch) source += as_glsl(random, head, buffer_of(random));
    source += "void main() {}\n";

    const core::ShaderFacts ours = analyze(read("/project/a.comp", source, Target::vulkan), nullptr);
    const Compiled theirs = core::spirv::reflect(spirv_of_glsl(source)).value();
    for (const RandomStruct& random : batch) {
      INFO(as_glsl(random, head, buffer_of(random)));
      CHECK(our_text(*named(ours.resources, buffer_of(random)).layout.value().root, MatrixStrides::compared) ==
            layout_text(named(theirs, buffer_of(random)).contents.value()));
    }
  }
}

TEST_CASE("random structs have the layout that Slang gives them on Metal", "[random]") {
  const std::string buffer = GENERATE("ConstantBuffer", "StructuredBuffer");
  compare_with_reflection(Target::metal, buffer, {.without = {"double"}, .thin_matrices = true});
}

TEST_CASE("random structs have the layout that Slang gives them in WGSL", "[random]") {
  const std::string buffer = GENERATE("ConstantBuffer", "StructuredBuffer");
  compare_with_reflection(
      Target::webgpu, buffer,
      {
          .without = {"double", "int8_t", "uint8_t", "int16_t", "uint16_t", "int64_t", "uint64_t"},
          .thin_matrices = true,
      });
}

TEST_CASE("random structs have the layout that Slang gives them on Vulkan, as its first hints say",
          "[random]") {
  const std::string buffer = GENERATE("ConstantBuffer", "StructuredBuffer");
  compare_with_reflection(Target::vulkan, buffer, {});
}

// Reflection ignores a data layout argument, so this one reads the emitted SPIR-V. Slang cannot emit
// matrices with one row or one column.
TEST_CASE("random structs have the C layout that Slang emits", "[random]") {
  for (const Batch& batch : batches({})) {
    std::string source = slang_buffers(batch, "StructuredBuffer", ", CDataLayout");
    source += "RWStructuredBuffer<float> sink;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {\n";
    for (const RandomStruct& random : batch)
      source += fmt::format("  sink[0] += float({}[0]{});\n", buffer_of(random), path_to_a_scalar(random));
    source += "}\n";

    const core::ShaderFacts ours = analyze(read("/project/a.slang", source, Target::vulkan), nullptr);
    const Compiled theirs = core::spirv::reflect(spirv_of_slang(source)).value();
    for (const RandomStruct& random : batch) {
      INFO(as_hlsl(random));
      const core::BufferLayout& layout = named(ours.resources, buffer_of(random)).layout.value();
      const core::CompiledType& elements = named(theirs, buffer_of(random)).contents.value().children.at(0);
      CHECK(fmt::format("{} /{}", our_text(*layout.root, MatrixStrides::compared), number(layout.size)) ==
            fmt::format("{} /{}", layout_text(elements.children.at(0)), number(elements.stride)));
    }
  }
}

}  // namespace tests
