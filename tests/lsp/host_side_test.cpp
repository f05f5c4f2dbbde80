// The editor's side of the contract with the host. Offsets follow from std140 and the x86-64 System V ABI.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "protocol/lsp_types.hpp"
#include "tests/lsp/idle.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using Lines = std::vector<std::string>;

/// `heading` is at 16, and at 4 in `tight_beacon`.
constexpr std::string_view beacon_block =
    "layout(binding = 0) uniform Beacon {\n  float reach;\n  vec3 heading;\n} beacon;\n";
constexpr std::string_view beacon_main =
    "layout(location = 0) out vec3 colour;\nvoid main() { colour = beacon.heading * beacon.reach; }\n";
constexpr const char* tight_beacon =
    "struct Beacon {\n  float reach;\n  float heading[3];\n};\nconst char* shader = \"beacon.frag.spv\";\n";
constexpr const char* aligned_beacon =
    "struct Beacon {\n  float reach;\n  alignas(16) float heading[3];\n};\nconst char* shader = "
    "\"beacon.frag.spv\";\n";

std::string beacon_shader(std::string_view block = beacon_block) {
  return fmt::format("#version 450\n{}{}", block, beacon_main);
}

Json line_and_column(int line, int character) { return {{"line", line}, {"character", character}}; }

/// A project with gpu/beacon.frag and src/beacon.cpp, of which nothing is open yet.
class HostEditor {
 public:
  explicit HostEditor(const Json& options = nullptr) {
    client.folder().write(shader, beacon_shader());
    client.folder().write(host, tight_beacon);
    client.initialize(editor_capabilities({{"textDocument", {{"codeAction", {{"disabledSupport", true}}}}}}),
                      options);
  }

  void open_host(const std::string& text, const std::string& name = host) {
    client.notify("shadelens/didOpenHost", {{"textDocument", {{"uri", client.uri(name)}, {"text", text}}}});
  }
  void insert_in_host(int line, int character, const std::string& text) {
    const Json range{{"start", line_and_column(line, character)}, {"end", line_and_column(line, character)}};
    client.notify("shadelens/didChangeHost",
                  {{"textDocument", {{"uri", client.uri(host)}}},
                   {"contentChanges", Json::array({{{"range", range}, {"text", text}}})}});
  }
  void close_host() {
    client.notify("shadelens/didCloseHost", {{"textDocument", {{"uri", client.uri(host)}}}});
  }

  /// What the editor shows in a file once the server is idle, less hints.
  std::vector<Json> diagnostics(const std::string& name) {
    wait_until_idle(client);
    for (const Json& message : client.take_all("textDocument/publishDiagnostics"))
      shown_[message.at("params").at("uri")] = message["params"].at("diagnostics").get<std::vector<Json>>();
    std::vector<Json> all = shown_[client.uri(name)];
    std::erase_if(all, [](const Json& each) { return each.at("severity") == 4; });
    return all;
  }
  /// Each as "line:character rule severity".
  Lines marks(const std::string& name) {
    Lines all;
    for (const Json& each : diagnostics(name))
      all.push_back(fmt::format("{} {} {}", start_of(each), each.at("code").get<std::string>(),
                                each.at("severity").get<int>()));
    return all;
  }
  /// A change on disk reaches the server in its own time. The test fails if this never comes.
  void await_count(const std::string& name, std::size_t count) {
    while (client.diagnostics(name).size() != count) {
    }
  }

  Json ask_twin(const std::string& name, int line, int character) {
    return client.request("shadelens/twin", {{"textDocument", {{"uri", client.uri(name)}}},
                                             {"position", line_and_column(line, character)}});
  }
  /// Each as "file line:character".
  Lines twins(const std::string& name, int line, int character) {
    const Json response = ask_twin(name, line, character);
    Lines all;
    for (const Json& each : response.at("result")) {
      const std::string uri = each.at("uri");
      all.push_back(fmt::format("{} {}", uri.substr(uri.rfind('/') + 1), start_of(each)));
    }
    return all;
  }

  /// The two that write a pairing comment, if they are offered on that line of the shader.
  std::vector<Json> pairing_actions(int line, const std::string& name = shader) {
    wait_until_idle(client);
    const Json range{{"start", line_and_column(line, 0)}, {"end", line_and_column(line, 0)}};
    std::vector<Json> all =
        client
            .request("textDocument/codeAction", {{"textDocument", {{"uri", client.uri(name)}}},
                                                 {"range", range},
                                                 {"context", {{"diagnostics", Json::array()}}}})
            .at("result");
    std::erase_if(all, [](const Json& action) {
      const std::string title = action.at("title");
      return !title.starts_with("Pair ") && !title.ends_with("has no twin");
    });
    return all;
  }
  [[nodiscard]] std::string after(const Json& action, const std::string& text,
                                  const std::string& name = shader) const {
    const Json& edit = action.at("edit").at("changes").at(client.uri(name)).at(0);
    return protocol::apply_change(text, {{"range", edit.at("range")}, {"text", edit.at("newText")}},
                                  protocol::PositionEncoding::utf16);
  }

  static constexpr const char* shader = "gpu/beacon.frag";
  static constexpr const char* host = "src/beacon.cpp";
  LspClient client;

 private:
  static std::string start_of(const Json& ranged) {
    const auto start = ranged.at("range").at("start").get<protocol::Position>();
    return fmt::format("{}:{}", start.line, start.character);
  }

  std::map<std::string, std::vector<Json>> shown_;
};

}  // namespace

TEST_CASE("a found pair's mismatch shows on both sides, and goes when the host is mended on disk") {
  needs_libclang();
  HostEditor editor;
  editor.client.open(HostEditor::shader, beacon_shader());
  CHECK(editor.marks(HostEditor::shader) == Lines{"3:7 host-mismatch 2"});
  REQUIRE(editor.marks(HostEditor::host) == Lines{"2:8 host-mismatch 2"});
  const Json in_host = editor.diagnostics(HostEditor::host).front();
  CHECK_THAT(in_host.at("message"), ContainsSubstring("in beacon.frag:4: 'heading' is at byte 16"));
  CHECK(in_host.at("/relatedInformation/0/location/uri"_json_pointer) == editor.client.uri(HostEditor::shader));
  CHECK(in_host.at("/relatedInformation/0/location/range/start"_json_pointer) == line_and_column(3, 7));

  editor.client.folder().replace(HostEditor::host, aligned_beacon);
  editor.await_count(HostEditor::host, 0);
  editor.await_count(HostEditor::shader, 0);
}

TEST_CASE("a twin that appears on disk is found") {
  needs_libclang();
  HostEditor editor;
  editor.client.folder().write(HostEditor::host, "int main() {}\n");
  editor.client.open(HostEditor::shader, beacon_shader());
  CHECK(editor.marks(HostEditor::shader).empty());
  editor.client.folder().replace("src/other.cpp", tight_beacon);
  editor.await_count("src/other.cpp", 1);
}

TEST_CASE("a twin that comes out from under an #if is compared") {
  needs_libclang();
  HostEditor editor;
  editor.client.folder().write(HostEditor::host, fmt::format("#ifdef LATER\n{}#endif\n", tight_beacon));
  editor.client.open(HostEditor::shader, beacon_shader());
  CHECK(editor.marks(HostEditor::shader).empty());
  editor.client.folder().replace(HostEditor::host, tight_beacon);
  editor.await_count(HostEditor::host, 1);
}

TEST_CASE("Rust and C# hosts get the same, from unsaved text too") {
  const bool is_rust = GENERATE(true, false);
  const std::string name = is_rust ? "src/main.rs" : "src/Main.cs";
  const auto host_with = [is_rust](std::string_view padding) {
    return is_rust ? fmt::format(
                         "#[repr(C)] struct Beacon {{\n  reach: f32,{}\n  heading: [f32; 3],\n}}\n"
                         "const SHADER: &str = \"beacon.frag\";\n",
                         padding)
                   : fmt::format(
                         "using System.Numerics; struct Beacon {{\n  public float reach;{}\n  public Vector3 "
                         "heading;\n}}\n"
                         "class Main {{ const string Shader = \"beacon.frag\"; }}\n",
                         padding);
  };
  const std::string field = is_rust ? "2:2" : "2:17";
  HostEditor editor;
  std::filesystem::remove(editor.client.folder().path(HostEditor::host));
  editor.client.folder().write(name, host_with(""));
  editor.open_host(host_with(""), name);
  CHECK(editor.marks(name) == Lines{field + " host-mismatch 2"});
  CHECK(editor.twins(name, 2, 4) == Lines{"beacon.frag 3:7"});
  editor.open_host(host_with(is_rust ? " padding: [f32; 3]," : " public Vector3 padding;"), name);
  CHECK(editor.marks(name).empty());
  editor.client.open(HostEditor::shader, beacon_shader());
  CHECK(editor.twins(HostEditor::shader, 3, 8) == Lines{fmt::format("{} {}", name.substr(4), field)});
}

TEST_CASE("a Unity script is checked against a compute shader that is closed") {
  const std::string script =
      "using UnityEngine;\nstruct Spark {\n  public Vector3 velocity;\n  public Vector3 place;\n  public float "
      "age;\n}\n";
  HostEditor editor;
  editor.client.folder().write("Assets/Sparks.cs", script);
  editor.client.folder().write(
      "Assets/Sparks.compute",
      "#pragma kernel Age\nstruct Spark { float3 place; float3 velocity; float age; };\n"
      "RWStructuredBuffer<Spark> sparks;\n"
      "[numthreads(1, 1, 1)] void Age(uint3 id : SV_DispatchThreadID) { sparks[id.x].age += 1; }\n");
  editor.open_host(script, "Assets/Sparks.cs");
  CHECK(editor.marks("Assets/Sparks.cs") == Lines{"3:17 host-mismatch 2"});
}

TEST_CASE("a binding of another type is marked in the host, whether its shader is open or not") {
  const auto host_with = [](std::string_view type) {
    return fmt::format(R"(void create(VkDevice device) {{
  VkDescriptorSetLayoutBinding binding{{0, VK_DESCRIPTOR_TYPE_{}_BUFFER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, nullptr}};
  VkDescriptorSetLayoutCreateInfo set_info{{.bindingCount = 1, .pBindings = &binding}};
  VkDescriptorSetLayout set;
  vkCreateDescriptorSetLayout(device, &set_info, nullptr, &set);
  VkPipelineLayoutCreateInfo layout_info{{.setLayoutCount = 1, .pSetLayouts = &set}};
  VkPipelineLayout layout;
  vkCreatePipelineLayout(device, &layout_info, nullptr, &layout);
  VkPipelineShaderStageCreateInfo stage = load_shader("beacon.frag.spv", VK_SHADER_STAGE_FRAGMENT_BIT);
  VkGraphicsPipelineCreateInfo info{{.stageCount = 1, .pStages = &stage, .layout = layout}};
  VkPipeline pipeline;
  vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, &pipeline);
}})",
                       type);
  };
  HostEditor editor;
  editor.client.folder().write(HostEditor::host, host_with("UNIFORM"));
  if (GENERATE(true, false)) editor.client.open(HostEditor::shader, beacon_shader());
  editor.open_host(host_with("STORAGE"));
  const Lines marks = editor.marks(HostEditor::host);
  REQUIRE(marks.size() == 1);
  CHECK_THAT(marks[0], StartsWith("1:") && ContainsSubstring("host-binding-mismatch 2"));
  editor.open_host(host_with("UNIFORM"));
  CHECK(editor.marks(HostEditor::host).empty());
}

TEST_CASE("the host's side follows ignore comments and the settings") {
  needs_libclang();
  HostEditor editor{{{"rules", {{"host-mismatch", "info"}}}}};
  editor.client.open(HostEditor::shader, beacon_shader());
  CHECK(editor.marks(HostEditor::host) == Lines{"2:8 host-mismatch 3"});
  const std::string comment = " // shadelens: ignore host-mismatch";
  editor.client.edit(HostEditor::shader, 3, 15, 0, comment);
  CHECK(editor.marks(HostEditor::host).empty());
  editor.client.edit(HostEditor::shader, 3, 15, static_cast<int>(comment.size()), "");
  CHECK(editor.marks(HostEditor::host).size() == 1);
  editor.client.notify("workspace/didChangeConfiguration", {{"settings", {{"host", {{"find", false}}}}}});
  CHECK(editor.marks(HostEditor::host).empty());
  CHECK(editor.marks(HostEditor::shader).empty());
}

TEST_CASE("a host file is checked while its shader is closed") {
  needs_libclang();
  HostEditor editor;
  editor.open_host(tight_beacon);
  CHECK(editor.marks(HostEditor::host) == Lines{"2:8 host-mismatch 2"});
  CHECK(editor.marks(HostEditor::shader).empty());

  // The open text wins, and closing it brings back that of the disk.
  const std::string mended = beacon_shader(
      "layout(binding = 0) uniform Beacon {\n  float reach;\n  float heading, second, third;\n} beacon;\n");
  editor.client.open(HostEditor::shader, mended);
  CHECK(editor.marks(HostEditor::host).empty());
  editor.client.close(HostEditor::shader);
  CHECK(editor.marks(HostEditor::host).size() == 1);
  editor.close_host();
  CHECK(editor.marks(HostEditor::host).empty());

  editor.open_host(tight_beacon);
  REQUIRE(editor.marks(HostEditor::host).size() == 1);
  editor.client.folder().replace(HostEditor::shader, mended);
  editor.await_count(HostEditor::host, 0);
}

TEST_CASE("a closed shader is reached by its stated pair when finding is off") {
  needs_libclang();
  HostEditor editor{{{"host", {{"find", false}}}}};
  if (GENERATE(true, false)) {
    editor.client.folder().write(
        HostEditor::shader,
        beacon_shader(fmt::format("// shadelens: host ../src/beacon.cpp Beacon\n{}", beacon_block)));
  } else {
    editor.client.folder().write("shadelens.json",
                                 R"({"host": {"pairs": {"Beacon": "src/beacon.cpp Beacon"}}})");
  }
  editor.open_host(tight_beacon);
  CHECK(editor.marks(HostEditor::host) == Lines{"2:8 host-mismatch 1"});
}

TEST_CASE("unsaved host text is compared, until it is discarded") {
  needs_libclang();
  HostEditor editor;
  if (GENERATE(true, false)) editor.client.open(HostEditor::shader, beacon_shader());
  editor.open_host(tight_beacon);
  editor.insert_in_host(2, 0, "  // é\n/* 😀 */");
  CHECK(editor.marks(HostEditor::host) == Lines{"3:16 host-mismatch 2"});
  editor.insert_in_host(3, 9, "alignas(16)");
  CHECK(editor.marks(HostEditor::host).empty());
  editor.close_host();
  editor.open_host(tight_beacon);
  CHECK(editor.marks(HostEditor::host) == Lines{"2:8 host-mismatch 2"});
}

TEST_CASE("a mismatch moves with the host's text before that is read again") {
  needs_libclang();
  HostEditor editor;
  editor.client.open(HostEditor::shader, beacon_shader());
  editor.open_host(tight_beacon);
  REQUIRE(editor.marks(HostEditor::host).size() == 1);
  editor.insert_in_host(0, 0, "\n\n\n");
  // The new message has the host's side published at once.
  editor.client.edit(HostEditor::shader, 1, 0, 0, "\n");
  const Json next = editor.client.diagnostics(HostEditor::host);
  CHECK(next.at(0).at("range") == Json{{"start", line_and_column(5, 8)}, {"end", line_and_column(5, 15)}});
}

TEST_CASE("a shared header is compared while it has unsaved edits, and never across two of its texts") {
  needs_libclang();
  const std::string header = "struct Glow {\n  float reach;\n  float power;\n};\n";
  LspClient client;
  client.folder().write("shadelens.json", R"({"host": {"sharedHeaders": ["glow.h"]}})");
  client.folder().write("glow.h", header);
  client.initialize();
  client.open(
      "glow.comp",
      "#version 450\n#include \"glow.h\"\nlayout(binding = 0) uniform Block { Glow glow; };\nvoid main() {}\n");
  client.open("glow.h", header);
  wait_until_idle(client);
  client.edit("glow.h", 1, 0, 0, "  int first;\n");
  wait_until_idle(client);
  CHECK_THAT(Json(client.take_all("textDocument/publishDiagnostics")).dump(),
             !ContainsSubstring("host-mismatch"));

  client.edit("glow.h", 1, 0, 0, "  float steps[2];\n");  // at a stride of 16 in the shader alone
  wait_until_idle(client);
  CHECK_THAT(Json(client.take_all("textDocument/publishDiagnostics")).dump(),
             ContainsSubstring("has a stride of 16"));
}

TEST_CASE("go to twin works both ways, on structs and on members") {
  needs_libclang();
  HostEditor editor;
  editor.open_host(std::string{"\n"} + tight_beacon);
  // Each first request comes before anything has been read.
  CHECK(editor.twins(HostEditor::host, 1, 8) == Lines{"beacon.frag 1:28"});
  CHECK(editor.twins(HostEditor::host, 3, 10) == Lines{"beacon.frag 3:7"});
  CHECK(editor.twins(HostEditor::host, 2, 2) == Lines{"beacon.frag 2:8"});
  CHECK(editor.twins(HostEditor::host, 5, 14).empty());

  editor.client.open(HostEditor::shader, "\n" + beacon_shader());
  CHECK(editor.twins(HostEditor::shader, 2, 30) == Lines{"beacon.cpp 1:7"});
  CHECK(editor.twins(HostEditor::shader, 5, 3) == Lines{"beacon.cpp 1:7"});
  CHECK(editor.twins(HostEditor::shader, 4, 8) == Lines{"beacon.cpp 3:8"});
  CHECK(editor.twins(HostEditor::shader, 7, 48) == Lines{"beacon.cpp 2:8"});
  CHECK(editor.twins(HostEditor::shader, 7, 6).empty());
  CHECK(editor.twins(HostEditor::host, 3, 10) == Lines{"beacon.frag 4:7"});
}

TEST_CASE("a host file is no document") {
  HostEditor editor;
  CHECK(error_code(editor.ask_twin(HostEditor::host, 0, 8)) == -32602);
  editor.open_host(tight_beacon);
  const Json params{{"textDocument", {{"uri", editor.client.uri(HostEditor::host)}}},
                    {"position", line_and_column(0, 8)}};
  CHECK(error_code(editor.client.request("textDocument/hover", params)) == -32602);
  CHECK(editor.client.request("shadelens/recognize", params).at("result").is_null());
}

TEST_CASE("one shader says that libclang is missing, and go to twin does on any") {
  HostEditor editor{{{"libclang", "/no/such/libclang.so"}}};
  editor.client.folder().write("gpu/other.frag", beacon_shader());
  editor.client.folder().write(HostEditor::host,
                               std::string{tight_beacon} + "const char* other = \"other.frag\";\n");
  editor.client.open(HostEditor::shader, beacon_shader());
  CHECK(editor.marks(HostEditor::shader) == Lines{"1:28 checks-limited 3"});
  editor.client.open("gpu/other.frag", beacon_shader());
  CHECK(editor.marks("gpu/other.frag").empty());
  CHECK_THAT(editor.ask_twin("gpu/other.frag", 1, 30).at("error").at("message"), ContainsSubstring("libclang"));
}

TEST_CASE("the pairing comments state a found pair, or undo it") {
  needs_libclang();
  HostEditor editor;
  editor.client.open(HostEditor::shader, beacon_shader());
  CHECK(editor.pairing_actions(2).empty());
  CHECK(editor.pairing_actions(1).at(0).at("kind") == "refactor.rewrite");
  const std::vector<Json> actions = editor.pairing_actions(3);
  REQUIRE(actions.size() == 2);
  CHECK(actions[0].at("kind") == "quickfix");

  editor.client.open(HostEditor::shader, editor.after(actions[0], beacon_shader()));
  CHECK(editor.marks(HostEditor::shader) == Lines{"4:7 host-mismatch 1"});
  CHECK(editor.pairing_actions(4).empty());
  editor.client.open(HostEditor::shader, editor.after(actions[1], beacon_shader()));
  CHECK(editor.marks(HostEditor::shader).empty());
  CHECK(editor.marks(HostEditor::host).empty());
}

TEST_CASE("a pairing comment goes where it is about its struct alone, and changes no code") {
  struct Case {
    std::string before;
    std::string after;  // with `@` for the comment; empty when it is refused
  };
  const std::string members = "{ float reach; vec3 heading; } beacon;";
  const std::vector<Case> cases{
      {"\tlayout(binding = 0)\r\n\tuniform Beacon ", "\t@\r\n\tlayout(binding = 0)\r\n\tuniform Beacon "},
      {"  struct A { int a; }; layout(binding = 0) uniform Beacon ",
       "  struct A { int a; };\r\n  @\r\n  layout(binding = 0) uniform Beacon "},
      {"const int a = 1; \\\r\nlayout(binding = 0) uniform Beacon ",
       "const int a = 1; \\\r\n\r\n@\r\nlayout(binding = 0) uniform Beacon "},
      {"/* a\r\n b */ layout(binding = 0) uniform Beacon ",
       "/* a\r\n b */\r\n @\r\n layout(binding = 0) uniform Beacon "},
      {"#define NOTHING\r\nNOTHING\r\nlayout(binding = 0) uniform Beacon ",
       "#define NOTHING\r\nNOTHING\r\n@\r\nlayout(binding = 0) uniform Beacon "},
      {"#define BLOCK(name) \\\r\n layout(binding = 0) uniform name\r\nBLOCK(Beacon) ",
       "#define BLOCK(name) \\\r\n layout(binding = 0) uniform name\r\n@\r\nBLOCK(Beacon) "},
      {"#if 1\r\nlayout(binding = 0)\r\n#endif\r\nuniform Beacon ",
       "#if 1\r\nlayout(binding = 0)\r\n#endif\r\n@\r\nuniform Beacon "},
      {"// shadelens: ignore binding-gap\r\nlayout(binding = 0) uniform Beacon ",
       "@\r\n// shadelens: ignore binding-gap\r\nlayout(binding = 0) uniform Beacon "},
      {"#define BOTH layout(binding = 1) uniform A { int a; }; layout(binding = 0) uniform Beacon\r\nBOTH ",
       ""},
      {"const int line = __LINE__;\r\nlayout(binding = 0) uniform Beacon ", ""},
  };
  // The pairs are found without it.
  HostEditor editor{{{"libclang", "/no/such/libclang.so"}}};
  const auto text_with = [&members](std::string_view start) {
    return fmt::format("#version 450\r\n{}{}\r\n{}", start, members, beacon_main);
  };
  for (const auto& [before, after] : cases) {
    INFO(before);
    editor.client.open(HostEditor::shader, text_with(before));
    const std::vector<Json> actions =
        editor.pairing_actions(static_cast<int>(std::ranges::count(before, '\n')) + 1);
    REQUIRE(actions.size() == 2);
    CHECK(actions[0].contains("disabled") == after.empty());
    if (after.empty() || actions[0].contains("disabled")) continue;
    std::string expected = text_with(after);
    expected.replace(expected.find('@'), 1, "// shadelens: host ../src/beacon.cpp Beacon");
    CHECK(editor.after(actions[0], text_with(before)) == expected);
    // The comment is taken for that struct, so the note about the pair is on it, and nothing else is wrong.
    editor.client.open(HostEditor::shader, expected);
    const std::vector<Json> notes = editor.diagnostics(HostEditor::shader);
    REQUIRE(notes.size() == 1);
    CHECK_THAT(notes[0].at("message"), ContainsSubstring("'Beacon'") && ContainsSubstring("libclang"));
    CHECK(notes[0].at("range").at("start").at("line") ==
          std::ranges::count(after.substr(0, after.find('@')), '\n') + 1);
  }
}

TEST_CASE("a large host program is not watched whole") {
  const auto polled_beside = [](int files) {
    HostEditor editor{{{"fileWatcher", "poll"}, {"libclang", "/no/such/libclang.so"}}};
    for (int index = 0; index < files; ++index)
      editor.client.folder().write(fmt::format("lib/{}/a.cpp", index), "int a;");
    editor.client.open(HostEditor::shader, beacon_shader());
    return wait_until_idle(editor.client).at("polledPaths").get<int>();
  };
  CHECK(polled_beside(300) == polled_beside(0));
}

}  // namespace tests
