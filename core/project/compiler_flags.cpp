#include "core/project/compiler_flags.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>

#include "core/base/text.hpp"
#include "core/source/paths.hpp"

namespace core {
namespace {

enum class Program : std::uint8_t { dxc, glslc, glslang, slangc };

std::optional<Program> program_named(std::string_view word) {
  std::string name = lowercase(file_name_of(with_forward_slashes(word)));
  if (name.ends_with(".exe")) name.resize(name.size() - 4);
  if (name == "dxc") return Program::dxc;
  if (name == "glslc") return Program::glslc;
  if (name == "slangc") return Program::slangc;
  return is_one_of(name, {"glslang", "glslangvalidator"}) ? std::optional{Program::glslang} : std::nullopt;
}

std::optional<Target> target_of_slangc(std::string_view format) {
  if (format.starts_with("spirv") || format == "glsl") return Target::vulkan;
  if (format.starts_with("dx") || format == "hlsl") return Target::d3d12;
  if (format.starts_with("metal")) return Target::metal;
  return format.starts_with("wgsl") ? std::optional{Target::webgpu} : std::nullopt;
}

/// Flags that change bindings in ways that the conventions cannot say.
bool moves_slots(std::string_view flag) {
  static constexpr auto prefixes =
      names("-fvk-bind-globals", "-fvk-bind-register", "-fvk-auto-shift", "-auto-binding-space",
            "-fspv-flatten-resource", "--shift-", "--resource-set-binding", "--rsb", "--stb", "--ssb", "--sib",
            "--sub", "--sbb", "--scb", "--suavb", "-fresource-set-binding");
  return flag.ends_with("-binding-base") ||
         std::ranges::any_of(prefixes, [flag](std::string_view prefix) { return flag.starts_with(prefix); });
}

class FlagReader {
 public:
  FlagReader(Program program, std::span<const std::string> flags, std::string folder, std::string origin)
      : program_(program), rest_(flags), folder_(std::move(folder)), origin_(std::move(origin)) {}

  CompilerRun run() {
    if (program_ == Program::dxc) settings_.targets = {Target::d3d12};
    if (program_ == Program::glslc) settings_.targets = {Target::vulkan};
    if (program_ == Program::glslang) settings_.targets = {Target::opengl};
    if (program_ == Program::dxc) settings_.conventions.native_16_bit = false;
    if (program_ == Program::dxc) settings_.language = Language::hlsl;
    if (program_ == Program::slangc) settings_.conventions.hlsl_compiler = HlslCompiler::slang;
    while (!rest_.empty()) {
      const std::span<const std::string> from = rest_;
      flag_ = take();
      if (program_ == Program::dxc && flag_.starts_with('/') && !existing_path(folder_, flag_)) flag_[0] = '-';
      if (moves_slots(flag_))
        settings_.slot_doubt = fmt::format("the build passes {}, which shadelens does not follow", flag_);
      if (read_output() || !(read_search() || read_layout() || read_own())) continue;
      shown_.push_back(join(from.first(from.size() - rest_.size()), " "));
    }
    // dxc's default; a library has none.
    if (program_ == Program::dxc && settings_.entry_points.empty() && settings_.stage)
      settings_.entry_points = {{"main"}};
    for (const char* subject : {"targets", "language", "stage"}) settings_.state({subject, "", origin_});
    settings_.state({"flags", join(shown_, " "), origin_});
    return {std::move(settings_), std::move(output_)};
  }

 private:
  std::string take() { return rest_.empty() ? "" : std::exchange(rest_, rest_.subspan(1)).front(); }

  /// The value of `-name VALUE`, `-name=VALUE` or, for a flag that `joins`, `-nameVALUE`.
  std::optional<std::string> value_of(std::string_view name, bool joins = false) {
    if (flag_ == name) return take();
    if (!flag_.starts_with(name)) return std::nullopt;
    if (flag_[name.size()] == '=') return flag_.substr(name.size() + 1);
    return joins ? std::optional{flag_.substr(name.size())} : std::nullopt;
  }

  bool read_output() {
    const auto path = program_ == Program::dxc
                          ? value_of("-Fo", true).or_else([this] { return value_of("-Fh", true); })
                          : value_of("-o");
    if (path) output_ = *path;
    return path.has_value();
  }

  bool read_search() {
    // A bare -D tells glslang that the source is HLSL.
    if (program_ == Program::glslang && flag_ == "-D") {
      settings_.language = Language::hlsl;
    } else if (const auto text = value_of("-D", true).or_else([this] { return value_of("--define-macro"); })) {
      if (const Result<Define> define = parse_define(*text)) settings_.defines.push_back(*define);
    } else if (const auto folder = value_of("-I", true)) {
      settings_.search.folders.push_back(resolved_path(folder_, *folder));
    } else if (const auto header = value_of("-include")) {
      settings_.preamble.push_back(resolved_path(folder_, *header));
    } else {
      return false;
    }
    return true;
  }

  bool read_layout() {
    Conventions& conventions = settings_.conventions;
    if (is_one_of(flag_, {"-Zpr", "-matrix-layout-row-major"})) {
      conventions.majorness = Majorness::row;
    } else if (is_one_of(flag_, {"-Zpc", "-matrix-layout-column-major"})) {
      conventions.majorness = Majorness::column;
    } else if (flag_ == "-enable-16bit-types") {
      conventions.native_16_bit = true;
    } else if (flag_ == "-force-glsl-scalar-layout") {
      conventions.vulkan_layout = VulkanLayout::scalar;
    } else if (flag_.starts_with("-fvk-use-") && flag_.ends_with("-layout")) {
      conventions.vulkan_layout = from_name<VulkanLayout>(split(flag_, '-').at(3));
    } else if (is_one_of(flag_, {"-fvk-b-shift", "-fvk-t-shift", "-fvk-u-shift", "-fvk-s-shift"})) {
      const std::uint32_t amount = parse_decimal(take()).value_or(0);
      conventions.shifts.push_back({*from_name<SlotClass>(flag_.substr(5, 1)), parse_decimal(take()), amount});
    } else {
      return false;
    }
    return true;
  }

  bool read_own() {
    switch (program_) {
      case Program::dxc: return read_dxc();
      case Program::slangc: return read_slangc();
      default: return read_glsl_compiler();
    }
  }

  bool read_dxc() {
    if (flag_ == "-spirv") {
      settings_.targets = {Target::vulkan};
    } else if (const auto profile = value_of("-T", true)) {
      set_profile(*profile);
    } else if (const auto entry = value_of("-E", true)) {
      settings_.entry_points = {{*entry}};
    } else if (const auto year = value_of("-HV", true)) {
      settings_.conventions.hlsl_version = parse_decimal(*year).value_or(2021);
    } else if (const auto environment = value_of("-fspv-target-env")) {
      set_environment(*environment);
    } else if (const auto macro = value_of("-rootsig-define")) {
      if (is_identifier(*macro)) settings_.root_signature_macro = *macro;
    } else if (is_harmless_dxc_flag(flag_)) {
      settings_.dxc_flags.push_back(flag_);
    } else {
      return false;
    }
    return true;
  }

  bool read_slangc() {
    if (const auto format = value_of("-target")) {
      if (const std::optional<Target> target = target_of_slangc(*format))
        add_unique(settings_.targets, *target);
    } else if (const auto profile = value_of("-profile")) {
      set_profile(*profile);
    } else if (const auto entry = value_of("-entry")) {
      settings_.entry_points.push_back({*entry});
    } else if (const auto stage = value_of("-stage")) {
      (settings_.entry_points.empty() ? settings_.stage : settings_.entry_points.back().stage) =
          parse_stage(*stage);
    } else if (const auto year = value_of("-std")) {
      settings_.conventions.slang_version = parse_decimal(*year);
    } else {
      return false;
    }
    return true;
  }

  bool read_glsl_compiler() {
    const bool is_glslang = program_ == Program::glslang;
    if (const auto stage = value_of(is_glslang ? "-S" : "-fshader-stage")) {
      settings_.stage = parse_stage(*stage);
    } else if (const auto environment =
                   value_of("--target-env").or_else([this] { return value_of("--target-spv"); })) {
      set_environment(*environment);
    } else if (const auto entry = value_of(is_glslang ? "-e" : "-fentry-point")) {
      settings_.entry_points = {{*entry}};
    } else if (is_glslang && (flag_.starts_with("-V") || flag_ == "-H")) {
      settings_.targets = {Target::vulkan};
    } else if (const auto language = is_glslang ? std::nullopt : value_of("-x", true)) {
      settings_.language = from_name<Language>(*language);
    } else {
      return false;
    }
    return true;
  }

  /// `cs_6_6`, `sm_6_0` or `spirv_1_5`, maybe with `+capability` after it.
  void set_profile(std::string_view profile) {
    const std::vector<std::string_view> parts = split(profile.substr(0, profile.find('+')), '_');
    if (parts.size() != 3) return;
    if (const std::optional<Stage> stage = parse_stage(parts[0])) settings_.stage = stage;
    if (program_ == Program::dxc) settings_.conventions.is_library = parts[0] == "lib";
    if (parts[1] == "6") settings_.conventions.shader_model = parse_decimal(parts[2]);
    if (parts[0] == "spirv") set_environment(fmt::format("spv1.{}", parts[2]));
  }

  /// `vulkan1.2`, `opengl`, `spv1.4`, `spirv1.4` or `vulkan1.1spirv1.4`.
  void set_environment(std::string_view name) {
    static constexpr std::array<unsigned, 5> spirv_of_vulkan{0, 3, 5, 6, 6};
    const std::optional<std::uint32_t> minor = parse_decimal(name.substr(name.rfind('.') + 1));
    std::optional<unsigned>& version = settings_.conventions.spirv_version;
    if (name.starts_with("opengl")) settings_.targets = {Target::opengl};
    if (name.starts_with("vulkan") && program_ != Program::dxc) settings_.targets = {Target::vulkan};
    if (!minor || name.starts_with("opengl")) return;
    if (name.contains("sp")) version = std::min(*minor, 6U);
    if (!version && *minor < spirv_of_vulkan.size()) version = spirv_of_vulkan.at(*minor);
  }

  Program program_;
  std::span<const std::string> rest_;
  std::string folder_;
  std::string origin_;
  std::string flag_;
  std::vector<std::string> shown_;
  Settings settings_;
  std::string output_;
};

}  // namespace

bool is_identifier(std::string_view word) {
  const auto is_part = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !word.empty() && !parse_decimal(word.substr(0, 1)) && std::ranges::all_of(word, is_part);
}

bool is_harmless_dxc_flag(std::string_view flag) {
  if (flag.starts_with("-fspv-extension=")) return is_identifier(flag.substr(flag.find('=') + 1));
  if (flag.starts_with("-W")) return std::ranges::all_of(split(flag.substr(1), '-'), is_identifier);
  return is_one_of(flag,
                   {"-no-warnings", "-Vd", "-Gec", "-Ges", "-Gis", "-O1", "-O2", "-O3", "-all-resources-bound",
                    "-flegacy-macro-expansion", "-enable-payload-qualifiers", "-disable-payload-qualifiers"});
}

std::optional<CompilerRun> read_compiler_flags(std::span<const std::string> words, const std::string& folder,
                                               const std::string& origin) {
  // A launcher, such as `cmake -E env`, may come first.
  for (; !words.empty(); words = words.subspan(1)) {
    if (const auto program = program_named(words.front()))
      return FlagReader{*program, words.subspan(1), folder, origin}.run();
  }
  return std::nullopt;
}

}  // namespace core
