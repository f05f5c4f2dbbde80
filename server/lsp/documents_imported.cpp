// The part of Documents that shows a module's offsets and slots as an importer has them.
//
// That is a second Document for the same file, which has no diagnostics. So that it slows no edit, it is read
// only when layouts are asked for, and compiled only when a declaration has changed.
#include <algorithm>
#include <ranges>

#include "server/lsp/documents.hpp"

namespace server {

const Document& Documents::for_layouts(const core::Path& path) {
  Document& module = documents_.at(path);
  if (module.units.empty() || !is_module(module.units.front())) return module;
  const core::Unit& alone = module.units.front();
  if (!module.importer) {
    if (module.is_stale) return module;
    module.importer = workspace_.find_importer(alone, settings_for(module), referrer_of(module));
  }
  if (module.importer->empty() || module.importer == alone.declarations->main_file()->path()) return module;
  if (!module.imported)
    module.imported = std::make_shared<Document>(Document{.path = path, .is_stale = true, .is_imported = true});
  module.imported->uri = module.uri;
  if (module.imported->is_stale) read_imported(module);
  return module.imported->units.empty() ? module : *module.imported;
}

void Documents::read_imported(Document& module) {
  core::Referrer importer = referrer_of(module);
  if (importer.shader != module.importer)
    importer = {*module.importer, settings_for(module),
                "it imports this file, and has a struct of it in a buffer"};
  Document& imported = *module.imported;
  std::vector<core::Unit> units = workspace_.read_as_imported(module.path, importer);
  // Even a failure is kept, since only the declarations are wanted and those would fail again.
  if (!std::ranges::equal(imported.units, units, core::declares_the_same)) imported.compiled.clear();
  imported.compiled.resize(units.size());
  imported.units = std::move(units);
  analyze_units(imported);
  with_new_inputs_.insert(module.path);
  imported.is_stale = false;
  imported.generation = ++generations_;
  imported.is_checked =
      std::ranges::all_of(imported.compiled, [](const auto& kept) { return kept.has_value(); });
  if (imported.is_checked) return;
  lane_of(imported).submit(imported.job_key(), [this, path = module.path, generation = imported.generation,
                                                units = imported.units](core::Compiler& compiler) {
    loop_->post(
        [this, path, generation, results = compile_all(units, compiler, core::CompileGoal::check)]() mutable {
          accept_imported(path, generation, std::move(results));
        });
  });
}

void Documents::expire_imported(Document& module) {
  if (!module.imported || std::exchange(module.imported->is_stale, true)) return;
  if (!module.imported->units.empty()) lane_of(*module.imported).submit(module.imported->job_key(), {});
  with_expired_importer_.insert(module.path);
}

void Documents::accept_imported(const core::Path& path, std::uint64_t generation,
                                std::vector<core::CompileResult> results) {
  const auto found = documents_.find(path);
  Document* imported = found != documents_.end() ? found->second.imported.get() : nullptr;
  if (imported == nullptr || imported->generation != generation) return;
  // Even for an older text, it saves a compile if the newer one declares the same.
  imported->compiled.assign_range(results | std::views::as_rvalue);
  if (imported->is_stale) return;
  imported->is_checked = true;
  analyze_units(*imported);
  listener_(found->second);
}

}  // namespace server
