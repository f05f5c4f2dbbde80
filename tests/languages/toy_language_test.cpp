// A language that core/languages has never heard of. Its file is prose with sections of code:
//
//   @shared           code for every pass
//   @pass NAME        a program in the toy's own language, which borrows HLSL's dialect
//   @pass NAME glsl   a program in another language
//   @end
#include <catch2/catch_test_macros.hpp>

#include "core/base/text.hpp"
#include "core/languages/hlsl/traits.hpp"
#include "core/languages/language.hpp"
#include "core/workspace/workspace.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

class Toy final : public core::LanguageSupport {
 public:
  Toy()
      : LanguageSupport(
            {.name = "toy",
             .title = "Toy",
             .files = {.extensions = {"toy"}, .editor_ids = {"toylang"}},
             .toolchain = {.backend = core::Backend::slang, .native_targets = {core::Target::d3d12}},
             .traits = core::hlsl_traits()}) {}

  [[nodiscard]] std::vector<core::Program> programs_in(const core::LexedFile& lexed,
                                                       core::Language own) const override {
    const core::SourceFile& file = *lexed.file;
    std::vector<core::Program> programs;
    std::vector<core::TextSpan> shared;
    std::vector<std::string_view> heading;
    core::SourceOffset begin = 0;
    for (std::uint32_t line = 1; line <= file.line_of(file.text().size()); ++line) {
      if (!file.line_text(line).starts_with('@')) continue;
      const core::TextSpan section{begin, file.line_start(line)};
      if (heading.size() == 1 && heading[0] == "@shared") shared.push_back(section);
      if (heading.size() > 1) {
        programs.push_back({heading.size() > 2 ? core::from_name<core::Language>(heading[2]).value() : own,
                            shared, std::string{heading[1]}});
        programs.back().spans.push_back(section);
      }
      heading = core::split(file.line_text(line), ' ');
      begin = file.line_start(line + 1);
    }
    if (programs.empty()) programs.emplace_back(own);
    return programs;
  }

  void set_hooks(core::ReadOptions& options) const override {
    hlsl().set_hooks(options);
    options.preprocessing = [](const core::ReadOptions&) -> core::PreprocessorOptions {
      return {.predefine = [](core::Macros& macros, const core::SourceFile&, core::Tokens) {
        macros.define("LANES", "3");
      }};
    };
  }

  [[nodiscard]] core::CompilePlan plan_compile(core::CompileRequest request, const core::Declarations& source,
                                               const core::Settings& settings) const override {
    request.language = core::Language::hlsl;
    request.defines.push_back({"LANES", "3"});
    return hlsl().plan_compile(std::move(request), source, settings);
  }

  void add_resources(const core::Evidence& evidence, core::ShaderFacts& facts) const override {
    hlsl().add_resources(evidence, facts);
  }

 private:
  static const LanguageSupport& hlsl() { return support_of(core::Language::hlsl); }
};

core::Language toy_language() {
  static const core::Language id = core::register_language(std::make_unique<Toy>());
  return id;
}

constexpr std::string_view two_passes = R"(Naïve prose, with a " and a /* that nothing closes.
@shared
struct Light { float3 direction; float power; };
@pass Forward
cbuffer Data : register(b1) {
  Light sun;
  float weights[LANES];
};
float4 main() : SV_Target { return sun.power * weights[0]; }
@pass Shadow
cbuffer Data : register(b2) {
  float bias;
  Light sun;
};
float4 main() : SV_Target { return bias * sun.power; }
@end
More prose.
)";

}  // namespace

TEST_CASE("a language registered from outside gives hints for each program of its file", "[languages]") {
  toy_language();
  const Fixture shader{"a.toy", two_passes};
  REQUIRE(shader.on_each_target().size() == 2);
  for (const core::ShaderFacts& program : shader.on_each_target()) {
    CHECK(program.language == toy_language());
    CHECK(program.is_compiled);
    CHECK(program.resources.size() == 1);
  }
  // By the packing rules for constant buffers: a struct, and each element of an array, starts a register.
  const Strings hints = shader.hints();
  INFO(core::join(hints, "\n"));
  for (const std::string_view start : {"6: offset 0, size 16", "7: offset 16, size 36", "5: b1",
                                       "12: offset 0, size 4", "13: offset 16, size 16", "11: b2"}) {
    INFO(start);
    CHECK(std::ranges::any_of(hints, [start](const std::string& hint) { return hint.starts_with(start); }));
  }
}

TEST_CASE("the programs of a file may be in different languages, and errors are at the user's places",
          "[languages]") {
  toy_language();
  const std::string text = R"(Prose, é.
@pass Blur glsl
#version 450
layout(local_size_x = 8) in;
void main() { int a = @[first@]; }
@pass Tint hlsl
float4 main() : SV_Target { return @[second@]; }
@end
)";
  std::string with_crlf{core::byte_order_mark};
  for (const std::string_view line : core::split(text, '\n')) with_crlf += fmt::format("{}\r\n", line);
  for (const std::string& each : {text, with_crlf}) {
    const Fixture shader{"a.toy", each, {.broken = true}};
    REQUIRE(shader.on_each_target().size() == 2);
    CHECK(shader.on_each_target()[0].language == core::Language::glsl);
    CHECK(shader.on_each_target()[1].language == core::Language::hlsl);
    CHECK(shader.findings() == Strings{"compile-error 5", "compile-error 7"});
    CHECK(shader.findings_are_at_marks());
  }
}

TEST_CASE("a place in a file leads to the program that holds it, after an edit too", "[languages]") {
  toy_language();
  const core::Path path = core::Path::canonical("/project/a.toy");
  core::Workspace workspace;
  for (const std::string& text : {std::string{two_passes}, fmt::format("One more line.\n{}", two_passes)}) {
    workspace.edit(path, text);
    const std::vector<core::Unit> units = workspace.read(path, {}).value();
    REQUIRE(units.size() == 2);
    CHECK(&unit_at(units, text.find("weights")) == &units.front());
    CHECK(&unit_at(units, text.find("bias")) == &units.back());
    CHECK(analyze(units.back(), nullptr).resources.at(0).name_range.begin == text.rfind("Data"));
  }
}

TEST_CASE("settings, editors and folder walks know a registered language by its names", "[languages]") {
  const core::Language toy = toy_language();
  CHECK(name_of(toy) == "toy");
  CHECK(core::language_of_editor_id("toylang") == toy);
  CHECK(core::has_shader_extension(core::Path::canonical("/project/a.TOY")));

  const Fixture shader{"a.txt", two_passes, {.files = {{"shadelens.json", R"({"language": "toy"})"}}}};
  CHECK(shader.on_each_target().size() == 2);
  CHECK(shader.facts().language == toy);
}

}  // namespace tests
