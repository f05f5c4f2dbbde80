// Holds the built-ins of HLSL and Slang, which are written by hand, against their compilers. The files are
// read here as plain text, so that a fault of the parser cannot hide a declaration.
#include <slang.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <map>

#include "core/backends/slang/slang_ref.hpp"
#include "core/base/text.hpp"
#include "tests/dxc/real_dxc.hpp"
#include "tests/support/command.hpp"

namespace tests::hlsl_builtins {
namespace {

constexpr std::string_view for_direct3d =
#include "core/languages/hlsl/builtins_functions.inc"
#include "core/languages/hlsl/builtins_ray_tracing.inc"
#include "core/languages/hlsl/builtins_resources.inc"
#include "core/languages/hlsl/builtins_work_graphs.inc"
    ;
constexpr std::string_view for_vulkan =
#include "core/languages/hlsl/builtins_vulkan.inc"
    ;
constexpr std::string_view for_slang =
#include "core/languages/slang/builtins.inc"
    ;

using Texts = std::vector<std::string>;
using Bindings = std::map<std::string, std::string, std::less<>>;

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::string_view up_to(std::string_view text, std::string_view mark) {
  return core::trim(text.substr(0, text.find(mark)));
}

/// What lies between the first `open` and the last `close`, split at commas outside of `<>`.
Texts list_in(std::string_view text, char open, char close) {
  const std::size_t begin = text.find(open);
  if (begin == std::string_view::npos || text.rfind(close) == begin + 1) return {};
  Texts items(1);
  int depth = 0;
  for (const char c : text.substr(begin + 1, text.rfind(close) - begin - 1)) {
    depth += int{c == '<'} - int{c == '>'};
    if (c == ',' && depth == 0) {
      items.emplace_back();
    } else if (c != ' ' || !items.back().empty()) {
      items.back() += c;
    }
  }
  return items;
}

struct Declaration {
  Texts template_parameters;
  std::string text;   // without them
  std::string space;  // "vk::"
  std::vector<Declaration> members;

  [[nodiscard]] bool is_type() const {
    return core::is_one_of(up_to(text, " "), {"struct", "interface", "extension", "enum"});
  }
  [[nodiscard]] bool is_function() const { return text.contains('('); }
};

/// Up to the end of the name that `text` declares.
std::string_view head_of(std::string_view text) { return up_to(up_to(up_to(text, "("), " = "), " : "); }

std::string name_in(std::string_view text) {
  const std::string_view head = head_of(text);
  return std::string{head.substr(head.rfind(' ') + 1)};
}

Declaration declaration_of(std::string_view text, const std::string& space) {
  if (!text.starts_with("template")) return {.text = std::string{text}, .space = space};
  const std::size_t end = text.find('>') + 1;
  return {list_in(text.substr(0, end), '<', '>'), std::string{core::trim(text.substr(end))}, space, {}};
}

std::vector<Declaration> read_declarations(std::string_view source) {
  std::string code;
  for (const std::string_view line : core::split(source, '\n')) code += up_to(line, "//");
  std::vector<Declaration> all;
  std::string space;
  bool is_in_type = false;
  for (std::size_t at = 0, end = 0; (end = code.find_first_of("{};", at)) != std::string::npos; at = end + 1) {
    const std::string_view text = core::trim(std::string_view{code}.substr(at, end - at));
    if (code[end] == '}') {
      if (!std::exchange(is_in_type, false)) space.clear();
    } else if (text.starts_with("namespace")) {
      space = name_in(text) + "::";
    } else if (!text.empty()) {
      (is_in_type ? all.back().members : all).push_back(declaration_of(text, space));
      is_in_type = is_in_type || code[end] == '{';
    }
  }
  return all;
}

/// Also works out `__with<A, B>` and `__component<B>`, given that B is a scalar or a vector.
std::string substitute(std::string_view text, const Bindings& bindings) {
  std::string result;
  for (const auto piece :
       text | std::views::chunk_by([](char a, char b) { return is_in_word(a) && is_in_word(b); })) {
    const auto bound = bindings.find(std::string_view{piece});
    result += bound == bindings.end() ? std::string_view{piece} : bound->second;
  }
  for (const std::string_view helper : {"__with<", "__component<"}) {
    for (std::size_t at = 0; (at = result.find(helper)) != std::string::npos;) {
      const std::size_t length = result.find('>', at) + 1 - at;
      const Texts arguments = list_in(result.substr(at, length), '<', '>');
      const std::string& whole = arguments.back();
      const std::size_t width = whole.find_last_not_of("234") + 1;
      result.replace(at, length,
                     arguments.size() == 2 ? arguments[0] + whole.substr(width) : whole.substr(0, width));
    }
  }
  return result;
}

std::string example_argument(const std::string& parameter, const Declaration& user) {
  static const Bindings by_name{{"Payload", "Data"},
                                {"Attributes", "Data"},
                                {"Record", "Data"},
                                {"To", "Data"},
                                {"Query", "RayQuery<0>"},
                                {"Resource", "RWBuffer<uint>"},
                                {"U", "bool"},
                                {"Kind", "SAMPLER_FEEDBACK_MIN_MIP"},
                                {"Size", "uint"},
                                {"Alignment", "16"}};
  if (const auto found = by_name.find(name_in(parameter)); found != by_name.end()) return found->second;
  if (!parameter.starts_with("typename")) return "3";
  if (user.is_type()) return user.text.contains("Pointer") || user.text.ends_with(": T") ? "Data" : "float4";
  const bool is_scalar = user.text.contains("<T,") || user.text.contains("Interlocked") ||
                         core::is_one_of(name_in(user.text), {"mul", "select"});
  const char* width = is_scalar ? "" : "3";
  if (parameter.ends_with("__boolean")) return fmt::format("bool{}", width);
  if (user.text.contains("16_t, T>")) return "int16_t3";
  if (user.text.contains("pack_")) return "int";
  const bool is_integer = parameter.ends_with("__integer") || user.text.contains("asuint(__with");
  if (user.text.contains(" fma(")) return "double3";
  return fmt::format("{}{}", is_integer ? "uint" : "float", width);
}

/// Gives the list, such as "<float4, 3>", and binds each parameter.
std::string bind_examples(const Declaration& declaration, Bindings& bindings) {
  std::string list;
  for (const std::string& parameter : declaration.template_parameters) {
    const std::string& argument = bindings[name_in(parameter)] = example_argument(parameter, declaration);
    list += (list.empty() ? "<" : ", ") + argument;
  }
  return list.empty() ? list : list + " >";
}

/// Its own members and those that it inherits, each with what its class's parameters stand for.
std::vector<std::pair<Declaration, Bindings>> members_of(const Declaration& type, const Bindings& bindings,
                                                         const std::vector<Declaration>& all) {
  std::vector<std::pair<Declaration, Bindings>> members;
  for (const Declaration& member : type.members) members.emplace_back(member, bindings);
  if (!type.text.contains(" : ")) return members;
  const std::string base = substitute(type.text.substr(type.text.find(" : ") + 3), bindings);
  const auto found =
      std::ranges::find(all, up_to(base, "<"), [](const auto& each) { return name_in(each.text); });
  if (found == all.end()) return members;
  Bindings inherited;
  for (const auto& [parameter, argument] : std::views::zip(found->template_parameters, list_in(base, '<', '>')))
    inherited[name_in(parameter)] = argument;
  members.append_range(members_of(*found, inherited, all));
  return members;
}

std::string check_type(std::string_view expression, std::string_view type) {
  // The helpers have no name in DXC.
  if (type == "void" || type.contains("__")) return fmt::format("{};", expression);
  return fmt::format(R"(_Static_assert(std::is_same<__decltype(copy({})), {} >::value, "type");)", expression,
                     type);
}

/// The parameters and the body of a function that uses `declaration`, with and without its defaults.
std::string use_of(const Declaration& declaration, Bindings bindings, const std::string& self) {
  const std::string template_arguments = bind_examples(declaration, bindings);
  std::string text = substitute(declaration.text, bindings);
  const bool is_static = text.starts_with("static ");
  for (const std::string_view word : {"static ", "const "}) {
    if (text.starts_with(word)) text.erase(0, word.size());
  }
  const std::string name = name_in(text);
  const std::string_view type = up_to(head_of(text), " " + name + (head_of(text).ends_with(name) ? "" : " "));
  const std::string owner = is_static ? self + "::" : "self.";
  std::string callee = (self.empty() ? declaration.space : owner) + name;
  std::string parameters = self.empty() ? "int unused" : fmt::format("inout {} self", self);
  if (!declaration.is_function()) {
    const std::string value = text.contains(" = ") ? text.substr(text.find(" = ") + 3) : callee;
    return fmt::format(
        "({}) {{ {} {} }}", parameters, check_type(callee, type),
        value == callee ? "" : fmt::format(R"(_Static_assert({} == {}, "value");)", callee, value));
  }
  const bool is_deduced = std::ranges::any_of(declaration.template_parameters, [&](const std::string& each) {
    const std::string written = declaration.text.substr(declaration.text.find('('));
    return substitute(written, {{name_in(each), "Other"}}) != substitute(written, {});
  });
  if (!is_deduced) callee += template_arguments;
  const auto call = [&](std::string_view arguments) {
    return check_type(
        name == "operator[]" ? fmt::format("self[{}]", arguments) : fmt::format("{}({})", callee, arguments),
        type);
  };
  std::string arguments;
  std::string body;
  for (const std::string& parameter : list_in(text, '(', ')')) {
    if (parameter == "...") continue;
    if (parameter.contains(" = ")) body += call(arguments);
    const std::string variable = "the_" + name_in(parameter);
    const std::string_view head = head_of(parameter);
    parameters += fmt::format(", {} {}", head.substr(0, head.rfind(' ')), variable);
    arguments += (arguments.empty() ? "" : ", ") + variable;
  }
  return fmt::format("({}) {{ {}{} }}", parameters, body, call(name == "printf" ? R"("text")" : arguments));
}

std::string use_of_member(const Declaration& member, Bindings bindings, std::string self) {
  // DXC has these two on fewer types than we do.
  if (member.text.starts_with("T Load(uint offset"))
    self = substitute(self, {{"RasterizerOrderedByteAddressBuffer", "RWByteAddressBuffer"}});
  if (name_in(member.text) == "GatherRaw") {
    bindings["T"] = "uint";
    self = substitute(self, {{"float4", "uint"}});
  }
  return use_of(member, std::move(bindings), self);
}

/// One function a line, so that DXC's messages quote the declaration at fault.
std::string uses_of(const std::vector<Declaration>& declarations, const std::vector<Declaration>& all) {
  const Bindings names{{"HitObject", "dx::HitObject"}, {"BufferPointer", "vk::BufferPointer"}};
  std::string code =
      "struct [NodeTrackRWInputSharing] Data { float2 value; };\ntemplate <typename T> T copy(T value);\n";
  const auto add = [&](const std::string& use) {
    code += fmt::format("static void use{}{}\n", code.size(), use);
  };
  for (const Declaration& each : declarations) {
    const std::string name = name_in(each.text);
    // Inline SPIR-V and the types of namespace std take arguments that no example stands for.
    const bool is_special =
        each.space == "std::" || name.starts_with("Spirv") || name.ends_with("pointer_cast") ||
        core::is_one_of(name, {"integral_constant", "Literal", "ext_type", "ext_result_id"});
    // vk::SampledTexture is newer than the DXC that the tests use. Slang's samplers share its methods.
    if (name.starts_with("__") || is_special || name.starts_with("SampledTexture")) continue;
    Bindings bindings = names;
    if (each.text.starts_with("typedef")) {
      add(fmt::format("({} value) {{}}", name));
    } else if (!each.is_type()) {
      add(use_of(each, bindings, ""));
    } else {
      const std::string self = each.space + name + bind_examples(each, bindings);
      add(fmt::format(R"(() {{ _Static_assert(!std::is_same<{}, int>::value, "exists"); }})", self));
      for (const auto& [member, bound] : members_of(each, bindings, all))
        add(use_of_member(member, bound, self));
    }
  }
  return code;
}

TEST_CASE("DXC takes every call that HLSL's built-ins declare, and gives it the same type") {
  const std::string dxc = real_dxc();
  const bool is_for_vulkan = GENERATE(false, true);
  const std::vector<Declaration> declarations = read_declarations(is_for_vulkan ? for_vulkan : for_direct3d);
  const std::string code =
      uses_of(declarations, read_declarations(fmt::format("{}{}", for_direct3d, for_vulkan)));
  REQUIRE(std::ranges::count(code, '\n') > 15);

  const ScratchFolder folder;
  folder.write("uses.hlsl", code + "[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {}\n");
  Texts flags{"-T", "lib_6_9", "-HV", "2021", "-enable-16bit-types", "-no-warnings", "-Fo", "uses.bin"};
  if (is_for_vulkan) flags.append_range(Texts{"-spirv", "-fspv-target-env=vulkan1.3"});
  flags.emplace_back("uses.hlsl");
  const Outcome outcome = run_program(dxc, folder, flags);
  INFO(outcome.error);
  CHECK(outcome.status == 0);
}

std::string slang_messages(const std::string& code) {
  core::SlangRef<slang::IGlobalSession> global;
  REQUIRE(SLANG_SUCCEEDED(slang_createGlobalSession(SLANG_API_VERSION, global.out())));
  core::SlangRef<slang::ISession> session;
  REQUIRE(SLANG_SUCCEEDED(global->createSession({}, session.out())));
  core::SlangRef<slang::IBlob> messages;
  session->loadModuleFromSourceString("uses", "uses.slang", code.c_str(), messages.out());
  return std::string{core::text_of(messages)};
}

TEST_CASE("Slang knows every name in its built-ins") {
  const std::vector<Declaration> all =
      read_declarations(fmt::format("{}{}{}", for_direct3d, for_vulkan, for_slang));
  // The two mistakes show that Slang reports what this looks for.
  std::string code =
      "struct Data { float2 value; };\nvoid control(Data self) { noSuchName; self.noSuchMember; }\n";
  for (const Declaration& each : read_declarations(for_slang)) {
    const std::string name = name_in(each.text);
    code += fmt::format("void use{}() {{ {}; }}\n", code.size(), name);
    if (!each.text.starts_with("struct") && !each.text.starts_with("extension")) continue;
    Bindings bindings;
    const std::string self = name + (name == "Atomic" ? "<uint>" : bind_examples(each, bindings));
    for (const auto& member : members_of(each, bindings, all) | std::views::keys) {
      if (const std::string member_name = name_in(member.text); member_name != "operator[]")
        code += fmt::format("void use{}({} self) {{ self.{}; }}\n", code.size(), self, member_name);
    }
  }
  const std::string messages = slang_messages(code);
  Texts unknown;
  for (const std::string_view line : core::split(messages, '\n')) {
    if (line.contains("undefined identifier '") || line.contains("is not a member of"))
      unknown.emplace_back(line);
  }
  CAPTURE(unknown);
  CHECK(unknown.size() == 2);
}

}  // namespace
}  // namespace tests::hlsl_builtins
