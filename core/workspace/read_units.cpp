#include "core/workspace/read_units.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/glsl/target_evidence.hpp"
#include "core/languages/hlsl/beyond_slang.hpp"
#include "core/languages/hlsl/dxc_choice.hpp"
#include "core/languages/hlsl/dxc_runs.hpp"
#include "core/project/entry_points.hpp"
#include "core/project/file_kind.hpp"
#include "core/project/translation.hpp"
#include "core/sema/predefined_macros.hpp"
#include "core/sema/reader.hpp"
#include "core/workspace/compiler_problems.hpp"
#include "core/workspace/oversized.hpp"

namespace core {
namespace {

Guess<std::vector<Target>> default_targets(const Declarations& declarations, const Settings& settings) {
  const Language language = declarations.options().language;
  if (language == Language::hlsl) {
    if (settings.conventions.builds_with_glslang(language)) return {{Target::vulkan}, "glslang builds it"};
    if (!uses_vulkan_attributes(declarations)) return {{Target::d3d12}, "the default for HLSL"};
    return {{Target::d3d12, Target::vulkan}, "the default for HLSL that uses vk::"};
  }
  if (language == Language::slang) return {{Target::vulkan}, "the default for Slang"};
  if (std::optional<std::string> evidence = opengl_evidence(declarations))
    return {{Target::opengl}, std::move(*evidence)};
  return {{Target::vulkan}, "the default for GLSL"};
}

/// Those of the settings that are defined, or else those that can be found.
std::vector<EntryPoint> entry_points_in(const Declarations& declarations, const Settings& settings) {
  const std::optional<Stage> file_stage = declarations.options().stage;
  if (settings.entry_points.empty() || declarations.options().language == Language::glsl)
    return find_entry_points(declarations, file_stage);
  std::vector<EntryPoint> entries;
  for (EntryPoint entry : settings.entry_points) {
    const auto function = std::ranges::find(declarations.functions, entry.name, &Function::name);
    if (function == declarations.functions.end()) continue;
    if (!entry.stage) entry.stage = settings.stage;
    if (!entry.stage) entry.stage = stage_of(*function, declarations);
    if (!entry.stage) entry.stage = file_stage;
    add_unique(entries, std::move(entry));
  }
  return entries;
}

void choose_entry_points(Unit& unit, const Settings& settings) {
  const Declarations& declarations = *unit.declarations;
  unit.entry_points = entry_points_in(declarations, settings);
  if (unit.language() == Language::glsl || has_header_extension(unit.file->path()) ||
      !declarations.sources.problems.empty())
    return;
  for (const EntryPoint& entry : settings.entry_points) {
    if (std::ranges::contains(unit.entry_points, entry.name, &EntryPoint::name)) continue;
    unit.problems.push_back({ProblemKind::error, start_of(declarations),
                             fmt::format("the entry point '{}' is not defined", entry.name)});
  }
}

bool is_hlsl_by_glslang(const Unit& unit) {
  return unit.language() == Language::hlsl &&
         unit.declarations->options().conventions.builds_with_glslang(Language::hlsl);
}

std::vector<Doubt> doubts_about(const Unit& unit, const Settings& settings,
                                const std::optional<DxcChoice>& dxc) {
  std::vector<Doubt> doubts = settings.doubts;
  std::erase_if(doubts, [&](const Doubt& doubt) {
    const bool is_followed = dxc && std::ranges::contains(dxc->flags, doubt.flag);
    return is_followed || (!doubt.flag.empty() && std::ranges::contains(settings.harmless_flags, doubt.flag));
  });
  if (is_hlsl_by_glslang(unit)) {
    doubts.push_back({fact::automatic_slots | fact::used | fact::dead | fact::formats | fact::locations,
                      "glslang builds this HLSL"});
  }
  return doubts;
}

/// Why the compiler would only give false errors, if it would.
std::optional<Problem> obstacle_to_compiling(const Unit& unit) {
  const Declarations& declarations = *unit.declarations;
  if (is_hlsl_by_glslang(unit)) {
    if (std::ranges::any_of(unit.entry_points, [](const EntryPoint& entry) { return entry.stage.has_value(); }))
      return std::nullopt;
    return Problem{
        ProblemKind::checks_limited, start_of(declarations),
        R"(compile errors are not checked: glslang needs an entry point and its stage. Set "entryPoints" in shadelens.json)"};
  }
  if (unit.language() == Language::hlsl) return beyond_slang(declarations);
  if (unit.language() != Language::glsl) return std::nullopt;
  const bool has_version = glsl_version_of(declarations.main_tokens()).number != 0;
  std::string_view cause;
  if (unit.entry_points.empty() && (!has_version || !declarations.options().stage)) {
    cause =
        R"(it has no main(), and no shader was found to include it. Set "context" or "defines" in shadelens.json)";
  } else if (!declarations.options().stage) {
    cause = R"(its stage is unknown. Name it .vert, .frag or .comp, or set "stage" in shadelens.json)";
  } else {
    return std::nullopt;
  }
  return Problem{ProblemKind::checks_limited, start_of(declarations),
                 fmt::format("compile errors are not checked: {}", cause)};
}

CompileRequest request_for(const Unit& unit, FileStore& files, std::optional<DxcChoice> dxc = std::nullopt) {
  const Declarations& declarations = *unit.declarations;
  const ReadOptions& options = declarations.options();
  CompileRequest request{.language = unit.language(),
                         .target = unit.compiled_for(),
                         .path = unit.file->path(),
                         .search = unit.search,
                         .preamble = options.preamble,
                         .conventions = options.conventions,
                         .entry_points = unit.entry_points,
                         .dxc = std::move(dxc)};
  for (const auto& lexed : declarations.sources.files) {
    const SourceFile& file = *lexed->file;
    request.sources.push_back(file.path());
    if (files.overlays().contains(file.path())) request.unsaved.push_back({file.path(), file.text()});
  }
  for (const IncludeEdge& edge : declarations.sources.includes) {
    if (edge.is_guess) add_unique(request.search.guesses, {edge.name, edge.includer, edge.path});
    if (!edge.path.empty())
      request.includes.push_back({edge.name, edge.includer, edge.path, edge.context.is_angled});
  }
  const IncludeLookup lookup{files, request.search};
  for (const IncludeEdge& edge : declarations.imports) {
    // Slang is asked for them by name, which it looks up as if the main file had written it.
    const bool is_found =
        !edge.path.empty() &&
        (edge.includer == request.path || lookup.locate_module(edge.name, request.path).path == edge.path);
    if (edge.is_import && is_found)
      add_unique(request.imports, {edge.name.substr(0, edge.name.rfind('.')), edge.path});
  }
  if (unit.language() == Language::glsl) {
    if (request.target != Target::opengl) request.target = Target::vulkan;
    request.entry_points = {{"main", options.stage}};
    const bool has_version = glsl_version_of(declarations.main_tokens()).number != 0;
    if (!options.conventions.glslang.overrides_version) {
      request.conventions.glsl_version =
          has_version ? std::nullopt : std::optional{glsl_version_for(declarations.main_tokens(), options)};
    }
  }
  if (unit.language() == Language::hlsl && !request.dxc && !is_hlsl_by_glslang(unit))
    request.defines = dxc_macros(options);
  for (const Define& define : options.defines) {
    std::erase_if(request.defines, [&define](const Define& old) { return old.name == define.name; });
    request.defines.push_back(define);
  }
  return request;
}

/// One for each folder that an include path would have to name, however many files were found through it.
std::vector<Assumption> guessed_includes(const Sources& sources, const std::string& root) {
  std::vector<Assumption> all;
  for (const IncludeEdge& edge : sources.includes) {
    if (!edge.is_guess) continue;
    const std::optional<std::string> folder = edge.guessed_folder();
    const std::string value = relative_path(root, folder.value_or(edge.path));
    if (std::ranges::contains(all, value, &Assumption::value)) continue;
    all.push_back(
        {folder ? "include path" : "include", value, fmt::format("a guess, to find '{}'", edge.name)});
  }
  return all;
}

class UnitReader {
 public:
  UnitReader(const UnitSource& source, FileStore& files, TokenCache& tokens, ProjectIndex& project)
      : source_(&source),
        files_(&files),
        tokens_(&tokens),
        project_(&project),
        lexed_(tokens.tokens_of(source.file)) {}

  Result<std::vector<Unit>> run() {
    if (!choose_language()) {
      if (has_unsupported_extension(path()))
        return fail("{} is not checked: shadelens does not read .{} shaders", path(), extension_of(path()));
      return fail(
          R"(cannot tell the language of {}: name it .glsl, .hlsl or .slang, or set "language" in shadelens.json)",
          path());
    }
    if (options_.language == Language::spirv) return std::vector{spirv_unit()};
    choose_stage();
    options_.defines = settings_.defines;
    options_.preamble = settings_.preamble;
    options_.conventions = settings_.conventions;
    options_.specialization = settings_.specialization;
    options_.root_signature_macro = settings_.root_signature_macro;
    for (const std::string& path : settings_.preamble) {
      const FileRef file = files_->load_if_present(path);
      const GlslVersion version = file ? glsl_version_of(tokens_->tokens_of(file)->tokens) : GlslVersion{};
      if (version.number != 0) options_.conventions.glsl_version = version;
    }

    const Target usual = options_.language == Language::hlsl ? Target::d3d12 : Target::vulkan;
    const auto first =
        read_for(translation(settings_.targets.empty() ? usual : settings_.targets.front()).compiled_for);
    const Guess<std::vector<Target>> targets = settings_.targets.empty()
                                                   ? default_targets(*first, settings_)
                                                   : Guess{settings_.targets, settings_.origin_of("targets")};
    const std::vector<DxcRun> runs =
        dxc_runs(*first, settings_.entry_points, [&](std::optional<Stage> profile) {
          options_.profile = profile;
          return entry_points_in(profile ? *read_for(first->options().target) : *first, settings_);
        });
    options_.profile.reset();
    return runs.empty() ? units_for(targets, first) : units_for_each(runs, targets);
  }

 private:
  /// `first` has been read for one of the targets, or is null.
  std::vector<Unit> units_for(const Guess<std::vector<Target>>& targets,
                              const std::shared_ptr<const Declarations>& first) {
    std::vector<Unit> units;
    for (const Target target : targets.value) {
      const Target compiled_for = translation(target).compiled_for;
      units.push_back(unit_of(first && compiled_for == first->options().target ? first : read_for(compiled_for),
                              target, targets.origin));
    }
    units.front().is_doubtful_target = settings_.targets.empty() && units.size() > 1;
    return units;
  }

  std::vector<Unit> units_for_each(const std::vector<DxcRun>& runs, const Guess<std::vector<Target>>& targets) {
    std::vector<Unit> units;
    for (const DxcRun& run : runs) {
      options_.profile = run.profile;
      settings_.entry_points = run.entry_points;
      std::erase_if(assumptions_, [](const Assumption& each) { return each.subject == "stage"; });
      if (run.profile) {
        assumptions_.push_back(
            {"stage", std::string{name_of(*run.profile)},
             fmt::format("that of '{}', for {}", run.entry_points.front().name, dxc_stage_macro)});
      }
      units.append_range(units_for(targets, nullptr));
    }
    for (Unit& unit : units) unit.has_other_stages = runs.size() > 1;
    return units;
  }

  [[nodiscard]] const std::string& path() const { return source_->file->path(); }

  [[nodiscard]] Translation translation(Target target) const {
    return translation_to(target, options_.language, settings_.conventions.translators);
  }

  bool choose_language() {
    std::optional<Guess<Language>> language = guess_language(path(), lexed_->tokens);
    if (!language && source_->language_hint) language = {*source_->language_hint, "from the editor"};
    settings_ = source_->configuration->merged(*source_->user, true);
    if (settings_.language && (!language || language->value != Language::spirv))
      language = {*settings_.language, settings_.origin_of("language")};
    if (is_spirv_binary(path())) language = {Language::spirv, "from its extension"};
    if (!language) return false;
    if (language->value != Language::glsl) settings_ = source_->configuration->merged(*source_->user, false);
    if (language->value == Language::hlsl && settings_.conventions.hlsl_compiler == HlslCompiler::slang)
      language = {Language::slang, "it is HLSL that the project builds with Slang"};
    options_.language = language->value;
    assumptions_.push_back({"language", std::string{name_of(language->value)}, language->origin});
    return true;
  }

  void choose_stage() {
    std::optional<Guess<Stage>> stage = stated_stage(path(), lexed_->tokens);
    if (!stage && options_.language == Language::glsl) stage = glsl_stage_from_content(lexed_->tokens);
    if (!settings_.entry_points.empty() && settings_.entry_points.front().stage)
      stage = {*settings_.entry_points.front().stage, settings_.origin_of("entryPoints")};
    if (settings_.stage) stage = {*settings_.stage, settings_.origin_of("stage")};
    if (!stage && options_.language == Language::glsl) stage = glsl_stage_from_includes();
    if (!stage) return;
    options_.stage = stage->value;
    assumptions_.push_back({"stage", std::string{name_of(stage->value)}, stage->origin});
  }

  /// A shader may be no more than a few defines and the header that has its code.
  std::optional<Guess<Stage>> glsl_stage_from_includes() {
    if (glsl_version_of(lexed_->tokens).number == 0) return std::nullopt;
    options_.defines = settings_.defines;
    return glsl_stage_from_content(read_for(Target::vulkan)->tokens);
  }

  std::shared_ptr<const Declarations> read_for(Target target) {
    options_.target = target;
    // glslang builds HLSL for Vulkan alone.
    if (settings_.conventions.hlsl_compiler == HlslCompiler::glslang)
      options_.conventions.hlsl_compiler = target == Target::vulkan ? HlslCompiler::glslang : HlslCompiler::dxc;
    const IncludeLookup lookup{*files_, settings_.search,
                               settings_.searches_project.value_or(true) ? project_ : nullptr};
    return read_shader(source_->file, options_, lookup, *tokens_, source_->snapshots);
  }

  [[nodiscard]] std::vector<Assumption> assumptions_of(const Unit& unit,
                                                       const std::string& target_origin) const {
    std::vector<Assumption> all = assumptions_;
    all.push_back({"target", std::string{name_of(unit.target())}, target_origin});
    if (unit.translator) {
      all.push_back({"translator", std::string{name_of(*unit.translator)},
                     translation(unit.target()).is_stated ? settings_.origin_of("translator")
                                                          : "the default for this language and target"});
    }
    if (!unit.variant.empty())
      all.push_back({"variant", unit.variant, fmt::format("one of {}", unit.configuration->variants->size())});
    const ReadOptions& options = unit.declarations->options();
    if (options.conventions.native_16_bit != settings_.conventions.native_16_bit)
      all.push_back({"16-bit types", "on", "it uses a type that needs them"});
    if (unit.language() == Language::glsl && glsl_version_of(lexed_->tokens).number == 0 &&
        !options.conventions.glsl_version)
      all.push_back({"GLSL version", std::to_string(glsl_version_for(lexed_->tokens, options).number),
                     "it has no #version line"});
    std::ranges::copy_if(settings_.stated, std::back_inserter(all), [](const Assumption& each) {
      return !is_one_of(each.subject, {"language", "stage", "targets", "context", "dxc", "translator"});
    });
    all.append_range(guessed_includes(unit.declarations->sources, project_->root()));
    return all;
  }

  /// There is nothing here for the reader: a worker assembles and reflects it.
  [[nodiscard]] Unit spirv_unit() const {
    auto declarations = std::make_shared<Declarations>();
    declarations->symbols.options = options_;
    declarations->sources.files.push_back(std::make_shared<LexedFile>(source_->file));
    declarations->modules.push_back({source_->file});
    Unit unit{.file = source_->file,
              .declarations = std::move(declarations),
              .configuration = source_->configuration,
              .policy = settings_.policy,
              .packing = settings_.packing,
              .assumptions = assumptions_};
    unit.assumptions.push_back({"target", std::string{name_of(unit.target())}, "the default for SPIR-V"});
    if (is_spirv_binary(path()) || !lexed_->tokens.empty()) unit.request = request_for(unit, *files_);
    return unit;
  }

  [[nodiscard]] Unit unit_of(std::shared_ptr<const Declarations> declarations, Target target,
                             const std::string& target_origin) const {
    const Variant* variant = source_->configuration->variant(source_->user->variant);
    Unit unit{.file = source_->file,
              .declarations = std::move(declarations),
              .configuration = source_->configuration,
              .variant = variant != nullptr ? variant->name : "",
              .search = settings_.search,
              .translator = translation(target).translator,
              .policy = settings_.policy,
              .packing = settings_.packing};
    const Sources& sources = unit.declarations->sources;
    if (target != unit.compiled_for()) unit.translated_to = target;
    unit.doubts = doubts_about(unit, settings_, std::nullopt);
    unit.targets_are_guessed = settings_.targets.empty();
    unit.ties = {settings_.host, settings_.programs.libclang, settings_.pipelines};
    unit.assumptions = assumptions_of(unit, target_origin);
    unit.rests_on_project = std::ranges::any_of(
        sources.includes, [](const IncludeEdge& edge) { return edge.is_guess || edge.path.empty(); });
    // Whatever else is wrong may be for want of the settings.
    if (!unit.configuration->is_unreadable) unit.problems = sources.problems;
    choose_entry_points(unit, settings_);
    if (std::optional<Problem> oversized = oversized_variable(*unit.declarations)) {
      unit.problems.push_back(std::move(*oversized));
      return unit;
    }

    // Slang is still asked for the declarations of a Slang file that lacks an include.
    const bool is_whole_enough =
        sources.problems.empty() ||
        (unit.language() == Language::slang &&
         !std::ranges::contains(sources.problems, ProblemKind::compiler_failed, &Problem::kind));
    if (!is_whole_enough || lexed_->tokens.empty() || unit.configuration->is_unreadable) return unit;
    std::optional<DxcChoice> dxc = is_hlsl_by_glslang(unit) ? std::nullopt : choose_dxc(unit, settings_);
    if (dxc) unit.doubts = doubts_about(unit, settings_, dxc);
    if (std::optional<Problem> obstacle = dxc ? std::nullopt : obstacle_to_compiling(unit)) {
      unit.problems.push_back(std::move(*obstacle));
    } else {
      unit.request = request_for(unit, *files_, std::move(dxc));
      unit.request->is_being_edited = source_->snapshots != nullptr && source_->snapshots->edited() == path();
    }
    return unit;
  }

  const UnitSource* source_;
  FileStore* files_;
  TokenCache* tokens_;
  ProjectIndex* project_;
  std::shared_ptr<const LexedFile> lexed_;
  Settings settings_;
  ReadOptions options_;
  std::vector<Assumption> assumptions_;
};

}  // namespace

Result<std::vector<Unit>> read_units(const UnitSource& source, FileStore& files, TokenCache& tokens,
                                     ProjectIndex& project) {
  return UnitReader{source, files, tokens, project}.run();
}

}  // namespace core
