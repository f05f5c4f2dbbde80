#include "core/backends/common/message_causes.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace core {

void classify(CompilerMessage& message) {
  // The first that matches wins. An `#error` can quote any of the others.
  static constexpr auto signs = std::to_array<std::pair<std::string_view, Cause>>({
      {"#error", Cause::error_directive},
      {"undeclared identifier", Cause::undeclared_name},
      {"undefined identifier", Cause::undeclared_name},
      {"unknown type name", Cause::undeclared_name},
      {"no matching overloaded function", Cause::no_matching_overload},
      {"unexpected", Cause::unexpected_token},
      {"ambiguous", Cause::ambiguous_name},
      {"arguments to call", Cause::argument_count},
      {"constructor", Cause::no_matching_constructor},
  });
  const auto sign =
      std::ranges::find_if(signs, [&message](const auto& each) { return message.text.contains(each.first); });
  if (sign != signs.end()) message.cause = sign->second;
  if (message.text.starts_with("root signature")) message.cause = Cause::root_signature_syntax;
  message.cause_subject = quoted_word(message.text);
}

}  // namespace core
