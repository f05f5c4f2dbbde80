#include "core/languages/glsl/availability.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/glsl/version.hpp"
#include "core/model/target_traits.hpp"

namespace core {
namespace {

enum class Api : std::uint8_t { both, vulkan, opengl };

struct Availability {
  std::string_view name;
  std::uint16_t stages = 0;    // a bit for each Stage
  std::uint32_t versions = 0;  // a bit for each of `glsl_versions` in which it needs no extension
  Api api = Api::both;
  std::string_view extensions;  // any one of them brings it
};

const Availability* availability_of(std::string_view name) {
  using enum Api;
  static constexpr auto all = std::to_array<Availability>({
#include "core/languages/glsl/availability.inc"
  });
  const auto found = std::ranges::lower_bound(all, name, {}, &Availability::name);
  return found != all.end() && found->name == name ? found : nullptr;
}

bool is_core_in(const Availability& builtin, const GlslVersion& version) {
  const auto found = std::ranges::find(glsl_versions, version);
  return found == glsl_versions.end() || ((builtin.versions >> (found - glsl_versions.begin())) & 1U) != 0;
}

}  // namespace

GlslFeatures::GlslFeatures(const Surroundings& here)
    : here_(here), version_(glsl_version_for(here.source->main_tokens(), here.source->options())) {
  for (const LexedRef& file : here.source->sources.files) {
    const Tokens tokens = file->tokens;
    for (std::size_t at = 0; at + 4 < tokens.size(); ++at) {
      if (!tokens[at].starts_line || !tokens[at].is("#") || !tokens[at + 1].is("extension")) continue;
      if (!tokens[at + 4].is("disable")) extensions_.push_back(tokens[at + 2].text);
    }
  }
  // What gives a file its #version line may give it any extension too.
  const bool is_fragment_of_shader = glsl_version_of(here.source->main_tokens()).number == 0 &&
                                     !here.source->options().conventions.glsl_version;
  enables_all_ = is_fragment_of_shader || std::ranges::contains(extensions_, "all");
}

bool GlslFeatures::enables(std::string_view extension) const {
  const auto implies_it = [extension](std::string_view enabled) {
    if (extension == "GL_KHR_shader_subgroup_basic") return enabled.contains("_shader_subgroup_");
    // GL_EXT_shader_explicit_arithmetic_types has each of its parts, and GL_EXT_buffer_reference2 the first.
    return enabled == extension || (enabled.ends_with("_types") && extension.starts_with(enabled)) ||
           (enabled.ends_with('2') && enabled.starts_with(extension));
  };
  return enables_all_ || std::ranges::any_of(extensions_, implies_it);
}

bool GlslFeatures::enables_any(std::initializer_list<std::string_view> parts) const {
  return enables_all_ || std::ranges::any_of(extensions_, [parts](std::string_view enabled) {
           return std::ranges::any_of(parts,
                                      [enabled](std::string_view part) { return enabled.contains(part); });
         });
}

/// Those of builtins_special.inc, which are keywords to glslang.
bool GlslFeatures::has_unlisted_type(std::string_view name) const {
  if (name.starts_with("rayQuery")) return enables_any({"ray_query"});
  if (name.starts_with("hitObject")) return enables_any({"invocation_reorder"});
  if (name.ends_with("attachmentEXT")) return enables_any({"tile_image"});
  return !(name.contains("coop") || name.starts_with("tensor")) || enables_any({"cooperative", "tensor"});
}

bool GlslFeatures::has_builtin(std::string_view name) const {
  const Availability* builtin = availability_of(name);
  if (builtin == nullptr) return has_unlisted_type(name);
  if (here_.stage && ((builtin->stages >> std::to_underlying(*here_.stage)) & 1U) == 0) return false;
  if (here_.target && builtin->api == (traits_of(*here_.target).takes_glsl() ? Api::vulkan : Api::opengl))
    return false;
  if (is_core_in(*builtin, {version_.number, version_.es})) return true;
  if (version_.compatibility && is_core_in(*builtin, {460, false, true}) && !is_core_in(*builtin, {460}))
    return true;
  return !builtin->extensions.empty() &&
         std::ranges::any_of(split(builtin->extensions, ' '),
                             [this](std::string_view extension) { return enables(extension); });
}

}  // namespace core
