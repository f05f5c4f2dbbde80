// Attributes, and the registers of resources.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/attributes.hpp"
#include "core/languages/hlsl/checker/flow.hpp"
#include "core/model/target_traits.hpp"

namespace core::hlsl {
namespace {

struct RegisterRule {
  char proper = '\0';          // none where DXC takes any
  std::string_view tolerated;  // letters that it takes too, for Direct3D 9's sake
};

RegisterRule register_rule(const ItemCheck& check, SyntaxNode declarator) {
  if (declarator.parent().is(SyntaxKind::constant_buffer))
    return {declarator.parent().token().is("cbuffer") ? 'b' : 't'};
  const Type& type = *without_arrays(check.type_of(declarator))->lowered;
  if (type.kind == TypeKind::scalar || type.kind == TypeKind::vector || type.kind == TypeKind::matrix)
    return {'c', "bi"};
  const ResourceKind kind = type.resource.kind;
  if (type.kind != TypeKind::resource || type.name.starts_with("vk::") || type.name.starts_with("Feedback") ||
      kind == ResourceKind::acceleration_structure || kind == ResourceKind::input_attachment)
    return {};
  if (kind == ResourceKind::texture) return {'t', "s"};
  if (kind == ResourceKind::sampler) return {'s', "t"};
  return {core::name_of(type.resource.register_class).front()};
}

}  // namespace

void check_attribute(const ItemCheck& check, SyntaxNode attribute) {
  const SyntaxNode label = attribute.child(SyntaxKind::label);
  const Attribute* known = find_attribute(spell(label.tokens()));
  if (known == nullptr) return;
  // DXC passes over an attribute that is out of place, and for D3D over those of Vulkan.
  const bool is_heeded =
      known->name.starts_with("vk::")
          ? traits_of(check.source().options().target).takes_spirv() && attribute.child(SyntaxKind::arguments)
          : known->site == AttributeSite::function && attribute.parent().parent().is(SyntaxKind::function);
  if (!is_heeded) return;
  const std::span<const SyntaxNode> given = attribute.child(SyntaxKind::arguments).children();
  if (given.size() < known->fewest_arguments || given.size() > known->most_arguments) {
    const std::size_t wanted =
        given.size() < known->fewest_arguments ? known->fewest_arguments : known->most_arguments;
    check.report(attribute, "'{}' takes {} argument{}, and has {} here: {}", known->name, wanted,
                 wanted == 1 ? "" : "s", given.size(), add_or_drop(given.size(), wanted));
    return;
  }
  for (const SyntaxNode argument : given) {
    if (varies(check, argument))
      check.report(argument, "'{}' takes constants: use a 'static const', or a macro", known->name);
  }
  if (known->words.empty() || given.front().tokens().size() != 1 ||
      given.front().token().kind != TokenKind::string)
    return;
  const std::string_view quoted = given.front().token().text;
  const std::string_view word = quoted.substr(1, std::max<std::size_t>(quoted.size(), 2) - 2);
  const std::vector<std::string_view> words = split(known->words, ' ');
  if (!std::ranges::contains(words, word))
    check.report(given.front(), "'{}' does not take {}{}", known->name, quoted,
                 did_you_mean(word, words, ": use one of " + join(words, ", ")));
}

void check_semantic(const ItemCheck& check, SyntaxNode semantic) {
  const std::string_view word = semantic.token().text;
  // These two say which stages use a member of a ray's payload.
  if (semantic.tokens().size() == 1 || word == "read" || word == "write") return;
  check.report(token_of(semantic), "'{}' takes no parentheses{}", word,
               did_you_mean(word, names("register", "packoffset"), ": only 'register' and 'packoffset' do"));
}

void check_register(const ItemCheck& check, SyntaxNode binding) {
  std::span<const SyntaxNode> parts = binding.children();
  if (parts.empty()) {
    check.report(binding, "this names no register: put one in the parentheses, as in register(t0)");
    return;
  }
  // A profile may come first, as in `register(ps, t0)`.
  const std::string first = lowercase(parts.front().token().text);
  if (parts.size() > 1 &&
      (first.contains('_') || is_one_of(first, {"vs", "hs", "ds", "gs", "ps", "cs", "as", "ms", "lib"})))
    parts = parts.subspan(1);
  const auto is_space = [](SyntaxNode part) {
    return part.token().text.starts_with("space") && parse_decimal(part.token().text.substr(5));
  };
  if (parts.size() > 1 && !is_space(parts[1])) {
    check.report(parts[1], "'{}' is not a register space: write one such as 'space1'", parts[1].token().text);
    return;
  }
  if (is_space(parts.front()) || check.is_in_body(binding) || !binding.parent().is(SyntaxKind::declarator))
    return;
  const std::string word = lowercase(parts.front().token().text);
  const RegisterRule rule = register_rule(check, binding.parent());
  if (!std::string_view{"bcistu"}.contains(word.front()) ||
      (word.size() > 1 && !parse_decimal(word.substr(1)))) {
    check.report(parts.front(), "'{}' is not a register: write a letter and a number, such as '{}0'",
                 parts.front().token().text, rule.proper != '\0' ? rule.proper : 't');
  } else if (rule.proper != '\0' && word.front() != rule.proper && !rule.tolerated.contains(word.front())) {
    check.report(parts.front(), "'{}' goes in a '{}' register: write '{}{}'", binding.parent().token().text,
                 rule.proper, rule.proper, word.substr(1));
  }
}

}  // namespace core::hlsl
