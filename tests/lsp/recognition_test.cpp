#include <catch2/catch_test_macros.hpp>

#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

Json recognized(LspClient& client, const std::string& name) {
  return client.request("shadelens/recognize", {{"textDocument", {{"uri", client.uri(name)}}}}).at("result");
}

Json a_shader_in(const char* language) { return {{"language", language}, {"isIncluded", false}}; }
Json included_by(const char* language) { return {{"language", language}, {"isIncluded", true}}; }

}  // namespace

TEST_CASE("a file whose extension may mean something else is recognized by its text") {
  LspClient client;
  client.folder().write("a.fs", "#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() {}");
  client.folder().write("a.ps", "cbuffer C { float4 c; };\nfloat4 main() : SV_Target { return c; }");
  client.folder().write("Program.fs", "module Program\nlet shader = 1\nprintfn \"%d\" shader");
  client.folder().write("a.spv", "");
  client.initialize();
  CHECK(recognized(client, "a.fs") == a_shader_in("glsl"));
  CHECK(recognized(client, "a.ps") == a_shader_in("hlsl"));
  for (const char* name : {"Program.fs", "a.spv", "missing.h"}) CHECK(recognized(client, name).is_null());
}

TEST_CASE("a header is recognized if a shader includes that very file, whether the shader is open or not") {
  LspClient client;
  client.folder().write("shadelens.json", "{}");
  client.folder().write("gpu/a.hlsl", "#include \"common.h\"\n[numthreads(1, 1, 1)] void main() {}");
  client.folder().write("gpu/common.h", "#include \"deep.inc\"\n");
  client.folder().write("gpu/deep.inc", "#define COUNT 2\n");
  client.folder().write("host/common.h", "struct Host { int a; };\n");
  client.folder().write("host/other.h", "struct Other { int a; };\n");
  client.initialize();
  CHECK(recognized(client, "gpu/common.h") == included_by("hlsl"));
  CHECK(recognized(client, "gpu/deep.inc") == included_by("hlsl"));
  CHECK(recognized(client, "host/common.h").is_null());
  CHECK(recognized(client, "host/other.h").is_null());

  client.open("b.comp", "#version 450\n#include \"host/other.h\"\nvoid main() {}");
  client.wait_until_checked("b.comp");
  CHECK(recognized(client, "host/other.h") == included_by("glsl"));
}

}  // namespace tests
