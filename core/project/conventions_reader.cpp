#include "core/project/conventions_reader.hpp"

#include <algorithm>
#include <ranges>

namespace core {
namespace {

void read_shifts(const SettingValues& values, const JsonNode& list, Conventions& out) {
  static constexpr auto keys = names("b", "t", "u", "s", "space");
  for (const JsonNode& group : SettingValues::items(list)) {
    const JsonNode* written = group.find("space");
    const std::optional<std::uint32_t> space = written != nullptr ? values.natural(*written) : std::nullopt;
    if (written != nullptr && !space) continue;
    for (const JsonNode& shift : values.members(group)) {
      if (!std::ranges::contains(keys, shift.key)) {
        values.reject(shift.key_range, not_one_of(shift.key, "a register class", keys));
      } else if (const auto amount = &shift != written ? values.natural(shift) : std::nullopt) {
        out.shifts.push_back({*from_name<SlotClass>(shift.key), space, *amount});
      }
    }
  }
}

void read_glsl_version(const SettingValues& values, const JsonNode& value, Conventions& out) {
  static constexpr auto versions =
      names("100", "110", "120", "130", "140", "150", "330", "400", "410", "420", "430", "440", "450", "460",
            "300 es", "310 es", "320 es", "330 core", "410 core", "430 core", "450 core", "460 core",
            "330 compatibility", "450 compatibility", "460 compatibility");
  if (!values.choice(value, "a GLSL version", versions)) return;
  const std::string text = lowercase(value.text);
  out.glsl_version = {.number = *parse_decimal(text.substr(0, 3)),
                      .es = text.ends_with("es") || text == "100",
                      .compatibility = text.ends_with("compatibility")};
}

void read_translators(const SettingValues& values, const JsonNode& list, Conventions& out) {
  for (const JsonNode& item : SettingValues::items(list)) {
    if (const auto translator = values.named<Translator>(item, "a translator"))
      out.translators.push_back(*translator);
  }
}

std::optional<unsigned> year(const SettingValues& values, const JsonNode& value,
                             std::span<const std::string_view> years) {
  return values.choice(value, "a language version", years).and_then([&](unsigned) {
    return parse_decimal(value.text);
  });
}

struct Key {
  std::string_view name;
  void (*read)(const SettingValues&, const JsonNode&, Conventions&);
};

constexpr std::array keys{
    Key{"registerShifts", read_shifts},
    Key{"vulkanLayout",
        [](const auto& values, const auto& value, auto& out) {
          out.vulkan_layout = values.template named<VulkanLayout>(value, "a layout");
        }},
    Key{"matrices",
        [](const auto& values, const auto& value, auto& out) {
          if (const auto index = values.choice(value, "a majorness", names("column-major", "row-major")))
            out.majorness = *index == 0 ? Majorness::column : Majorness::row;
        }},
    Key{"16BitTypes",
        [](const auto& values, const auto& value, auto& out) { out.native_16_bit = values.boolean(value); }},
    Key{"hlslCompiler",
        [](const auto& values, const auto& value, auto& out) {
          out.hlsl_compiler = values.template named<HlslCompiler>(value, "an HLSL compiler");
        }},
    Key{"shaderModel",
        [](const auto& values, const auto& value, auto& out) {
          out.shader_model =
              values.choice(value, "a shader model",
                            names("6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8", "6.9"));
        }},
    Key{"spirvVersion",
        [](const auto& values, const auto& value, auto& out) {
          out.spirv_version =
              values.choice(value, "a SPIR-V version", names("1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"));
        }},
    Key{"hlslVersion",
        [](const auto& values, const auto& value, auto& out) {
          out.hlsl_version = year(values, value, names("2016", "2017", "2018", "2021"));
        }},
    Key{"slangVersion",
        [](const auto& values, const auto& value, auto& out) {
          out.slang_version = year(values, value, names("2018", "2025", "2026"));
        }},
    Key{"glslVersion", read_glsl_version},
    Key{"translator", read_translators},
};

}  // namespace

std::vector<std::string_view> convention_names() {
  return {std::from_range, keys | std::views::transform(&Key::name)};
}

void read_convention(const SettingValues& values, const JsonNode& member, Conventions& out) {
  const auto key = std::ranges::find(keys, member.key, &Key::name);
  if (key == keys.end())
    return values.reject(member.key_range, not_one_of(member.key, "a convention", convention_names()));
  key->read(values, member, out);
}

}  // namespace core
