#include "core/host/member_names.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/enum_names.hpp"
#include "core/base/text.hpp"

namespace core {

std::string plain_name(std::string_view name) {
  name.remove_prefix(std::min(name.rfind(':') + 1, name.size()));
  const bool has_prefix = name.size() > 3 && std::string_view{"mgu"}.contains(name[0]) &&
                          (name[1] == '_' || std::isupper(static_cast<unsigned char>(name[1])) != 0);
  std::string plain = lowercase(name.substr(has_prefix ? 1 : 0));
  std::erase(plain, '_');
  return plain;
}

bool is_padding_name(std::string_view name) {
  std::string plain = plain_name(name);
  plain.erase(plain.find_last_not_of("0123456789") + 1);
  static constexpr auto words = names("padding", "unused", "reserved", "dummy");
  const bool starts_with_pad = plain.starts_with("pad") && (plain.size() <= 4 || name.contains("pad_"));
  return (plain.empty() && !name.empty()) || starts_with_pad || name.contains("Pad") || name.contains("_pad") ||
         std::ranges::any_of(words, [&plain](std::string_view word) { return plain.contains(word); });
}

}  // namespace core
