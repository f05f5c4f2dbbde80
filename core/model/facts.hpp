#pragma once

#include <string>
#include <vector>

#include "core/model/finding.hpp"
#include "core/model/resource.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

/// Something that shadelens took to be so, and where that came from.
struct Assumption {
  std::string subject;
  std::string value;
  std::string origin;
};

/// Everything known about one shader on one target, in the same form for every language.
struct ShaderFacts {
  FileRef file;
  std::vector<FileRef> files;  // all that were read for it; they keep every range alive
  Language language = Language::glsl;
  Target target = Target::vulkan;
  std::string variant;  // empty when the file has none
  Policy policy;
  std::vector<Assumption> assumptions;

  std::vector<Resource> resources;
  std::string doubt;  // if not empty, why `resources` may lack some
  std::vector<EntryPoint> entry_points;
  std::vector<Problem> problems;

  /// Buffers whose offsets the compiler corrected. Each one is a fault of ours, so tests demand none.
  std::vector<std::string> corrected_buffers;
  /// Some offsets or slots are missing only because the compiler has not answered yet.
  bool awaits_compiler = false;
};

}  // namespace core
