#include "core/languages/glsl/version.hpp"

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"

namespace core {

GlslVersion glsl_version_of(Tokens file) {
  for (std::size_t at = 0; at + 2 < file.size(); ++at) {
    if (!file[at].starts_line || !file[at].is("#") || !file[at + 1].is("version")) continue;
    const unsigned number = parse_decimal(file[at + 2].text).value_or(0);
    const std::string_view profile = at + 3 < file.size() && !file[at + 3].starts_line ? file[at + 3].text : "";
    return {
        .number = number, .es = profile == "es" || number == 100, .compatibility = profile == "compatibility"};
  }
  return {};
}

GlslVersion glsl_version_for(Tokens file, const ReadOptions& options) {
  if (options.conventions.glslang.overrides_version && options.conventions.glsl_version)
    return *options.conventions.glsl_version;
  if (const GlslVersion stated = glsl_version_of(file); stated.number != 0) return stated;
  if (options.conventions.glsl_version) return *options.conventions.glsl_version;
  if (options.target != Target::opengl) return {.number = 460};
  // Either the file is as old as the language's defaults, or an engine puts the line before it.
  if (!mentions(file, {"attribute", "varying", "gl_FragColor", "gl_FragData"}) ||
      mentions(file, {"layout", "texture", "texelFetch"}))
    return {.number = 460, .compatibility = true};
  return mentions(file, {"highp", "mediump", "lowp"}) ? GlslVersion{.number = 100, .es = true}
                                                      : GlslVersion{.number = 120};
}

}  // namespace core
