// Shaders against the layouts that a host creates their pipelines with. What is a fault follows from the Vulkan
// specification ("Shader Resource Interface"), D3D12's rules for root signatures, and SDL_gpu.h.
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ranges>

#include "tests/support/project.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

struct HostCase {
  std::string host;
  std::string expected;  // "agrees", part of the warning, or "? " and part of why it is unchecked
  std::string shader;    // empty for the usual one
};

std::string with_each_replaced(std::string text, std::string_view mark, std::string_view by) {
  for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + by.size()))
    text.replace(at, mark.size(), by);
  return text;
}

/// One run for all. In a host, `@` is the name of its shader without the extension.
void check_hosts(std::string_view extension, const std::string& usual_shader, const std::string& header,
                 const std::vector<HostCase>& all) {
  const Project project{{"support.h", "\xEF\xBB\xBF" + header}};
  for (const auto& [index, each] : all | std::views::enumerate) {
    const std::string name = fmt::format("case{:02}", index);
    project.folder().write(fmt::format("{}.{}", name, extension),
                           each.shader.empty() ? usual_shader : each.shader);
    project.folder().write(name + ".cpp",
                           "#include \"support.h\"\n" + with_each_replaced(each.host, "@", name));
  }
  std::map<std::string, std::string> outcomes;
  for (const Json& unit : project.inspect({"."})) {
    std::string& outcome = outcomes[unit.at("file")];
    for (const Json& load : unit.at("host_loads"))
      outcome += load.contains("unknown") ? "? " + load.value("unknown", "") : load.value("verdict", "");
    for (const Json& finding : unit.at("findings")) {
      if (finding.at("rule") == "host-binding-mismatch") outcome += " ! " + finding.value("message", "");
    }
  }
  for (const auto& [index, each] : all | std::views::enumerate) {
    INFO(each.host);
    const std::string& outcome = outcomes[fmt::format("case{:02}.{}", index, extension)];
    if (each.expected == "agrees") {
      CHECK(outcome == "agrees");
    } else if (each.expected.starts_with('?')) {
      CHECK_THAT(outcome, ContainsSubstring("? ") && ContainsSubstring(each.expected.substr(2)));
      CHECK_THAT(outcome, !ContainsSubstring(" ! ") && !ContainsSubstring("agrees"));
    } else {
      CHECK_THAT(outcome, ContainsSubstring(" ! ") && ContainsSubstring(each.expected));
    }
  }
}

constexpr const char* vulkan_support = R"(#ifndef SUPPORT_H
#define SUPPORT_H
#define CHECKED(call) do { if ((call) != VK_SUCCESS) abort(); } while (0)
#define ADD_MORE() list.push_back(more())
#define BOTH_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)
enum Slots { first_slot, albedo_slot, slot_count };
constexpr VkDescriptorType sampled = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr VkShaderStageFlags fragment = VK_SHADER_STAGE_FRAGMENT_BIT;
namespace make {
inline VkDescriptorSetLayoutBinding slot(VkShaderStageFlags stages, uint32_t number, VkDescriptorType type = sampled) {
  VkDescriptorSetLayoutBinding made{};
  made.descriptorType = type;
  made.stageFlags = stages;
  made.binding = number;
  made.descriptorCount = 1;
  return made;
}
}
inline VkDescriptorSetLayout set_of(const std::vector<VkDescriptorSetLayoutBinding>& all) {
  VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
  info.bindingCount = static_cast<uint32_t>(all.size());
  info.pBindings = all.data();
  VkDescriptorSetLayout set = VK_NULL_HANDLE;
  CHECKED(vkCreateDescriptorSetLayout(device, &info, nullptr, &set));
  return set;
}
inline VkPipelineLayout layout_of(std::vector<VkDescriptorSetLayout> sets, const VkPushConstantRange* range = nullptr) {
  VkPipelineLayoutCreateInfo info{.setLayoutCount = (uint32_t)sets.size(), .pSetLayouts = sets.data()};
  info.pushConstantRangeCount = range ? 1 : 0;
  info.pPushConstantRanges = range;
  VkPipelineLayout layout;
  vkCreatePipelineLayout(device, &info, nullptr, &layout);
  return layout;
}
inline void draw_with(const char* file, VkPipelineLayout layout) {
  VkPipelineShaderStageCreateInfo stages[1] = {};
  stages[0].stage = VK_SHADER_STAGE_FRAGMENT_BIT;
  stages[0].module = module_of(read_file(folder() + file));
  VkGraphicsPipelineCreateInfo info{};
  info.stageCount = sizeof(stages) / sizeof(stages[0]);
  info.pStages = stages;
  info.layout = layout;
  vkCreateGraphicsPipelines(device, cache, 1, &info, nullptr, &pipeline);
}
#endif
)";

std::string fragment_shader(std::string_view declarations, std::string_view value) {
  return fmt::format(
      "#version 450\n{}\nlayout(location = 0) out vec4 colour;\nvoid main() {{ colour = {}; }}\n", declarations,
      value);
}

std::string albedo_shader() {
  return fragment_shader(
      "layout(binding = 1) uniform sampler2D albedo;\nlayout(binding = 5) uniform sampler2D idle;",
      "texture(albedo, vec2(0))");
}

/// `code` changes `list`, which starts with only binding 0.
std::string host_with_list(std::string_view code, std::string_view before = "") {
  return fmt::format(
      "{}\nvoid start(bool flag, int n) {{\n"
      "  std::vector<VkDescriptorSetLayoutBinding> list = {{make::slot(fragment, 0)}};\n{}\n"
      "  VkPipelineLayout layout = layout_of({{set_of(list)}});\n  draw_with(\"@.frag.spv\", layout);\n}}\n",
      before, code);
}

/// `methods` are those of a class that has the fields `set` and `layout`.
std::string host_with_class(std::string_view methods) {
  return fmt::format(
      "class App {{\n  VkDescriptorSetLayout set{{VK_NULL_HANDLE}};\n  VkPipelineLayout layout;\n"
      "  void pipelines() {{ layout = layout_of({{set}}); draw_with(\"@.frag.spv\", layout); }}\n"
      "  void sets() {{ set = set_of({{make::slot(fragment, 0)}}); }}\n{}\n}};\n",
      methods);
}

constexpr const char* lacks_albedo =
    "main uses 'albedo' at set 0, binding 1, but the host's set layout has only binding 0";

}  // namespace

TEST_CASE("lint's cache keeps what a host provides, until any of its files changes", "[host][bindings]") {
  const Project project{
      {"support.h", vulkan_support},
      {"a.frag", albedo_shader()},
      {"a.cpp", "#include \"support.h\"\n" + with_each_replaced(host_with_list(""), "@", "a")}};
  const Json cold = project.lint();
  REQUIRE(cold.size() == 1);
  CHECK(project.lint() == cold);
  project.folder().write("support.h",
                         with_each_replaced(vulkan_support, "binding = number", "binding = 1 + 0"));
  CHECK(project.findings().empty());
}

TEST_CASE("a shader is not held against the layout of another case, or of one of its variants",
          "[host][bindings]") {
  const auto with_switch = [](int which) {
    return fmt::format(R"(void make_one(const char* file, int kind) {{
  VkDescriptorSetLayout one = set_of({{make::slot(fragment, 1)}});
  switch (kind) {{
    default: draw_with(file, layout_of({{set_of({{make::slot(fragment, 0)}})}})); break;
    case 1: draw_with(file, layout_of({{one}})); break;
  }}
}}
void start() {{ make_one("@.frag.spv", {}); }})",
                       which);
  };
  const std::string loads_variant =
      R"(void f() { draw_with("@_depth.frag.spv", layout_of({set_of({make::slot(fragment, 0)})})); })";
  check_hosts("frag", albedo_shader(), vulkan_support,
              {{with_switch(1), "agrees"},
               {with_switch(2), lacks_albedo},
               {loads_variant, "? which variant", albedo_shader() + "#ifdef DEPTH\n#endif\n"}});
}

TEST_CASE("a Vulkan binding must be there, with its type, stage and count", "[host][bindings]") {
  const std::string array =
      fragment_shader("layout(binding = 1) uniform sampler2D maps[4];", "texture(maps[0], vec2(0))");
  const std::string block = fragment_shader("layout(binding = 1) uniform Light { vec4 tint; };", "tint");
  const std::string pushed =
      fragment_shader("layout(push_constant) uniform Draw { vec4 a; vec4 b; } draw;", "draw.b");
  const auto with_range = [](std::string_view range) {
    return fmt::format(
        "void f() {{ VkPushConstantRange r{{{}}}; draw_with(\"@.frag.spv\", layout_of({{}}, &r)); }}", range);
  };
  check_hosts(
      "frag", albedo_shader(), vulkan_support,
      {{host_with_list(""), lacks_albedo},
       {host_with_list("list.push_back(make::slot(BOTH_STAGES, albedo_slot));"), "agrees"},
       {host_with_list("list[0].binding = 1;"), "agrees"},
       {host_with_list("list = {{1, sampled, 1, VK_SHADER_STAGE_ALL}};"), "agrees"},
       {host_with_list("list = {{.binding = 1, .descriptorType = sampled, .stageFlags = fragment}};"),
        "needs a descriptorCount of 1, but the host declares 0"},
       {host_with_list("list.push_back(make::slot(VK_SHADER_STAGE_VERTEX_BIT, 1));"),
        "leave out the fragment stage"},
       {host_with_list("list.push_back(make::slot(fragment, 1, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE));"),
        "needs COMBINED_IMAGE_SAMPLER, but the host declares SAMPLED_IMAGE"},
       {host_with_list("list.push_back({1, sampled, 3, fragment});"),
        "descriptorCount of 4, but the host declares 3", array},
       {host_with_list("list.push_back({1, sampled, 8, fragment});"), "agrees", array},
       {host_with_list("list.push_back({1, sampled, 2, fragment});"), "agrees",
        fragment_shader(
            "layout(constant_id = 0) const int n = 4;\nlayout(binding = 1) uniform sampler2D maps[n];",
            "texture(maps[0], vec2(0))")},
       {host_with_list("list.push_back({1, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, fragment});"),
        "agrees", block},
       {host_with_list("list.push_back({1, VK_DESCRIPTOR_TYPE_MUTABLE_EXT, 1, fragment});"), "agrees", block},
       {host_with_list(""), "has no set 1",
        fragment_shader("layout(set = 1, binding = 0) uniform sampler2D a;", "texture(a, vec2(0))")},
       {host_with_list(""), "has no push constant range", pushed},
       {with_range("fragment, 0, sizeof(Draw)"), "agrees", pushed},
       {with_range("VK_SHADER_STAGE_VERTEX_BIT, 0, 32"), "gives the fragment stage no range", pushed},
       {with_range("fragment, 0, 4 * sizeof(float)"), "'b' at byte 16, but the host's ranges end at 16",
        pushed}});
}

TEST_CASE("code that is followed gives the layout of that very pipeline", "[host][bindings]") {
  check_hosts(
      "frag", albedo_shader(), vulkan_support,
      {{host_with_list("for (uint32_t i = 1; i < slot_count; ++i) list.push_back(make::slot(fragment, i));"),
        "agrees"},
       {host_with_list("for (uint32_t i = 1; i < 1; ++i) list.push_back(make::slot(fragment, i));"),
        lacks_albedo},
       {host_with_list("for (auto& each : list) each.binding++;"), "agrees"},
       {host_with_list("for (auto each : list) each.binding++;"), lacks_albedo},
       {host_with_list("auto* p = &list[0]; p->binding = 1;"), "agrees"},
       {host_with_list("auto add = [&](int at) { list.push_back(make::slot(fragment, at)); }; add(1);"),
        "agrees"},
       {host_with_list("grow(list);",
                       "void grow(std::vector<VkDescriptorSetLayoutBinding>& l) { l[0].binding = 1; }"),
        "agrees"},
       {host_with_list("if (flag) { log(n); } while (n--) wait();"), lacks_albedo},
       {host_with_list("if (flag) { list.clear(); return; }"), lacks_albedo},
       {host_with_list("print(list);", "void print(const std::vector<VkDescriptorSetLayoutBinding>& l);"),
        lacks_albedo},
       {host_with_list("{ auto list = other(); list.clear(); }"), lacks_albedo},
       {host_with_list("VkPipelineLayout other = layout_of({set_of(list)}); list[0].binding = 1;"), "agrees"},
       {with_each_replaced(host_with_list("// caf\xC3\xA9 {"), "\n", "\r\n"), lacks_albedo},
       {host_with_class("~App() { vkDestroyPipelineLayout(device, layout, nullptr); set = VK_NULL_HANDLE; }"),
        lacks_albedo},
       {host_with_list("auto slot = make::slot(fragment, 0); slot = make::slot(fragment, 1); list = {slot};"),
        "agrees"},
       {host_with_class("void use(int n) { VkDescriptorSetAllocateInfo info{.pSetLayouts = &set};\n"
                        "  while (n--) vkAllocateDescriptorSets(device, &info, &all[n]); }"),
        lacks_albedo},
       {host_with_class("void broken() { int = = ; }"), lacks_albedo}});
}

TEST_CASE("what other code may have changed is not held against a shader", "[host][bindings]") {
  std::vector<HostCase> all;
  for (const char* code : {
           "if (flag) list.push_back(make::slot(fragment, 1));",
           "list[0].binding = flag ? 1 : 0;",
           "list[0].binding = n;",
           "list[n].binding = 1;",
           "for (int i = 0; i < n; ++i) list.push_back(make::slot(fragment, i + 1));",
           "do { list[0].binding++; } while (more());",
           "switch (n) { case 1: list[0].binding = 1; break; default: break; }",
           "extend(list);",
           "extend(&list);",
           "extend(list.data());",
           "list.insert(list.end(), extra.begin(), extra.end());",
           "auto* p = flag ? &list[0] : &spare; p->binding = 1;",
           "auto& r = flag ? list[0] : spare; r.binding = 1;",
           "Builder builder{&list}; list[0].binding = 0; builder.finish();",
           "each_texture([&](int at) { list.push_back(make::slot(fragment, at)); });",
           "ADD_MORE();",
           "#ifdef TEXTURED\nlist.push_back(make::slot(fragment, 1));\n#endif",
           "list = {\n#ifdef TEXTURED\nmake::slot(fragment, 1),\n#endif\nmake::slot(fragment, 0)};",
           "again: if (more()) { list[0].binding++; goto again; }",
           "try { risky(); } catch (...) { list[0].binding = 1; }",
           "static int next = 0; list[0].binding = next++;",
           "Options options{}; list[0].binding = options.slot;",
           "list[0].binding = = 1;",
       })
    all.push_back({host_with_list(code), "? "});
  all.push_back(
      {host_with_list("list[0].binding = slot;", "int slot = 0;"), "? binding is not a known constant"});
  all.push_back(
      {host_with_list("list[0].binding = SLOT;", "#ifndef SLOT\n#define SLOT 0\n#endif"), "? binding"});
  all.push_back(
      {host_with_list("list[0].binding = " + std::string(500, '(') + "0" + std::string(500, ')') + ";"),
       "? too deeply nested"});
  for (const char* method :
       {"void again() { set = set_of({make::slot(fragment, 1)}); }", "void load() { fill(&set); }",
        "void load() { set = cache.find(); }", "void broken() { set = = 1; }"})
    all.push_back({host_with_class(method), "? set 0 of the pipeline layout"});
  check_hosts("frag", albedo_shader(), vulkan_support, all);
}

TEST_CASE("HLSL for Vulkan may share a binding, and may have its registers shifted", "[host][bindings]") {
  check_hosts("frag.hlsl",
              "Texture2D albedo : register(t1);\nSamplerState smooth : register(s1);\n"
              "float4 main([[vk::location(0)]] float2 uv : TEXCOORD) : SV_Target { return "
              "albedo.Sample(smooth, uv); }\n",
              vulkan_support,
              {{host_with_list(""), lacks_albedo},
               {host_with_list("list[0].binding = 1;"), "agrees"},
               {host_with_list("list[0].binding = 101;"), "? registerShifts"}});
}

TEST_CASE("lint proves the use of what the host lacks", "[host][bindings]") {
  const auto shader = [](std::string_view size) {
    return fmt::format(
        "struct Draw {{ float size; }};\n[[vk::push_constant]] Draw draw;\n"
        "struct Out {{ [[vk::location(0)]] float4 colour : COLOR; [[vk::builtin(\"PointSize\")]] float size : "
        "PSIZE; }};\n"
        "Out main() {{ Out o = (Out)0; float s = draw.size; o.size = {}; return o; }}\n",
        size);
  };
  const std::string host = with_each_replaced(host_with_list(""), "@.frag", "dot.vert");
  const Project project{{"support.h", with_each_replaced(vulkan_support, "FRAGMENT", "VERTEX")},
                        {"main.cpp", "#include \"support.h\"" + host},
                        {"dot.vert.hlsl", shader("s")}};
  CHECK(project.findings() == Strings{"host-binding-mismatch dot.vert.hlsl:2"});
  project.folder().write("dot.vert.hlsl", shader("1"));
  CHECK(project.findings().empty());
}

TEST_CASE("each entry point of a Slang file is held against the stage that loads it", "[host][bindings]") {
  check_hosts("slang",
              "ConstantBuffer<float4x4> camera;\nSampler2D albedo;\n"
              "[shader(\"vertex\")] float4 vs(float4 p) : SV_Position { return mul(camera, p); }\n"
              "[shader(\"fragment\")] float4 fs(float2 uv) { return albedo.Sample(uv); }\n",
              vulkan_support,
              {{host_with_list(""), "fs uses 'albedo' at set 0, binding 1"},
               {host_with_list("list[0].binding = 1;"), "agrees"}});
}

TEST_CASE("a root signature of the host must cover each register for its stage", "[host][bindings]") {
  const auto host = [](std::string_view code) {
    return fmt::format(R"(
struct App {{ ComPtr<ID3D12RootSignature> root; void load(); }};
void App::load() {{
  CD3DX12_DESCRIPTOR_RANGE1 ranges[1];
  ranges[0].Init(D3D12_DESCRIPTOR_RANGE_TYPE_SRV, 2, 0, 1);
  CD3DX12_ROOT_PARAMETER1 parameters[2];
  parameters[0].InitAsDescriptorTable(1, &ranges[0], D3D12_SHADER_VISIBILITY_PIXEL);
  parameters[1].InitAsConstants(4, 2);
  CD3DX12_STATIC_SAMPLER_DESC sampler(3);
  D3D12_ROOT_SIGNATURE_FLAGS flags = D3D12_ROOT_SIGNATURE_FLAG_DENY_HULL_SHADER_ROOT_ACCESS;
  {}
  CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC whole;
  whole.Init_1_1(_countof(parameters), parameters, 1, &sampler, flags);
  ComPtr<ID3DBlob> blob, code;
  must(D3D12SerializeVersionedRootSignature(&whole, &blob, nullptr));
  must(device->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(), IID_PPV_ARGS(&root)));
  LABEL(root);
  must(D3DCompileFromFile(L"@.hlsl", nullptr, nullptr, "main", "ps_5_1", 0, 0, &code, nullptr));
  D3D12_GRAPHICS_PIPELINE_STATE_DESC state = {{}};
  state.pRootSignature = root.Get();
  state.PS = CD3DX12_SHADER_BYTECODE(code.Get());
  must(device->CreateGraphicsPipelineState(&state, IID_PPV_ARGS(&pipeline)));
}})",
                       code);
  };
  const std::string resources =
      "Texture2D albedo : register(t1, space1);\nSamplerState smooth : register(s3);\n"
      "cbuffer Draw : register(b2) { float4 tint; };\n";
  const std::string entry =
      "float4 main(float2 uv : UV) : SV_Target { return tint * albedo.Sample(smooth, uv); }\n";
  check_hosts(
      "hlsl", resources + entry, "#define LABEL(x) set_name((x).Get(), L#x)\n",
      {{host(""), "agrees"},
       {host("ranges[0].NumDescriptors = 1;"),
        "'albedo' at t1, space1, but the host's root signature does not cover it"},
       {host("ranges[0].NumDescriptors = -1;"), "agrees"},
       {host("sampler.ShaderVisibility = D3D12_SHADER_VISIBILITY_VERTEX;"),
        "'smooth' at s3, but the host's root signature gives it only to the vertex stage"},
       {host("parameters[0].InitAsShaderResourceView(1, 1);"), "needs a descriptor table"},
       {host("parameters[1].InitAsConstantBufferView(2, 0, D3D12_ROOT_DESCRIPTOR_FLAG_NONE, "
             "D3D12_SHADER_VISIBILITY_PIXEL);"),
        "agrees"},
       {host("parameters[1].Constants.ShaderRegister = 0;"), "'Draw' at b2"},
       {host("flags |= D3D12_ROOT_SIGNATURE_FLAG_DENY_PIXEL_SHADER_ROOT_ACCESS;"), "denies the pixel stage"},
       {host("ranges[0].NumDescriptors = texture_count();"), "? NumDescriptors is not a known constant"},
       {host(""), "? root signature of its own",
        resources + "[RootSignature(\"DescriptorTable(SRV(t1, space=1)), StaticSampler(s3), CBV(b2)\")]\n" +
            entry},
       {host(""), "? may define the macros", "#ifdef LIT\n#endif\n" + resources + entry},
       {R"(#include "compiled/@.h"
void load() {
  D3D12_DESCRIPTOR_RANGE range = {D3D12_DESCRIPTOR_RANGE_TYPE_UAV, 1, 0, 0, 0};
  D3D12_ROOT_PARAMETER parameter = {};
  parameter.DescriptorTable = {1, &range};
  D3D12_ROOT_SIGNATURE_DESC whole = {1, &parameter};
  ID3DBlob* blob;
  D3D12SerializeRootSignature(&whole, D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr);
  D3D12_COMPUTE_PIPELINE_STATE_DESC state = {nullptr, {g_@, sizeof(g_@)}};
  device->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(), IID_PPV_ARGS(&state.pRootSignature));
  device->CreateComputePipelineState(&state, IID_PPV_ARGS(&pipeline));
})",
        "'sums' at u1",
        "RWBuffer<uint> sums : register(u1);\n[numthreads(1, 1, 1)] void main() { sums[0] = 1; }\n"}});
}

TEST_CASE("SDL's GPU API fixes the sets and their order", "[host][bindings]") {
  const std::string host = "void f() { SDL_GPUShader* shader = load(\"@.frag\", 1); }";
  const auto shader = [](int image_set, int image, int buffer, int uniform_set) {
    return fragment_shader(
        fmt::format("layout(set = {}, binding = {}) uniform sampler2D albedo;\n"
                    "layout(set = 2, binding = {}) readonly buffer Lights {{ vec4 light; }};\n"
                    "layout(set = {}, binding = 0) uniform Draw {{ vec4 tint; }};",
                    image_set, image, buffer, uniform_set),
        "texture(albedo, vec2(0)) * light * tint");
  };
  check_hosts("frag", "", "",
              {{host, "agrees", shader(2, 0, 1, 3)},
               {host, "'albedo' at set 0, binding 0, but in a fragment shader SDL's GPU API binds it in set 2",
                shader(0, 0, 1, 3)},
               {host, "binds it in set 3", shader(2, 0, 1, 1)},
               {host, "binds sampled textures before storage buffers", shader(2, 1, 0, 3)}});
  check_hosts("comp.hlsl", "", "",
              {{with_each_replaced(host, ".frag", ".comp"),
                "'sums' at u0, space0, but in a compute shader SDL's GPU API binds it in space1",
                "RWStructuredBuffer<uint> sums : register(u0);\n[numthreads(1, 1, 1)] void main() { sums[0] = "
                "1; }\n"}});

  const Project project{{"lit.frag", shader(0, 0, 1, 3)},
                        {"shadelens.json", R"({"host": {"convention": "sdl-gpu"}})"}};
  CHECK(project.findings() == Strings{"host-binding-mismatch lit.frag:2"});
  project.folder().write("main.c", with_each_replaced(host, "@", "lit"));
  project.folder().write("shadelens.json", R"({"host": {"convention": "none"}})");
  CHECK(project.findings().empty());
}

TEST_CASE("a binding's warning points into the host, and inspect gives the verdict", "[host][bindings]") {
  const Project project{
      {"support.h", vulkan_support},
      {"lit.frag", albedo_shader()},
      {"main.cpp",
       "#include \"support.h\"" +
           with_each_replaced(host_with_list("list.push_back(make::slot(VK_SHADER_STAGE_VERTEX_BIT, 1));"), "@",
                              "lit")}};
  const Json findings = project.lint();
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].at("severity") == "warning");
  CHECK(findings[0].at("line") == 2);
  CHECK(findings[0].at("related").at(0).at("file") == "main.cpp");
  CHECK(findings[0].at("related").at(0).at("line") == 4);
  CHECK_THAT(project.run({"inspect", "lit.frag"}).out,
             ContainsSubstring("main is loaded at main.cpp:6: the host's bindings differ"));
}

}  // namespace tests
