#include "core/host/export.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/host/export_csharp.hpp"
#include "core/host/export_plan.hpp"

namespace core {
namespace {

bool is_reserved_in_cpp(std::string_view word) {
  // With the macros of windows.h and of GNU modes that make likely names.
  static const std::vector<std::string_view> words = split(
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
      "char32_t class compl concept const consteval constexpr constinit const_cast continue co_await "
      "co_return co_yield decltype default delete do double dynamic_cast else enum explicit export extern "
      "false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr "
      "operator or or_eq private protected public register reinterpret_cast requires return short signed "
      "sizeof static static_assert static_cast struct switch template this thread_local throw true try "
      "typedef typeid typename union unsigned using virtual void volatile wchar_t while xor xor_eq std NULL "
      "near far linux unix",
      ' ');
  return std::ranges::contains(words, word);
}

bool is_reserved_in_rust(std::string_view word) {
  static const std::vector<std::string_view> words = split(
      "_ abstract as async await become box break const continue crate do dyn else enum extern false final "
      "fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self "
      "static struct super trait true try type typeof unsafe unsized use virtual where while yield i8 u8 "
      "i16 u16 i32 u32 i64 u64 f32 f64",
      ' ');
  return std::ranges::contains(words, word);
}

constexpr std::string_view export_mark = "Written by `shadelens export`";

std::string heading(const ShaderFacts& shader, const ExportPlan& plan) {
  std::string text = exported_comment(
      fmt::format("{} from {}, for {}{}. Do not edit.", export_mark, shader.file->path().name(),
                  name_of(shader.target), shader.variant.empty() ? "" : ", in the variant " + shader.variant));
  for (const std::string& omission : plan.omissions) text += exported_comment("Left out: " + omission);
  return text;
}

// In the order of Scalar. An ExportedType never has those that are empty.
constexpr auto cpp_scalars =
    names("", "std::int8_t", "std::uint8_t", "", "std::int16_t", "std::uint16_t", "", "", "std::int32_t",
          "std::uint32_t", "float", "std::int64_t", "std::uint64_t", "double");
constexpr auto rust_scalars =
    names("", "i8", "u8", "", "i16", "u16", "", "", "i32", "u32", "f32", "i64", "u64", "f64");

std::string cpp_struct(const ExportedStruct& exported) {
  std::string text = "\n" + exported_comment(exported.remark);
  if (exported.is_packed) text += "#pragma pack(push, 1)\n";
  text += fmt::format("struct {} {{\n", exported.name);
  for (const ExportedField& field : exported.fields) {
    const ExportedType& type = field.type;
    const bool is_hidden = std::ranges::contains(exported.fields, type.structure, &ExportedField::name);
    std::string code = fmt::format(
        "  {}{} {}", is_hidden ? "struct " : "",
        type.structure.empty() ? cpp_scalars.at(std::to_underlying(type.scalar)) : type.structure, field.name);
    for (const std::uint64_t length : type.lengths) code += fmt::format("[{}]", length);
    text += exported_line(code + ";", field);
  }
  text += exported.is_packed ? "};\n#pragma pack(pop)\n" : "};\n";
  text += fmt::format("static_assert(sizeof({}) == {});\n", exported.name, exported.size);
  for (const ExportedField& field : exported.fields) {
    if (!field.is_padding)
      text += fmt::format("static_assert(offsetof({}, {}) == {});\n", exported.name, field.name, field.offset);
  }
  return text;
}

std::string as_cpp(const ShaderFacts& shader) {
  const ExportPlan plan = plan_export(shader, is_reserved_in_cpp);
  const std::string scope = as_identifier(shader.file->path().name(), is_reserved_in_cpp);
  std::string text = heading(shader, plan);
  text += fmt::format("#pragma once\n\n#include <cstddef>\n#include <cstdint>\n\nnamespace {} {{\n", scope);
  for (const ExportedStruct& exported : plan.structs) text += cpp_struct(exported);
  if (!plan.constants.empty()) text += "\n";
  for (const auto& [name, value] : plan.constants)
    text += fmt::format("inline constexpr std::uint32_t {} = {};\n", name, value);
  return text + fmt::format("\n}}  // namespace {}\n", scope);
}

std::string rust_struct(const ExportedStruct& exported) {
  std::string text = fmt::format(
      "\n{}#[repr(C{})]\n#[derive(Clone, Copy, Debug)]\n#[allow(dead_code, non_camel_case_types, "
      "non_snake_case)]\npub "
      "struct {} {{\n",
      exported_comment(exported.remark), exported.is_packed ? ", packed" : "", exported.name);
  for (const ExportedField& field : exported.fields) {
    std::string type = field.type.structure;
    if (type.empty()) type = rust_scalars.at(std::to_underlying(field.type.scalar));
    for (const std::uint64_t length : field.type.lengths | std::views::reverse)
      type = fmt::format("[{}; {}]", type, length);
    text += exported_line(fmt::format("    pub {}: {},", field.name, type), field);
  }
  text += fmt::format("}}\nconst _: () = assert!(::core::mem::size_of::<{}>() == {});\n", exported.name,
                      exported.size);
  for (const ExportedField& field : exported.fields) {
    if (field.is_padding) continue;
    text += fmt::format("const _: () = assert!(::core::mem::offset_of!({}, {}) == {});\n", exported.name,
                        field.name, field.offset);
  }
  return text;
}

std::string as_rust(const ShaderFacts& shader) {
  const ExportPlan plan = plan_export(shader, is_reserved_in_rust);
  std::string text = heading(shader, plan);
  for (const ExportedStruct& exported : plan.structs) text += rust_struct(exported);
  if (!plan.constants.empty()) text += "\n";
  for (const auto& [name, value] : plan.constants)
    text += fmt::format("pub const {}: u32 = {};\n", uppercase(name), value);
  return text;
}

std::string as_csharp(const ShaderFacts& shader) {
  const ExportPlan plan = plan_export(shader, is_reserved_in_csharp);
  return heading(shader, plan) +
         csharp_declarations(plan, as_identifier(shader.file->path().name(), is_reserved_in_csharp));
}

}  // namespace

Result<std::string> export_host_code(const ShaderFacts& shader, HostLanguage language) {
  if (shader.has_other_stages)
    return fail(
        R"(cannot export {}: it declares other things for each stage. Name one entry point, with --entry or "entryPoints")",
        shader.file->path().name());
  for (const Problem& problem : shader.problems) {
    if (is_only_advice(problem.kind)) continue;
    // It may be in an include, or in the settings.
    const SourceFile* file = problem.range.file;
    const std::string place =
        file != nullptr ? fmt::format("{}:{}: ", file->path().name(), file->line_of(problem.range.begin)) : "";
    return fail("cannot export {}: {}{}", shader.file->path().name(), place, problem.message);
  }
  switch (language) {
    case HostLanguage::cpp: return as_cpp(shader);
    case HostLanguage::rust: return as_rust(shader);
    case HostLanguage::csharp: return as_csharp(shader);
  }
  std::unreachable();
}

bool is_exported_code(std::string_view text) { return text.starts_with(fmt::format("// {}", export_mark)); }

}  // namespace core
