// Guesses a pipeline from the names of files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/shader_kind.hpp"
#include "core/source/disk.hpp"

namespace core {

bool is_graphics(Stage stage);

/// From a vertex or a mesh shader to a fragment shader, with no stage twice and none missing.
bool is_one_pipeline(std::vector<Stage> stages);

/// Whether a geometry or tessellation shader of its own is named after the file, as `SkyGS.hlsl` is after
/// `Sky.hlsl`.
bool has_middle_stage_beside(const Path& path);

/// Finds files whose names differ only in their stage. It lists a folder again only when that has changed.
class Siblings {
 public:
  /// With `path` itself. Empty unless they are one pipeline beyond doubt.
  std::vector<Path> of(const Path& path);

 private:
  struct Folder {
    disk::Version version;
    std::map<std::string, std::vector<Path>> pipelines;  // by stem
  };

  std::map<Path, Folder> folders_;
};

}  // namespace core
