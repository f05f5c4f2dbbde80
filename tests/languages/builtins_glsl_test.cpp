// Writes core/languages/glsl/builtins.inc from glslang's symbol tables, and checks that the file is current.
//
// glslang lists a symbol a line, in words:
//   modf:  global 2-component vector of float modf( in 2-component vector of float , out ... ) <EXTENSION,>
// The union over stages and versions has 13,000 overloads. Those of three rare extensions are left out. The
// rest are folded in ways that accept more calls, and give every valid call the same type.
#include <map>
#include <set>

#include "core/base/text.hpp"
#include "tests/languages/glslang_listing.hpp"
#include "tests/support/system.hpp"

namespace tests::glsl_builtins {
namespace {

constexpr std::string_view any_type = "__any";

std::vector<Environment> environments() {
  std::vector<Environment> all;
  for (int stage = 0; stage < EShLangCount; ++stage) all.emplace_back(EShLanguage(stage), "460", true);
  for (int stage = 0; stage <= EShLangCompute; ++stage) {
    for (const std::string_view version : {"460 compatibility", "320 es"})
      all.emplace_back(EShLanguage(stage), std::string{version});
  }
  for (const EShLanguage stage : {EShLangVertex, EShLangFragment}) {
    for (const std::string_view version : {"120", "100"}) all.emplace_back(stage, std::string{version});
  }
  return all;
}

std::string_view last_word(std::string_view text) { return text.substr(text.rfind(' ') + 1); }

/// A variable's, a parameter's or a result's type, in GLSL.
struct Typed {
  std::string storage;
  std::string type;
  std::string extents;

  auto operator<=>(const Typed&) const = default;
};

std::optional<std::string_view> storage_named(std::string_view word) {
  if (core::is_one_of(word, {"in", "out", "inout", "const", "uniform"})) return word;
  // These have a storage class of their own.
  if (core::is_one_of(word, {"gl_Position", "gl_PointSize", "gl_ClipVertex", "gl_FragDepth", "fragColor",
                             "gl_FragStencilRefARB"})) {
    return "out";
  }
  return word.starts_with("gl_") ? std::optional<std::string_view>{"in"} : std::nullopt;
}

bool says_nothing_of_type(std::string_view word) {
  return word.contains('=') ||
         core::is_one_of(word,
                         {"",          "global",    "temp",    "highp",    "mediump",      "lowp",
                          "smooth",    "flat",      "patch",   "coherent", "volatile",     "restrict",
                          "readonly",  "writeonly", "array",   "of",       "nontemporal",  "perprimitiveNV",
                          "perviewNV", "taskNV",    "unsized", "matrix",   "noperspective"});
}

/// `shape` is "", "vec3" or "mat2x4".
std::string type_name(std::string_view base, std::string_view shape) {
  static const std::map<std::string_view, std::string_view> prefixes{{"float", ""},
                                                                     {"double", "d"},
                                                                     {"int", "i"},
                                                                     {"uint", "u"},
                                                                     {"bool", "b"},
                                                                     {"float16_t", "f16"},
                                                                     {"int8_t", "i8"},
                                                                     {"uint8_t", "u8"},
                                                                     {"int16_t", "i16"},
                                                                     {"uint16_t", "u16"},
                                                                     {"int64_t", "i64"},
                                                                     {"uint64_t", "u64"},
                                                                     {"bfloat16_t", "bf16"},
                                                                     {"floate4m3_t", "fe4m3"},
                                                                     {"floate5m2_t", "fe5m2"}};
  if (const auto prefix = prefixes.find(base); prefix != prefixes.end())
    return shape.empty() ? std::string{base} : fmt::format("{}{}", prefix->second, shape);
  // glslang leaves out these types' arguments, and the model has no scalar for the smallest floats.
  const bool is_vague = base.starts_with("float") || base.starts_with("vector<") || base.starts_with("coop") ||
                        base.starts_with("tensor") || base == "unknown";
  return std::string{is_vague ? any_type : base};
}

Typed read_type(std::string_view text) {
  Typed typed;
  std::string shape;
  for (const std::string_view word : core::split(text, ' ')) {
    if (says_nothing_of_type(word) || (word == "vector" && !shape.empty())) continue;
    if (const auto storage = storage_named(word)) {
      typed.storage = *storage;
    } else if (word.ends_with("-element")) {
      // An unsized array counts as 1, and a long one is as long as the implementation allows.
      const bool is_fixed = word[1] == '-' && word[0] >= '2' && word[0] <= '4';
      typed.extents += is_fixed ? fmt::format("[{}]", word[0]) : "[]";
    } else if (word.ends_with("-component")) {
      shape = fmt::format("vec{}", word[0]);
    } else if (word.size() == 3 && word[1] == 'X') {
      shape = word[0] == word[2] ? fmt::format("mat{}", word[0]) : fmt::format("mat{}x{}", word[0], word[2]);
    } else {
      typed.type = type_name(word, shape);
      break;
    }
  }
  return typed;
}

/// The result, then the parameters.
using Signature = std::vector<Typed>;
using Overloads = std::set<Signature>;
using Members = std::vector<std::pair<std::string, Typed>>;

struct Table {
  std::map<std::string, Members> structs;
  std::map<std::string, Typed> variables;
  std::map<std::string, std::string> values;
  std::map<std::string, Overloads> functions;
};

Signature read_signature(std::string_view text) {
  Signature signature{read_type(before(text, "("))};
  std::string parameters{before(after(text, "("), ")")};
  if (const std::size_t begin = parameters.find("structure{"); begin != std::string::npos)
    parameters.erase(begin, parameters.find("} of gl_") + 8 - begin).insert(begin, "struct:");
  for (const std::string_view each : core::split(parameters, ',')) {
    if (core::trim(each).empty()) continue;
    Typed parameter = read_type(each);
    if (!parameter.storage.ends_with("out")) parameter.storage.clear();
    if (parameter.type.starts_with("struct:")) parameter.type.replace(0, 7, "gl_");
    signature.push_back(std::move(parameter));
  }
  return signature;
}

/// GL_AMD_gpu_shader_half_float_fetch doubles the texture functions. GL_EXT_long_vector's `vector` stands for
/// any type, and would hide every other overload.
bool is_left_out(const Signature& signature) {
  const auto has = [&](auto test) { return std::ranges::any_of(signature, test, &Typed::type); };
  const auto is_half = [](std::string_view type) { return type.starts_with("f16") || type == "float16_t"; };
  const auto is_sampled = [](std::string_view type) {
    return type.contains("sampler") || type.contains("texture") || type.contains("subpass") ||
           type.starts_with("f16image");
  };
  return has([](std::string_view type) { return type == "vector"; }) || (has(is_half) && has(is_sampled));
}

void add_function(Table& table, const std::string& name, std::string_view text) {
  Signature signature = read_signature(text);
  if (is_left_out(signature)) return;
  // As `__any min(__any, __any)`, it would beat every overload that converts an argument.
  if (text.contains("global coopvecNV ")) return;
  for (Typed& each : signature) {
    // One type has both names.
    if (each.type == "accelerationStructureNV" && !name.ends_with("NV")) each.type = "accelerationStructureEXT";
    if (each.extents == "[]") each = {each.storage, std::string{any_type}, ""};
  }
  table.functions[name].insert(std::move(signature));
}

void add_members(Members& members, std::string_view text) {
  for (const std::string_view each : core::split(before(after(text, "{"), "}"), ',')) {
    if (std::ranges::contains(members, last_word(each), &Members::value_type::first)) continue;
    Typed member = read_type(each);
    member.storage.clear();
    members.emplace_back(last_word(each), std::move(member));
  }
}

void add_variable(Table& table, const std::string& name, std::string_view text) {
  Typed variable = read_type(text);
  if (variable.type == "block") return;  // the name of a block, which is no value
  if (text.contains("temp structure{")) return add_members(table.structs[name], text);
  if (text.contains('{')) {
    variable.type = "__" + name;
    add_members(table.structs[variable.type], text);
  }
  const auto [known, is_new] = table.variables.emplace(name, variable);
  // One stage writes what the next reads.
  if (!is_new && known->second.storage != variable.storage) known->second.storage.clear();
}

/// The others depend on the implementation or on the shader.
bool has_fixed_value(std::string_view name, const Typed& variable) {
  return variable.storage == "const" && !name.starts_with("gl_Max") && !name.starts_with("gl_Min") &&
         core::is_one_of(variable.type, {"int", "uint"});
}

/// The table does not show values, but the tree of a shader that copies each constant does.
void add_values(Table& table, const Environment& environment) {
  std::string code;
  for (const auto& [name, variable] : table.variables) {
    if (has_fixed_value(name, variable) && !table.values.contains(name))
      code += fmt::format("const {} copy_{} = {};\n", variable.type, name, name);
  }
  if (code.empty()) return;
  const std::string log = log_of(environment, code, EShMsgAST);
  const std::vector<std::string_view> lines = core::split(log, '\n');
  for (const auto& [line, next] : lines | std::views::pairwise) {
    if (!line.contains("'copy_")) continue;
    table.values.emplace(before(after(line, "'copy_"), "'"),
                         fmt::format("{}{}", last_word(before(next, " (")), next.contains("uint") ? "u" : ""));
  }
}

Table list_symbols() {
  glslang::InitializeProcess();
  Table table;
  std::set<std::string, std::less<>> seen;
  for (const Environment& environment : environments()) {
    const std::string log = log_of(environment, "", EShMsgBuiltinSymbolTable);
    for (const std::string_view line : core::split(log, '\n')) {
      if (!line.contains(": ") || !seen.emplace(line).second) continue;
      const std::string name{before(line, ":")};
      const std::string_view text = before(after(line, ": "), " <GL");
      if (text.ends_with(')')) {
        add_function(table, name, text);
      } else {
        add_variable(table, name, text);
      }
    }
    add_values(table, environment);
  }
  glslang::FinalizeProcess();
  // glslang does not name the members of the nameless output block. They are those of gl_out.
  for (const auto& [name, member] : table.structs.at("__gl_out"))
    table.variables.emplace(name, Typed{"out", member.type, member.extents});
  return table;
}

/// A variable's struct is listed without its name, so it is found by its members.
void name_structs(Table& table) {
  for (Typed& variable : table.variables | std::views::values) {
    if (!variable.type.starts_with("__")) continue;
    const auto named = std::ranges::find_if(table.structs, [&](const auto& each) {
      return each.first.starts_with("gl_") && each.second == table.structs.at(variable.type);
    });
    if (named == table.structs.end()) continue;
    table.structs.erase(variable.type);
    variable.type = named->first;
  }
}

/// `T f(T, uint)` for signed and unsigned integers and more: no argument is converted, so T is its type.
void fold_into_templates(Overloads& overloads) {
  constexpr std::size_t many_types = 24;
  std::map<Signature, Overloads> families;
  for (const Signature& signature : overloads) {
    if (signature.size() < 2 || signature[0] != signature[1]) continue;
    Signature pattern = signature;
    pattern[0].type = pattern[1].type = "T";
    families[pattern].insert(signature);
  }
  for (const auto& entry : families) {
    const auto& family = entry.second;
    const auto takes = [&](std::string_view type) {
      return std::ranges::any_of(family, [&](const Signature& each) { return each[1].type == type; });
    };
    if (family.size() < many_types || !takes("int") || !takes("uint")) continue;
    std::erase_if(overloads, [&](const Signature& each) { return family.contains(each); });
    overloads.insert(entry.first);
  }
}

/// Leaves one overload for each way in which the parameters go in and out.
void fold_into_any(Overloads& overloads) {
  constexpr std::size_t many_overloads = 12;
  const auto has_other_result = [&](const Signature& each) { return each[0] != overloads.begin()->front(); };
  if (overloads.size() < many_overloads || std::ranges::any_of(overloads, has_other_result)) return;
  std::map<std::vector<std::string>, Signature> by_directions;
  for (const Signature& signature : overloads) {
    const auto directions = signature | std::views::transform(&Typed::storage) | std::ranges::to<std::vector>();
    Signature& merged = by_directions.emplace(directions, signature).first->second;
    for (auto [kept, other] : std::views::zip(merged, signature)) {
      if (kept != other) kept = {kept.storage, std::string{any_type}, ""};
    }
  }
  overloads = by_directions | std::views::values | std::ranges::to<std::set>();
}

/// Every atomic on an image has a second form, which adds a scope and semantics.
void fold_into_ellipsis(Overloads& overloads) {
  const auto is_start_of = [](const Signature& start, const Signature& whole) {
    return std::ranges::mismatch(start, whole).in1 == start.end();
  };
  Overloads folded;
  // The longer form sorts right after the shorter.
  for (const auto forms : overloads | std::views::chunk_by(is_start_of)) {
    Signature shortest = forms.front();
    if (std::ranges::distance(forms) > 1) shortest.push_back({.type = "..."});
    folded.insert(std::move(shortest));
  }
  overloads = std::move(folded);
}

bool is_from_extension(std::string_view name) {
  return std::ranges::any_of(std::array{"ARB", "EXT", "NV", "AMD", "ARM", "QCOM"},
                             [&](const char* suffix) { return name.ends_with(suffix); }) ||
         name.starts_with("coop");
}

std::string declaration(const Typed& typed, std::string_view name) {
  return fmt::format("{}{}{}{}{}{}", typed.storage, typed.storage.empty() ? "" : " ", typed.type,
                     name.empty() ? "" : " ", name, typed.extents);
}

std::string declaration(const Signature& signature, std::string_view name) {
  std::string parameters;
  for (const Typed& parameter : signature | std::views::drop(1))
    parameters += (parameters.empty() ? "" : ", ") + declaration(parameter, "");
  return fmt::format("{}{} {}({});\n", signature[0].type == "T" ? "template <typename T> " : "",
                     signature[0].type, name, parameters);
}

bool is_written_by_hand(std::string_view function) {
  constexpr std::string_view special =
#include "core/languages/glsl/builtins_special.inc"
      ;
  // A line with a brace declares methods.
  return std::ranges::any_of(core::split(special, '\n'), [function](std::string_view line) {
    return !line.contains('{') && last_word(before(line, "(")) == function && line.ends_with(");");
  });
}

std::string generate() {
  Table table = list_symbols();
  name_structs(table);
  std::string text =
      "R\"builtins(\n"
      "// Generated from glslang's symbol tables by tests/languages/builtins_glsl_test.cpp. Do not edit.\n"
      "// Left out: GL_AMD_gpu_shader_half_float_fetch, and mathematics on long and cooperative vectors.\n";
  for (const auto& [name, members] : table.structs) {
    text += fmt::format("struct {} {{", name);
    for (const auto& [member, typed] : members) text += fmt::format(" {};", declaration(typed, member));
    text += " };\n";
  }
  for (const auto& [name, variable] : table.variables) {
    const auto value = table.values.find(name);
    text += declaration(variable, name) + (value == table.values.end() ? "" : " = " + value->second) + ";\n";
  }
  for (auto& [name, overloads] : table.functions) {
    if (is_written_by_hand(name)) continue;
    fold_into_templates(overloads);
    if (name.starts_with("imageAtomic")) fold_into_ellipsis(overloads);
    if (is_from_extension(name) || name == "imageAtomicStore") fold_into_any(overloads);
    for (const Signature& signature : overloads) text += declaration(signature, name);
  }
  return text + ")builtins\"\n";
}

TEST_CASE("GLSL's built-ins are those that glslang lists") {
  skip_on_windows("the tables are of the newer glslang");
  check_is_current("builtins.inc", generate());
}

}  // namespace
}  // namespace tests::glsl_builtins
