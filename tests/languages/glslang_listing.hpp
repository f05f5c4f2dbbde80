// glslang's own account of its built-ins, for the tests that generate our tables from it.
#pragma once

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <catch2/catch_test_macros.hpp>

#include "tests/support/scratch_folder.hpp"

namespace tests::glsl_builtins {

struct Environment {
  EShLanguage stage;
  std::string version;
  bool is_vulkan = false;
};

struct Parsed {
  bool is_valid = false;
  std::string errors;
  std::string log;  // what `request` asked for
};

inline Parsed parse_with_glslang(const Environment& environment, std::string_view code, EShMessages request) {
  const std::string source =
      fmt::format("#version {}\n#extension all : warn\n{}\nvoid main() {{}}\n", environment.version, code);
  const char* text = source.c_str();
  glslang::TShader shader{environment.stage};
  shader.setStrings(&text, 1);
  int messages = request;
  if (environment.is_vulkan) {
    shader.setEnvInput(glslang::EShSourceGlsl, environment.stage, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_4);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
    messages |= EShMsgSpvRules | EShMsgVulkanRules;
  }
  const bool is_valid = shader.parse(GetDefaultResources(), 100, false, EShMessages(messages));
  return {is_valid, shader.getInfoLog(), shader.getInfoDebugLog()};
}

/// What glslang prints about valid `code` when `request` asks.
inline std::string log_of(const Environment& environment, std::string_view code, EShMessages request) {
  Parsed parsed = parse_with_glslang(environment, code, request);
  if (!parsed.is_valid) FAIL(environment.version << '\n' << code << parsed.errors);
  return std::move(parsed.log);
}

inline std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

inline std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view{} : text.substr(at + mark.size());
}

/// `name` is a file in core/languages/glsl.
inline void check_is_current(const std::string& name, const std::string& generated) {
  const std::string path = SHADELENS_ROOT "/core/languages/glsl/" + name;
  if (std::getenv("SHADELENS_REWRITE_BUILTINS") != nullptr) write_file(path, generated);
  std::string kept = read_file(path);
  std::erase(kept, '\r');
  const bool is_current = kept == generated;
  INFO("To rewrite " << path << ", run this test with SHADELENS_REWRITE_BUILTINS=1");
  CHECK(is_current);
}

}  // namespace tests::glsl_builtins
