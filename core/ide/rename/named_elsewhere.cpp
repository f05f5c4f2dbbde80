#include "core/ide/rename/named_elsewhere.hpp"

#include <algorithm>
#include <ranges>

namespace core::renaming {
namespace {

/// Of the shaders that may read one of `files`, with those of every variant.
std::set<std::shared_ptr<const Settings>> settings_around(const PathSet& files, FixProject& project) {
  std::set<std::shared_ptr<const Settings>> layers;
  std::set<Variants> seen;
  for (const Path& path : project.with_readers(files)) {
    const UserSettings user = project.settings_for(path, "");
    const Configuration configuration = project.workspace().configuration_of(path, user);
    layers.insert(std::make_shared<const Settings>(configuration.merged(user, false)));
    if (!seen.insert(configuration.variants).second) continue;
    for (const Variant& variant : *configuration.variants) layers.insert_range(variant.layers);
  }
  return layers;
}

/// The setting that names a declaration, or empty.
std::string_view setting_that_names(std::string_view name, const Visibility& declared,
                                    const Settings& settings) {
  const auto names_it = [name](const Pipeline& pipeline) {
    return std::ranges::contains(pipeline.parts, name, &PipelinePart::entry_point);
  };
  if (!declared.is_global) return {};
  if (declared.is_function) {
    if (std::ranges::contains(settings.entry_points, name, &EntryPoint::name)) return "an entry point";
    return settings.pipelines && std::ranges::any_of(*settings.pipelines, names_it) ? "a stage of a pipeline"
                                                                                    : "";
  }
  if (std::ranges::contains(settings.specialization, name, &Define::name)) return "a specialization constant";
  return settings.host.pairs.contains(std::string{name}) ? "the twin of a host type" : "";
}

bool defines(const Settings& settings, std::string_view name) {
  return std::ranges::any_of(settings.defines, [name](const Define& each) {
    return std::string_view{each.name}.substr(0, each.name.find('(')) == name;
  });
}

/// The define whose value has one of the names, or null.
const Define* define_with(std::initializer_list<std::string_view> names, const Settings& settings) {
  for (const Define& define : settings.defines) {
    TextArena arena;
    for (const Token& token : lex(define.value, nullptr, arena)) {
      if (std::ranges::contains(names, token.text)) return &define;
    }
  }
  return nullptr;
}

}  // namespace

bool may_defines_bring(Names names, const PathSet& files, FixProject& project) {
  return std::ranges::any_of(settings_around(files, project), [names](const auto& settings) {
    return define_with({names.from, names.to}, *settings) != nullptr;
  });
}

Result<void> check_settings(Names names, std::span<Site* const> group, const PathSet& files,
                            FixProject& project) {
  const bool is_macro = std::ranges::contains(group, Role::macro_name, &Site::role);
  for (const auto& settings : settings_around(files, project)) {
    if (defines(*settings, names.to))
      return fail("the settings or the compiler's flags define '{}' as a macro. Choose another name", names.to);
    std::string as = defines(*settings, names.from) ? "a macro" : "";
    if (is_macro && settings->root_signature_macro == names.from) as = "the root signature";
    for (const Site* site : group) {
      if (!site->declares || !as.empty()) continue;
      as = setting_that_names(names.from, *site->declares, *settings);
      const Define* define =
          is_macro || site->declares->is_global ? define_with({names.from}, *settings) : nullptr;
      if (define != nullptr) as = "the value of " + define->name;
    }
    if (!as.empty())
      return fail(
          "the settings or the compiler's flags name it as {}. Take it out of them first, or edit both by hand",
          as);
  }
  return {};
}

Result<void> check_host_code(Names names, std::span<Site* const> group, BuildReader& reader, Clues& clues) {
  const auto refusal = [](const SourceRange& use) {
    return fail("the C++ at {} may use it too, and only shaders are edited. Edit both sides by hand",
                line_name_of(use));
  };
  IncludeGraph& includes = reader.project().includes();
  PathSet shared;
  for (const Site* site : group) {
    if (!site->declares) continue;
    const Path& path = site->range.file->path();
    const SourceRange extent = site->declares->extent;
    if (!extent) shared.insert(path);
    for (const Clue& clue : clues.in(path)) {
      if (clue.site != nullptr && clue.is_for_cpp() &&
          extent.contains(*site->range.file, clue.mention.range.begin))
        return refusal(clue.mention.range);
    }
  }
  const PathSet readers = includes.with_dependents(shared);
  for (const Path& path : shared.empty() ? PathSet{} : readers) {
    if (!reader.written(path).file()->text().contains("__cplusplus")) continue;
    for (const Clue& clue : clues.in(path)) {
      if (clue.site != nullptr && clue.is_for_cpp()) return refusal(clue.mention.range);
    }
  }
  const bool are_members =
      std::ranges::all_of(group, [](const Site* site) { return !site->declares || site->declares->is_member; });
  for (const Path& path : shared.empty() ? PathSet{} : includes.foreign_readers_of(readers)) {
    const FileRef file = reader.project().workspace().files().load_if_present(path);
    if (!file || !file->text().contains(names.from)) continue;
    for (const Mention& mention : reader.written(path).mentions_of(names.from)) {
      // `offsetof(Light, power)` has no dot.
      if (!are_members || mention.prefix != Prefix::none ||
          std::ranges::contains(mention.line, "offsetof", &Token::text))
        return refusal(mention.range);
    }
  }
  return {};
}

}  // namespace core::renaming
