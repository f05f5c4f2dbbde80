// From declarations, and the compiler's answer if it has come, to resources with their slots and layouts.
#pragma once

#include "core/model/compile.hpp"
#include "core/model/facts.hpp"
#include "core/reader/declarations.hpp"

namespace core {

struct Evidence {
  const Declarations* declarations = nullptr;
  const CompileResult* compiled = nullptr;  // null until the compiler answers
  std::optional<RuleChoice> rule;
};

// Each fills `facts.resources`, and expects the language, the target and the entry points to be set.
void add_glsl_resources(const Evidence& evidence, ShaderFacts& facts);
void add_hlsl_resources(const Evidence& evidence, ShaderFacts& facts);
void add_slang_resources(const Evidence& evidence, ShaderFacts& facts);

/// The fields of Resource that say what it is called and where it is declared.
inline Resource resource_named_by(const Field& field, ResourceKind kind) {
  return {.name = field.name,
          .kind = kind,
          .type_name = field.type->name,
          .name_range = field.name_range,
          .variable_range = field.name_range,
          .end = field.end,
          .slot = {.count = element_count(*field.type)}};
}

inline std::string no_slots_on(Target target) {
  return std::format("the tool that builds for {} chooses the slot", name_of(target));
}

}  // namespace core
