#include "core/stages/namesakes.hpp"

#include "core/project/file_kind.hpp"

namespace core {

std::string staged_stem_of(const Path& file) {
  const std::optional<StagedName> name = staged_name(file.name());
  return name ? name->stem : std::string{file.name()};
}

void add_namesake(NamesakesByStem& all, const Path& file, bool (*counts)(std::optional<Stage>)) {
  const std::optional<Stage> stage =
      staged_name(file.name()).transform([](const StagedName& name) { return name.stage; });
  if (counts(stage)) all[staged_stem_of(file)].emplace(stage, file);
}

}  // namespace core
