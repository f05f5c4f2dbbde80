#include "core/bindings/root_signatures.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/bindings/root_signature_parser.hpp"

namespace core {
namespace {

/// Empty when the entry point has no root signature.
Tokens strings_of(const EntryUse& use, const Declarations& source) {
  // DXC's -rootsig-define wins over the attribute.
  if (!source.sources.root_signature.empty()) return source.sources.root_signature;
  const auto function = std::ranges::find_last(source.functions, use.name, &Function::name);
  const Qualifier* attribute = function.empty() ? nullptr : function.front().qualifiers.find("rootsignature");
  return attribute != nullptr ? source.tokens_in(attribute->tokens) : Tokens{};
}

std::expected<RootSignature, Problem> read(Tokens strings, const EntryUse& use, const Declarations& source) {
  const auto other =
      std::ranges::find_if(strings, [](const Token& token) { return token.kind != TokenKind::string; });
  // -rootsig-define takes whatever its macro expands to, with quotes or without.
  if (other == strings.end() || !source.sources.root_signature.empty())
    return parse_root_signature(root_words(strings, source, use.name_range));
  return std::unexpected(
      root_signature_error(other->range ? other->range : use.name_range,
                           fmt::format("'{}' is neither a string nor a macro that is defined: define it, or "
                                       "add it to \"defines\" in shadelens.json",
                                       other->text)));
}

}  // namespace

void add_root_signatures(const Evidence& evidence, ShaderFacts& facts) {
  if (!facts.language_traits().has_root_signatures || !facts.target_traits().has_root_signatures) return;
  const Declarations& source = *evidence.declarations;
  const bool dxc_accepts =
      evidence.compiled != nullptr && evidence.compiled->is_from_dxc && !evidence.compiled->has_failed();
  for (EntryUse& use : facts.uses) {
    // A ray tracing shader also has a local root signature, which only its state object knows.
    if (facts.stage_of(use) >= Stage::ray_generation) continue;
    const Tokens strings = strings_of(use, source);
    if (strings.empty() || std::ranges::any_of(strings, &Token::follows_doubt)) continue;
    std::expected<RootSignature, Problem> signature = read(strings, use, source);
    if (signature) {
      use.root_signature = std::make_shared<RootSignature>(std::move(*signature));
    } else if (!dxc_accepts && source.sources.problems.empty()) {
      facts.problems.push_back(std::move(signature.error()));
    }
  }
}

bool can_bind(const RootParameter& parameter, const Resource& resource) {
  using enum ResourceKind;
  static constexpr std::array typed{texture, storage_image, texel_buffer, storage_texel_buffer};
  const bool has_counter =
      resource.type_name.starts_with("Append") || resource.type_name.starts_with("Consume");
  return parameter.kind != RootKind::descriptor ||
         (!has_counter && !std::ranges::contains(typed, resource.kind));
}

std::vector<RootBinding> root_bindings(const ShaderFacts& shader, const Resource& resource) {
  std::vector<RootBinding> bindings;
  const auto index = static_cast<std::size_t>(&resource - shader.resources.data());
  for (const EntryUse& use : shader.uses) {
    if (use.root_signature && resource.slot.index && use.may_use(index))
      bindings.push_back({&use, use.root_signature->parameter_of(resource.slot, shader.stage_of(use))});
  }
  return bindings;
}

}  // namespace core
