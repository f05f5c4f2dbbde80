#pragma once

#include <optional>
#include <vector>

#include "core/base/path.hpp"
#include "core/model/conventions.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

/// Everything besides the text that can change what a shader declares.
struct ReadOptions {
  Language language = Language::glsl;
  Target target = Target::vulkan;
  std::optional<Stage> stage;
  std::vector<Define> defines;
  std::vector<Path> preamble;
  Conventions conventions;
  std::vector<Define> specialization;
  std::string root_signature_macro;
  /// The stage that DXC is run for, when that is an entry point's and not the file's.
  std::optional<Stage> profile;

  [[nodiscard]] bool is_read_by_dxc() const {
    return language == Language::hlsl && !conventions.builds_with_glslang(language);
  }
  /// Whether the compiler looks for a nested include beside each of the files that led to it.
  [[nodiscard]] bool searches_beside_open_files() const {
    return language != Language::slang && !conventions.glslang.is_glslc;
  }
  bool operator==(const ReadOptions&) const = default;
};

}  // namespace core
