// What the real compilers make of a project, with none of the product's code in between.
#pragma once

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv-tools/optimizer.hpp>

#include <cstring>
#include <deque>
#include <set>

#include "core/backends/slang/slang_ref.hpp"
#include "core/base/text.hpp"
#include "tests/fixes/edit_session.hpp"

namespace tests {

/// Of all the stages of one build. Each key starts with its file. Members named `_pad` are left out.
struct Meaning {
  std::string errors;
  std::vector<std::string> constants;  // that the optimised code stores, in order
  std::multimap<std::string, std::string> locations;
  std::set<std::string> offsets;  // and strides
  std::map<std::string, std::string> bindings;
};

using Defines = std::map<std::string, std::string>;

inline void add_spirv_text(Meaning& meaning, const std::string& file, std::string_view text) {
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> members;
  for (const std::string_view line : core::split(text, '\n')) {
    std::vector<std::string_view> words = core::split(core::trim(line), ' ');
    words.resize(5);
    if (words[0] == "OpMemberName") members[{words[1], words[2]}] = words[3];
    if (words[0] == "OpMemberDecorate" && words[3] == "Offset" &&
        !members[{words[1], words[2]}].contains("_pad"))
      meaning.offsets.insert(fmt::format("{} {} {}", file, members[{words[1], words[2]}], words[4]));
    if (words[0] == "OpStore" && (words[2].starts_with("%float_") || words[2].starts_with("%uint_")))
      meaning.constants.push_back(fmt::format("{} {}", file, words[2]));
    if (words[0] != "OpDecorate") continue;
    const std::string key = fmt::format("{} {}", file, words[1]);
    if (words[2] == "ArrayStride") meaning.offsets.insert(fmt::format("{} stride {}", file, words[3]));
    if (words[2] == "Location") meaning.locations.emplace(file, words[3]);
    if (words[2] == "Binding") meaning.bindings[key] = words[3];
  }
}

inline void add_spirv(Meaning& meaning, const std::string& file, std::vector<std::uint32_t> words) {
  spvtools::Optimizer optimizer{SPV_ENV_VULKAN_1_3};
  optimizer.SetMessageConsumer(
      [&meaning](auto, auto, const auto&, const char* text) { meaning.errors += text; });
  std::string text;
  if (optimizer.RegisterPerformancePasses().Run(words.data(), words.size(), &words))
    spvtools::SpirvTools{SPV_ENV_VULKAN_1_3}.Disassemble(words, &text,
                                                         SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  add_spirv_text(meaning, file, text);
}

inline void add_spirv_bytes(Meaning& meaning, const std::string& file, std::string_view bytes) {
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), words.size() * 4);
  add_spirv(meaning, file, std::move(words));
}

/// As `glslang -V -l a.vert a.frag`.
inline Meaning by_glslang(const Files& files, const Defines& defines) {
  struct Includer final : glslang::TShader::Includer {
    IncludeResult* includeLocal(const char* name, const char* /*includer*/, std::size_t /*depth*/) override {
      return &results.emplace_back(name, files->at(name).data(), files->at(name).size(), nullptr);
    }
    void releaseInclude(IncludeResult* /*result*/) override {}
    const Files* files = nullptr;
    std::deque<IncludeResult> results;
  } includer;
  includer.files = &files;
  [[maybe_unused]] static const bool is_started = glslang::InitializeProcess();
  std::string preamble;
  for (const auto& [name, value] : defines) preamble += fmt::format("#define {} {}\n", name, value);

  const std::map<std::string, EShLanguage> stages{{"a.vert", EShLangVertex}, {"a.frag", EShLangFragment}};
  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  std::deque<glslang::TShader> shaders;
  glslang::TProgram program;
  for (const auto& [file, stage] : stages) {
    glslang::TShader& shader = shaders.emplace_back(stage);
    const char* text = files.at(file).c_str();
    shader.setStrings(&text, 1);
    shader.setPreamble(preamble.c_str());
    shader.setEnvInput(glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    if (!shader.parse(GetDefaultResources(), 450, false, rules, includer)) return {shader.getInfoLog()};
    program.addShader(&shader);
  }
  if (!program.link(rules) || !program.mapIO()) return {fmt::format("no link: {}", program.getInfoLog())};
  Meaning meaning;
  for (const auto& [file, stage] : stages) {
    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(*program.getIntermediate(stage), words);
    add_spirv(meaning, file, std::move(words));
  }
  return meaning;
}

inline Meaning by_slang(const Files& files, const Defines& defines) {
  static slang::IGlobalSession* const global = [] {
    slang::IGlobalSession* created = nullptr;
    slang::createGlobalSession(&created);
    return created;
  }();
  const ScratchFolder folder;
  for (const auto& [name, text] : files) folder.write(name, text);
  const std::string root = folder.path();
  const char* search_path = root.c_str();
  std::vector<slang::PreprocessorMacroDesc> macros;
  for (const auto& [name, value] : defines) macros.push_back({name.c_str(), value.c_str()});
  const slang::TargetDesc target{.format = SLANG_SPIRV, .profile = global->findProfile("spirv_1_5")};
  core::SlangRef<slang::ISession> session;
  global->createSession({.targets = &target,
                         .targetCount = 1,
                         .searchPaths = &search_path,
                         .searchPathCount = 1,
                         .preprocessorMacros = macros.data(),
                         .preprocessorMacroCount = std::ssize(macros)},
                        session.out());
  Meaning meaning;
  for (const std::string file : {"a_vs.slang", "a_ps.slang"}) {
    core::SlangRef<ISlangBlob> errors;
    core::SlangRef<slang::IEntryPoint> entry;
    core::SlangRef<slang::IComponentType> linked;
    core::SlangRef<ISlangBlob> code;
    if (slang::IModule* module = session->loadModule(file.c_str(), errors.out()))
      module->findEntryPointByName("main", entry.out());
    if (entry) entry->link(linked.out(), errors.out());
    if (linked) linked->getEntryPointCode(0, 0, code.out(), errors.out());
    if (!code) return {fmt::format("{}: {}", file, text_of(errors))};
    add_spirv_bytes(meaning, file, text_of(code));
  }
  return meaning;
}

inline void add_dxil_text(Meaning& meaning, const std::string& file, std::string_view text) {
  for (const std::string_view line : core::split(text, '\n')) {
    std::vector<std::string_view> words = core::split(core::trim(line), ' ');
    std::erase(words, "");
    if (line.contains("; Offset:") && !line.contains("_pad") && !line.contains('}'))
      meaning.offsets.insert(fmt::format("{} {}", file, core::join(words, " ")));
    if (line.contains("call void @dx.op.rawBufferStore") && !line.contains("float %"))
      meaning.constants.push_back(fmt::format("{} {}", file, core::join(words | std::views::drop(6), " ")));
    if (line.starts_with("; TEXCOORD")) meaning.locations.emplace(file, core::join(words, " "));
  }
}

inline Meaning by_dxc(const std::string& dxc, bool for_vulkan, const Files& files, const Defines& defines) {
  const ScratchFolder folder;
  for (const auto& [name, text] : files) folder.write(name, text);
  Meaning meaning;
  for (const auto& [file, profile] : Files{{"a_vs.hlsl", "vs_6_2"}, {"a_ps.hlsl", "ps_6_2"}}) {
    std::vector<std::string> arguments{"-T", profile};
    if (for_vulkan) arguments.insert(arguments.end(), {"-spirv", "-Fo", "out.spv"});
    for (const auto& [name, value] : defines) arguments.push_back(fmt::format("-D{}={}", name, value));
    arguments.push_back(file);
    const Outcome outcome = run_program(dxc, folder, arguments);
    if (outcome.status != 0) return {fmt::format("{}: {}", file, outcome.error)};
    if (for_vulkan) add_spirv_bytes(meaning, file, read_file(folder.path("out.spv")));
    if (!for_vulkan) add_dxil_text(meaning, file, outcome.out);
  }
  return meaning;
}

}  // namespace tests
