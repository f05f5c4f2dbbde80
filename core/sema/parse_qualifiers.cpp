// What stands before a type and after a name: keywords, `layout(...)`, attributes and `: register(...)`.
#include <set>

#include "core/base/text.hpp"
#include "core/sema/parser.hpp"

namespace core {
namespace {

std::set<std::string_view> word_set(std::string_view words) { return {std::from_range, split(words, ' ')}; }

}  // namespace

bool is_qualifier_keyword(std::string_view word, Language language) {
  static const auto glsl = word_set(
      "const in out inout uniform buffer shared attribute varying centroid patch sample flat smooth "
      "noperspective "
      "invariant precise highp mediump lowp coherent volatile restrict readonly writeonly nontemporal "
      "nonprivate "
      "devicecoherent queuefamilycoherent workgroupcoherent subgroupcoherent shadercallcoherent nonuniformEXT "
      "rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT callableDataInEXT rayPayloadNV "
      "rayPayloadInNV "
      "hitAttributeNV callableDataNV callableDataInNV hitObjectAttributeNV hitObjectAttributeEXT "
      "taskPayloadSharedEXT perprimitiveEXT perprimitiveNV perviewNV taskNV pervertexEXT pervertexNV "
      "tileImageEXT "
      "__explicitInterpAMD spirv_by_reference spirv_literal resourceheap samplerheap");
  static const auto hlsl = word_set(
      "const in out inout uniform static extern shared groupshared volatile precise inline export row_major "
      "column_major snorm unorm globallycoherent reordercoherent nointerpolation noperspective linear centroid "
      "sample point line lineadj triangle triangleadj vertices indices primitives payload");
  static const auto slang = word_set(
      "public private internal override constexpr no_diff dyn __exported __global __constref __ref "
      "__extern_cpp "
      "coherent readonly writeonly restrict");
  if (language == Language::glsl) return glsl.contains(word);
  return hlsl.contains(word) || (language == Language::slang && slang.contains(word));
}

bool may_follow_type(std::string_view word) {
  return is_one_of(word, {"const", "static", "extern", "inline", "volatile"});
}

bool Parser::at_qualifier_keyword() const {
  // Some of them, such as `sample` and `payload`, are also used as names of types.
  return peek().is_name() && is_qualifier_keyword(peek().text, language()) &&
         symbols().find(symbols().types, peek().text, scope_) == nullptr;
}

std::optional<Qualifiers> Parser::parse_qualifiers() {
  Qualifiers qualifiers;
  while (true) {
    if (peek().is("layout") && peek(1).is("(")) {
      // This is the start of the next declaration, after one that is half typed.
      if (peek().starts_line && !qualifiers.last_of({"uniform", "buffer", "in", "out"}).empty())
        return std::nullopt;
      if (!parse_layout_qualifiers(qualifiers)) return std::nullopt;
    } else if (peek().is("[")) {
      if (!parse_attributes(qualifiers)) return std::nullopt;
    } else if (is_glsl() && peek().text.starts_with("spirv_") && peek(1).is("(") &&
               !peek().is("spirv_execution_mode")) {
      ++at_;
      if (!take_group("(")) return std::nullopt;
    } else if (at_qualifier_keyword()) {
      if (qualifiers.has(peek().text)) return std::nullopt;
      qualifiers.all.push_back({.name = std::string{peek().text}});
      ++at_;
    } else {
      return qualifiers;
    }
  }
}

bool Parser::parse_layout_qualifiers(Qualifiers& qualifiers) {
  ++at_;
  const std::optional<TokenRange> list = take_group("(");
  if (!list) return false;
  for (const TokenRange item : out_->list_items(*list)) {
    if (item.empty()) continue;
    // GLSL 4.60, 4.4: these names are not case sensitive.
    Qualifier qualifier{.name = lowercase(out_->token(item.begin).text)};
    if (qualifier.name == "shared") qualifier.name = "shared-layout";  // not the storage qualifier
    if (item.end > item.begin + 1) {
      qualifier.arguments.push_back(evaluate({item.begin + 2, item.end}).and_then(&Constant::natural));
    }
    qualifiers.all.push_back(std::move(qualifier));
  }
  return true;
}

/// `[name(arguments), ...]`, in single or double brackets.
bool Parser::parse_attributes(Qualifiers& qualifiers) {
  std::optional<TokenRange> list = take_group("[");
  if (!list) return false;
  if (!list->empty() && out_->token(list->begin).is("[")) list = TokenRange{list->begin + 1, list->end - 1};
  for (const TokenRange item : out_->list_items(*list)) {
    const Excursion inside{*this, item, scope_};
    Qualifier qualifier{.name = take_qualified_name().value_or("")};
    if (qualifier.name.starts_with("vk_")) qualifier.name.replace(2, 1, "::");
    if (!qualifier.name.contains("::")) qualifier.name = lowercase(qualifier.name);
    qualifier.tokens = take_group("(").value_or(TokenRange{});
    for (const TokenRange argument : out_->list_items(qualifier.tokens)) {
      const Token& first = out_->token(argument.begin);
      if (qualifier.arguments.empty() && first.kind == TokenKind::string) {
        qualifier.text = first.text.substr(1, first.text.size() - 2);
      }
      qualifier.arguments.push_back(evaluate(argument).and_then(&Constant::natural));
    }
    qualifiers.all.push_back(std::move(qualifier));
  }
  return true;
}

/// Each `: something` after a name.
bool Parser::parse_annotations(Declarator& declarator) {
  Field& field = declarator.field;
  while (!is_glsl() && accept(":")) {
    const std::string word = lowercase(peek().text);
    const bool names_constant = symbols().find(symbols().constants, peek().text, scope_) != nullptr;
    if (peek().kind == TokenKind::number || peek().is("(") || names_constant) {
      const TokenRange expression = take_initializer();
      const std::optional<std::uint64_t> width = evaluate(expression).and_then(&Constant::natural);
      if (width && *width <= 64) field.bit_width = static_cast<std::uint32_t>(*width);
      if (!field.bit_width) field.doubt = "the width of a bit-field is not a constant that can be evaluated";
      continue;
    }
    if (!peek().is_name()) return false;
    ++at_;
    const std::optional<TokenRange> arguments = take_group("(");
    if (word != "register" && word != "packoffset") {
      declarator.semantic = word;
    } else if (!arguments) {
      return false;
    } else if (word == "register") {
      declarator.registers.push_back(parse_register(*arguments));
    } else if (const std::optional<Bytes> offset = parse_packoffset(*arguments)) {
      // Of several, DXC takes the last for D3D and the first for SPIR-V.
      if (!field.offset || out_->options().target != Target::vulkan)
        field.offset = {*offset, OffsetSyntax::packoffset};
    } else {
      if (!is_doubtful(*arguments)) out_->malformed_packoffsets.push_back(arguments->begin);
      field.doubt = "a packoffset cannot be read";
    }
  }
  return true;
}

Register Parser::parse_register(TokenRange arguments) {
  Register found{.unreadable = arguments.empty() || is_doubtful(arguments)};
  for (const TokenRange item : out_->list_items(arguments)) {
    const Excursion inside{*this, item, scope_};
    const std::string word = lowercase(peek().text);
    const bool is_profile = word.size() >= 2 && word[1] == 's' && (word.size() == 2 || word[2] == '_');
    if (is_profile) continue;
    const bool is_space = word.starts_with("space");
    std::optional<std::uint32_t> number =
        word.empty() ? std::nullopt : parse_decimal(word.substr(is_space ? 5 : 1));
    ++at_;
    // `t2[3]` means t5.
    if (const std::optional<TokenRange> subscript = take_group("["); subscript && number) {
      const std::optional<std::uint64_t> extra = evaluate(*subscript).and_then(&Constant::natural);
      number =
          extra && *extra <= limits::buffer_bytes - *number ? std::optional{*number + *extra} : std::nullopt;
    }
    if (!number || !at_end()) {
      found.unreadable = true;
    } else if (is_space) {
      found.space = *number;
    } else {
      found.letter = word.front();
      found.index = number;
    }
  }
  return found;
}

/// From `c2` or `c2.y`. A register has four components of 4 bytes, whatever the member's type.
std::optional<Bytes> Parser::parse_packoffset(TokenRange arguments) const {
  const std::string text = spell(out_->tokens_in(arguments));
  const std::vector<std::string_view> parts = split(text, '.');
  if (!(text.starts_with('c') || text.starts_with('C')) || parts.size() > 2) return std::nullopt;
  const std::string_view number = trim(parts[0].substr(1));
  const std::optional<std::uint32_t> row = number.empty() ? 0 : parse_decimal(number);
  const std::string_view letter = parts.size() == 2 ? trim(parts[1]) : "x";
  const std::size_t component = std::string_view{"xyzwrgba"}.find(letter);
  if (!row || letter.size() != 1 || component == std::string_view::npos) return std::nullopt;
  return Bytes{*row} * 16 + component % 4 * 4;
}

}  // namespace core
