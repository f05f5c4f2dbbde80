// What a member's name says, whatever the conventions of the code around it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace core {

/// In lower case, without digits or a prefix such as `m_`.
std::vector<std::string> words_in(std::string_view name);

/// `m_lightPos`, `LightPos` and `light_pos` all give `lightpos`.
std::string plain_name(std::string_view name);

/// `_pad0`, `padding`, `padA`, `unused2` and the like.
bool is_padding_name(std::string_view name);

/// Those, and names such as `lightPad` or `textPadding`, which may as well hold data.
bool may_be_padding(std::string_view name);

}  // namespace core
