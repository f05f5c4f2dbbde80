#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/ide/subject.hpp"

namespace server {

enum class Markup : std::uint8_t { markdown, plain };

/// What the cursor is on, for one target.
struct TargetSubject {
  const core::ShaderFacts* shader = nullptr;
  core::Subject subject;
};

/// What was taken to be so about a file on its targets, and why.
std::string assumptions_text(std::span<const core::ShaderFacts> shaders, Markup markup);

/// The line of SPIR-V text that defines an id.
std::string definition_text(const core::SourceRange& definition, Markup markup);

/// Empty when no target has anything to say.
std::string hover_text(std::span<const TargetSubject> subjects, Markup markup);

}  // namespace server
