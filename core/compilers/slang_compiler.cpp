#include "core/compilers/slang_compiler.hpp"

#include <slang.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "core/compilers/hlsl_prelude.hpp"
#include "core/compilers/slang_files.hpp"
#include "core/compilers/slang_messages.hpp"
#include "core/compilers/slang_ref.hpp"
#include "core/compilers/slang_reflection.hpp"
#include "core/compilers/source_listing.hpp"
#include "core/compilers/spirv_input.hpp"

namespace core {
namespace {

using Option = slang::CompilerOptionName;

SlangStage slang_stage(std::optional<Stage> stage) {
  // In the order of Stage.
  static constexpr std::array stages{
      SLANG_STAGE_VERTEX,         SLANG_STAGE_HULL,         SLANG_STAGE_DOMAIN,        SLANG_STAGE_GEOMETRY,
      SLANG_STAGE_FRAGMENT,       SLANG_STAGE_COMPUTE,      SLANG_STAGE_AMPLIFICATION, SLANG_STAGE_MESH,
      SLANG_STAGE_RAY_GENERATION, SLANG_STAGE_INTERSECTION, SLANG_STAGE_ANY_HIT,       SLANG_STAGE_CLOSEST_HIT,
      SLANG_STAGE_MISS,           SLANG_STAGE_CALLABLE};
  return stage ? stages.at(std::to_underlying(*stage)) : SLANG_STAGE_NONE;
}

slang::TargetDesc target_of(const CompileRequest& request, slang::IGlobalSession& global) {
  // Whatever its target, HLSL is compiled to SPIR-V, where we can read what it keeps.
  switch (request.language == Language::hlsl ? Target::vulkan : request.target) {
    // Below shader model 5.1 a parameter block gets no space of its own.
    case Target::d3d12:
      return {.format = SLANG_HLSL,
              .profile =
                  global.findProfile(std::format("sm_6_{}", request.conventions.shader_model_minor()).c_str())};
    case Target::opengl: return {.format = SLANG_GLSL, .profile = global.findProfile("glsl_460")};
    case Target::metal: return {.format = SLANG_METAL};
    case Target::webgpu: return {.format = SLANG_WGSL};
    case Target::vulkan: break;
  }
  const unsigned minor = request.language == Language::hlsl ? 6 : request.conventions.spirv_minor();
  return {.format = SLANG_SPIRV, .profile = global.findProfile(std::format("spirv_1_{}", minor).c_str())};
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

/// One request, in a session of its own: a session never reads a file twice.
class Compilation {
 public:
  Compilation(slang::IGlobalSession& global, const CompileRequest& request, const IncludeLookup& lookup)
      : request_(&request), files_(lookup) {
    std::vector options{enabled(Option::EnableMachineReadableDiagnostics), enabled(Option::SkipSPIRVValidation),
                        enabled(Option::Optimization, SLANG_OPTIMIZATION_LEVEL_NONE),
                        enabled(Option::DebugInformation, SLANG_DEBUG_INFO_LEVEL_MINIMAL)};
    if (is_hlsl()) {
      options.append_range(std::array{enabled(Option::UnscopedEnum), enabled(Option::IgnoreCapabilities)});
    } else if (const std::optional<unsigned> year = request.conventions.slang_version) {
      options.push_back(enabled(Option::LanguageVersion, static_cast<int>(*year)));
    }
    std::vector<slang::PreprocessorMacroDesc> macros;
    for (const Define& define : request.defines) macros.push_back({define.name.c_str(), define.value.c_str()});

    slang::TargetDesc target = target_of(request, global);
    const auto target_options =
        vulkan_options(request.target == Target::vulkan && !is_hlsl() ? request.conventions : Conventions{});
    target.compilerOptionEntries = target_options.data();
    target.compilerOptionEntryCount = static_cast<std::uint32_t>(target_options.size());
    // Slang looks for `<name>` only through its search paths. Our lookup does the rest from any one of them.
    const std::string folder = parent_of(request.path);
    const char* search_path = folder.c_str();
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
                          .compilerOptionEntries = options.data(),
                          .compilerOptionEntryCount = static_cast<std::uint32_t>(options.size())},
                         session_.out());
  }

  CompileResult run(const SourceFile& file) {
    // The extension picks the language, so a file with another one is included by a file that has it.
    const bool is_wrapped = is_hlsl() || !file.path().ends_with(".slang") || !request_->preamble.empty();
    std::string wrapper = is_hlsl() ? hlsl_prelude() : "";
    for (const std::string& path : request_->preamble) {
      if (path == file.path()) break;
      wrapper += files_.include_of(path);
    }
    wrapper += files_.include_of(file.path());
    if (is_wrapped) wrapper_path_ = std::format("{}.{}", file.path(), name_of(request_->language));

    SlangRef<ISlangBlob> log;
    module_ = session_->loadModuleFromSourceString(
        std::filesystem::path{file.path()}.stem().c_str(), (is_wrapped ? wrapper_path_ : file.path()).c_str(),
        (is_wrapped ? wrapper : files_.text_of(file)).c_str(), log.out());
    report(log);
    if (module_ != nullptr && !is_hlsl()) reflect_and_generate();
    if (module_ != nullptr && is_hlsl() && request_->goal == CompileGoal::generate) generate_for_hlsl();
    result_.files_read = files_.paths();
    return std::move(result_);
  }

 private:
  using Program = SlangRef<slang::IComponentType>;

  [[nodiscard]] bool is_hlsl() const { return request_->language == Language::hlsl; }

  void report(const SlangRef<ISlangBlob>& log) {
    for (CompilerMessage& message : parse_slang_messages(text_of(log))) {
      // Only the end of the text, as after an unclosed brace, can be an error in the wrapper.
      if (!wrapper_path_.empty() && message.path == wrapper_path_) {
        message.path = request_->path;
        message.line = std::numeric_limits<std::uint32_t>::max();
      }
      message.path = files_.real_path(message.path);
      message.column = files_.byte_column(message.path, message.line, message.column);
      result_.messages.push_back(std::move(message));
    }
  }

  /// The module with one entry point, as `slangc -entry` builds it, or with none. Null after an error.
  Program link(const EntryPoint* entry, SlangRef<ISlangBlob>& log) {
    // The imports are linked first, which gives their resources slots before the entry point's.
    Program whole;
    module_->link(whole.out(), log.out());
    if (entry == nullptr || !whole) return whole;
    SlangRef<slang::IEntryPoint> function;
    module_->findAndCheckEntryPoint(entry->name.c_str(), slang_stage(entry->stage), function.out(), log.out());
    if (!function) return {};
    const std::array<slang::IComponentType*, 2> parts{whole.get(), function.get()};
    Program composed;
    Program linked;
    session_->createCompositeComponentType(parts.data(), std::ssize(parts), composed.out(), log.out());
    if (composed) composed->link(linked.out(), log.out());
    return linked;
  }

  void reflect_and_generate() {
    SlangRef<ISlangBlob> log;
    const Program whole = link(nullptr, log);
    slang::ProgramLayout* layout = whole ? whole->getLayout(0, log.out()) : nullptr;
    report(log);
    if (layout == nullptr) return;
    result_.resources = reflect_globals(*layout, request_->target);

    for (const EntryPoint& entry : request_->entry_points) {
      if (!entry.stage) continue;
      const Program program = link(&entry, log);
      layout = program ? program->getLayout(0, log.out()) : nullptr;
      report(log);
      if (layout == nullptr) continue;
      result_.resources->append_range(reflect_entry_point(*layout, request_->target));

      // The application supplies the arguments of a generic program, so there is no code to check yet.
      if (request_->goal == CompileGoal::check || program->getSpecializationParamCount() > 0) continue;
      SlangRef<ISlangBlob> code;
      program->getEntryPointCode(0, 0, code.out(), log.out());
      report(log);
      if (code) read_code(code, entry);
    }
  }

  /// What goes wrong here is about SPIR-V, and no verdict on the HLSL.
  void generate_for_hlsl() {
    for (const EntryPoint& entry : request_->entry_points) {
      SlangRef<ISlangBlob> log;
      SlangRef<ISlangBlob> code;
      const Program program = link(&entry, log);
      if (program && program->getLayout(0, log.out()) != nullptr)
        program->getEntryPointCode(0, 0, code.out(), log.out());
      if (code) read_code(code, entry);
      if (request_->listing) report(log);
    }
  }

  void read_code(const SlangRef<ISlangBlob>& code, const EntryPoint& entry) {
    const auto real_path = [this](const std::string& path) { return files_.real_path(path); };
    if (!is_hlsl() && request_->target != Target::vulkan) {
      if (request_->listing) result_.listing = listing_of_source(text_of(code), real_path);
      return;
    }
    const std::size_t known = result_.usage ? result_.usage->size() : 0;
    add_module_facts(result_,
                     {static_cast<const std::uint32_t*>(code->getBufferPointer()), code->getBufferSize() / 4},
                     *request_, real_path);
    // Slang calls it main.
    if (result_.usage && result_.usage->size() > known) result_.usage->back().name = entry.name;
  }

  const CompileRequest* request_;
  SlangFiles files_;
  std::string wrapper_path_;
  SlangRef<slang::ISession> session_;
  slang::IModule* module_ = nullptr;  // owned by the session
  CompileResult result_;
};

}  // namespace

SlangCompiler::SlangCompiler() { slang::createGlobalSession(&global_); }

SlangCompiler::~SlangCompiler() {
  if (global_ != nullptr) global_->release();
}

std::string SlangCompiler::version() { return std::format("Slang {}", spGetBuildTagString()); }

CompileResult SlangCompiler::compile(const CompileRequest& request, const SourceFile& file,
                                     const IncludeLookup& lookup) {
  if (global_ == nullptr)
    return {.messages = {{.kind = ProblemKind::compiler_failed, .text = "Slang could not start"}}};
  return Compilation{*global_, request, lookup}.run(file);
}

}  // namespace core
