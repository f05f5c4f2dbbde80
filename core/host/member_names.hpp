// What a member's name says, whatever the conventions of the code around it.
#pragma once

#include <string>
#include <string_view>

namespace core {

/// `m_lightPos`, `LightPos` and `light_pos` all give `lightpos`.
std::string plain_name(std::string_view name);

/// `_pad0`, `padding`, `unused2`, `lightPadding` and the like.
bool is_padding_name(std::string_view name);

}  // namespace core
