#include "core/project/compiler_flags.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/project/flag_tables.hpp"

namespace core {
namespace {

std::optional<ShaderProgram> program_named(std::string_view word) {
  std::string name = lowercase(last_name_in(word));
  if (name.ends_with(".exe")) name.resize(name.size() - 4);
  if (name == "dxc") return ShaderProgram::dxc;
  if (name == "glslc") return ShaderProgram::glslc;
  if (name == "slangc") return ShaderProgram::slangc;
  return is_one_of(name, {"glslang", "glslangvalidator"}) ? std::optional{ShaderProgram::glslang}
                                                          : std::nullopt;
}

/// What follows it belongs to another command, or to the shell.
bool is_shell_operator(std::string_view word) {
  return is_one_of(word, {"&&", "||", "|", ";", "&", ">", ">>", "1>", "2>", "2>&1"});
}

/// In lower case, without the dot.
std::string extension_of_argument(std::string_view path) {
  const std::size_t at = path.find_last_of("./\\");
  return at != std::string_view::npos && path[at] == '.' ? lowercase(path.substr(at + 1)) : "";
}

bool is_glsl_to_slangc(std::string_view extension) {
  return is_one_of(extension, {"glsl", "vert", "frag", "geom", "tesc", "tese", "comp", "mesh", "task"});
}

/// From the name of a format, or the extension of an output.
std::optional<Target> target_of_slangc(std::string_view format) {
  if (format.starts_with("spirv") || format.starts_with("spv") || is_glsl_to_slangc(format))
    return Target::vulkan;
  if (format.starts_with("dx") || format == "hlsl" || format == "fx") return Target::d3d12;
  if (format.starts_with("metal")) return Target::metal;
  return format.starts_with("wgsl") ? std::optional{Target::webgpu} : std::nullopt;
}

class FlagReader {
 public:
  FlagReader(ShaderProgram program, std::span<const std::string> flags, Path folder, std::string origin)
      : program_(program), rest_(flags), folder_(std::move(folder)), origin_(std::move(origin)) {}

  CompilerRun run() {
    set_defaults();
    while (!rest_.empty()) read_word();
    if (program_ == dxc) finish_dxc();
    if (program_ == slangc) finish_slangc();
    if (program_ == glslang) finish_glslang();
    for (const char* subject : {"targets", "language", "stage"}) settings_.state({subject, "", origin_});
    if (!conventions().translators.empty()) settings_.state({"translator", "", origin_});
    settings_.state({"flags", join(shown_, " "), origin_});
    return {std::move(settings_), std::move(output_)};
  }

 private:
  using enum ShaderProgram;
  using Words = std::span<const std::string>;

  Conventions& conventions() { return settings_.conventions; }
  std::string take() { return rest_.empty() ? "" : std::exchange(rest_, rest_.subspan(1)).front(); }
  [[nodiscard]] bool is_number_at(std::size_t at) const {
    return at < rest_.size() && parse_decimal(rest_[at]);
  }

  void doubt(FactKinds unknown, const std::string& flag) {
    settings_.doubts.push_back({unknown, fmt::format("the build passes {}", flag), flag});
  }

  /// Errors are still reported: to hide them would let a broken shader pass.
  void doubt_all(const std::string& flag, const std::string& written) {
    settings_.doubts.push_back(
        {fact::values, fmt::format("the build passes {}, which shadelens does not know", written), flag, true});
  }

  void set_defaults() {
    if (program_ == slangc) {
      conventions().hlsl_compiler = HlslCompiler::slang;
      conventions().translators = {Translator::slang};
      return;
    }
    conventions().hlsl_compiler = program_ == dxc ? HlslCompiler::dxc : HlslCompiler::glslang;
    conventions().native_16_bit = false;
    if (program_ == dxc) settings_.targets = {Target::d3d12};
    if (program_ == dxc) settings_.language = Language::hlsl;
    if (program_ == glslc) settings_.targets = {Target::vulkan};
    settings_.conventions.glslang.is_glslc = program_ == glslc;
    if (program_ == glslang) settings_.targets = {Target::opengl};
  }

  void read_word() {
    const Words from = rest_;
    std::string word = take();
    if (word == "--") return inputs_.append_range(std::exchange(rest_, {}));
    // A response file that could not be read.
    if (word.starts_with('@')) return doubt(fact::values, word);
    if (program_ == dxc && is_slash_flag(word)) word[0] = '-';
    if (word.size() < 2 || word[0] != '-') return inputs_.push_back(word);

    const std::optional<KnownFlag> flag = find_flag(program_, word);
    if (!flag) return doubt_all(word.substr(0, word.find('=')), word);
    const auto& [name, traits] = *flag;
    const std::vector<std::string> values = take_values(traits.values, word.substr(name.size()));
    const std::string written = join(from.first(from.size() - rest_.size()), " ");
    const std::string bare{name.substr(0, name.find('='))};
    if (!honour(traits.meaning, name, values)) return doubt_all(bare, written);
    if (traits.unknown != 0) doubt(traits.unknown, bare);
    const bool is_passed_on = program_ == dxc && is_harmless_dxc_flag(word);
    if (is_passed_on) settings_.dxc_flags.push_back(word);
    if (is_passed_on || (traits.meaning != FlagMeaning::none && traits.meaning != FlagMeaning::output))
      shown_.push_back(written);
  }

  /// `/Zi`, and not the path of a file, which the build may have yet to make.
  [[nodiscard]] bool is_slash_flag(const std::string& word) const {
    if (!word.starts_with('/') || folder_.find_entry(word)) return false;
    return find_flag(dxc, "-" + word.substr(1)) || word.find_first_of("/.", 1) == std::string::npos;
  }

  /// At least one, which is empty for a flag that has none.
  std::vector<std::string> take_values(FlagValues values, std::string joined) {
    std::size_t count = 0;
    switch (values) {
      case FlagValues::none:
      case FlagValues::joined: return {std::move(joined)};
      case FlagValues::joined_or_next: return {joined.empty() ? take() : std::move(joined)};
      case FlagValues::one: count = 1; break;
      case FlagValues::two: count = 2; break;
      case FlagValues::three: count = 3; break;
      case FlagValues::four: count = 4; break;
      case FlagValues::stage_and_numbers:
        for (count = 1; is_number_at(count);) ++count;
        break;
      case FlagValues::set_bindings:
        // In `t0 1 2` the first word is a register, and in `frag 1` or `frag t0 1 2` a stage.
        count = is_number_at(1) && is_number_at(2) ? 0 : 1;
        if (count == 1 && is_number_at(1)) ++count;
        while (is_number_at(count + 1) && is_number_at(count + 2) && !rest_[count].starts_with('-')) count += 3;
        break;
    }
    std::vector<std::string> taken{take()};
    while (taken.size() < count) taken.push_back(take());
    return taken;
  }

  /// False when a value is not one that we know.
  bool honour(FlagMeaning meaning, std::string_view name, const std::vector<std::string>& values) {
    const std::string& value = values.front();
    GlslangOptions& options = conventions().glslang;
    switch (meaning) {
      case FlagMeaning::none: break;
      case FlagMeaning::output: add_output(value); break;
      case FlagMeaning::define: return define(value);
      case FlagMeaning::undefine: undefine(value); break;
      case FlagMeaning::include_path: settings_.search.folders.push_back(folder_.resolve(value)); break;
      case FlagMeaning::preamble_text: return read_preamble_text(value);
      case FlagMeaning::entry_point: add_entry_point(value); break;
      case FlagMeaning::source_entry_point: source_entry_point_ = value; break;
      case FlagMeaning::stage: return set_stage(value);
      case FlagMeaning::language: return set_language(value);
      case FlagMeaning::hlsl_source: settings_.language = Language::hlsl; break;
      case FlagMeaning::profile: set_profile(value); break;
      case FlagMeaning::environment: return set_environment(value);
      case FlagMeaning::slang_target: add_slang_target(value); break;
      case FlagMeaning::vulkan: settings_.targets = {Target::vulkan}; break;
      case FlagMeaning::opengl_spirv: return set_environment("opengl");
      case FlagMeaning::metal:
        settings_.targets = {Target::metal};
        conventions().translators = {Translator::metal_shader_converter};
        break;
      case FlagMeaning::row_major: conventions().majorness = Majorness::row; break;
      case FlagMeaning::column_major: conventions().majorness = Majorness::column; break;
      case FlagMeaning::native_16_bit: conventions().native_16_bit = true; break;
      case FlagMeaning::vulkan_layout: set_layout(name); break;
      case FlagMeaning::shift: return add_shift(name, value, values.at(1));
      case FlagMeaning::binding_space: binding_space_ = value; break;
      case FlagMeaning::hlsl_version: return set_hlsl_version(value);
      case FlagMeaning::slang_version: return set_slang_version(value);
      case FlagMeaning::glsl_version: return set_glsl_version(value);
      case FlagMeaning::root_signature_macro:
        settings_.root_signature_macro = value;
        return is_identifier(value);
      case FlagMeaning::hlsl_offsets: options.hlsl_offsets = true; break;
      case FlagMeaning::map_locations: options.maps_locations = true; break;
      case FlagMeaning::relaxed_vulkan: options.relaxed_vulkan = true; break;
      case FlagMeaning::relaxed_errors: options.relaxed_errors = true; break;
      case FlagMeaning::relaxed_limits: options.relaxed_limits = true; break;
      case FlagMeaning::optimise: options.optimises = true; break;
      case FlagMeaning::do_not_optimise: options.optimises = false; break;
      case FlagMeaning::slang_switch: conventions().slang_switches.emplace_back(name); break;
      case FlagMeaning::downstream: read_downstream(value); break;
    }
    return true;
  }

  void add_output(const std::string& path) {
    output_ = path;
    output_formats_.push_back(extension_of_argument(path));
  }

  bool define(const std::string& text) {
    // Only DXC gives a macro without a value the value 1.
    const Result<Define> parsed = parse_define(program_ == dxc || text.contains('=') ? text : text + "=");
    if (!parsed) return false;
    std::erase_if(settings_.defines, [&parsed](const Define& old) { return old.name == parsed->name; });
    settings_.defines.push_back(*parsed);
    return true;
  }

  void undefine(const std::string& name) {
    std::erase_if(settings_.defines, [&name](const Define& old) { return old.name == name; });
    settings_.undefined.push_back(name);
  }

  /// Builds use it for macros, and to allow `#include`, which we always do.
  bool read_preamble_text(std::string_view text) {
    constexpr std::string_view directive = "#define ";
    text = trim(text);
    if (!text.starts_with(directive))
      return text.starts_with("#extension GL_GOOGLE_include_directive") && !text.contains('\n');
    text = trim(text.substr(directive.size()));
    const std::string_view name = text.substr(0, text.find(' '));
    return is_identifier(name) && define(fmt::format("{}={}", name, trim(text.substr(name.size()))));
  }

  void add_entry_point(const std::string& name) {
    if (program_ != slangc) settings_.entry_points.clear();
    settings_.entry_points.push_back({name});
  }

  bool set_stage(std::string_view name) {
    const bool is_of_entry = program_ == slangc && !settings_.entry_points.empty();
    std::optional<Stage>& stage = is_of_entry ? settings_.entry_points.back().stage : settings_.stage;
    stage = parse_stage(name);
    return stage.has_value();
  }

  bool set_language(std::string_view name) {
    settings_.language = from_name<Language>(name);
    return settings_.language.has_value();
  }

  /// `cs_6_6`, `sm_6_0`, `rootsig_1_1` or `spirv_1_5`, maybe with `+capability` after it.
  void set_profile(std::string_view profile) {
    const std::vector<std::string_view> parts = split(profile.substr(0, profile.find('+')), '_');
    if (parts.size() != 3) return;
    profile_ = parts[0];
    if (const std::optional<Stage> stage = parse_stage(parts[0])) settings_.stage = stage;
    if (program_ == dxc) conventions().is_library = parts[0] == "lib";
    if (parts[1] == "6") conventions().shader_model = parse_decimal(parts[2]);
    if (parts[0] == "spirv") set_environment(fmt::format("spv1.{}", parts[2]));
    // Below shader model 5.1 there are no spaces, so Slang puts parameter blocks among the other registers.
    const bool has_spaces = parts[1] != "4" && (parts[1] != "5" || parts[2] != "0");
    if (program_ == slangc && !has_spaces) doubt(fact::automatic_slots, fmt::format("-profile {}", profile));
  }

  /// `vulkan1.2`, `vulkan100`, `opengl`, `spv1.4`, `spirv1.4`, `universal1.5` or `vulkan1.1spirv1.4`.
  bool set_environment(std::string_view name) {
    static constexpr std::array<unsigned, 5> spirv_of_vulkan{0, 3, 5, 6, 6};
    if (name.starts_with("opengl")) {
      settings_.targets = {Target::opengl};
      conventions().glslang.spirv_for_opengl = true;
      return true;
    }
    const bool is_vulkan = name.starts_with("vulkan");
    const bool names_spirv = name.contains("sp") || name.starts_with("universal");
    if (is_vulkan && program_ != dxc) settings_.targets = {Target::vulkan};
    std::optional<unsigned>& version = conventions().spirv_version;
    if (const std::optional<std::uint32_t> minor = parse_decimal(name.substr(name.rfind('.') + 1))) {
      if (names_spirv) version = std::min(*minor, 6U);
      if (!version && *minor < spirv_of_vulkan.size()) version = spirv_of_vulkan.at(*minor);
    }
    return is_vulkan || names_spirv;
  }

  void add_slang_target(const std::string& format) {
    if (const std::optional<Target> target = target_of_slangc(format)) {
      add_unique(settings_.targets, *target);
    } else if (format != "none") {
      other_target_ = format;
    }
  }

  void set_layout(std::string_view flag) {
    const std::optional<VulkanLayout> layout = from_name<VulkanLayout>(split(flag, '-').at(3));
    // Slang applies two of them at once, each to some kinds of buffer.
    if (conventions().vulkan_layout && conventions().vulkan_layout != layout)
      doubt(fact::offsets, fmt::format("{} with another layout", flag));
    conventions().vulkan_layout = layout;
  }

  bool add_shift(std::string_view flag, const std::string& amount, const std::string& space) {
    if (!parse_decimal(amount) || (!parse_decimal(space) && lowercase(space) != "all")) return false;
    conventions().shifts.push_back(
        {*from_name<SlotClass>(flag.substr(5, 1)), parse_decimal(space), *parse_decimal(amount)});
    return true;
  }

  bool set_hlsl_version(std::string_view name) {
    if (name == "202x") doubt(fact::errors, "-HV 202x");
    conventions().hlsl_version = parse_decimal(name);
    return conventions().hlsl_version || name == "202x";
  }

  bool set_slang_version(std::string_view name) {
    if (name == "latest") name = "2026";
    if (name == "legacy" || name == "default") name = "2018";
    conventions().slang_version = parse_decimal(name);
    return conventions().slang_version.has_value();
  }

  /// `450`, `450core` or `310es`.
  bool set_glsl_version(std::string_view name) {
    const std::optional<std::uint32_t> number = parse_decimal(name.substr(0, 3));
    if (!number) return false;
    conventions().glsl_version = {.number = *number,
                                  .es = name.ends_with("es") || number == 100,
                                  .compatibility = name.ends_with("compatibility")};
    conventions().glslang.overrides_version = true;
    return true;
  }

  /// `-Xdxc FLAG`, or `-Xdxc... FLAGS -X.`. Slang does not know what they do, so none is honoured.
  void read_downstream(std::string_view tool) {
    const bool is_list = tool.ends_with("...");
    do {
      const std::string word = take();
      if (word == "-X.") return;
      if (!word.starts_with('-')) continue;
      const std::optional<KnownFlag> flag = tool.starts_with("dxc") ? find_flag(dxc, word) : std::nullopt;
      if (!flag) {
        doubt_all(word.substr(0, word.find('=')), word);
      } else if (flag->traits.meaning != FlagMeaning::none || flag->traits.unknown != 0) {
        doubt(flag->traits.meaning != FlagMeaning::none ? fact::all : flag->traits.unknown, word);
      }
    } while (is_list && !rest_.empty());
  }

  void finish_dxc() {
    // Only the optimiser drops a variable from SPIR-V.
    for (Doubt& each : settings_.doubts) {
      if (settings_.targets.front() == Target::vulkan && (each.unknown & fact::dead) != 0)
        each.unknown |= fact::unused;
    }
    // On Vulkan it is also the set of a register that names no space.
    if (!binding_space_.empty() && (binding_space_ != "0" || profile_ == "lib")) {
      doubt(settings_.targets.front() == Target::vulkan ? fact::slots : fact::automatic_slots,
            "-auto-binding-space");
    }
    // A library has no use for -E, and for a root signature it names a macro.
    if (profile_ == "lib" || profile_ == "rootsig") settings_.entry_points.clear();
    if (profile_ == "rootsig") doubt(fact::errors, "-T rootsig");
    if (settings_.entry_points.empty() && settings_.stage) settings_.entry_points = {{"main"}};
  }

  void finish_slangc() {
    if (settings_.targets.empty() && other_target_.empty()) {
      for (const std::string& format : output_formats_) {
        if (!is_one_of(format, {"", "slang-module", "slang-library", "zip", "dir"})) add_slang_target(format);
      }
    }
    if (settings_.targets.empty() && !other_target_.empty())
      doubt(fact::all, fmt::format("-target {}", other_target_));
    const bool is_glsl = settings_.language == Language::glsl ||
                         std::ranges::any_of(inputs_, is_glsl_to_slangc, extension_of_argument);
    if (is_glsl) {
      settings_.doubts.push_back({fact::automatic_slots | fact::used | fact::errors, "Slang builds this GLSL"});
    } else if (std::ranges::count(inputs_, "slang", extension_of_argument) > 1) {
      settings_.doubts.push_back({fact::automatic_slots | fact::errors, "the build joins it with other files"});
    }
  }

  void finish_glslang() {
    if (!source_entry_point_.empty()) settings_.entry_points = {{source_entry_point_}};
    std::vector<std::string> stages;
    FactKinds unknown = 0;
    for (const std::string& input : inputs_) {
      const std::string extension = extension_of_argument(input);
      if (extension == "conf") doubt(fact::errors, input);
      if (extension == "conf" || extension.empty()) continue;
      // Stages share their bindings, and the files of one stage their functions.
      if (!stages.empty()) unknown |= fact::automatic_slots;
      const std::string stage =
          extension == "glsl" ? extension_of_argument(input.substr(0, input.size() - 5)) : extension;
      if (std::ranges::contains(stages, stage)) unknown |= fact::errors | fact::unused;
      stages.push_back(stage);
    }
    if (unknown != 0) settings_.doubts.push_back({unknown, "the build links it with other files"});
  }

  ShaderProgram program_;
  Words rest_;
  Path folder_;
  std::string origin_;
  std::vector<std::string> shown_;
  std::vector<std::string> inputs_;
  Settings settings_;
  std::string output_;
  std::vector<std::string> output_formats_;
  std::string profile_;       // the first part of its name
  std::string other_target_;  // of slangc, such as CUDA
  std::string source_entry_point_;
  std::string binding_space_;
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

std::optional<CompilerRun> read_compiler_flags(std::span<const std::string> words, const Path& folder,
                                               const std::string& origin) {
  // A launcher, such as `cmake -E env`, may come first.
  for (; !words.empty(); words = words.subspan(1)) {
    const std::optional<ShaderProgram> program = program_named(words.front());
    if (!program) continue;
    const auto end = std::ranges::find_if(words, is_shell_operator);
    return FlagReader{*program, {words.begin() + 1, end}, folder, origin}.run();
  }
  return std::nullopt;
}

}  // namespace core
