#include "core/ide/signature_help.hpp"

#include "server/lsp/reading.hpp"

namespace server {
namespace {

using protocol::Json;

Json signature_information(const core::Signature& signature, const Client& client) {
  const std::string& label = signature.label.text;
  const protocol::LineIndex columns{label, client.encoding};
  const bool takes_offsets = client.supports(
      "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
  Json parameters = Json::array();
  for (const auto [begin, end] : signature.label.parameters) {
    const Json offsets{columns.position_of(begin).character, columns.position_of(end).character};
    parameters.push_back({{"label", takes_offsets ? offsets : Json(label.substr(begin, end - begin))}});
  }
  Json information{{"label", label}, {"parameters", std::move(parameters)}};
  if (client.supports("/textDocument/signatureHelp/signatureInformation/activeParameterSupport"))
    information["activeParameter"] = signature.active_parameter;
  if (signature.documentation.empty()) return information;
  const Markup markup = client.markup("/textDocument/signatureHelp/signatureInformation/documentationFormat");
  const std::string text = documentation_text(signature.documentation, markup);
  information["documentation"] =
      markup == Markup::markdown ? Json{{"kind", "markdown"}, {"value", text}} : Json(text);
  return information;
}

/// The user may have paged to another signature. It stays while none suits the arguments better.
std::size_t active_signature(const core::SignatureHelp& help, const Json& params) {
  const Json shown = params.value("/context/activeSignatureHelp"_json_pointer, Json());
  if (!shown.is_object() || !shown.contains("activeSignature") ||
      !shown.at("activeSignature").is_number_unsigned())
    return help.active;
  const auto position = shown.at("activeSignature").get<std::size_t>();
  if (position >= shown.at("signatures").size()) return help.active;
  const auto label = shown.at("signatures").at(position).at("label").get<std::string>();
  const auto kept = std::ranges::find_if(help.signatures, [&label](const core::Signature& each) {
    return each.fits_best && each.label.text == label;
  });
  return kept != help.signatures.end() ? kept - help.signatures.begin() : help.active;
}

}  // namespace

Json signature_help(const Request& request) {
  const core::SourceOffset cursor = request.cursor();
  for (const core::Unit& unit : request.document.units) {
    const core::SignatureHelp help = signature_help_at(*unit.declarations, *unit.file, cursor);
    if (help.signatures.empty()) continue;
    Json signatures = Json::array();
    for (const core::Signature& each : help.signatures)
      signatures.push_back(signature_information(each, request.client));
    const std::size_t active = active_signature(help, request.params);
    return {{"signatures", std::move(signatures)},
            {"activeSignature", active},
            {"activeParameter", help.signatures[active].active_parameter}};
  }
  return nullptr;
}

}  // namespace server
