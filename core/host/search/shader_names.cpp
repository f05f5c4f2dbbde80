#include "core/host/search/shader_names.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/base/text.hpp"
#include "core/model/shader_kind.hpp"
#include "core/project/file_kind.hpp"

namespace core {
namespace {

/// `sky.vert.spv`, in lower case.
struct FileName {
  explicit FileName(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '.');
    base = parts.empty() ? "" : lowercase(parts.front());
    for (const std::string_view written : parts | std::views::drop(1)) {
      const std::string part = lowercase(written);
      if (is_one_of(part, {"spv", "spirv", "cso", "dxil", "dxbc", "fxo", "bin", "h", "hpp", "inc", "inl"})) {
        is_output = true;
      } else if (is_one_of(part, {"glsl", "hlsl", "slang", "fx", "wgsl", "compute", "shader"})) {
        language = part;
      } else {
        rest += part;
      }
    }
  }

  std::string base;
  std::string rest;  // usually a stage
  std::string language;
  bool is_output = false;
};

enum class NameFit : std::uint8_t { none, part, whole };

/// For names with one base.
NameFit fit_of(const FileName& written, const FileName& shader) {
  if (!written.language.empty() && written.language != shader.language) return NameFit::none;
  if (written.rest == shader.rest) return NameFit::whole;
  // One source may give a binary for each stage, and a binary may not tell its stage.
  const bool is_part =
      shader.rest.empty() ? parse_stage(written.rest).has_value() : written.rest.empty() && written.is_output;
  return is_part ? NameFit::part : NameFit::none;
}

/// How many of the folders that end `written` are those that the shader is in.
std::size_t shared_folders(std::string_view written, const Path& shader) {
  std::vector<std::string_view> folders = split(written, '/');
  folders.pop_back();
  std::erase(folders, "");
  std::size_t count = 0;
  for (Path folder = shader.parent(); count < folders.size(); folder = folder.parent(), ++count) {
    if (lowercase(folders[folders.size() - 1 - count]) != lowercase(folder.name())) break;
  }
  return count;
}

struct Fit {
  Path shader;
  NameFit name;
  std::tuple<std::size_t, bool, std::size_t> nearness;
};

/// Empty when the nearest are in folders of different names, and so are different shaders.
std::vector<Path> best_of(std::vector<Fit> fits) {
  if (fits.empty()) return {};
  std::erase_if(fits, [best = std::ranges::max(fits, {}, &Fit::nearness).nearness](const Fit& each) {
    return each.nearness < best;
  });
  std::vector<Path> best;
  for (const Fit& each : fits) {
    if (each.shader.parent().name() != fits.front().shader.parent().name()) return {};
    const auto fits_better = [&each](const Fit& other) {
      return other.name > each.name && other.shader.parent() == each.shader.parent();
    };
    if (std::ranges::none_of(fits, fits_better)) best.push_back(each.shader);
  }
  return best;
}

}  // namespace

ShaderNames::ShaderNames(std::span<const Path> files) {
  for (const Path& path : files) {
    const bool is_shader = has_shader_extension(path) || has_rare_shader_extension(path) ||
                           has_unsupported_extension(path) || is_binary_shader(path);
    if (is_shader && !has_header_extension(path)) by_base_[FileName{path.name()}.base].push_back(path);
  }
}

std::vector<Path> ShaderNames::meant_by(std::string_view written, const Path& host_file) const {
  const std::string_view last = last_name_in(written);
  const FileName name{last};
  if (name.base.find_first_of("%{") != std::string::npos) return {};  // a pattern for several names
  auto named = by_base_.find(name.base);
  // What is compiled for one entry point or variant has that after the file's name.
  for (std::string base = name.base; named == by_base_.end() && name.is_output && base.contains('_');) {
    base.resize(base.rfind('_'));
    named = by_base_.find(base);
  }
  if (named == by_base_.end()) return {};

  // A binary is a shader too, and takes no mention from its source.
  std::vector<Path> meant;
  for (const bool are_binaries : {false, true}) {
    std::vector<Fit> fits;
    for (const Path& shader : named->second) {
      const NameFit fit = fit_of(name, FileName{shader.name()});
      // A bare word is more often a label, unless it is spelled just so.
      const bool is_label = !written.contains('.') && shader.stem() != last;
      if (fit == NameFit::none || is_label || is_binary_shader(shader) != are_binaries) continue;
      const bool shares_folder_name = lowercase(shader.parent().name()) == lowercase(host_file.stem());
      fits.push_back({shader,
                      fit,
                      {shared_folders(with_forward_slashes(written), shader), shares_folder_name,
                       shader.shared_depth(host_file)}});
    }
    meant.append_range(best_of(std::move(fits)));
  }
  return meant;
}

}  // namespace core
