#include "core/languages/slang/slang.hpp"

#include <algorithm>

#include "core/bindings/indirect_resources.hpp"
#include "core/languages/hlsl/entry_points.hpp"
#include "core/languages/hlsl/hlsl_edits.hpp"
#include "core/languages/hlsl/hlsl_interface.hpp"
#include "core/languages/slang/builtin_docs.hpp"
#include "core/languages/slang/dialect.hpp"
#include "core/languages/slang/macros.hpp"
#include "core/languages/slang/slang_resources.hpp"
#include "core/languages/slang/slang_runs.hpp"
#include "core/languages/slang/slang_verdict.hpp"
#include "core/languages/slang/traits.hpp"
#include "core/languages/slang/vocabulary.hpp"

namespace core {
namespace {

class SlangLanguage final : public LanguageSupport {
 public:
  SlangLanguage()
      : LanguageSupport(
            {.name = "slang",
             .title = "Slang",
             .files = {.extensions = {"slang"}, .header_extensions = {"slangh"}, .editor_ids = {"shaderslang"}},
             .toolchain = {.backend = Backend::slang,
                           .native_targets = {Target::vulkan, Target::d3d12},
                           .lists_resources = true,
                           .generates_every_form = true,
                           .takes_slangd_settings = true},
             .traits = slang_traits()}) {}

  void set_hooks(ReadOptions& options) const override {
    options.dialect = &slang_dialect();
    options.preprocessing = slang_preprocessing;
  }

  [[nodiscard]] Translator usual_translator(Target /*target*/) const override { return Translator::slang; }

  [[nodiscard]] std::vector<EntryPoint> entry_points(const Declarations& source,
                                                     const Settings& settings) const override {
    return hlsl_entry_points(source, settings);
  }

  CompileResult compile(const CompileRequest& request, const Declarations& source, Compiler& compiler,
                        const CompileResult* previous) const override {
    return run_slang(request, source, compiler, previous);
  }

  [[nodiscard]] std::vector<Problem> verdict(const CompileResult& result, std::vector<Problem> problems,
                                             const Declarations& source) const override {
    return as_older_slang_would_see(result.messages, problems, source);
  }

  Result<std::string> prepare_listing(CompileRequest& request) const override {
    // In the order of CodeForm.
    static constexpr std::array targets{Target::vulkan, Target::d3d12, Target::metal, Target::webgpu};
    request.target = targets.at(std::to_underlying(request.listing.value_or(CodeForm::spirv)));
    return LanguageSupport::prepare_listing(request);
  }

  void add_resources(const Evidence& evidence, ShaderFacts& facts) const override {
    facts.majorness = evidence.declarations->options().conventions.majorness.value_or(Majorness::column);
    add_slang_resources(evidence, facts);
    add_heap_resources(evidence, facts);
  }

  [[nodiscard]] bool has_unseen_stage(const Declarations& source,
                                      std::span<const EntryPoint> entries) const override {
    return has_unseen_hlsl_stage(source, entries);
  }

  [[nodiscard]] StageInterface stage_interface(const Declarations& source, const EntryPoint& entry,
                                               Target target) const override {
    // It also takes global inputs and outputs, which we do not follow.
    const auto is_varying = [](const Variable& variable) {
      return !variable.qualifiers.last_of({"in", "out"}).empty();
    };
    if (std::ranges::any_of(source.variables, is_varying)) return {};
    return hlsl_interface_of(source, entry, target, ResultOrder::last);
  }

  [[nodiscard]] const Vocabulary* vocabulary() const override { return &slang_vocabulary(); }
  [[nodiscard]] const BuiltinDocs* builtin_docs() const override { return &slang_builtin_docs(); }

  [[nodiscard]] const EditSpelling* edit_spelling() const override {
    static const HlslSpelling spelling{"half"};
    return &spelling;
  }
};

}  // namespace

std::unique_ptr<const LanguageSupport> slang_support() { return std::make_unique<SlangLanguage>(); }

}  // namespace core
