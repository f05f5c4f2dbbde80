#include "core/backends/slang/slang_sessions.hpp"

#include <algorithm>
#include <ranges>

namespace core {
namespace {

/// A session grows with each version that it loads.
constexpr int max_loads = 48;
/// The file and its skeleton, each on two targets.
constexpr int max_sessions = 4;
/// A skeleton can take this many rounds to load, and only their errors are kept.
constexpr std::size_t max_kept = 24;

bool is_about_syntax(const CompilerMessage& message) { return message.code >= 10000 && message.code < 30000; }

}  // namespace

SlangSessions::Loaded SlangSessions::load(const CompileRequest& request, const SourceFile& file,
                                          const IncludeLookup& lookup) {
  if (!request.is_being_edited || request.language != Language::slang) {
    Imports imports = check_imports(request, lookup);
    return load_with(imports, request, file, lookup);
  }

  Key key{request};
  key.settings.goal = {};
  key.settings.listing = {};
  key.settings.unsaved = {};
  key.settings.entry_points = {};
  for (const Path& path : request.sources) {
    const FileRef source = path != file.path() ? lookup.files().load_if_present(path) : nullptr;
    key.text_hashes.push_back(source ? std::hash<std::string>{}(source->text()) : 0);
  }

  std::erase_if(kept_, [&](const Imports& each) {
    // With no imports, a new session costs less than an old one's growth.
    const int budget = request.imports.empty() ? 1 : max_loads;
    const bool is_spent = each.session && each.session->load_count() >= budget && each.text != file.text();
    return each.key.settings.path != request.path || (each.key == key && is_spent);
  });
  const auto found = std::ranges::find(kept_, key, &Imports::key);
  const bool is_new = found == kept_.end();
  if (is_new) {
    make_room();
    kept_.push_front(check_imports(request, lookup));
    kept_.front().key = std::move(key);
  } else {
    kept_.splice(kept_.begin(), kept_, found);
  }

  Loaded loaded = load_with(kept_.front(), request, file, lookup);
  const Imports& imports = kept_.front();
  const bool is_covered_by_key = !(imports.session && imports.session->has_other_imports()) &&
                                 !std::ranges::contains(imports.result.files_read, file.path()) &&
                                 std::ranges::all_of(loaded.result.files_read, [&](const Path& path) {
                                   return std::ranges::contains(request.sources, path);
                                 });
  if (!is_covered_by_key || loaded.result.has(ProblemKind::compiler_failed)) kept_.pop_front();
  loaded.result.checked_imports = is_new && !request.imports.empty();
  return loaded;
}

SlangSessions::Imports SlangSessions::check_imports(const CompileRequest& request,
                                                    const IncludeLookup& lookup) {
  Imports imports{.session = std::make_shared<SlangSession>(*global_, request, lookup)};
  imports.result.messages = imports.session->load_imports(request);
  imports.result.files_read = imports.session->files().paths();
  // Asked for it again, Slang would take a module that failed for a good one.
  if (imports.result.has_failed()) imports.session.reset();
  return imports;
}

SlangSessions::Loaded SlangSessions::load_with(Imports& imports, const CompileRequest& request,
                                               const SourceFile& file, const IncludeLookup& lookup) {
  Loaded loaded{.session = imports.session, .result = imports.result};
  if (!imports.session) {
    // Slang parses a file before it looks at its imports, so that much can still be checked.
    loaded.session = std::make_shared<SlangSession>(*global_, request, lookup);
    loaded.session->files().hide({std::from_range, request.imports | std::views::transform(&Import::path)});
    std::ranges::copy_if(loaded.session->load(request, file).messages,
                         std::back_inserter(loaded.result.messages), is_about_syntax);
    return loaded;
  }
  if (std::exchange(imports.text, file.text()) != file.text())
    imports.main = imports.session->load(request, file);
  loaded.module = imports.main.module;
  loaded.result.messages.append_range(imports.main.messages);
  loaded.result.files_read = imports.session->files().paths();
  return loaded;
}

void SlangSessions::make_room() {
  int sessions = 0;
  std::erase_if(kept_, [&sessions](const Imports& each) { return each.session && ++sessions >= max_sessions; });
  if (kept_.size() >= max_kept) kept_.pop_back();
}

}  // namespace core
