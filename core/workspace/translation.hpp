// A target that has no compiler for a language is reached through a translator, and the offsets are that
// tool's. Slang lays buffers out anew for the target. The others read SPIR-V or DXIL, and keep the offsets in
// it.
#pragma once

#include <optional>
#include <span>

#include "core/model/conventions.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

struct Translation {
  std::optional<Translator> translator;  // empty when the target needs none
  Target compiled_for{};                 // whose macros and layout rules apply
  bool is_stated = false;
};

/// By the first of `stated` that can do it, else by the usual tool.
Translation translation_to(Target target, Language language, std::span<const Translator> stated);

}  // namespace core
