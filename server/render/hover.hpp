#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/ide/description.hpp"
#include "core/ide/subject.hpp"
#include "server/render/page.hpp"

namespace server {

/// What the cursor is on, for one target.
struct TargetSubject {
  const core::ShaderFacts* shader = nullptr;
  core::Subject subject;
};

/// What was taken to be so about a file on its targets, and why.
std::string assumptions_text(std::span<const core::ShaderFacts> shaders, Markup markup);

/// The line of SPIR-V text that defines an id.
std::string definition_text(const core::SourceRange& definition, Markup markup);

/// What a name is. Where its targets disagree, there are several.
std::string description_text(std::span<const core::Description> descriptions, core::Language language,
                             Markup markup);

/// Empty when no target has anything to say. `about` follows the declaration of a member or a resource.
std::string hover_text(std::span<const TargetSubject> subjects, Markup markup,
                       const core::Documentation& about = {});

}  // namespace server
