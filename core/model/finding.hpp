#pragma once

#include <string>
#include <vector>

#include "core/model/shader_kind.hpp"
#include "core/source/source_file.hpp"

namespace core {

enum class Severity : std::uint8_t { error, warning, info, hint };
template <>
inline constexpr auto enum_names<Severity> = names("error", "warning", "info", "hint");

/// What went wrong while a shader was read or compiled. Each kind has a lint rule that reports it.
enum class ProblemKind : std::uint8_t { error, warning, missing_include, compiler_failed, checks_limited };

struct Problem {
  ProblemKind kind = ProblemKind::error;
  SourceRange range;
  std::string message;
};

struct Finding {
  std::string_view rule;
  Severity severity = Severity::error;
  SourceRange range;
  std::string message;
  std::vector<Target> targets;
};

}  // namespace core
