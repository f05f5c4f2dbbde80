#pragma once

#include "core/host/csharp/csharp_reader.hpp"
#include "core/host/rust/rust_reader.hpp"
#include "tests/support/project.hpp"

namespace tests {

inline core::Path path_in(const Project& project, std::string_view name = {}) {
  return core::Path::canonical(project.folder().path(name));
}

/// Of Rust or C#.
inline core::HostResult read_twins(const Project& project, const std::string& file, const Strings& types,
                                   const std::vector<core::UnsavedText>& unsaved = {}) {
  const core::HostRequest request{{path_in(project, file), path_in(project)}, types, unsaved};
  return file.ends_with(".rs") ? core::read_rust_types(request) : core::read_csharp_types(request);
}

/// "a 0, b 4; 8", which ends with the size, or else the reason why it is unknown.
inline std::string summary_of(const core::HostAnswer& answer) {
  if (!answer.type) return answer.why_unknown;
  std::string text;
  for (const core::HostType& member : answer.type->children)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", member.name, member.offset);
  return fmt::format("{}; {}", text, answer.type->size);
}

inline std::string twin_layout(const Project& project, const std::string& file, const std::string& type = "S") {
  return summary_of(read_twins(project, file, {type}).answers.at(0));
}

}  // namespace tests
