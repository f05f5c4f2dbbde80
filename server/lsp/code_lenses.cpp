#include <fmt/format.h>

#include "server/lsp/features.hpp"
#include "server/render/usage_text.hpp"

namespace server {

protocol::Json code_lenses(const Document& document, const Client& client) {
  protocol::Json lenses = protocol::Json::array();
  for (const core::ShaderFacts& shader : document.facts) {
    for (const core::EntryUse& use : shader.uses) {
      if (use.name_range.file != shader.file.get() || !use.ranges || use.ranges->empty()) continue;
      const std::string prefix = document.facts.size() > 1 ? fmt::format("{}: ", name_of(shader.target)) : "";
      // A lens with no command is a plain label.
      lenses.push_back({{"range", client.range_of(use.name_range)},
                        {"command", {{"title", prefix + ranges_text(use)}, {"command", ""}}}});
    }
  }
  return lenses;
}

}  // namespace server
