#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/facts.hpp"

namespace server {

struct HintKinds {
  bool offsets = true;      // `offset 16, size 12` after a member
  bool padding = true;      // `padding 4` after that
  bool sizes = true;        // `size 56, std140` after a block or a struct
  bool bindings = true;     // the slot after a resource
  bool parameters = false;  // a parameter's name before its argument

  bool operator==(const HintKinds&) const = default;
};

struct Hint {
  core::SourceOffset offset = 0;
  std::string label;
  std::string tooltip;           // why something is unknown
  bool names_parameter = false;  // it stands before its argument

  bool operator==(const Hint&) const = default;
};

/// The hints for the main file of `shaders`, which are one file on each of its targets, in order of position.
std::vector<Hint> hints_for(std::span<const core::ShaderFacts> shaders, const HintKinds& kinds);

}  // namespace server
