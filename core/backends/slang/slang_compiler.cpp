#include "core/backends/slang/slang_compiler.hpp"

#include <slang.h>

#include <fmt/format.h>

#include "core/backends/slang/hlsl_prelude.hpp"
#include "core/backends/slang/slang_reflection.hpp"
#include "core/backends/slang/slang_sessions.hpp"
#include "core/backends/spirv/source_listing.hpp"
#include "core/backends/spirv/spirv_input.hpp"
#include "core/backends/spirv/surviving_use.hpp"

namespace core {
namespace {

SlangStage slang_stage(std::optional<Stage> stage) {
  // In the order of Stage.
  static constexpr std::array stages{
      SLANG_STAGE_VERTEX,         SLANG_STAGE_HULL,         SLANG_STAGE_DOMAIN,        SLANG_STAGE_GEOMETRY,
      SLANG_STAGE_FRAGMENT,       SLANG_STAGE_COMPUTE,      SLANG_STAGE_AMPLIFICATION, SLANG_STAGE_MESH,
      SLANG_STAGE_RAY_GENERATION, SLANG_STAGE_INTERSECTION, SLANG_STAGE_ANY_HIT,       SLANG_STAGE_CLOSEST_HIT,
      SLANG_STAGE_MISS,           SLANG_STAGE_CALLABLE};
  return stage ? stages.at(std::to_underlying(*stage)) : SLANG_STAGE_NONE;
}

/// What comes after loading: layouts and code.
class Compilation {
 public:
  Compilation(const CompileRequest& request, SlangSessions::Loaded loaded)
      : request_(&request),
        session_(std::move(loaded.session)),
        module_(loaded.module),
        result_(std::move(loaded.result)) {}

  CompileResult run() {
    if (module_ != nullptr && !is_hlsl()) reflect_and_generate();
    if (module_ != nullptr && is_hlsl() && request_->goal == CompileGoal::generate) generate_for_hlsl();
    return std::move(result_);
  }

  [[nodiscard]] bool may_have_thin_matrix() const { return may_have_thin_matrix_; }

 private:
  using Program = SlangRef<slang::IComponentType>;

  [[nodiscard]] bool is_hlsl() const { return request_->language == Language::hlsl; }
  void report(const SlangRef<ISlangBlob>& log) { result_.messages.append_range(session_->messages_in(log)); }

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
    (*session_)->createCompositeComponentType(parts.data(), std::ssize(parts), composed.out(), log.out());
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
      constexpr std::uint32_t unnumbered_error = 39999;
      may_have_thin_matrix_ |=
          !code && std::ranges::contains(session_->messages_in(log), unnumbered_error, &CompilerMessage::code);
    }
  }

  void read_code(const SlangRef<ISlangBlob>& code, const EntryPoint& entry) {
    const auto real_path = [this](const Path& path) { return session_->files().real_path(path); };
    if (!is_hlsl() && request_->target != Target::vulkan) {
      if (request_->listing) result_.listing = listing_of_source(text_of(code), real_path);
      return;
    }
    const std::size_t known = result_.usage ? result_.usage->size() : 0;
    const std::span module{static_cast<const std::uint32_t*>(code->getBufferPointer()),
                           code->getBufferSize() / 4};
    add_module_facts(result_, module, *request_, real_path);
    if (!result_.usage || result_.usage->size() == known) return;
    result_.usage->back().name = entry.name;  // Slang calls it main
    keep_surviving_use(result_.usage->back(), module, request_->language);
  }

  const CompileRequest* request_;
  std::shared_ptr<SlangSession> session_;
  slang::IModule* module_ = nullptr;  // owned by the session
  CompileResult result_;
  bool may_have_thin_matrix_ = false;
};

}  // namespace

SlangCompiler::SlangCompiler() {
  slang::createGlobalSession(&global_);
  if (global_ != nullptr) sessions_ = std::make_unique<SlangSessions>(*global_);
}

SlangCompiler::~SlangCompiler() {
  sessions_.reset();
  if (global_ != nullptr) global_->release();
}

std::string SlangCompiler::version() { return fmt::format("Slang {}", spGetBuildTagString()); }

CompileResult SlangCompiler::compile(const CompileRequest& request, const SourceFile& file,
                                     const IncludeLookup& lookup) {
  if (global_ == nullptr)
    return {.messages = {{.kind = ProblemKind::compiler_failed, .text = "Slang could not start"}}};
  const auto compile_with = [&](const std::vector<Define>& defines) {
    CompileRequest changed = request;
    changed.defines.append_range(defines);
    return Compilation{changed, sessions_->load(changed, file, lookup)}.run();
  };
  if (request.listing && request.language == Language::hlsl)
    return compile_with({{std::string{as_written_macro}, "1"}});

  Compilation compilation{request, sessions_->load(request, file, lookup)};
  CompileResult result = compilation.run();
  if (!compilation.may_have_thin_matrix()) return result;
  if (auto usage = compile_with(thin_matrix_stand_ins()).usage) result.usage = std::move(usage);
  return result;
}

}  // namespace core
