#include "core/languages/language.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace core {
namespace {

constinit std::vector<std::unique_ptr<const LanguageSupport>> supports;  // by id

}  // namespace

Guess<std::vector<Target>> LanguageSupport::default_targets(const Declarations& /*first*/,
                                                            const Settings& /*settings*/) const {
  return {{info_.toolchain.native_targets.front()}, fmt::format("the default for {}", info_.title)};
}

Translator LanguageSupport::usual_translator(Target target) const {
  return traits_of(target).code == TargetCode::msl ? Translator::spirv_cross : Translator::slang;
}

std::vector<EntryPoint> LanguageSupport::entry_points(const Declarations& source,
                                                      const Settings& /*settings*/) const {
  const bool has_main = std::ranges::any_of(source.functions, [](const Function& function) {
    return function.name == "main" && function.scope.empty();
  });
  if (!has_main) return {};
  return {{"main", source.options().stage}};
}

Result<std::string> LanguageSupport::prepare_listing(CompileRequest& request) const {
  return std::string{name_of(backend_for(request.conventions))};
}

Language register_language(std::unique_ptr<const LanguageSupport> support) {
  supports.push_back(std::move(support));
  return add_to_language_table(supports.back()->info());
}

const LanguageSupport& support_of(Language language) { return *supports.at(std::to_underlying(language)); }

ReadOptions read_options_for(Language language, Target target) {
  ReadOptions options{.language = language, .target = target};
  support_of(language).set_hooks(options);
  return options;
}

SourceRange start_of(const Declarations& declarations) {
  const LexedFile& main = *declarations.sources.files.front();
  if (main.tokens.empty()) return {main.file.get()};
  const bool is_directive = main.tokens.size() > 1 && main.tokens.front().is("#");
  return covering(main.tokens.front().range, main.tokens[is_directive ? 1 : 0].range);
}

}  // namespace core
