// A shader is a list of declarations. Each is drawn from `kinds`, gets a slot in one of the ways of `bind`,
// and is reached in one of the ways of `uses`. To cover more of HLSL, add a row to one of those tables.
#include "tests/dxc/random_shader.hpp"

#include <fmt/format.h>
#include <filesystem>
#include <map>
#include <set>

#include "tests/support/random_struct.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {
namespace {

/// In its texts, these stand for:
///   $name, $slot   the name with any array length, and the register; $register is one that has no space
///   $number        one that no other declaration has
///   $struct        a random struct's name, and $members what is between its braces
///   $it            the resource, or one element of the array
///   $path          the way from that struct to a scalar, as in `.m0[0]`; $global is the same without the dot
struct DeclarationKind {
  std::string_view declaration;
  std::string_view read;      // a float that depends on the resource
  char register_class = 't';  // 0 when it takes no register of its own
  bool can_be_array = true;
  bool has_side_effect = false;  // so that it stays even if its value is not needed
  std::uint32_t registers = 1;
  std::string_view condition;  // for the preprocessor, where DXC accepts it on one target only
};

constexpr std::string_view on_d3d = "!defined(__spirv__)";

constexpr auto kinds = std::to_array<DeclarationKind>({
    {"cbuffer $name$slot {\n$members}", "$global", 'b', false},
    {"cbuffer $name$slot { $struct $it_value; }", "$it_value$path", 'b', false},
    {"ConstantBuffer<$struct> $name$slot;", "$it$path", 'b'},
    {"StructuredBuffer<$struct> $name$slot;", "$it[at]$path", 't'},
    {"RWStructuredBuffer<$struct> $name$slot;", "$it[at]$path", 'u'},
    {"$members", "$global", 0, false},
    {"[[vk::constant_id($number)]] const int $name = 8;", "$it", 0, false},
    {"StructuredBuffer<float3> $name$slot;", "$it[at].z", 't'},
    {"ByteAddressBuffer $name$slot;", "$it.Load(at)", 't'},
    {"RWByteAddressBuffer $name$slot;", "$it.Load(at)", 'u'},
    {"Buffer<float4> $name$slot;", "$it[at].x", 't'},
    {"RWBuffer<uint> $name$slot;", "$it[at]", 'u'},
    {"Texture2D $name$slot;", "$it.Load(at).x", 't'},
    {"Texture2DMS<float2> $name$slot;", "$it.Load(at, 0).x", 't'},
    {"TextureCube<float> $name$slot;", "$it.SampleLevel(any_sampler, at, 0)", 't'},
    {"RWTexture3D<float> $name$slot;", "$it[uint3(at, 0, 0)]", 'u'},
    {"SamplerState $name$slot;", "any_texture.SampleLevel($it, at, 0)", 's'},
    {"SamplerComparisonState $name$slot;", "any_texture.SampleCmpLevelZero($it, at, 0)", 's'},

    // Counters
    {"ConsumeStructuredBuffer<float> $name$slot;", "$it.Consume()", 'u', false, true},
    {"RWStructuredBuffer<uint> $name$slot;", "$it[$it.IncrementCounter()]", 'u', false, true},
    {"[[vk::counter_binding($number)]] RWStructuredBuffer<uint> $name$slot;", "$it.DecrementCounter()", 'u',
     false, true},

    // What DXC binds out of order, or not at all
    {"tbuffer $name$slot { float4 $it_value; }", "$it_value.y", 't', false},
    {"TextureBuffer<$struct> $name$slot;", "$it$path", 't', false},
    {"cbuffer $name$slot {}", "at", 'b', false},
    {"cbuffer $name$slot { Buffer<float> $it_inner; }", "$it_inner[at]", 'b', false},
    {"struct $it_pair { Texture2D<float> first; Texture2D<float> second; }; $it_pair $name$register;",
     "$it.second.Load(at)", 't', false, false, 2},
    {"[[vk::combinedImageSampler]] Texture2D<float> $name : register(t$number, space7);\n"
     "[[vk::combinedImageSampler]] SamplerState $it_sampler : register(s$number, space7);",
     "$it.SampleLevel($it_sampler, at, 0)", 0, false},

    // Layouts with rules of their own
    {"[[vk::push_constant]] ConstantBuffer<$struct> $name;", "$it$path", 0, false},
    {"struct $it_maps { Texture2D map; }; struct $it_look { float a; $it_maps maps; float2 b; };\n"
     "cbuffer $name$slot { float $it_first; $it_maps $it_bare; $it_look $it_value; float $it_last; }",
     "$it_value.b.x", 'b', false, false, 1, on_d3d},
    {"enum $it_shape : uint { $it_box }; enum $it_side { $it_left };\n"
     "struct $it_bits { $it_shape shape : 2; uint layer : 6; int sign : 2; $it_side side : 2; float last; };\n"
     "StructuredBuffer<$it_bits> $name$slot;",
     "$it[at].last", 't', false},
    {"bool $name : register(b10$number); int4 $it_count : register(i20$number);", "$it", 0, false},

    // Predefined macros
    {"cbuffer $name$slot {\n"
     "#if __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL\n  float3 $it_pixel;\n"
     "#elif __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY\n  float4 $it_library[2];\n"
     "#elif __SHADER_TARGET_STAGE != __SHADER_STAGE_COMPUTE\n  float2 $it_other;\n#endif\n"
     "#if defined(__DXC_VERSION_RELEASE) && __SHADER_TARGET_MAJOR == 6\n  float $it_version;\n#endif\n"
     "  float $it_last;\n}",
     "$it_last", 'b', false},
    {"#include \"../common/lengths.h\"\ncbuffer $name$slot { float $it_list[LENGTH]; float $it_last; }",
     "$it_last", 'b', false},
});

/// `lengths.h` has no `config.h` beside it, and the project has two.
constexpr auto headers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"common/lengths.h", "#include \"config.h\"\n"},
    {"pass/config.h", "#define LENGTH 3\n"},
    {"config.h", "#define LENGTH 5\n"},
});

enum class Fate : std::uint8_t { kept, value_dropped, never_run };

/// In its texts $read is the resource's, and $function is a new name.
struct ResourceUse {
  std::string_view functions;
  std::string_view statement;  // in the entry point
  Fate fate = Fate::kept;      // only resources that are kept must not share a register
};

constexpr auto uses = std::to_array<ResourceUse>({
    {"", "sum += $read;"},
    {"", "if (at > 3) sum += $read;"},
    {"", "for (uint i$number = 0; i$number < at; ++i$number) sum += $read;"},
    {"float $function(uint at) { return $read; }\n", "sum += $function(at);"},
    {"float $function_inner(uint at) { return $read; }\n"
     "void $function(uint at, inout float sum) { sum += $function_inner(at); }\n",
     "$function(at, sum);"},
    {"float $function(uint at, bool on) { if (on) return $read; return 1; }\n", "sum += $function(at, true);"},
    {"float $function(uint at, bool on) { return on ? $read : 1; }\n",
     "sum += $function(at, false) + $function(at, at > 1);"},
    {"struct $function_out { float a; float b; };\n"
     "$function_out $function(uint at) { $function_out all; all.a = at; all.b = $read; return all; }\n",
     "sum += $function(at).b;"},
    {"static float $function_kept;\nvoid $function(uint at) { $function_kept = $read; }\n",
     "$function(at); sum += $function_kept;"},

    {"", "{ float idle = $read; }", Fate::value_dropped},
    {"", "{ float twice = $read; twice = at; sum += twice; }", Fate::value_dropped},
    {"", "sum += $read * 0;", Fate::value_dropped},
    {"", "sum += float3(at, $read, 1).x;", Fate::value_dropped},
    {"", "{ float list[2] = {$read, float(at)}; sum += list[1]; }", Fate::value_dropped},
    {"struct $function_out { float a; float b; };\n"
     "$function_out $function(uint at) { $function_out all; all.a = at; all.b = $read; return all; }\n",
     "sum += $function(at).a;", Fate::value_dropped},
    {"void $function(uint at, out float a, out float b) { a = at; b = $read; }\n",
     "{ float a, b; $function(at, a, b); sum += a; }", Fate::value_dropped},
    {"static float $function_kept;\nvoid $function(uint at) { $function_kept = $read; }\n", "$function(at);",
     Fate::value_dropped},

    {"float $function(uint at, bool on) { if (on) return $read; return 1; }\n", "sum += $function(at, false);",
     Fate::never_run},
    {"float $function(uint at, int mode) { switch (mode) { case 1: return $read; default: return 2; } }\n",
     "sum += $function(at, 3);", Fate::never_run},
    {"float $function(uint at, uint taps) { float all = 0; for (uint i = 0; i < taps; ++i) all += $read; "
     "return all; }\n",
     "sum += $function(at, 0);", Fate::never_run},
    {"static const uint $function_flags = 5;\n", "if ($function_flags & 2) sum += $read;", Fate::never_run},
    {"float $function(uint at) { return $read; }\n", "", Fate::never_run},
    {"", "", Fate::never_run},
});

/// $body stands for the statements.
constexpr auto entry_points = std::to_array<std::string_view>({
    "[numthreads(1, 1, 1)]\nvoid main(uint at : SV_GroupID) {\n  float sum = 0;\n$body  sink[at] = sum;\n}\n",
    "float4 main(nointerpolation uint at : AT) : SV_Target {\n  float sum = at;\n$body  return sum;\n}\n",
    "void place(uint at : SV_VertexID, out float4 corner : SV_Position) {\n  float sum = at;\n$body"
    "  corner = sum;\n}\n",
    "struct Colours { float4 first : SV_Target0; };\n"
    "void paint(nointerpolation uint at : AT, out Colours colours) {\n  float sum = at;\n$body"
    "  colours.first = sum;\n}\n",
    "[shader(\"raygeneration\")]\nvoid trace() {\n  uint at = DispatchRaysIndex().x;\n  float sum = 0;\n$body"
    "  sink[at] = sum;\n}\n",
});

/// What reads and entry points need beside their own resource. Each is used only if one of them names it.
constexpr auto helpers = std::to_array<std::string_view>({
    "Texture2D<float> any_texture;\n",
    "SamplerState any_sampler;\n",
    "RWStructuredBuffer<float> sink;\n",
});

using Placeholders = std::map<std::string_view, std::string>;

std::string filled(std::string_view pattern, const Placeholders& values) {
  std::string text{pattern};
  for (const auto& [name, value] : values) {
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + value.size()))
      text.replace(at, name.size(), value);
  }
  return text;
}

class RandomShaderMaker {
 public:
  explicit RandomShaderMaker(std::uint32_t seed) : dice_(seed) {}

  RandomShader make() && {
    const std::string settings = choose_conventions();
    for (std::uint32_t left = dice_.between(4, 16); left > 0; --left) add_resource();
    for (const std::string_view helper : helpers) add_anywhere(helper);
    if (dice_.one_in(6)) add_anywhere("#pragma pack_matrix(row_major)\n");
    return {core::join(declarations_, "") + functions_ + filled(dice_.one_of(entry_points), {{"$body", body_}}),
            settings};
  }

 private:
  std::string choose_conventions() {
    const bool has_16_bits = dice_.one_in(2);
    structs_.without = {"int8_t", "uint8_t"};
    if (!has_16_bits) structs_.without.append_range(std::array{"int16_t", "uint16_t"});
    structs_.thin_matrices = dice_.one_in(4);

    constexpr std::array layouts{"default", "default", "gl", "dx", "scalar"};
    std::string conventions =
        fmt::format(R"("16BitTypes": {}, "vulkanLayout": "{}")", has_16_bits, dice_.one_of(layouts));
    if (dice_.one_in(4)) conventions += R"(, "matrices": "row-major")";
    if (dice_.one_in(4)) conventions += R"(, "registerShifts": {"b": 2, "t": 100, "u": 200, "s": 300})";
    // DXC's own SPIR-V fails validation for one of these shaders in eight, and has offsets all the same.
    return fmt::format(R"({{"targets": ["d3d12", "vulkan"], "dxcFlags": "-Vd", "conventions": {{{}}}}})",
                       conventions);
  }

  void add_anywhere(std::string_view line) {
    declarations_.emplace(declarations_.begin() + dice_.between(0, declarations_.size()), line);
  }

  void add_resource() {
    const DeclarationKind& kind = dice_.one_of(kinds);
    if (kind.declaration.contains("push_constant") && std::exchange(has_push_constants_, true)) return;
    // Slang rejects a bit-field of an enum, so no use is proven in such a shader. Few have one.
    if (kind.declaration.starts_with("enum") && !dice_.one_in(60)) return;
    // So that most resources are kept, and have offsets on D3D.
    const ResourceUse& use = dice_.one_in(3) ? uses.front() : dice_.one_of(uses);
    const bool is_kept = use.fate == Fate::kept || (use.fate == Fate::value_dropped && kind.has_side_effect);
    const std::string number = std::to_string(declarations_.size());
    const std::string name = "r" + number;
    Placeholders values{{"$name", name}, {"$it", name}, {"$number", number}, {"$function", "read_" + name}};

    const std::uint32_t count =
        kind.can_be_array && dice_.one_in(3) ? dice_.between(0, 4) : 1;  // 0 is unbounded
    if (count != 1) {
      values["$name"] += count == 0 ? "[]" : fmt::format("[{}]", count);
      values["$it"] += "[1]";
    }
    std::string text;
    if (kind.declaration.contains("$struct") || kind.declaration.contains("$members"))
      text = add_struct(name, values);
    if (kind.register_class != 0) {
      const bool has_space = kind.declaration.contains("$slot");
      values[has_space ? "$slot" : "$register"] =
          bind(kind.register_class, count * kind.registers, is_kept, has_space);
      const bool starts_with_resource = kind.declaration.find("$name") < kind.declaration.find_first_of(";\n");
      if (starts_with_resource && dice_.one_in(6)) text += vulkan_binding();
    }
    const auto guarded = [&kind](const std::string& code) {
      return kind.condition.empty() ? code : fmt::format("#if {}\n{}#endif\n", kind.condition, code);
    };
    declarations_.push_back(guarded(text + filled(kind.declaration, values) + "\n"));

    values["$read"] = fmt::format("float({})", filled(kind.read, values));
    functions_ += guarded(filled(use.functions, values));
    if (!use.statement.empty()) body_ += guarded(fmt::format("  {}\n", filled(use.statement, values)));
  }

  /// Gives its definition.
  std::string add_struct(const std::string& owner, Placeholders& values) {
    RandomStruct random = random_struct(dice_.between(0, 999'999'999), structs_);
    // Those of a cbuffer are global names.
    for (RandomMember& member : random.members) member.name = owner + member.name;
    values["$struct"] = random.name;
    values["$members"] = hlsl_members(random, random.members);
    values["$path"] = path_to_a_scalar(random);
    values["$global"] = values["$path"].substr(1);
    return as_hlsl(random);
  }

  /// A register, a space alone, or nothing.
  std::string bind(char letter, std::uint32_t count, bool must_be_free, bool has_space) {
    // An unbounded array takes the rest of its space.
    std::uint32_t space = count == 0 ? next_own_space_++ : std::max(dice_.between(0, 5), 3U) - 3;
    if (!has_space) space = 0;
    const std::string in_space = space == 0 ? "" : fmt::format("space{}", space);
    if (dice_.one_in(2)) return in_space.empty() ? "" : fmt::format(" : register({})", in_space);

    std::uint32_t first = dice_.between(0, 8);
    if (must_be_free) {
      std::set<std::uint32_t>& taken = taken_[{letter, space}];
      while (taken.lower_bound(first) != taken.lower_bound(first + count)) ++first;
      for (std::uint32_t index = first; index < first + count; ++index) taken.insert(index);
    }
    return fmt::format(" : register({}{}{})", letter, first, in_space.empty() ? "" : ", " + in_space);
  }

  std::string vulkan_binding() {
    const std::uint32_t binding = dice_.between(0, 8);
    return fmt::format("[[vk::binding({}{})]] ", binding, dice_.one_in(2) ? "" : ", 1");
  }

  Dice dice_;
  RandomOptions structs_;
  std::vector<std::string> declarations_;
  std::string functions_;
  std::string body_;
  std::map<std::pair<char, std::uint32_t>, std::set<std::uint32_t>> taken_;  // by class and space
  std::uint32_t next_own_space_ = 10;
  bool has_push_constants_ = false;
};

}  // namespace

RandomShader random_shader(std::uint32_t seed) { return RandomShaderMaker{seed}.make(); }

std::string write_random_shader(std::uint32_t seed, const std::string& parent) {
  const std::filesystem::path folder = std::filesystem::path{parent} / fmt::format("seed{:05}", seed);
  const RandomShader shader = random_shader(seed);
  write_file((folder / "shadelens.json").generic_string(), shader.settings);
  for (const auto& [name, text] : headers) write_file((folder / name).generic_string(), text);
  write_file((folder / "pass/random.hlsl").generic_string(), shader.source);
  return (folder / "pass/random.hlsl").generic_string();
}

}  // namespace tests
