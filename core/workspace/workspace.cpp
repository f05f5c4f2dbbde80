#include "core/workspace/workspace.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/reader/predefined_macros.hpp"
#include "core/reader/reader.hpp"
#include "core/workspace/beyond_slang.hpp"
#include "core/workspace/compiler_problems.hpp"

namespace core {
namespace {

constexpr std::string_view from_settings = "from the settings";

Guess<std::vector<Target>> default_targets(const Declarations& declarations) {
  const Language language = declarations.options().language;
  if (language == Language::hlsl) {
    if (!uses_vulkan_attributes(declarations)) return {{Target::d3d12}, "the default for HLSL"};
    return {{Target::d3d12, Target::vulkan}, "the default for HLSL that uses vk::"};
  }
  if (language == Language::slang) return {{Target::vulkan}, "the default for Slang"};
  if (std::optional<std::string> evidence = opengl_evidence(declarations))
    return {{Target::opengl}, std::move(*evidence)};
  return {{Target::vulkan}, "the default for GLSL"};
}

void choose_entry_points(Unit& unit, const Settings& settings) {
  const Declarations& declarations = *unit.declarations;
  const std::optional<Stage> file_stage = declarations.options().stage;
  if (settings.entry_points.empty() || unit.language() == Language::glsl) {
    unit.entry_points = find_entry_points(declarations, file_stage);
    return;
  }
  for (EntryPoint entry : settings.entry_points) {
    const auto function = std::ranges::find(declarations.functions, entry.name, &Function::name);
    if (function == declarations.functions.end()) {
      unit.problems.push_back({ProblemKind::error, start_of(declarations),
                               std::format("the entry point '{}' is not defined", entry.name)});
      continue;
    }
    if (!entry.stage) entry.stage = settings.stage;
    if (!entry.stage) entry.stage = stage_of(*function, declarations);
    if (!entry.stage) entry.stage = file_stage;
    add_unique(unit.entry_points, std::move(entry));
  }
}

/// Why the compiler would only give false errors, if it would.
std::optional<Problem> obstacle_to_compiling(const Unit& unit) {
  const Declarations& declarations = *unit.declarations;
  if (unit.language() == Language::hlsl) return beyond_slang(declarations);
  if (unit.language() != Language::glsl) return std::nullopt;
  const bool has_version = glsl_version_of(declarations.sources.files.front()->tokens).number != 0;
  std::string_view cause;
  if (unit.entry_points.empty() && (!has_version || !declarations.options().stage)) {
    cause = "it has no main(), so it can only be compiled as part of a file that includes it";
  } else if (!declarations.options().stage) {
    cause = "its stage is unknown: name it .vert, .frag or .comp, or set the stage";
  } else {
    return std::nullopt;
  }
  return Problem{ProblemKind::checks_limited, start_of(declarations),
                 std::format("compile errors are not checked: {}", cause)};
}

CompileRequest request_for(const Unit& unit, const Settings& settings, const FileStore& files) {
  const Declarations& declarations = *unit.declarations;
  CompileRequest request{.language = unit.language(),
                         .target = unit.target(),
                         .path = declarations.main_file()->path(),
                         .include_paths = settings.include_paths,
                         .entry_points = unit.entry_points};
  for (const auto& lexed : declarations.sources.files) {
    const SourceFile& file = *lexed->file;
    if (files.overlays().contains(file.path())) request.unsaved.push_back({file.path(), file.text()});
  }
  if (unit.language() == Language::glsl) {
    if (unit.target() != Target::opengl) request.target = Target::vulkan;
    request.entry_points = {{"main", declarations.options().stage}};
  }
  if (unit.language() == Language::hlsl) request.defines = dxc_macros(declarations.options());
  request.defines.append_range(settings.defines);
  return request;
}

Unit make_unit(std::shared_ptr<const Declarations> declarations, std::vector<Assumption> assumptions,
               const Settings& settings, const FileStore& files) {
  Unit unit{
      .declarations = std::move(declarations), .assumptions = std::move(assumptions), .rule = settings.rule};
  if (unit.declarations->options().native_16_bit) {
    unit.assumptions.push_back({"16-bit types", "on", "it uses a type that needs them"});
  }
  const Sources& sources = unit.declarations->sources;
  unit.problems = sources.problems;
  choose_entry_points(unit, settings);
  // Without one of its includes, a file only gives a cascade of errors.
  if (!sources.problems.empty() || sources.files.front()->tokens.empty()) return unit;

  if (std::optional<Problem> obstacle = obstacle_to_compiling(unit)) {
    unit.problems.push_back(std::move(*obstacle));
  } else {
    unit.request = request_for(unit, settings, files);
  }
  return unit;
}

}  // namespace

Result<std::vector<Unit>> Workspace::read(const std::string& path, const Settings& settings,
                                          std::optional<Language> language_hint) {
  const Result<FileRef> file = files_.load(path);
  if (!file) return std::unexpected(file.error());
  const std::shared_ptr<const LexedFile> lexed = tokens_.tokens_of(*file);

  std::optional<Guess<Language>> language = guess_language(path, lexed->tokens);
  if (!language && language_hint) language = {*language_hint, "from the editor"};
  if (settings.language) language = {*settings.language, std::string{from_settings}};
  if (!language)
    return fail("cannot tell the language of {}: name it .glsl, .hlsl or .slang, or set the language", path);
  std::vector<Assumption> assumptions{{"language", std::string{name_of(language->value)}, language->origin}};

  std::optional<Guess<Stage>> stage = stated_stage(path, lexed->tokens);
  if (!stage && language->value == Language::glsl) stage = glsl_stage_from_content(lexed->tokens);
  if (!settings.entry_points.empty() && settings.entry_points.front().stage) {
    stage = {*settings.entry_points.front().stage, std::string{from_settings}};
  }
  if (settings.stage) stage = {*settings.stage, std::string{from_settings}};
  if (stage) assumptions.push_back({"stage", std::string{name_of(stage->value)}, stage->origin});

  const IncludeLookup lookup{files_, settings.include_paths};
  const auto read_for = [&](Target target) {
    const ReadOptions options{.language = language->value,
                              .target = target,
                              .stage = stage.transform([](const Guess<Stage>& guess) { return guess.value; }),
                              .defines = settings.defines};
    return read_shader(*file, options, lookup, tokens_);
  };
  const Target usual = language->value == Language::hlsl ? Target::d3d12 : Target::vulkan;
  const auto first = read_for(settings.targets.empty() ? usual : settings.targets.front());
  const Guess<std::vector<Target>> targets =
      settings.targets.empty() ? default_targets(*first) : Guess{settings.targets, std::string{from_settings}};

  std::vector<Unit> units;
  for (const Target target : targets.value) {
    std::vector<Assumption> all = assumptions;
    all.push_back({"target", std::string{name_of(target)}, targets.origin});
    units.push_back(make_unit(target == first->options().target ? first : read_for(target), std::move(all),
                              settings, files_));
  }
  return units;
}

Result<std::vector<ShaderFacts>> Workspace::check(const std::string& path, const Settings& settings,
                                                  Compiler& compiler) {
  const Result<std::vector<Unit>> units = read(path, settings);
  if (!units) return std::unexpected(units.error());
  std::vector<ShaderFacts> shaders;
  const std::vector<CompileResult> results = compile_all(*units, compiler, CompileGoal::generate);
  for (const auto& [unit, result] : std::views::zip(*units, results)) shaders.push_back(analyze(unit, &result));
  return shaders;
}

bool Workspace::is_shader(const std::string& path) {
  if (!has_ambiguous_extension(path)) return has_shader_extension(path);
  const Result<FileRef> file = files_.load(canonical_path(path));
  if (!file) return false;
  const std::shared_ptr<const LexedFile> lexed = tokens_.tokens_of(*file);
  const std::optional<Guess<Language>> language = language_from_content(lexed->tokens);
  // C# and F# have variables called `shader` and `layout` too, but never these.
  const auto is_telling = [](std::string_view word) {
    return word.starts_with("SV_") || word.starts_with("gl_") || word == "numthreads";
  };
  return language && (glsl_version_of(lexed->tokens).number != 0 ||
                      std::ranges::any_of(lexed->tokens, is_telling, &Token::text));
}

}  // namespace core
