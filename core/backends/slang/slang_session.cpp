#include "core/backends/slang/slang_session.hpp"

#include <fmt/format.h>

#include "core/backends/slang/hlsl_prelude.hpp"
#include "core/backends/slang/slang_messages.hpp"
#include "core/languages/slang/macros.hpp"

namespace core {
namespace {

using Option = slang::CompilerOptionName;

slang::TargetDesc target_of(const CompileRequest& request, slang::IGlobalSession& global) {
  // Whatever its target, HLSL is compiled to SPIR-V, where we can read what it keeps.
  switch (request.language == Language::hlsl ? Target::vulkan : request.target) {
    // Below shader model 5.1 a parameter block gets no space of its own.
    case Target::d3d12:
      return {.format = SLANG_HLSL,
              .profile =
                  global.findProfile(fmt::format("sm_6_{}", request.conventions.shader_model_minor()).c_str())};
    case Target::opengl: return {.format = SLANG_GLSL, .profile = global.findProfile("glsl_460")};
    case Target::metal: return {.format = SLANG_METAL};
    case Target::webgpu: return {.format = SLANG_WGSL};
    case Target::vulkan: break;
  }
  const unsigned minor = request.language == Language::hlsl ? 6 : request.conventions.spirv_minor();
  return {.format = SLANG_SPIRV, .profile = global.findProfile(fmt::format("spirv_1_{}", minor).c_str())};
}

slang::CompilerOptionEntry enabled(Option name, int value = 1) { return {name, {.intValue0 = value}}; }

/// These belong to the target: on the session, a shift would move D3D registers too.
std::vector<slang::CompilerOptionEntry> vulkan_options(const Conventions& conventions) {
  std::vector<slang::CompilerOptionEntry> options;
  if (conventions.vulkan_layout == VulkanLayout::scalar)
    options.push_back(enabled(Option::GLSLForceScalarLayout));
  if (conventions.vulkan_layout == VulkanLayout::dx) options.push_back(enabled(Option::ForceDXLayout));
  if (conventions.vulkan_layout == VulkanLayout::c) options.push_back(enabled(Option::ForceCLayout));
  if (conventions.shifts.empty()) return options;

  // Slang numbers the classes in this order, and can crash unless each of them has a shift.
  static constexpr std::array classes{SlotClass::u, SlotClass::s, SlotClass::t, SlotClass::b};
  for (int kind = 0; std::cmp_less(kind, classes.size()); ++kind) {
    const SlotClass register_class = classes.at(kind);
    const auto everywhere =
        static_cast<int>(conventions.shift_of(register_class, std::numeric_limits<std::uint32_t>::max()));
    options.push_back({Option::VulkanBindShiftAll, {.intValue0 = kind, .intValue1 = everywhere}});
    for (const RegisterShift& shift : conventions.shifts) {
      if (shift.register_class != register_class || !shift.space) continue;
      options.push_back({Option::VulkanBindShift,
                         {.intValue0 = kind << 24 | static_cast<int>(*shift.space),
                          .intValue1 = static_cast<int>(shift.amount)}});
    }
  }
  return options;
}

constexpr auto switches = std::to_array<std::pair<std::string_view, Option>>({
    {"-ignore-capabilities", Option::IgnoreCapabilities},
    {"-unscoped-enum", Option::UnscopedEnum},
    {"-disable-non-essential-validations", Option::DisableNonEssentialValidations},
    {"-enable-effect-annotations", Option::EnableEffectAnnotations},
});

}  // namespace

SlangSession::SlangSession(slang::IGlobalSession& global, const CompileRequest& request,
                           const IncludeLookup& lookup)
    : files_(lookup, request.includes), path_(request.path) {
  const bool is_hlsl = request.language == Language::hlsl;
  std::vector options{enabled(Option::EnableMachineReadableDiagnostics), enabled(Option::SkipSPIRVValidation),
                      enabled(Option::Optimization, SLANG_OPTIMIZATION_LEVEL_NONE),
                      enabled(Option::DebugInformation, SLANG_DEBUG_INFO_LEVEL_MINIMAL)};
  if (is_hlsl) {
    options.append_range(std::array{enabled(Option::UnscopedEnum), enabled(Option::IgnoreCapabilities)});
  } else if (const std::optional<unsigned> year = request.conventions.slang_version) {
    options.push_back(enabled(Option::LanguageVersion, static_cast<int>(*year)));
  }
  for (const auto& [flag, option] : switches) {
    if (std::ranges::contains(request.conventions.slang_switches, flag)) options.push_back(enabled(option));
  }
  std::vector<slang::PreprocessorMacroDesc> macros;
  for (const Define& define : request.defines) macros.push_back({define.name.c_str(), define.value.c_str()});

  slang::TargetDesc target = target_of(request, global);
  const auto target_options =
      vulkan_options(request.target == Target::vulkan && !is_hlsl ? request.conventions : Conventions{});
  target.compilerOptionEntries = target_options.data();
  target.compilerOptionEntryCount = static_cast<std::uint32_t>(target_options.size());
  // Slang looks for `<name>` only through its search paths. Our lookup does the rest from any one of them.
  const Path folder = request.path.parent();
  const char* search_path = folder.text().c_str();
  global.createSession({.targets = &target,
                        .targetCount = 1,
                        // The API's default is row-major; slangc's and DXC's is not.
                        .defaultMatrixLayoutMode = request.conventions.majorness == Majorness::row
                                                       ? SLANG_MATRIX_LAYOUT_ROW_MAJOR
                                                       : SLANG_MATRIX_LAYOUT_COLUMN_MAJOR,
                        .searchPaths = &search_path,
                        .searchPathCount = 1,
                        .preprocessorMacros = macros.data(),
                        .preprocessorMacroCount = std::ssize(macros),
                        .fileSystem = &files_,
                        .enableEffectAnnotations = is_hlsl,
                        .compilerOptionEntries = options.data(),
                        .compilerOptionEntryCount = static_cast<std::uint32_t>(options.size())},
                       session_.out());
}

std::vector<CompilerMessage> SlangSession::load_imports(const CompileRequest& request) {
  std::vector<CompilerMessage> messages;
  for (const Import& each : request.imports) {
    SlangRef<ISlangBlob> log;
    const slang::IModule* module = session_->loadModule(each.name.c_str(), log.out());
    messages.append_range(messages_in(log));
    if (module == nullptr) break;
  }
  return messages;
}

SlangSession::Module SlangSession::load(const CompileRequest& request, const SourceFile& file) {
  const bool is_hlsl = request.language == Language::hlsl;
  const bool is_first = ++load_count_ == 1;
  const Path path = is_first ? file.path() : files_.new_version_of(file.path());
  const std::string name = std::string{file.path().stem()} + (is_first ? "" : fmt::format("_{}", load_count_));

  // The extension picks the language, so a file with another one is included by a file that has it.
  const bool is_wrapped = is_hlsl || !file.path().name().ends_with(".slang") || !request.preamble.empty();
  std::string wrapper = is_hlsl ? hlsl_prelude() : "";
  // The wrapper is Slang, whatever slangc would take the file for.
  if (!is_hlsl) {
    for (const Define& macro : slang_language_macros(file.path()))
      wrapper += fmt::format("#undef {0}\n#define {0} {1}\n", macro.name, macro.value);
  }
  for (const Path& each : request.preamble) {
    if (each == file.path()) break;
    wrapper += files_.include_of(each);
  }
  wrapper += files_.include_of(path);
  if (is_wrapped) wrapper_path_ = Path::verbatim(fmt::format("{}.{}", path, name_of(request.language)));

  const SlangInt modules_before = session_->getLoadedModuleCount();
  SlangRef<ISlangBlob> log;
  Module loaded{
      session_->loadModuleFromSourceString(name.c_str(), (is_wrapped ? wrapper_path_ : path).text().c_str(),
                                           (is_wrapped ? wrapper : files_.text_of(file)).c_str(), log.out())};
  loaded.messages = messages_in(log);
  // Slang remembers an import that it could not find, and does not say so twice.
  has_other_imports_ =
      session_->getLoadedModuleCount() > modules_before + 1 ||
      std::ranges::contains(loaded.messages, ProblemKind::missing_include, &CompilerMessage::kind);
  return loaded;
}

std::vector<CompilerMessage> SlangSession::messages_in(const SlangRef<ISlangBlob>& log) const {
  std::vector<CompilerMessage> messages = parse_slang_messages(text_of(log));
  for (CompilerMessage& message : messages) {
    // Only the end of the text, as after an unclosed brace, can be an error in the wrapper.
    if (!wrapper_path_.empty() && message.path == wrapper_path_) {
      message.path = path_;
      message.line = std::numeric_limits<std::uint32_t>::max();
    }
    message.path = files_.real_path(message.path);
    message.column = files_.byte_column(message.path, message.line, message.column);
  }
  return messages;
}

}  // namespace core
