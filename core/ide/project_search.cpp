#include "core/ide/project_search.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/languages/recognition.hpp"
#include "core/project/file_kind.hpp"
#include "core/source/folder_walk.hpp"

namespace core {
namespace {

constexpr std::size_t max_matches = 256;

/// The shaders under `folder`, and the headers that they include.
std::vector<Path> shader_files(const std::string& folder, Workspace& workspace, const UserSettings& user) {
  ProjectIndex project{folder, workspace.files()};
  std::vector<Path> paths = project.listing().files;
  std::erase_if(paths, [&](const std::string& path) {
    if (has_shader_extension(path))
      return has_ambiguous_extension(path) &&
             !workspace.is_shader(path, workspace.configuration_of(path, user));
    return !has_header_extension(path) || !project.is_included(path);
  });
  return paths;
}

/// Lower is closer. Both are in lower case.
std::optional<int> distance(std::string_view query, std::string_view name) {
  if (name.starts_with(query)) return name == query ? 0 : 1;
  if (name.contains(query)) return 2;
  for (const char letter : query) {
    const std::size_t at = name.find(letter);
    if (at == std::string_view::npos) return std::nullopt;
    name.remove_prefix(at + 1);
  }
  return 3;
}

/// No other shader can name one.
bool is_local(const Declarations& declarations, const Referent& referent) {
  const auto is_it = [&referent](const Token& token) {
    return token.range.begin == referent.offset && token.is(referent.name) &&
           token.range.file->path() == referent.path;
  };
  return std::ranges::any_of(declarations.functions, [&](const Function& function) {
    return std::ranges::any_of(declarations.tokens_in(function.parameters), is_it) ||
           std::ranges::any_of(declarations.tokens_in(function.body), is_it);
  });
}

class ReferenceSearch {
 public:
  explicit ReferenceSearch(const std::vector<Referent>& referents) : referents_(&referents) {}

  void look_in(const Unit& unit) {
    const auto& files = unit.declarations->sources.files;
    const auto declares = [this](const std::shared_ptr<const LexedFile>& lexed) {
      return std::ranges::contains(*referents_, lexed->file->path(), &Referent::path);
    };
    if (std::ranges::none_of(files, declares)) return;
    NameIndex index{*unit.declarations};
    for (const Referent& referent : *referents_) found_.ranges.append_range(index.occurrences_of(referent));
    for (const std::shared_ptr<const LexedFile>& lexed : files) {
      searched_.insert(lexed->file->path());
      add_unique(found_.files, lexed->file);
    }
  }

  [[nodiscard]] bool has_searched(const std::string& path) const { return searched_.contains(path); }

  Occurrences take() {
    const auto place = [](const SourceRange& range) { return std::tie(range.file->path(), range.begin); };
    std::ranges::sort(found_.ranges, {}, place);
    const auto repeats = std::ranges::unique(found_.ranges, {}, place);
    found_.ranges.erase(repeats.begin(), repeats.end());
    return std::move(found_);
  }

 private:
  const std::vector<Referent>* referents_;
  std::set<std::string> searched_;
  Occurrences found_;
};

}  // namespace

Occurrences find_references(const Unit& unit, const std::vector<Referent>& referents, Workspace& workspace,
                            const UserSettings& user) {
  ReferenceSearch search{referents};
  search.look_in(unit);
  if (referents.empty() || is_local(*unit.declarations, referents.front())) return search.take();
  for (const std::string& path : shader_files(unit.configuration->root, workspace, user)) {
    const FileRef file = search.has_searched(path) ? nullptr : workspace.files().load_if_present(path);
    if (!file || !file->text().contains(referents.front().name)) continue;
    for (const Unit& other : workspace.read(path, user).value_or(std::vector<Unit>{})) search.look_in(other);
  }
  return search.take();
}

std::vector<ProjectSymbols::Match> ProjectSymbols::find(std::string_view query,
                                                        const std::vector<Path>& folders, Workspace& workspace,
                                                        const UserSettings& user) {
  std::set<std::string> paths{std::from_range, workspace.files().overlays() | std::views::keys};
  for (const std::string& folder : folders) paths.insert_range(shader_files(folder, workspace, user));
  std::erase_if(outlines_, [&paths](const auto& entry) { return !paths.contains(entry.first); });

  const std::string wanted = lowercase(query);
  std::vector<std::pair<int, Match>> ranked;
  for (const std::string& path : paths) {
    const FileRef file = workspace.files().load_if_present(path);
    if (!file) continue;
    Outline& outline = outlines_[path];
    if (!outline.copy || outline.copy->text() != file->text()) {
      TextArena arena;
      const auto language = guess_language(path, lex(file->text(), file.get(), arena));
      outline.definitions = outline_alone(*file, language ? language->value : Language::hlsl, outline.copy);
    }
    for (const Definition& definition : outline.definitions) {
      if (const std::optional<int> rank = distance(wanted, lowercase(definition.name)))
        ranked.push_back({*rank, {path, &definition}});
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<int, Match>::first);
  return {std::from_range, ranked | std::views::values | std::views::take(max_matches)};
}

}  // namespace core
