// The semantics that start with `SV_`, to shader model 6.9.
#pragma once

#include <span>
#include <string_view>

#include "core/model/shader_kind.hpp"

namespace core {

struct SystemValue {
  std::string_view name;
  /// The first letter of the profile of each stage that reads it, and of each that writes it: `v`, `h`, `d`,
  /// `g`, `p`, `c`, `a` and `m`.
  std::string_view readers;
  std::string_view writers;

  [[nodiscard]] bool is_input_of(Stage stage) const;
  [[nodiscard]] bool is_output_of(Stage stage) const;
};

std::span<const SystemValue> system_values();

/// `semantic` may be in any letter case, and have an index. Null when it is none of them.
const SystemValue* find_system_value(std::string_view semantic);

/// `TEXCOORD` from `TEXCOORD2`.
std::string_view without_index(std::string_view semantic);

}  // namespace core
