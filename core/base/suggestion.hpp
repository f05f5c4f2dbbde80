#pragma once

#include <span>
#include <string>
#include <string_view>

namespace core {

/// The choice that `word` is most likely a slip for, or empty when none is close.
std::string_view closest(std::string_view word, std::span<const std::string_view> choices);

/// "'vulcan' is not a target: did you mean 'vulkan'?", or else with all the choices.
std::string not_one_of(std::string_view word, std::string_view noun, std::span<const std::string_view> choices);

}  // namespace core
